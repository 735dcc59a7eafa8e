//! Where an undo goes back to, in a falling-piece game.

use stackwell_engine::{Event, Match, PlayerId, Tick};

use super::Recorder;
use super::timeline::Timeline;

impl Recorder {
    /// The moment just before the player's last locked piece entered, or the start if none has locked. Past
    /// the longest replay it is the present, as that piece was not recorded.
    pub fn last_entry(&self, player: PlayerId) -> Tick {
        let Timeline { replay, game: present, snapshots } = &self.timeline;
        if present.tick() > replay.end() {
            return present.tick();
        }
        let pieces = |game: &Match| game.view(player).pieces();
        let Some(earlier) = pieces(present).checked_sub(1) else { return Tick::START };
        let mut game = snapshots.iter().rfind(|it| pieces(it) < earlier).unwrap_or(&replay.start).clone();
        let mut entry = Tick::START;
        while pieces(&game) <= earlier {
            let (tick, is_last_piece) = (game.tick(), pieces(&game) == earlier);
            let stepped = replay.step(&mut game, &mut |who, event| {
                if who == player && is_last_piece && matches!(event, Event::Entered { by_hold: false, .. }) {
                    entry = tick;
                }
            });
            if !stepped {
                break;
            }
        }
        entry
    }
}
