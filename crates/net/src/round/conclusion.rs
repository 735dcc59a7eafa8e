//! When a round is over, and what we can know of it.
//!
//! A verdict needs a present party to have said so in the record, and our own hash to be the same. Whoever said
//! it has seen every tick that led to it, so no resumed record can lack them. The last party that is left
//! need not hear itself say it, as nobody else can say otherwise.

use std::time::Duration;

use stackwell_engine::Verdict;

use super::{PATIENCE, Round, Stage};
use crate::Conclusion;
use crate::state::{Ending, Record, State};

/// How long a verdict waits for the other players' last hashes.
const LAST_HASH_WAIT: Duration = Duration::from_secs(3);
/// Longer than a relay may be gone and the parties then take to come back, so that their word comes first.
const GIVE_UP: Duration = PATIENCE.saturating_mul(2).saturating_add(Duration::from_secs(5));

impl Round {
    /// Ends the round, unless it is over.
    pub(super) fn conclude(&mut self, conclusion: Conclusion) {
        if self.conclusion().is_none() {
            self.stage = Stage::Over(conclusion);
            self.prediction = None;
        }
    }

    pub(super) fn conclude_if_over(&mut self, record: &Record, state: Option<&State>) {
        let differs = |&&(tick, hash): &&_| record.checks.get(&tick).is_some_and(|&theirs| theirs != hash);
        if let Some(&(tick, _)) = self.hashes.iter().find(differs).filter(|_| !record.is_present(self.member))
        {
            return self.conclude(Conclusion::Mismatch(tick));
        }
        self.hashes.retain(|(tick, _)| !record.checks.contains_key(tick));
        let has_seen_all = self.confirmed.is_over() || self.confirmed.tick() >= record.settled();
        let is_unheard =
            |id| record.is_present(id) && !record.party(id).is_some_and(|it| it.has_ended || it.is_excused);
        match record.ending {
            Some(Ending::Played { .. })
                if record.playing().any(|party| is_unheard(party.id)) && self.idle.1 < LAST_HASH_WAIT => {}
            Some(Ending::Abandoned)
                if has_seen_all
                    && record.seats_of(self.member).next().is_none()
                    && state
                        .is_some_and(|state| record.playing().all(|it| state.connected(it.id).is_none())) =>
            {
                self.conclude(Conclusion::Deserted);
            }
            Some(Ending::Mismatch(_)) => self.finish(Some(record)),
            // Whoever does not step the round must not keep it open for ever.
            Some(_) if has_seen_all || self.idle.1 >= LAST_HASH_WAIT => self.finish(Some(record)),
            None if state.is_none() && self.confirmed.is_over() && self.has_last_word(record) => {
                self.finish(Some(record));
            }
            _ if self.idle.1 >= GIVE_UP => self.finish(Some(record)),
            _ => {}
        }
    }

    /// Skips to the end of what is known, and ends the round there.
    pub(crate) fn finish(&mut self, record: Option<&Record>) {
        let Some(record) = record.filter(|_| self.conclusion().is_none()) else {
            return self.conclude(Conclusion::Unknown);
        };
        self.confirm(record, record.settled(), &mut |_, _| {});
        self.conclude(match (record.ending, self.confirmed.verdict()) {
            (Some(Ending::Played { hash, .. }), Some(verdict)) if hash == self.hash() => {
                Conclusion::Played(verdict)
            }
            (Some(Ending::Played { .. }), _) => Conclusion::Mismatch(self.confirmed.tick()),
            (Some(Ending::Mismatch(tick)), _) => Conclusion::Mismatch(tick),
            (None, Some(verdict)) if self.has_last_word(record) => Conclusion::Played(verdict),
            (Some(Ending::Abandoned) | None, _) => Conclusion::Unknown,
        });
    }

    fn has_last_word(&self, record: &Record) -> bool {
        self.duties.may_vouch_for(record) && matches!(&record.parties[..], [only] if only.id == self.member)
    }

    /// A bit for each player to whom the confirmed match gives a win.
    pub(super) fn winners(&self) -> u8 {
        let counts = self.confirmed.verdict() != Some(Verdict::Draw);
        self.confirmed.winners().filter(|_| counts).fold(0, |all, player| all | 1 << player.index())
    }
}
