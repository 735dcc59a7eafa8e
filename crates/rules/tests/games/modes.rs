use stackwell_engine::spec::{Panel, Ranking};
use stackwell_engine::{Ending, Event, Goal, Setup};
use stackwell_rules::{Choices, Mode, OptionKind, RuleFile, RuleOption, modes, presets};

use crate::rig::{Rig, SLABS, plan};

fn presets_for(mode: &str) -> impl Iterator<Item = &'static str> {
    let mode = Mode::named(mode).unwrap();
    presets().filter(move |name| mode.lacks(RuleFile::preset(name).unwrap().rules()).is_none())
}

#[test]
fn a_colour_game_is_offered_no_mode_that_counts_rows() {
    for preset in ["pairs", "capsules", "triples"] {
        let file = RuleFile::preset(preset).unwrap();
        for mode in modes() {
            let Ok(rules) = file.resolve(&Choices::default().with_mode(&mode.name)) else { continue };
            let (progress, panels) = (&rules.spec().progress, &rules.spec().look.panels);
            let counts_rows = progress.ranking == Ranking::Lines
                || progress.stages.iter().any(|stage| stage.lines.is_some())
                || panels.iter().any(|it| matches!(it, Panel::Lines | Panel::Fours | Panel::Finesse));
            assert!(!counts_rows, "{} in {preset}", mode.name);
        }
        let error = file.resolve(&Choices::default().with_mode("sprint")).unwrap_err().to_string();
        assert!(error.ends_with("it needs rules with full rows that clear"), "{error}");
    }
}

#[test]
fn a_mode_that_states_no_needs_plays_in_a_colour_game_or_says_why_not() {
    let rows: Vec<_> = presets_for("sprint").collect();
    let games: Vec<_> = presets().filter(|name| !rows.contains(name)).map(RuleFile::preset).collect();
    for mode in modes() {
        let text: Vec<_> = mode.text().lines().filter(|line| !line.starts_with("needs = [")).collect();
        let own = Mode::parse("own.toml", text.join("\n").as_bytes()).unwrap();
        for game in games.iter().flatten() {
            match game.resolve(&Choices::default().with_mode_file(own.clone())) {
                Ok(rules) => _ = Rig::new(Setup::plain(rules, 1)).play(&"1:LA 90:D 1:RB 90:UD ".repeat(10)),
                Err(error) => assert!(error.to_string().starts_with("own.toml:"), "{error}"),
            }
        }
    }
}

#[test]
fn every_preset_takes_every_option_and_every_row_game_the_first_five_modes() {
    presets().for_each(|name| assert_eq!(RuleFile::preset(name).unwrap().check_options(), Ok(()), "{name}"));
    for name in presets_for("sprint") {
        let file = RuleFile::preset(name).unwrap();
        let digests: std::collections::BTreeSet<_> = modes()[..5]
            .iter()
            .map(|mode| file.resolve(&Choices::default().with_mode(&mode.name)).unwrap().digest())
            .collect();
        assert_eq!(digests.len(), 5, "{name}");
    }
}

/// A parameter's first and last values.
fn extremes(parameter: &RuleOption) -> [String; 2] {
    match &parameter.kind {
        OptionKind::Number { min, max, .. } => [min, max].map(i64::to_string),
        OptionKind::Choice(choices) => [0, choices.len() - 1].map(|at| choices[at].name.clone()),
        _ => ["off", "on"].map(str::to_owned),
    }
}

#[test]
fn every_mode_starts_at_both_extremes_in_each_preset_that_it_is_offered_for() {
    let mut faults = Vec::new();
    let files: Vec<_> = presets().map(|name| RuleFile::preset(name).unwrap()).collect();
    for mode in modes() {
        let suited: Vec<_> = files.iter().filter(|file| mode.lacks(file.rules()).is_none()).collect();
        assert!(!suited.is_empty() && !mode.help.is_empty(), "{}", mode.name);
        let plain = Choices::default().with_mode(&mode.name);
        let at_end = |end: usize| {
            let set =
                |all: Choices, it: &RuleOption| all.with_option(&Mode::key(&it.name), &extremes(it)[end]);
            mode.parameters.iter().fold(plain.clone(), set)
        };
        let mut trials = vec![at_end(0), at_end(1)];
        trials.dedup();
        for (file, choices) in suited.iter().flat_map(|file| trials.iter().map(move |it| (file, it))) {
            let started =
                file.resolve(choices).map(|rules| Rig::new(Setup::plain(rules, 1)).play("2:-").game);
            match started.map(|game| game.ending()) {
                Ok(None) => {}
                other => {
                    faults.push(format!("{} in {} {:?}: {other:?}", mode.name, file.id(), choices.options))
                }
            }
        }
    }
    assert!(modes().len() >= 40 && faults.is_empty(), "{}", faults[..faults.len().min(20)].join("\n"));
}

#[test]
fn a_sprint_ends_at_40_lines_in_any_row_game() {
    for name in presets_for("sprint") {
        // A roll of big blocks would not fit the slabs' narrow well.
        let slabs = plan(name).keys(SLABS).keys("progress.stage = [{}]");
        let rig = slabs.mode("sprint").queue(&"4".repeat(11)).begin().place(11).clone();
        assert_eq!(
            (rig.game.ending(), rig.view().lines(), rig.grade()),
            (Some(Ending::Finished), 40, ""),
            "{name}"
        );
    }
}

#[test]
fn an_ultra_lasts_two_minutes_at_the_games_own_rate() {
    for (name, frames) in [("modern", 7200), ("nes", 7211), ("nes-pal", 6000)] {
        let rig = plan(name).keys(SLABS).mode("ultra").queue(&"1".repeat(50)).play("9000:-");
        assert_eq!((rig.game.ending(), rig.game.frame()), (Some(Ending::Finished), frames), "{name}");
    }
}

#[test]
fn dig_starts_with_ten_rows_and_ends_with_the_last() {
    let rig = plan("modern").mode("dig").begin();
    let rows = &rig.view().board().rows()[..10];
    assert!(rows.iter().all(|row| row.count_ones() == 9) && rows.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(rig.view().goal(), Goal::GarbageLeft(10));
    let last = plan("modern").mode("dig").board("####..####").queue("O").play("1:U 30:-");
    assert_eq!(last.game.ending(), Some(Ending::Finished));
}

#[test]
fn zen_never_ends_or_quickens() {
    for name in presets_for("blind") {
        let mut rig = plan(name).mode("zen").play("1:-");
        let gravity = rig.view().gravity();
        rig.place(60);
        assert_eq!((rig.game.ending(), rig.view().gravity()), (None, gravity), "{name}");
        assert!(!rig.frames_of(|event| *event == Event::Forgiven).is_empty(), "{name}");
    }
}
