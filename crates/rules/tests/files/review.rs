use stackwell_rules::{RuleFile, presets, to_toml};

use crate::review;

const NO_DROP: &str = "controls.up.drops = 'never'";

#[test]
fn a_file_that_loads_and_does_not_play_as_written_is_told_why() {
    let still = |fall: &str| format!("timing.fall = {{ {fall} }}\n{NO_DROP}");
    let stage = |stages: &str| format!("progress.stage = [{stages}]");
    let holes = "garbage.start = { kind = 'holes', rows = 4 }";
    for (keys, expected) in [
        (&*still("gravity = 0"), "`timing.fall`: a piece does not fall"),
        (&still("gravity = [900, 0]"), "`timing.fall`: at level 2, a piece does not fall"),
        (&still("gravity = 1, unit = 4000000000"), "`timing.fall`: a piece does not fall"),
        (&still("kind = 'timer', frames = 0"), "`timing.fall`: a piece does not fall"),
        (&still("kind = 'timer', frames = 9, rows = 0"), "`timing.fall`: a piece does not fall"),
        (&still("kind = 'height', gravity = 0"), "`timing.fall`: a piece does not fall"),
        (&still("kind = 'interval', milliseconds = 4000000000"), "`timing.fall`: a piece does not fall"),
        (
            "timing.lock = { frames = 99999999, max_moves = 'none' }\ncontrols.up.locks = 'never'",
            "`timing.lock`: a piece does not lock",
        ),
        ("timing.lock.frames = 0\ntiming.fall.gravity = 1310720", "`timing.lock`: a piece lands and locks"),
        ("timing.entry = 4000000000", "`timing.entry`: a wait of 4000000000 frames"),
        ("timing.after_lock = { from_row = [[9, 9999]] }", "`timing.after_lock`: a wait of 9999"),
        ("timing.clear = { per_line = 1000 }", "`timing.clear`: a wait of 4000"),
        (
            "timing.entry_after_clear = { base = 2, times = 2 }",
            "`timing.entry_after_clear`: at level 12, a wait",
        ),
        (&stage("{ pause = 60000 }"), "`progress.stage.0.pause`: a wait of 60000"),
        (&stage("{ level_seconds = 0 }"), "`progress.stage.0.level_seconds`: 0 seconds"),
        (&stage("{ level_seconds = [9, 9, 0] }"), "`progress.stage.0.level_seconds`: at level 3, 0 seconds"),
        (&stage("{ dig = true }"), "`progress.stage.0.dig`: there is no garbage"),
        (
            &format!("{}\n{holes}", stage("{ dig = true }, { dig = true }")),
            "`progress.stage.1.dig`: there is no",
        ),
        (&stage("{ level = 1 }"), "`progress.stage.0.level`: the stage begins at level 1"),
        (
            &(stage("{ level = 5 }") + "\nprogress.levels = 'fixed'"),
            "`progress.stage.0.level`: the level never",
        ),
        (&stage("{}, { lines = 4 }"), "`progress.stage.1`: the stage before has no goal"),
        (&stage("{ frames = 2 }"), "`progress.stage.0.frames`: the game is over within a second"),
        (&stage("{ gates = [[2, 0]] }"), "`progress.stage.0.gates`: no level can be reached"),
        (
            &stage("{ lines = 4 }, { needs_top_grade = true }"),
            "`progress.stage.1.needs_top_grade`: there are no",
        ),
        (&(stage("{}") + "\nprogress.ranking = 'time'"), "`progress.ranking`: the game has no goal"),
        ("garbage.start = { kind = 'holes', rows = 18 }", "`garbage.start.rows`: only 10 of these 18"),
        ("garbage.start = { kind = 'scattered', rows = 13 }", "`garbage.start.rows`: only 12 of these 13"),
        ("well = { height = 60, hidden = 9 }", "`well.hidden`: a well has 64 rows in all, so 9 becomes 4"),
        ("timing.entry = { min = 5, max = 2 }", "`timing.entry.max`: this is below `min`"),
        ("controls.shift.delay = 70000", "`controls.shift.delay`: anything over 65535"),
        ("timing.fall = { kind = 'interval', milliseconds = 0 }", "`timing.fall.milliseconds`: 0 becomes 1"),
        (
            "controls.down.speed = 1.5\ntiming.fall = { kind = 'timer', frames = 9 }",
            "`controls.down.speed`: a timer",
        ),
        ("scoring = { cap = 5, cap_falls_to = 9 }", "`scoring.cap_falls_to`: 9 becomes the `cap` of 5"),
        (
            "randomizer.picker = { kind = 'least-recent', choices = 9 }",
            "`randomizer.picker.choices`: 9 becomes 7",
        ),
        (
            "randomizer.never_first = ['I', 'J', 'L', 'O', 'S', 'T', 'Z']",
            "`randomizer.never_first`: this names",
        ),
        ("progress.start_before_rise = 11", "`progress.start_before_rise`: the level rises after 10"),
        ("look.songs = ['Lantern', 'tailwnd']", "there is no song \"tailwnd\": did you mean `tailwind`?"),
        ("look.effects = 'arcade'", "there is no set of effects \"arcade\": use one of chip, maze"),
        ("option.slow.set.timing.entry = 99999", "`timing.entry`: a wait of 99999"),
    ] {
        let said = review(&format!("extends = 'modern'\n{keys}"));
        assert!(said.split_once(": ").is_some_and(|(_, why)| why.starts_with(expected)), "{keys}\n{said}");
        assert!(!said.starts_with("game.toml:1:"), "{said}");
    }
}

#[test]
fn an_odd_game_that_plays_is_left_alone() {
    for keys in [
        "timing.fall.gravity = 0",
        &format!("timing.fall.gravity = 0\ncontrols.down.speed = 1\n{NO_DROP}"),
        "timing.lock.frames = 4000000000",
        "timing.entry = { from_level = [[0, 1], [90, 99999]] }",
        "well.height = 64",
        "progress.stage = [{ lines = 10 }, { dig = true }]\ngarbage.tide.pieces = 5",
        "progress.stage = [{ dig = true }]\ngarbage.start = { kind = 'holes', rows = 10 }",
    ] {
        assert_eq!(review(&format!("extends = 'modern'\n{keys}")), "", "{keys}");
    }
    assert_eq!(review("extends = 'nes'\nwell.height = 8"), "", "a preset's options are made to fit");
}

#[test]
fn no_preset_has_a_mistake() {
    for name in presets() {
        let preset = RuleFile::preset(name).unwrap();
        assert_eq!(review(preset.text()) + &review(&to_toml(preset.rules())), "", "{name}");
    }
}
