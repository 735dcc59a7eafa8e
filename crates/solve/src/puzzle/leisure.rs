//! Rules in which all that the solver finds can be played.

use stackwell_engine::Rules;
use stackwell_engine::limits::MAX_PREVIEWS;
use stackwell_engine::spec::{
    Bound, Curve, Down, DropLock, Fall, Garbage, Lock, LockDelay, Opening, Progression, Ratio, Sight,
    SoftDrop, Up, UpDrop,
};

use crate::{Error, Solver};

/// The same well, pieces, turns and clears, but a piece waits until it is dropped. The game has only its start's
/// pieces, shows as many as it can, and is won by emptying the well.
pub fn at_leisure(rules: &Rules) -> Result<Rules, Error> {
    Solver::check(rules)?;
    let mut spec = rules.spec().clone();
    spec.players = 1;
    spec.timing.fall = Fall::Accumulator { gravity: Curve::Fixed(0), unit: 1 };
    spec.timing.first_wait = 0;
    let mut never = LockDelay::default();
    never.frames = Curve::Fixed(u32::MAX);
    spec.timing.lock = Lock::Delay(never);
    spec.rotation.turn_after_floor_kick_locks = false;
    spec.rotation.quick_turn = None;

    let controls = &mut spec.controls;
    (controls.redo_faults, controls.stalls, controls.free_handling) = (false, false, true);
    controls.down = Down::default();
    // Slow enough to stop on any row.
    controls.down.speed = Ratio::new(1, 3).map_or(SoftDrop::INSTANT, SoftDrop::Rows);
    if controls.up.drops == UpDrop::Never || controls.up.locks == DropLock::Landed {
        controls.up = Up::default();
    } else {
        controls.down.locks = DropLock::FreshPress;
    }

    spec.sight = Sight::default();
    spec.sight.previews = MAX_PREVIEWS as u8;
    spec.start = Opening::default();
    spec.start.queue_only = true;
    // Such rules must have a queue of their own, though a start's takes its place.
    spec.start.queue.clone_from(&spec.pieces[0].name);
    spec.garbage = Garbage::default();
    spec.progress = Progression::default();
    spec.progress.first_level = rules.spec().progress.first_level;
    spec.progress.stages[0].win.insert("perfect_clears".into(), Bound::Least(1));

    let look = &mut spec.look;
    (look.panels, look.rockets, look.secret_grades) = (Vec::new(), Vec::new(), Vec::new());
    (look.guide, look.medals, look.brackets_from, look.curtain) = (None, None, None, false);
    Rules::check(spec).map_err(|faults| Error(format!("these rules cannot be made into puzzles: {faults}")))
}
