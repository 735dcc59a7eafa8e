//! The card that follows a match: how it ended, and what has become of its players since.

use stackwell_engine::PlayerId;
use stackwell_net::{Cause, Conclusion, Profile, Round};
use stackwell_scene::{Card, Item, Tone};

use super::{RoomScreen, wells};
use crate::ui::standings;

impl RoomScreen {
    pub(super) fn results(&self, round: &Round) -> Card {
        let is_deserted = self.is_inside() && self.room().players().next().is_none();
        let mut card = match round.verdict() {
            Some(_) => {
                standings::card(round.confirmed(), &wells::names(round), &wells::series(round), round.seat())
            }
            // The match as this member has it may have a winner whom the others never heard of.
            None => Card::new("No result", Vec::new()),
        };
        // The room knows why a player left, which the match does not. That is old news once they are back.
        let is_back = |player| self.is_back(round, player);
        let is_outdated =
            round.players().any(is_back) || round.conclusion() == Some(Conclusion::Deserted) && !is_deserted;
        if let Some(why) = round.explain().filter(|_| !is_outdated) {
            card.items.splice(..card.items.len().min(1), [Item::Text(why, Tone::Warning)]);
        }
        card.items.extend(self.own_codes(round).map(|codes| codes.line()));
        card.items.extend(self.fault());
        if is_deserted && round.conclusion() != Some(Conclusion::Deserted) {
            card.items.push(Item::Text("The players have gone.".into(), Tone::Warning));
        } else if self.is_inside() && !is_deserted {
            let news = self.news_since(round);
            card.items.extend((!news.is_empty()).then(|| Item::Text(news.join(" "), Tone::Bright)));
            let waits = self.room().seat().is_none() && self.room().players().count() > 1;
            card.items.extend(waits.then(|| Item::text("Stay to watch the next match.")));
        }
        card.items
            .extend(self.attendance.is_saved.then(|| Item::Text("The replay is saved.".into(), Tone::Quiet)));
        card
    }

    /// The seat that a player of the round has now. One who has left and come again is known only by name.
    fn seat_now(&self, round: &Round, player: PlayerId) -> Option<PlayerId> {
        let name = round.name(player);
        let namesakes =
            round.players().take(player.index()).filter(|&other| round.name(other) == name).count();
        let seats = self.room().players().filter(|(_, seated)| seated.profile.name() == name);
        seats.map(|(seat, _)| seat).nth(namesakes)
    }

    fn is_back(&self, round: &Round, player: PlayerId) -> bool {
        let seated = self.seat_now(round, player).and_then(|seat| self.room().player(seat));
        matches!(round.departure(player), Some(Cause::Left | Cause::Disconnected))
            && seated.is_some_and(|seated| seated.connected && !seated.is_ours)
    }

    /// What has changed since the round, so that nobody takes a rematch unawares.
    fn news_since(&self, round: &Round) -> Vec<String> {
        let room = self.room();
        let seats: Vec<_> = round.players().map(|player| (player, self.seat_now(round, player))).collect();
        let others = || seats.iter().filter(|&&(player, _)| !round.is_ours(player));
        // Of two, the one who left is the reason for the result.
        let is_explained =
            |player| seats.len() == 2 && round.departure(player).is_some_and(|it| it != Cause::Resigned);
        let gone = others().filter(|&&(player, seat)| seat.is_none() && !is_explained(player));
        let back = others().filter(|&&(player, _)| self.is_back(round, player));
        let new =
            room.players().filter(|&(seat, it)| !it.is_ours && seats.iter().all(|old| old.1 != Some(seat)));
        let mut news: Vec<_> = [
            sentence(gone.map(|&(player, _)| round.name(player)), "has gone", "have gone"),
            sentence(back.map(|&(player, _)| round.name(player)), "is back", "are back"),
            sentence(new.map(|(_, seated)| seated.profile.name()), "has joined", "have joined"),
        ]
        .into_iter()
        .flatten()
        .collect();
        let is_for_score = room.settings().for_score;
        let Some(before) = &self.attendance.agreed else { return news };
        if before.settings != *room.settings() {
            news.push(format!("The match has changed. {}", self.terms_in_full()));
        }
        let game = |profile: &Profile| (profile.setup().rules().digest(), profile.setup().start().level);
        let changed = others().filter_map(|&(player, seat)| {
            let seated = room.player(seat?).filter(|_| !is_for_score || seat == Some(PlayerId::FIRST))?;
            let (profile, side) = before.players.iter().find(|(it, _)| it.name() == round.name(player))?;
            let is_same = game(profile) == game(seated.profile) && *side == seated.side;
            (!is_same).then_some((seat?, seated))
        });
        news.extend(match changed.collect::<Vec<_>>()[..] {
            [] => None,
            [(seat, seated)] => {
                Some(format!("{} now plays {}.", self.label(seat, seated), self.particulars(seat, seated)))
            }
            _ => Some("Several games or teams have changed: see the lobby.".into()),
        });
        news
    }
}

/// What is said of one name, two or more, if there is any.
fn sentence<'a>(names: impl Iterator<Item = &'a str>, of_one: &str, of_more: &str) -> Option<String> {
    Some(match names.collect::<Vec<_>>()[..] {
        [] => return None,
        [only] => format!("{only} {of_one}."),
        [first, second] => format!("{first} and {second} {of_more}."),
        ref all => format!("{} players {of_more}.", all.len()),
    })
}
