//! The words that drift up the well in a credit roll.

use stackwell_engine::{Goal, View};

use stackwell_scene::{Caption, Tone};

/// A line that begins with `*` is a heading. Each fits a terminal's well of ten columns.
const ROLL: &str = "*Stackwell\n\n\
    *Starring\nEvery piece\nthat you placed\n\n\
    *Co-starring\nThe one that\nyou waited for\n\n\
    *Stunts\nThe kicks\n\n\
    *Set design\nGravity\n\n\
    *Continuity\nThe lock delay\n\n\
    *In memory of\nThe cleared lines\n\n\
    *Played by\nYou\n\n\n\
    *Hold on\n*to the end";

pub(crate) fn lines(view: &View) -> Vec<Caption> {
    let (stage, rules) = (view.stage(), view.rules());
    let seconds = stage.seconds.map(|seconds| rules.clock_rate().of(seconds.into()));
    let length = stage.frames.map(u64::from).into_iter().chain(seconds).min();
    let (true, None, Goal::FramesLeft(left), Some(length)) = (stage.roll, view.ending(), view.goal(), length)
    else {
        return Vec::new();
    };
    // The lines are spaced by ordinary cells, however large the blocks are.
    let scale = f32::from(rules.well().scale);
    let height = f32::from(rules.well().height) * scale;
    let risen = (1.0 - left as f32 / length as f32) * (height + ROLL.lines().count() as f32);
    let place = |(index, line): (usize, &str)| {
        let y = risen - index as f32;
        let tone = if line.starts_with('*') { Tone::Bright } else { Tone::Quiet };
        let shown = !line.is_empty() && (0.0..height).contains(&y);
        shown.then(|| Caption {
            text: line.trim_start_matches('*').into(),
            tone,
            y: y / scale,
            age: y / height,
        })
    };
    ROLL.lines().enumerate().filter_map(place).collect()
}
