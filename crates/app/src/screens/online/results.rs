//! The card that follows a match.

use stackwell_engine::{Contest, Setup, Verdict, View};
use stackwell_net::{Conclusion, Round};

use super::{
    RoomScreen,
    bout::Bout,
    picture::{game, order},
};
use crate::{
    picture::panels::grouped,
    scene::{Card, Item, Tone},
};

impl RoomScreen {
    pub(super) fn results(&self, bout: &Bout, round: &Round) -> Card {
        let conclusion = round.conclusion();
        let title = match conclusion.and_then(Conclusion::verdict) {
            Some(Verdict::Winner(winner)) if round.seat() == Some(winner) => "You win".into(),
            Some(Verdict::Winner(winner)) => format!("{} wins", round.names()[winner]),
            Some(Verdict::Draw) => "Draw".into(),
            None => "No result".into(),
        };
        let why = conclusion.and_then(|conclusion| conclusion.explain(round.names(), round.seat()));
        let mut items: Vec<_> =
            self.fault().or(why.map(|why| Item::Text(why, Tone::Warning))).into_iter().collect();
        items.push(Item::figure("Wins", self.tally()));
        let pair = |label, figure: fn(&View) -> u64| {
            Item::pair(label, order(round).map(|seat| grouped(figure(&round.view(seat)))).join(" – "))
        };
        items.push(pair("Score", |view| view.score()));
        items.push(pair("Lines", |view| view.lines().into()));
        items.push(pair("Pieces", |view| view.pieces().into()));
        items.extend(bout.is_saved.then(|| Item::Text("The replay is saved.".into(), Tone::Quiet)));
        if round.seat().is_none() && self.fault().is_none() {
            items.push(Item::text("Stay to watch the next match."));
        }
        items.extend(self.new_terms(round).map(|terms| Item::Text(terms, Tone::Bright)));
        Card::new(title, items)
    }

    /// What the opponent has changed since this round, so that nobody takes a rematch unawares.
    fn new_terms(&self, round: &Round) -> Option<String> {
        let seat = 1 - round.seat()?;
        let opponent = self.room.player(seat)?.profile;
        let terms = |setup: &Setup, for_score| (setup.rules().digest(), setup.start().level, for_score);
        let was = terms(&round.setups()[seat], round.contest() == Contest::Score);
        let contest = match (self.is_for_score(), seat) {
            _ if terms(opponent.setup(), self.is_for_score()) == was => return None,
            // For score, only the first seat's game is played.
            (true, 1) => return None,
            (true, _) => ", on the same pieces for score",
            (false, _) => "",
        };
        Some(format!("{} now plays {}{contest}.", opponent.name(), game(opponent)))
    }
}
