//! The checks that involve more than one key's range.

use std::fmt;

use super::Piece;
use crate::Board;
use crate::limits::MAX_SLOTS;
use crate::spec::{
    ClearBy, Curve, Fall, Grades, Levels, Lock, Picker, Ranking, RuleSpec, StartGarbage, TopOut, Well,
};

/// Something wrong with one key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The names, and list positions from 0, that lead to the key.
    pub key: Vec<String>,
    /// What is wrong, and what to do.
    pub problem: String,
    /// Where the fault is a name that is not known: that name, and those that are.
    pub unknown: Option<(String, Vec<String>)>,
}

impl Fault {
    /// `key` is the path, parted by dots.
    pub(super) fn at(key: &str, problem: impl Into<String>) -> Self {
        Self { key: key.split('.').map(str::to_owned).collect(), problem: problem.into(), unknown: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.key.join("."), self.problem)
    }
}

/// Every reason why a rule set cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("; "))]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub(super) fn unless_empty(faults: Vec<Fault>) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }

    /// The same faults, of keys within the table at `key`.
    pub(super) fn under(mut self, key: &str) -> Self {
        for fault in &mut self.0 {
            fault.key.splice(..0, key.split('.').map(str::to_owned));
        }
        self
    }
}

/// Compiles the pieces of a rule set whose keys are all in range.
pub(super) fn compile(spec: &RuleSpec, played: &Well, board: &Board, faults: &mut Vec<Fault>) -> Vec<Piece> {
    let compiled = (0..spec.pieces.len()).map(|kind| Piece::compile(spec, kind, played, board));
    let pieces = compiled.filter_map(|piece| piece.map_err(|fault| faults.push(fault)).ok()).collect();
    for check in [player, names, kick_pairs, well, steps, slots, colours, progress] {
        check(spec, faults);
    }
    pieces
}

/// The player has either pieces or a cursor.
fn player(spec: &RuleSpec, faults: &mut Vec<Fault>) {
    match (&spec.cursor, spec.pieces.is_empty()) {
        (None, true) => {
            faults.push(Fault::at("piece", "give at least 1, or a `[cursor]` in place of pieces"))
        }
        (Some(_), false) => {
            faults.push(Fault::at("piece", "a game with a `cursor` has no pieces: remove one of the two"))
        }
        _ => {}
    }
    if spec.cursor.is_some() && spec.controls.stalls {
        faults.push(Fault::at("controls.stalls", "a game with a `cursor` cannot stall: set this to false"));
    }
}

/// Names reach terminals and file names, so they must be plain text.
fn names(spec: &RuleSpec, faults: &mut Vec<Fault>) {
    let mut shown = vec![
        ("name".to_owned(), spec.name.as_str()),
        ("description".to_owned(), &spec.description),
        ("author".to_owned(), &spec.author),
        ("family".to_owned(), &spec.family),
    ];
    for (kind, piece) in spec.pieces.iter().enumerate() {
        let key = format!("piece.{kind}.name");
        if piece.name.is_empty() {
            faults.push(Fault::at(&key, "the piece needs a name, such as name = \"hook\""));
        } else if spec.pieces[..kind].iter().any(|other| other.name == piece.name) {
            faults.push(Fault::at(
                &key,
                format!("there is already a piece named {:?}: rename one", piece.name),
            ));
        }
        shown.push((key, &piece.name));
    }
    for (index, stage) in spec.progress.stages.iter().enumerate() {
        shown.push((format!("progress.stage.{index}.name"), &stage.name));
        let triggers = stage.triggers.iter().enumerate();
        shown.extend(
            triggers.map(|(own, it)| (format!("progress.stage.{index}.trigger.{own}.say"), &*it.say)),
        );
    }
    for (index, counter) in spec.progress.counters.iter().enumerate() {
        shown.push((format!("progress.counter.{index}.name"), &counter.name));
        shown.push((format!("progress.counter.{index}.label"), &counter.label));
    }
    shown.extend(spec.look.secret_grades.iter().map(|name| ("look.secret_grades".to_owned(), &**name)));
    if let Some(guide) = &spec.look.guide {
        shown.push(("look.guide.text".to_owned(), &guide.text));
        shown.extend(guide.steps.iter().map(|step| ("look.guide.steps".to_owned(), &*step.to)));
    }
    let grades = (0..).map_while(|place| spec.progress.grades.name(place));
    shown.extend(grades.map(|name| ("progress.grades".to_owned(), name)));
    for (key, _) in shown.iter().filter(|(_, text)| text.contains(char::is_control)) {
        faults.push(Fault::at(key, "write this on one line, without control characters"));
    }
}

fn kick_pairs(spec: &RuleSpec, faults: &mut Vec<Fault>) {
    for (name, set) in &spec.rotation.kicks {
        let is_pair = |pair: &str| matches!(pair.as_bytes(), [from @ b'0'..=b'3', b'>', to @ b'0'..=b'3'] if from != to);
        faults.extend(set.between.keys().filter(|pair| !is_pair(pair)).map(|pair| Fault {
            key: ["rotation", "kicks", name, "between", pair].map(str::to_owned).into(),
            problem: format!("{pair:?} is not a turn: write two facings from 0 to 3, such as \"0>1\""),
            unknown: None,
        }));
    }
}

fn well(spec: &RuleSpec, faults: &mut Vec<Fault>) {
    let ends = [TopOut::EnterOverlapped, TopOut::LockOverlapped, TopOut::LockAtEntryTwice];
    if spec.cursor.is_none() && !spec.well.top_out.iter().any(|way| ends.contains(way)) {
        let problem = "a full well would never end the game: add \"enter-overlapped\" or \"lock-overlapped\"";
        faults.push(Fault::at("well.top_out", problem));
    }
}

/// Every curve, with its key.
pub(super) fn curves(spec: &RuleSpec) -> Vec<(String, &Curve)> {
    let timing = &spec.timing;
    let mut curves = vec![
        ("controls.shift.delay", &spec.controls.shift.delay),
        ("controls.shift.repeat", &spec.controls.shift.repeat),
        ("timing.after_lock", &timing.after_lock),
        ("timing.clear", &timing.clear),
        ("timing.entry", &timing.entry),
        ("garbage.tide.pieces", &spec.garbage.tide.pieces),
    ];
    curves.extend(timing.entry_after_clear.iter().map(|curve| ("timing.entry_after_clear", curve)));
    curves.extend(spec.scoring.factor.iter().map(|curve| ("scoring.factor", curve)));
    if let Levels::LinesOrTime { frames, .. } = &spec.progress.levels {
        curves.push(("progress.levels.frames", frames));
    }
    if let StartGarbage::Germs(germs) = &spec.garbage.start {
        curves.extend([("garbage.start.count", &germs.count), ("garbage.start.rows", &germs.rows)]);
    }
    if let Some(cursor) = &spec.cursor {
        curves.extend([("cursor.flash", &cursor.flash), ("cursor.pop", &cursor.pop)]);
        curves.extend([("cursor.hover", &cursor.hover), ("cursor.rows.frames", &cursor.rows.frames)]);
    }
    if let Lock::Delay(delay) = &timing.lock {
        curves.push(("timing.lock.frames", &delay.frames));
    }
    match &timing.fall {
        Fall::Timer { frames, rows } => {
            curves.extend([("timing.fall.frames", frames), ("timing.fall.rows", rows)])
        }
        Fall::Accumulator { gravity, .. } | Fall::Height { gravity, .. } => {
            curves.push(("timing.fall.gravity", gravity))
        }
        Fall::Interval { milliseconds } => curves.push(("timing.fall.milliseconds", milliseconds)),
    }
    let mut curves: Vec<_> = curves.into_iter().map(|(key, curve)| (key.to_owned(), curve)).collect();
    for (index, stage) in spec.progress.stages.iter().enumerate() {
        let key = format!("progress.stage.{index}.level_seconds");
        curves.extend(stage.level_seconds.as_ref().map(|curve| (key, curve)));
        for (own, trigger) in stage.triggers.iter().enumerate() {
            let key = |name| format!("progress.stage.{index}.trigger.{own}.every.{name}");
            curves.extend(trigger.every.iter().map(|(name, curve)| (key(name), curve)));
        }
    }
    curves
}

fn steps(spec: &RuleSpec, faults: &mut Vec<Fault>) {
    for (key, curve) in curves(spec) {
        let Curve::Sum(terms) = curve else { continue };
        for (name, steps) in [("from_level", &terms.from_level), ("from_row", &terms.from_row)] {
            if let Some(index) = steps.windows(2).position(|pair| pair[0][0] >= pair[1][0]) {
                faults
                    .push(Fault::at(&format!("{key}.{name}.{}", index + 1), "put the steps in rising order"));
            }
        }
    }
}

fn slots(spec: &RuleSpec, faults: &mut Vec<Fault>) {
    let (Picker::Bag { copies } | Picker::Pool { copies, .. }) = spec.randomizer.picker else { return };
    let slots = usize::from(copies) * spec.pieces.len();
    if slots > MAX_SLOTS {
        let problem =
            format!("that makes {slots} pieces in all, and the limit is {MAX_SLOTS}: use fewer copies");
        faults.push(Fault::at("randomizer.picker.copies", problem));
    }
}

fn colours(spec: &RuleSpec, faults: &mut Vec<Fault>) {
    let hues = &spec.colours.hues;
    if let Some(index) = (0..hues.len()).find(|&index| hues[..index].contains(&hues[index])) {
        faults.push(Fault::at(&format!("colours.hues.{index}"), "this colour is listed twice: remove one"));
    }
    let needs = [
        ("clearing.by", spec.clearing.by != ClearBy::Rows {}),
        ("garbage.start", matches!(spec.garbage.start, StartGarbage::Germs(_))),
        ("cursor", spec.cursor.is_some()),
    ];
    for (key, _) in needs.into_iter().filter(|&(_, needs)| needs && hues.is_empty()) {
        faults.push(Fault::at(
            key,
            "the blocks have no colours: set `colours.hues`, as in [\"red\", \"green\", \"blue\"]",
        ));
    }
}

fn progress(spec: &RuleSpec, faults: &mut Vec<Fault>) {
    let progress = &spec.progress;
    if let Grades::Points(points) = &progress.grades
        && points.from_rank.len() > points.names.len()
    {
        faults.push(Fault::at(
            "progress.grades.from_rank",
            "there are more ranks than `names`: name each grade",
        ));
    }
    if let Levels::Table { lines } = &progress.levels
        && let Some(index) = lines.windows(2).position(|pair| pair[0] >= pair[1])
    {
        faults.push(Fault::at(
            &format!("progress.levels.lines.{}", index + 1),
            "put the totals in rising order",
        ));
    }
    if progress.ranking == Ranking::Count && progress.counters.is_empty() {
        faults.push(Fault::at(
            "progress.ranking",
            "there is no counter to rank by: add a [[progress.counter]]",
        ));
    }
    if spec.start.queue_only && spec.start.queue.trim().is_empty() {
        faults.push(Fault::at("start.queue_only", "there would be no pieces: give `start.queue` some"));
    }
    let highest = match progress.levels {
        Levels::Pieces { last, .. } => last,
        _ => u32::MAX,
    };
    for (index, stage) in progress.stages.iter().enumerate() {
        if stage.level.is_some_and(|level| level > highest) {
            let problem =
                format!("the level stops at {highest}, so this goal cannot be met: raise `levels.last`");
            faults.push(Fault::at(&format!("progress.stage.{index}.level"), problem));
        }
    }
}
