use stackwell_engine::{Ending, Event, Goal, Setup};
use stackwell_rules::{Choices, Mode, OptionKind, RuleFile, RuleOption, modes, presets};

use crate::rig::{Rig, SLABS, plan};

#[test]
fn every_preset_takes_every_mode_and_every_option() {
    for name in presets() {
        let file = RuleFile::preset(name).unwrap();
        assert_eq!(file.check_options(), Ok(()), "{name}");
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
        assert!(suited.len() >= 2 && !mode.help.is_empty(), "{}", mode.name);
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
                file.resolve(choices).map(|rules| Rig::new(Setup::plain(rules, 1)).next_piece().game);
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
fn a_sprint_ends_at_40_lines_in_any_preset() {
    for name in presets() {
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
    for name in presets() {
        let mut rig = plan(name).mode("zen").play("1:-");
        let gravity = rig.view().gravity();
        rig.place(60);
        assert_eq!((rig.game.ending(), rig.view().gravity()), (None, gravity), "{name}");
        assert!(!rig.frames_of(|event| *event == Event::Forgiven).is_empty(), "{name}");
    }
}
