//! Where an undo goes back to.

use stackwell_engine::{Event, Match, PlayerId, Tick};

use super::Recorder;
use super::timeline::Timeline;

impl Recorder {
    /// The moment just before the player's last locked piece entered, or the start if none has locked. With a
    /// cursor it is the one before the last swap, or before the blocks that were last carried were pulled. Past the
    /// longest replay it is the present, as that piece was not recorded.
    pub fn last_entry(&self, player: PlayerId) -> Tick {
        let Timeline { replay, game: present, snapshots } = &self.timeline;
        if present.tick() > replay.end() {
            return present.tick();
        }
        let pieces = |game: &Match| game.view(player).pieces();
        let is_carrying = present.view(player).cursor().is_some_and(|it| it.carried().is_some());
        let Some(earlier) = pieces(present).checked_sub((!is_carrying).into()) else { return Tick::START };
        let mut game = snapshots.iter().rfind(|it| pieces(it) < earlier).unwrap_or(&replay.start).clone();
        let mut entry = None;
        while pieces(&game) <= earlier && game.tick() < present.tick() {
            let (tick, is_last_piece) = (game.tick(), pieces(&game) == earlier);
            let stepped = replay.step(&mut game, &mut |who, event| match event {
                _ if who != player || !is_last_piece => {}
                Event::Entered { by_hold: false, .. } => entry = Some(tick),
                Event::Swapped { .. } | Event::Pulled { .. } | Event::Thrown { .. } => {
                    entry = entry.or(Some(tick))
                }
                _ => {}
            });
            if !stepped {
                break;
            }
        }
        entry.unwrap_or(Tick::START)
    }
}
