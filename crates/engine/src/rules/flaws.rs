//! Finds rules that pass the check and still cannot be played as they are meant.

use super::{Fault, Rules, pace};
use crate::spec::{
    Bound, Condition, DropLock, End, Fall, Grades, Levels, Lock, Moment, Ranking, RuleSpec, Stage, UpDrop,
};

/// A player who has waited this long takes the game to have hung.
const LONGEST_WAIT_SECONDS: u32 = 60;

pub(super) fn find(rules: &Rules) -> Vec<Fault> {
    let moments = pace::moments(rules.spec());
    let by_level = [stuck_piece, long_wait, no_time_for_level].into_iter().filter_map(|find| {
        let (moment, mut fault) = moments.iter().find_map(|moment| Some((moment, find(rules, moment)?)))?;
        if moment.level != moments[0].level {
            fault.problem = format!("at level {}, {}", moment.level, fault.problem);
        }
        Some(fault)
    });
    let stages = (0..rules.spec().progress.stages.len()).filter_map(|index| {
        let (key, problem) = stage(rules, index)?;
        Some(Fault::at(&format!("progress.stage.{index}{key}"), problem))
    });
    let whole = [
        no_time_to_move(rules, &moments[0]),
        start_garbage(rules),
        start_board(rules),
        no_finish(rules.spec()),
    ];
    by_level.chain(stages).chain(whole.into_iter().flatten()).collect()
}

fn stuck_piece(rules: &Rules, moment: &Moment) -> Option<Fault> {
    rules.pieces().first()?;
    let (spec, patience) = (rules.spec(), rules.frames_in(LONGEST_WAIT_SECONDS));
    let (up, gravity) = (&spec.controls.up, pace::gravity(spec, moment));
    let falls = gravity.falls_a_row_in(patience) || pace::soft_drop(spec, gravity).falls_a_row_in(patience);
    let drops = up.drops != UpDrop::Never;
    if !falls && !drops {
        let problem = "a piece does not fall and cannot be dropped: give it gravity, \
            a soft drop in rows a frame (`controls.down.speed`) or a hard drop (`controls.up.drops`)";
        return Some(Fault::at("timing.fall", problem));
    }
    let locks_unaided = match &spec.timing.lock {
        Lock::BlockedFall {} => falls || matches!(spec.timing.fall, Fall::Height { .. }),
        Lock::Delay(delay) => {
            delay.frames.at(moment) <= patience
                || delay.max_moves.or(delay.max_shifts).or(delay.max_turns).is_some()
        }
    };
    let locks_by_button = spec.controls.down.locks != DropLock::Never || drops && up.locks != DropLock::Never;
    let problem = "a piece does not lock within a minute, and no button locks it: \
        give it a shorter lock delay, or set `controls.down.locks` or `controls.up.locks`";
    (!locks_unaided && !locks_by_button).then(|| Fault::at("timing.lock", problem))
}

fn too_long(rules: &Rules, frames: u32) -> Option<String> {
    let patience = rules.frames_in(LONGEST_WAIT_SECONDS);
    (frames > patience).then(|| {
        format!("a wait of {frames} frames stops the game for over a minute: use at most {patience}")
    })
}

fn long_wait(rules: &Rules, moment: &Moment) -> Option<Fault> {
    let timing = &rules.spec().timing;
    let waits = [("after_lock", &timing.after_lock), ("clear", &timing.clear), ("entry", &timing.entry)];
    let mut waits =
        waits.into_iter().chain(timing.entry_after_clear.iter().map(|it| ("entry_after_clear", it)));
    waits.find_map(|(key, curve)| {
        Some(Fault::at(&format!("timing.{key}"), too_long(rules, pace::longest(curve, moment))?))
    })
}

fn no_time_for_level(rules: &Rules, moment: &Moment) -> Option<Fault> {
    let stages = &rules.spec().progress.stages;
    let index = (0..stages.len()).find(|&index| {
        let begins = stages[..index].iter().filter_map(|stage| stage.level).max().unwrap_or(0);
        let at_start = Moment { level: moment.level.max(begins), ..*moment };
        let is_played = stages[index].level.is_none_or(|goal| at_start.level < goal);
        is_played && stages[index].level_seconds.as_ref().is_some_and(|seconds| seconds.at(&at_start) == 0)
    })?;
    let problem = "0 seconds for a level ends the game at once: allow at least 1, or leave the key out";
    Some(Fault::at(&format!("progress.stage.{index}.level_seconds"), problem))
}

fn no_time_to_move(rules: &Rules, start: &Moment) -> Option<Fault> {
    rules.pieces().first()?;
    let spec = rules.spec();
    let lands_at_once = pace::gravity(spec, start).whole_rows() >= spec.well.height.into();
    let locks_at_once = match &spec.timing.lock {
        Lock::BlockedFall {} => true,
        Lock::Delay(delay) => delay.frames.at(start) <= 1,
    };
    let can_move_first = spec.controls.shift.repeat.at(start) == 0;
    let problem = "a piece lands and locks before it can be moved: give it a lock delay, or less gravity";
    (lands_at_once && locks_at_once && !can_move_first).then(|| Fault::at("timing.lock", problem))
}

fn garbage_rows(spec: &RuleSpec) -> (usize, usize) {
    spec.garbage.start.rows(spec.well.height / spec.well.scale)
}

fn start_garbage(rules: &Rules) -> Option<Fault> {
    let ((rows, most), height) = (garbage_rows(rules.spec()), rules.well().height);
    let is_buried = |piece: &&super::Piece| rules.cells(piece.entry()).any(|(_, y)| y < rows as i32);
    let problem = match rules.pieces().iter().find(is_buried) {
        _ if rows > most => {
            format!("only {most} of these {rows} rows are laid in a well {height} high: use at most {most}")
        }
        _ if rows > 0 && rules.spec().progress.stages[0].empties_well => {
            "the first stage's `empties_well` takes these rows away: remove one of the two".to_owned()
        }
        piece => format!("the piece {:?} enters among these rows: use fewer", piece?.name()),
    };
    Some(Fault::at("garbage.start.rows", problem))
}

fn start_board(rules: &Rules) -> Option<Fault> {
    let goals = rules.goals();
    let is_filled =
        |(x, y): (i32, i32)| goals.board.get(y as usize).is_some_and(|row| row[x as usize].is_some());
    let mut first = rules.kinds().filter(|kind| goals.queue.first().is_none_or(|first| first == kind));
    let buried = first.find(|&kind| rules.cells(rules.piece(kind).entry()).any(is_filled))?;
    let problem =
        format!("the piece {:?} enters among these blocks: draw a lower stack", rules.piece(buried).name());
    Some(Fault::at("start.board", problem))
}

fn has_other_goal_than_dig(stage: &Stage) -> bool {
    stage.lines.or(stage.level).or(stage.seconds).or(stage.frames).is_some()
        || !stage.win.is_empty()
        || stage.triggers.iter().any(|trigger| trigger.end == Some(End::Win))
}

fn is_endless(stage: &Stage) -> bool {
    stage.repeats || !stage.dig && !has_other_goal_than_dig(stage)
}

fn is_never_met(condition: &Condition) -> bool {
    condition
        .values()
        .any(|bound| matches!(bound, Bound::Between(it) if it.max.is_some_and(|max| max < it.min)))
}

/// Whether the well can hold garbage as a stage begins.
fn may_have_garbage(spec: &RuleSpec, index: usize) -> bool {
    let stages = &spec.progress.stages;
    let rises = spec.players > 1 || pace::moments(spec).iter().any(|it| spec.garbage.tide.pieces.at(it) > 0);
    match index.checked_sub(1).map(|before| (before, &stages[before])) {
        _ if stages[index].triggers.iter().any(|it| it.draw.is_some() || it.feed.is_some()) => true,
        _ if stages[index].empties_well => false,
        None => garbage_rows(spec).0 > 0 || spec.start.board.contains('#'),
        Some((_, before)) if before.dig && !has_other_goal_than_dig(before) => rises,
        Some((before, _)) => rises || may_have_garbage(spec, before),
    }
}

/// What is wrong with a stage, and the key of it that is at fault.
fn stage(rules: &Rules, index: usize) -> Option<(&'static str, String)> {
    let (spec, progress) = (rules.spec(), &rules.spec().progress);
    let (stage, earlier) = (&progress.stages[index], &progress.stages[..index]);
    let start = pace::start_level(spec);
    let sole_level = |stage: &Stage| {
        stage.level.filter(|_| !stage.dig && stage.lines.or(stage.seconds).or(stage.frames).is_none())
    };
    let begins = earlier.iter().filter_map(sole_level).fold(start, u32::max);
    let (key, problem) = match stage.level {
        _ if earlier.last().is_some_and(|before| is_endless(before) && !before.needs_top_grade) => {
            ("", "the stage before has no goal, so this one never begins: give that one a goal".into())
        }
        _ if stage.dig && !may_have_garbage(spec, index) => (
            ".dig",
            "there is no garbage to dig, so the first piece ends the stage: set `garbage.start`".into(),
        ),
        Some(goal) if goal <= begins => (
            ".level",
            format!("the stage begins at level {begins}, so the first piece ends it: use a higher level"),
        ),
        Some(_) if progress.levels == (Levels::Fixed {}) => {
            (".level", "the level never rises, so this goal cannot be met: set `progress.levels`".into())
        }
        _ if progress.stages.len() == 1 && stage.frames.is_some_and(|frames| frames < rules.frames_in(1)) => {
            (".frames", "the game is over within a second: allow more frames, or use `seconds`".into())
        }
        _ if stage.gates.iter().any(|[_, seconds]| *seconds == 0) => {
            (".gates", "no level can be reached in 0 seconds: write each gate as [level, seconds]".into())
        }
        _ if is_never_met(&stage.win) => {
            (".win", "a `max` here is below its `min`, so this cannot be met".into())
        }
        _ if is_never_met(&stage.lose) => {
            (".lose", "a `max` here is below its `min`, so this cannot be met".into())
        }
        _ if stage.needs_top_grade && progress.grades == (Grades::None {}) => {
            (".needs_top_grade", "there are no grades to earn: set `progress.grades`".into())
        }
        _ => (".pause", too_long(rules, stage.pause.into())?),
    };
    Some((key, problem))
}

fn no_finish(spec: &RuleSpec) -> Option<Fault> {
    let never_ends = spec.progress.stages.iter().any(|stage| is_endless(stage) && !stage.roll);
    let problem =
        "the game has no goal, so there is no finish to time: give each stage one, or rank by score";
    (never_ends && spec.progress.ranking == Ranking::Time).then(|| Fault::at("progress.ranking", problem))
}
