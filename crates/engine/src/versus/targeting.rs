//! Who attacks whom.
//!
//! # Targeting
//!
//! Targets are chosen again after each attack, each second and at each knockout. A chain keeps one target.
//! Neither badges nor defence add to what an attack cancels.

use serde::{Deserialize, Serialize};

use super::Match;
use crate::PlayerId;

/// How each player's target is chosen, among the rivals who are still playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Targeting {
    /// The next rival in order.
    #[default]
    Next,
    /// Each rival in turn.
    Rotating,
    /// A rival drawn by chance, again after each attack.
    Random,
    /// All rivals, who share the attack.
    Divided,
    /// All rivals, who each get the whole attack.
    Everyone,
    /// Whoever has been sent the fewest rows.
    LeastReceived,
    /// Whoever has sent the most rows.
    MostSent,
    /// Whoever has the most badges.
    Badges,
    /// Whoever is nearest to topping out.
    Knockouts,
    /// Whoever last attacked this player, or else one by chance.
    Attackers,
    /// A rival or the sender, drawn by chance.
    Anyone,
    /// The sender.
    Own,
}

impl Targeting {
    /// Every rule.
    pub const ALL: [Self; 12] = [
        Self::Next,
        Self::Rotating,
        Self::Random,
        Self::Divided,
        Self::Everyone,
        Self::LeastReceived,
        Self::MostSent,
        Self::Badges,
        Self::Knockouts,
        Self::Attackers,
        Self::Anyone,
        Self::Own,
    ];

    /// What a menu calls it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// A sentence for a player.
    pub fn help(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Next => ("Next", "Each player attacks the next in order."),
            Self::Rotating => ("Rotating", "Attacks go to each rival in turn."),
            Self::Random => ("Random", "Each attack goes to a rival drawn by chance."),
            Self::Divided => ("Divided", "Each attack is shared out among all rivals."),
            Self::Everyone => ("Everyone", "Every rival gets the whole of each attack."),
            Self::LeastReceived => ("Least received", "Attacks go to whoever has been sent the least."),
            Self::MostSent => ("Most sent", "Attacks go to whoever has sent the most."),
            Self::Badges => ("Badges", "Attacks go to whoever has the most badges."),
            Self::Knockouts => ("Knockouts", "Attacks go to whoever is nearest to topping out."),
            Self::Attackers => ("Attackers", "Attacks go back to whoever attacked you last."),
            Self::Anyone => ("Anyone", "Each attack goes to a rival or to its own sender, by chance."),
            Self::Own => ("Own", "Every attack comes back to its own sender."),
        }
    }

    fn is_broadcast(self) -> bool {
        matches!(self, Self::Divided | Self::Everyone)
    }
}

impl Match {
    /// Who receives this player's next attack. Where all rivals do, it is the next of them in order.
    pub fn target(&self, player: PlayerId) -> PlayerId {
        self.seats[player].target
    }

    /// Everybody who receives this player's next attack.
    pub fn targets(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        let seat = &self.seats[player];
        let chosen = if self.terms.targeting.is_broadcast() { seat.rivals } else { 1 << seat.target.index() };
        self.players().filter(move |other| chosen >> other.index() & 1 == 1)
    }

    /// The rivals who are playing, and whose next attack goes to this player.
    pub fn attackers(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> {
        let aims = move |other| other != player && self.targets(other).any(|target| target == player);
        self.players().filter(move |&other| self.is_playing(other) && aims(other))
    }

    /// Chooses every target, between ticks. `all` is false when no player has gone out, and only those who
    /// have finished an attack choose, or everybody each second.
    pub(super) fn aim(&mut self, all: bool) {
        let is_due = all || u64::from(self.tick.0).is_multiple_of(self.rate.of(1).max(1));
        for player in self.players() {
            let seat = &self.seats[player];
            // A chain keeps one target, who holds it back until it is whole.
            let is_chaining = seat.game.chain.is_attacking && self.is_playing(seat.target);
            let has_attacked = seat.has_attacked && !is_chaining;
            if has_attacked || is_due && (all || !is_chaining) {
                let rivals = self.rivals(player).fold(0, |set, rival| set | 1 << rival.index());
                let chosen = if is_chaining { None } else { self.choose(player, has_attacked) };
                let seat = &mut self.seats[player];
                (seat.rivals, seat.target) = (rivals, chosen.unwrap_or(seat.target));
                seat.has_attacked &= !has_attacked;
            }
        }
    }

    /// In order, from the one after `player`.
    fn rivals(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> + Clone {
        let count = self.seats.len();
        let after = (1..count).map(move |steps| PlayerId::new((player.index() + steps) % count));
        after.filter(move |&other| self.is_playing(other) && !self.are_allies(player, other))
    }

    fn choose(&mut self, player: PlayerId, has_attacked: bool) -> Option<PlayerId> {
        let count = self.rivals(player).count().max(1);
        let seat = &self.seats[player];
        let present = self.rivals(player).position(|rival| rival == seat.target);
        let is_settled = !has_attacked && self.tick.0 > 0;
        let attacker = seat.last_hit.and_then(|(by, _)| self.rivals(player).position(|rival| rival == by));
        // Allies start from different rivals, so that they do not all fall on one.
        let nth_ally = PlayerId::all(player.index()).filter(|&it| self.are_allies(player, it)).count();
        let most = |of: &dyn Fn(PlayerId) -> i64| self.rivals(player).min_by_key(|&rival| -of(rival));
        let in_rows = |rival, units: u32| i64::from(units / self.per_row(rival));
        let nth = match self.terms.targeting {
            Targeting::Next | Targeting::Divided | Targeting::Everyone => nth_ally % count,
            Targeting::Own => return Some(player),
            Targeting::LeastReceived => return most(&|it| -in_rows(it, self.standing(it).received)),
            Targeting::MostSent => return most(&|it| in_rows(it, self.standing(it).sent)),
            Targeting::Badges => return most(&|it| self.standing(it).badges.into()),
            Targeting::Knockouts => {
                return most(&|rival| {
                    let view = self.view(rival);
                    let room = i64::from(view.rules().spec().well.height);
                    view.board().stack_height() as i64 + in_rows(rival, view.pending_garbage()) - room
                });
            }
            Targeting::Rotating if self.tick.0 == 0 => nth_ally % count,
            Targeting::Rotating => present.map_or(0, |nth| (nth + usize::from(has_attacked)) % count),
            Targeting::Attackers if attacker.is_some() => attacker?,
            Targeting::Anyone if is_settled && seat.target == player => return Some(player),
            _ if is_settled && present.is_some() => present?,
            Targeting::Anyone => self.chance.below(count as u32 + 1) as usize,
            Targeting::Random | Targeting::Attackers => self.chance.below(count as u32) as usize,
        };
        self.rivals(player).nth(nth).or((self.terms.targeting == Targeting::Anyone).then_some(player))
    }
}
