//! The card that follows a match.

use stackwell_engine::{Contest, PlayerId, Setup, Verdict, View};
use stackwell_net::{Round, Seated};
use stackwell_picture::panels::grouped;
use stackwell_scene::{Card, Item, Tone};

use super::{RoomScreen, picture::game};

impl RoomScreen {
    pub(super) fn results(&self, round: &Round) -> Card {
        let title = match round.verdict() {
            Some(Verdict::Winner(winner)) if round.seat() == Some(winner) => "You win".into(),
            Some(Verdict::Winner(winner)) => format!("{} wins", round.name(winner)),
            Some(Verdict::Team(team)) => format!("{} team wins", team.name()),
            Some(Verdict::Draw) => "Draw".into(),
            None => "No result".into(),
        };
        let why = round.explain();
        let mut items: Vec<_> =
            self.fault().or(why.map(|why| Item::Text(why, Tone::Warning))).into_iter().collect();
        items.push(Item::figure("Wins", self.wins()));
        let pair = |label, figure: fn(&View) -> u64| {
            Item::pair(
                label,
                round
                    .seat()
                    .into_iter()
                    .chain(round.players().filter(|&it| Some(it) != round.seat()))
                    .map(|seat| grouped(figure(&round.view(seat))))
                    .collect::<Vec<_>>()
                    .join(" – "),
            )
        };
        items.push(pair("Score", |view| view.score()));
        items.push(pair("Lines", |view| view.lines().into()));
        items.push(pair("Pieces", |view| view.pieces().into()));
        items
            .extend(self.attendance.is_saved.then(|| Item::Text("The replay is saved.".into(), Tone::Quiet)));
        if round.seat().is_none() && self.fault().is_none() {
            items.push(Item::text("Stay to watch the next match."));
        }
        let changes = self
            .opponents()
            .filter(|it| it.0.index() < round.players().len())
            .filter_map(|opponent| self.new_terms(round, opponent));
        items.extend(changes.map(|terms| Item::Text(terms, Tone::Bright)));
        Card::new(title, items)
    }

    /// What an opponent has changed since this round, so that nobody takes a rematch unawares.
    fn new_terms(&self, round: &Round, (seat, seated): (PlayerId, Seated)) -> Option<String> {
        let opponent = seated.profile;
        let terms = |setup: &Setup, for_score| (setup.rules().digest(), setup.start().level, for_score);
        let was = terms(round.start().setup(seat), round.start().contest() == Some(Contest::Score));
        let contest = match (self.is_for_score(), seat == PlayerId::FIRST) {
            _ if terms(opponent.setup(), self.is_for_score()) == was => return None,
            // For score, only the first seat's game is played.
            (true, false) => return None,
            (true, _) => ", on the same pieces for score",
            (false, _) => "",
        };
        Some(format!("{} now plays {}{contest}.", opponent.name(), game(opponent)))
    }
}
