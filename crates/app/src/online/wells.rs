//! The picture of a round: its wells, and what is said round them.

use stackwell_engine::{Contest, PlayerId};
use stackwell_net::{Room, Round, Stage};
use stackwell_picture::{Arena, Codes, Live, arena::next_watched};
use stackwell_play::pace::BEAT;
use stackwell_records::Series;
use stackwell_scene::{Banner, Hint, Nav, Scene, Well};

use super::{RoomScreen, room::Showing};
use crate::ui::{Context, Reminder, page};

pub(super) fn names(round: &Round) -> Vec<String> {
    round.players().map(|player| round.name(player).into()).collect()
}

/// The tally, with this round once it has a verdict.
pub(super) fn series(round: &Round) -> Series {
    Series { first_to: round.first_to(), wins: round.players().map(|player| round.wins(player)).collect() }
}

/// One name, or how many there are.
fn who(round: &Round, players: &[PlayerId]) -> String {
    match players {
        &[only] => round.name(only).into(),
        _ => format!("{} players", players.len()),
    }
}

impl RoomScreen {
    fn with_arena<T>(&self, round: &Round, look: impl FnOnce(&Arena) -> T) -> T {
        let games: Vec<_> = round.players().map(|player| round.title(player).into()).collect();
        let (names, series, seat) = (names(round), series(round), round.seat());
        look(&Arena {
            names: &names,
            games: &games,
            series: &series,
            own: seat.as_slice(),
            watched: self.watched,
        })
    }

    /// Whether one well of several is large, and it need not be the player's own.
    pub(super) fn may_choose_a_well(&self, round: &Round) -> bool {
        round.players().len() > 2 && round.conclusion().is_none() && !self.attendance.is_playing()
    }

    /// Makes the next well large, or with a `step` below 0 the one before.
    pub(super) fn watch_another(&mut self, step: i32) {
        let Some(round) = self.room().round().filter(|round| self.may_choose_a_well(round)) else { return };
        let game = round.confirmed();
        self.watched = Some(next_watched(game, self.with_arena(round, |arena| arena.followed(game)), step));
    }

    /// The codes of the player's own game. In a contest for score, all play the first player's.
    pub(super) fn own_codes(&self, round: &Round) -> Option<Codes> {
        let is_own = round.seat()? == PlayerId::FIRST || round.start().contest() != Some(Contest::Score);
        let choice = &self.entry.form.choice;
        Codes::of(&choice.game, &choice.for_rules()).filter(|_| is_own)
    }

    pub(super) fn draw_match(&self, scene: &mut Scene, live: &Live<Room>, round: &Round, context: &Context) {
        let is_playing = self.attendance.is_playing();
        let decorate = |player, well: &mut Well| {
            let word = |text: &str| Some(Banner { text: text.into(), age: 1.0 });
            match round.stage() {
                Stage::Starting => well.field.banner = Some(Banner::shown_for("Ready", BEAT)),
                Stage::Over(_) if round.verdict().is_none() => {
                    well.field.banner = word("Stopped");
                    well.field.ceremony = None;
                }
                Stage::Over(_) => {}
                // The last tick has been played, but nobody has won until the others agree.
                _ if round.confirmed().is_over() => well.field.banner = None,
                _ if round.is_absent(player) && round.confirmed().is_playing(player) => {
                    well.field.banner = word(if round.is_ours(player) { "Lagging" } else { "Away" });
                }
                _ => {}
            }
            if round.seat() == Some(player) {
                self.own_codes(round).iter().for_each(|codes| codes.show(well));
            }
            let reminder = Reminder::of(&live.runner, player, context).filter(|_| is_playing);
            well.right.extend(reminder.and_then(|reminder| reminder.card()));
        };
        let display = &context.settings.display;
        scene.body = self.with_arena(round, |arena| live.arena(arena, display, context.now, decorate));
        if scene.notices.is_empty() {
            scene.notices.extend(self.hold_up(round).or_else(|| self.vigil(round)));
        }
        // The buttons stay to the end of the last look, so that a late tap lands on none of the menu's rows.
        let has_buttons = is_playing || round.conclusion().is_some() || round.players().len() == 2;
        let reminder =
            round.seat().filter(|_| has_buttons).and_then(|it| Reminder::of(&live.runner, it, context));
        scene.buttons = reminder.map_or(Vec::new(), |reminder| reminder.buttons());
    }

    /// Who a match that stands still is waiting for.
    fn hold_up(&self, round: &Round) -> Option<String> {
        let Stage::Waiting(left) = round.stage() else { return None };
        let (seconds, awaited): (_, Vec<_>) = (left.as_secs() + 1, round.awaited().collect());
        let mut seated = self.room().players().map(|(_, seated)| seated);
        let why = match awaited[..] {
            [] => return Some(format!("Waiting {seconds} s for the server.")),
            [only] if seated.any(|it| it.profile.name() == round.name(only) && it.connected) => {
                ", whose game is asleep or lagging"
            }
            [_] => ", whose connection broke",
            _ => "",
        };
        Some(format!("Waiting {seconds} s for {}{why}.", who(round, &awaited)))
    }

    /// What a player who is out of a contest for score is waiting for: they may yet win it.
    fn vigil(&self, round: &Round) -> Option<String> {
        let game = round.confirmed();
        let is_out = round.seat().is_some_and(|seat| !game.is_playing(seat) && !game.standing(seat).has_left);
        let playing: Vec<_> = game.players().filter(|&player| game.is_playing(player)).collect();
        let waits = is_out && game.contest() == Some(Contest::Score) && !game.is_over();
        (waits && self.showing == Showing::Match && round.conclusion().is_none())
            .then(|| format!("Your game is over. Waiting for {} to finish.", who(round, &playing)))
    }

    pub(super) fn match_hints(&self, round: &Round, context: &Context) -> Vec<Hint> {
        let another = Hint { nav: Some(Nav::Right), ..context.hint(Nav::Right, "Watch another") };
        let another = self.may_choose_a_well(round).then_some(another);
        let limits = context.limits().filter(|_| self.attendance.is_playing());
        let keys = [context.hint(Nav::Back, "Menu")].into_iter().chain(another);
        keys.chain(self.facts().map(page::remark)).chain(limits).collect()
    }
}
