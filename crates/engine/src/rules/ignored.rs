//! Values that pass the check, and are not used as they are written.

use super::check::curves;
use super::{Fault, kind_named, pace};
use crate::Kind;
use crate::limits::MAX_ROWS;
use crate::spec::{Curve, Fall, Levels, Picker, RuleSpec, SoftDrop};

pub(super) fn find(spec: &RuleSpec) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut add = |key: &str, problem: String| faults.push(Fault::at(key, problem));
    for look in [well, bounds, speeds, score, dealing, levels] {
        look(spec, &mut add);
    }
    faults
}

type Add<'a> = &'a mut dyn FnMut(&str, String);

fn well(spec: &RuleSpec, add: Add) {
    let (hidden, room) = (spec.well.hidden, MAX_ROWS as u8 - spec.well.height);
    if hidden > room {
        add(
            "well.hidden",
            format!("a well has {MAX_ROWS} rows in all, so {hidden} becomes {room}: use at most that"),
        );
    }
}

fn bounds(spec: &RuleSpec, add: Add) {
    for (key, curve) in curves(spec) {
        if let Curve::Sum(terms) = curve
            && terms.max.is_some_and(|max| max < terms.min)
        {
            add(&format!("{key}.max"), format!("this is below `min`, so the figure is always {}", terms.min));
        }
    }
}

fn speeds(spec: &RuleSpec, add: Add) {
    let (shift, moments) = (&spec.controls.shift, pace::moments(spec));
    for (key, curve) in [("controls.shift.delay", &shift.delay), ("controls.shift.repeat", &shift.repeat)] {
        if moments.iter().any(|moment| pace::longest(curve, moment) > u16::MAX.into()) {
            add(key, format!("anything over {0} frames becomes {0}: use at most that", u16::MAX));
        }
    }
    match (&spec.timing.fall, spec.controls.down.speed) {
        (Fall::Interval { milliseconds }, _) => {
            // A figure that shrinks with each level may well end at nothing.
            let shrinks = matches!(milliseconds, Curve::Sum(terms) if terms.times.is_some());
            if !shrinks && moments.iter().any(|moment| milliseconds.at(moment) == 0) {
                add(
                    "timing.fall.milliseconds",
                    "0 becomes 1, which is the fastest fall: use at least 1".into(),
                );
            }
        }
        (Fall::Timer { .. }, SoftDrop::Rows(speed)) if speed.terms().0 > 1 && speed.terms().1 > 1 => {
            let problem = "a timer rounds this speed down: use a whole number of rows, or one row in \
                so many frames, such as \"1/2\"";
            add("controls.down.speed", problem.into());
        }
        _ => {}
    }
}

fn score(spec: &RuleSpec, add: Add) {
    match (spec.scoring.cap, spec.scoring.cap_falls_to) {
        (None, Some(_)) => add("scoring.cap_falls_to", "this does nothing without a `cap`: set one".into()),
        (Some(cap), Some(fallen)) if fallen > cap => {
            add("scoring.cap_falls_to", format!("{fallen} becomes the `cap` of {cap}: use at most that"));
        }
        _ => {}
    }
}

fn dealing(spec: &RuleSpec, add: Add) {
    let kinds @ 1.. = spec.pieces.len() else { return };
    if let Picker::LeastRecent { choices, .. } = spec.randomizer.picker
        && usize::from(choices) > kinds
    {
        add(
            "randomizer.picker.choices",
            format!("{choices} becomes {kinds}, the number of pieces: use at most that"),
        );
    }
    let banned: Vec<_> =
        spec.randomizer.never_first.iter().filter_map(|name| kind_named(spec, name)).collect();
    if (0..kinds).all(|kind| banned.contains(&Kind::new(kind))) {
        add("randomizer.never_first", "this names every piece, so it is ignored: leave one out".into());
    }
}

fn levels(spec: &RuleSpec, add: Add) {
    let progress = &spec.progress;
    if let Levels::Pieces { last, .. } = progress.levels {
        for (key, level) in [("first_level", progress.first_level), ("highest_start", progress.highest_start)]
        {
            if level > last {
                add(
                    &format!("progress.{key}"),
                    format!("{level} becomes {last}, the last level: use at most that"),
                );
            }
        }
    }
    let rise = progress.first_rise(pace::start_level(spec).max(progress.highest_start));
    match (progress.start_before_rise, rise) {
        (Some(_), None) => {
            add(
                "progress.start_before_rise",
                "the level does not rise by lines, so this does nothing".into(),
            );
        }
        (Some(lines), Some(rise)) if u32::from(lines) > rise => {
            add(
                "progress.start_before_rise",
                format!("the level rises after {rise} lines: use at most that"),
            );
        }
        _ => {}
    }
}
