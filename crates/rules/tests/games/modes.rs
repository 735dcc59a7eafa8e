use stackwell_engine::{Ending, Event, Goal};
use stackwell_rules::{Choices, RuleFile, modes, presets};

use crate::rig::{SLABS, plan};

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

#[test]
fn a_sprint_ends_at_40_lines_in_any_preset() {
    for name in presets() {
        let rig = plan(name).keys(SLABS).mode("sprint").queue(&"4".repeat(11)).begin().place(11).clone();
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
