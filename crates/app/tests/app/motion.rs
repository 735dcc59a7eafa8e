//! Effects, ceremonies, how a well is set out, and the results.

use stackwell_app::{
    Launch, Lineup, Opponent,
    scene::{
        Card, Field, Item, Role,
        motion::{Burst, Cause, Honour},
        theme::{Effect, Layout, NextPlace, Particle, StackLook},
    },
};
use stackwell_picture::Live;
use stackwell_records::{Archive, DisplaySettings};
use stackwell_rules::{NoFiles, RuleFile};
use stackwell_sound::{Cue, Sound};

use crate::rig::{Rig, ms};
use crate::wells::Watched;

/// Each piece clears a line, and the third wins.
const THREE_BARS: &str = "extends = 'modern'\nwell.width = 4\nrandomizer = { picker = 'bag', never_first = [] }\n\
    piece = [{ name = 'I', shape = '####' }]\nprogress.stage = [{ lines = 3 }]\n";
const CALM: &str = "[display]\nflash = false\nshake = false";

fn launch(text: &str) -> Launch {
    let mut launch = Launch::new(RuleFile::parse("test.toml", text.as_bytes(), &NoFiles).unwrap());
    launch.seed = Some(1);
    launch
}

fn playing(settings: &str, launch: Launch) -> Rig {
    let mut rig = Rig::with_settings(settings);
    rig.app.play(launch).unwrap();
    rig.begun()
}

/// Drops each piece as it comes, after `rest` milliseconds, and returns every picture up to the results.
fn drop_all(rig: &mut Rig, rest: u64) -> Vec<Field> {
    let mut fields = Vec::new();
    while rig.dialog().is_none() {
        if !rig.cells(0, Role::Active).is_empty() {
            rig.wait(ms(rest));
            rig.tap("Space");
        }
        fields.push(rig.well(0).field);
        rig.frames(1);
    }
    fields
}

fn results(rig: &Rig) -> Card {
    rig.app.scene().dialog.expect("the results").card
}

fn word(card: &Card) -> &str {
    let Item::Headline { word, .. } = &card.items[0] else { panic!("no headline in {card:?}") };
    word
}

fn clear(field: &Field) -> &Burst {
    field.bursts.iter().rfind(|it| matches!(it.cause, Cause::Clear | Cause::Four)).expect("a clear")
}

fn particles(field: &Field, effect: &Effect) -> usize {
    let mut count = 0;
    for burst in field.bursts.iter().filter(|it| !matches!(it.cause, Cause::Drop(_))) {
        Burst { age: 0.15, ..burst.clone() }.motes(field, effect, [0; 3], 1.0, &mut |_| count += 1);
    }
    count
}

#[test]
fn effects_grow_with_the_clear_the_spin_and_back_to_back() {
    let cleared = |board: &str, queue: &str, presses: &str| {
        let keys = format!("start = {{ board = \"{board}\", queue = '{queue}' }}");
        Watched::new("modern", &keys).play("20-").play(presses).well().field
    };
    let wells = |rows: usize| format!("#.........{}", "\\n#####.####".repeat(rows));
    let fields = [
        cleared(&wells(1), "I", "A U"),
        cleared(&wells(2), "I", "A U"),
        cleared(&wells(4), "I", "A U"),
        cleared(&wells(8), "II", "A U 60- A U"),
    ];
    assert!(fields.each_ref().map(|it| clear(it).power).is_sorted_by(|one, next| one < next));
    let counts = fields.each_ref().map(|it| particles(it, &Effect::default()));
    assert!(counts.is_sorted_by(|one, next| one < next) && counts[3] > 4 * counts[0], "{counts:?}");
    assert!(fields[3].callouts.iter().any(|it| it.text == "Back-to-back") && fields[3].streak > 0.0);

    let spun = cleared("####......\\n###...####\\n####.#####", "T", "A 70D A U");
    assert!(spun.bursts.iter().any(|it| it.cause == Cause::Spin), "{:?}", spun.callouts);
    assert!(clear(&spun).power > 2.0 * clear(&fields[1]).power);

    let strength = |strength| particles(&fields[2], &Effect { strength, ..Effect::default() });
    assert!(strength(0.0) == 0 && strength(0.5) < strength(1.0) && strength(1.0) < strength(2.0));
    assert_eq!(particles(&fields[2], &Effect { particle: Particle::None, ..Effect::default() }), 0);
}

#[test]
fn effects_follow_the_display_between_frames_and_at_any_frame_rate() {
    for rate in [60, 10] {
        let mut rig = playing("", launch(&format!("{THREE_BARS}timing.frame_rate = {rate}")));
        rig.wait(ms(1500));
        rig.tap("Space");
        rig.wait(ms(250));
        let before = clear(&rig.well(0).field).age;
        assert!(rig.app.wake().unwrap() - rig.now <= ms(17), "at {rate}");
        rig.advance_to(rig.now + ms(4));
        assert!((clear(&rig.well(0).field).age - before - 0.004).abs() < 1e-4, "at {rate}");
    }
}

#[test]
fn calm_settings_leave_only_words_and_change_no_timing() {
    let [lively, calm] = ["", CALM].map(|settings| drop_all(&mut playing(settings, launch(THREE_BARS)), 0));
    assert_eq!(lively.len(), calm.len());
    assert!(lively.iter().any(|it| !it.bursts.is_empty() && it.shake != [0.0; 2] && it.herald.is_some()));
    for (lively, calm) in lively.iter().zip(&calm) {
        assert!(
            calm.bursts.is_empty() && calm.herald.is_none() && calm.shake == [0.0; 2] && calm.streak == 0.0
        );
        assert!(calm.calm.no_flashes && calm.calm.no_motion);
        assert_eq!((&lively.callouts, &lively.ceremony), (&calm.callouts, &calm.ceremony));
    }
}

#[test]
fn an_attack_flies_to_the_well_that_receives_it_in_play_and_in_the_replay() {
    let rules = format!(
        "extends = 'modern'\nstart = {{ board = \"#.........{}\", queue = 'I' }}",
        "\\n#####.####".repeat(4)
    );
    for (rivals, settings) in [(1, ""), (7, ""), (1, CALM)] {
        let mut launch = launch(&rules);
        launch.lineup = Some(Lineup::against(vec![Opponent::Cpu("beginner".parse().unwrap()); rivals]));
        let mut rig = playing(settings, launch);
        rig.wait(ms(200));
        rig.tap("X");
        rig.frames(2);
        let target =
            rig.app.scene().crowd().iter().find(|it| it.is_target).map_or(Some(1), |it| it.field.seat);
        rig.tap("Space");
        rig.frames(3);
        let shots = rig.well(0).field.shots;
        let wanted = Vec::from_iter(settings.is_empty().then_some((target, 4.0)));
        assert_eq!(shots.iter().map(|it| (Some(it.to), it.rows)).collect::<Vec<_>>(), wanted);

        rig.tap("Escape");
        rig.click("Leave game");
        let archive = Archive::new(rig.store.clone());
        let (replay, _) = archive.replay(&archive.replays().unwrap()[0]).unwrap();
        let mut live = Live::of_replay(replay, &Sound::default());
        live.seek(live.playback().end());
        live.runner.enter(stackwell_play::Phase::Playing, ms(0));
        let scene = stackwell_app::scene::Scene {
            body: live.body(&DisplaySettings::default(), None, |_, _| {}),
            ..Default::default()
        };
        assert_eq!(Some(scene.wells().next().unwrap().field.shots[0].to), target);
    }
}

#[test]
fn a_finish_a_best_and_the_top_grade_each_have_their_ceremony() {
    let honours = |fields: &[Field]| {
        let ceremonies = fields.iter().filter_map(|it| it.ceremony.as_ref());
        let last = ceremonies.clone().next_back().expect("a ceremony");
        assert!(
            ceremonies.clone().all(|it| it.honour == last.honour) && last.age > last.honour.length() - 0.1
        );
        last.honour
    };
    let mut rig = playing("", launch(&format!("{THREE_BARS}progress.ranking = 'time'")));
    for (rest, honour, said) in [
        (300, Honour::Finish, "You did it!"),
        (0, Honour::Best, "A new best!"),
        (200, Honour::Finish, "You did it!"),
    ] {
        assert_eq!((honours(&drop_all(&mut rig, rest)), word(&results(&rig))), (honour, said));
        assert_eq!(rig.well(0).field.ceremony, None);
        rig.tap("Enter");
        rig = rig.begun();
    }

    let grades =
        "progress.grades = { kind = 'ladder', grades = [{ name = '9' }, { name = 'GM', score = 1 }] }";
    let mut rig = playing("", launch(&format!("{THREE_BARS}{grades}")));
    let fields = drop_all(&mut rig, 0);
    assert!(fields.iter().any(|it| it.callouts.iter().any(|it| it.text == "Grade GM")));
    assert_eq!((honours(&fields), &*results(&rig).title), (Honour::Master, "Grand Master"));
    let is_fanfare = |cue: &Cue| matches!(cue, Cue::Effect(_, stackwell_sound::Effect::GrandMaster));
    assert_eq!(rig.cues.try_iter().filter(is_fanfare).count(), 1);
    // Enter cuts it short.
    rig.tap("Enter");
    while rig.well(0).field.ceremony.is_none() {
        rig.tap("Space");
        rig.frames(2);
    }
    rig.tap("Enter");
    assert_eq!(rig.dialog().as_deref(), Some("Grand Master"));
}

#[test]
fn games_for_20g_have_next_above_and_an_outlined_stack_unless_the_theme_says_otherwise() {
    let reading = |rules: &str, layout: Layout| {
        let well = playing("", launch(rules)).well(0);
        let above = well.next_above(&layout);
        let beside = well
            .right_of(above.as_ref())
            .iter()
            .flat_map(|it| it.items.clone())
            .filter(|it| matches!(it, Item::Piece { .. }))
            .count();
        (above.map_or(0, |it| it.shapes.len()), beside, well.field.stack_look(&layout))
    };
    let auto = Layout::default();
    assert_eq!(reading("extends = 'tgm1'", auto), (1, 0, StackLook::Outlined));
    assert_eq!(reading("extends = 'shirase'", auto), (3, 0, StackLook::Outlined));
    assert_eq!(reading("extends = 'modern'", auto), (0, 5, StackLook::Plain));
    let fast = "extends = 'modern'\ntiming.fall = { gravity = 20, unit = 1 }";
    assert_eq!(reading(fast, auto), (1, 4, StackLook::Outlined));
    assert_eq!(
        reading(fast, Layout { next: NextPlace::Beside, stack: StackLook::Plain }),
        (0, 5, StackLook::Plain)
    );
}

#[test]
fn the_outline_follows_the_open_sides_of_the_stack() {
    let field = Watched::new("tgm1", "start.board = \"#.........\\n##........\"").well().field;
    let sides: Vec<_> = field.outline().map(|(block, open)| ((block.x, block.y), open)).collect();
    let corner = [true, true, false, false];
    assert_eq!(sides, [((0, 0), [false; 4]), ((1, 0), corner), ((0, 1), corner)]);
}

#[test]
fn active_codes_show_in_play_after_a_restart_and_in_the_results() {
    for mut launch in [Launch::new(RuleFile::preset("nes").unwrap()), launch("extends = 'nes'")] {
        launch.settings.options.insert("codes".into(), "zesakpae,repeat-4".into());
        let mut rig = playing("", launch);
        for _ in 0..2 {
            let card = rig.well(0).right.into_iter().find(|card| card.title == "Game Genie").expect("a card");
            assert!(matches!(&card.items[..], [Item::Text(codes, _)] if codes == "ZESAKPAE TEKEOPAO"));
            rig.tap("R");
            rig.wait(ms(1000));
        }
        rig.play_to_the_end("Space", "Down");
        let said = rig.app.scene().message().join("\n");
        assert!(
            said.contains("Game Genie: Auto-shift always charged (ZESAKPAE), Auto-shift every 4"),
            "{said}"
        );
    }
    assert!(Rig::playing("nes").well(0).right.iter().all(|card| card.title != "Game Genie"));
}

#[test]
fn a_first_result_is_a_kind_word_and_three_figures_and_its_details_stay_open() {
    let mut rig = Rig::playing("modern");
    rig.play_to_the_end("Space", "Down");
    let [Item::Headline { word, figures }] = &results(&rig).items[..] else { panic!("{:?}", results(&rig)) };
    assert_eq!(word, "Good try!");
    assert_eq!(figures.iter().map(|it| &*it.0).collect::<Vec<_>>(), ["Score", "Lines", "Time"]);
    rig.click("Show details");
    assert_eq!(results(&rig).value("Seed"), Some("1"));
    let mut rig = rig.relaunch().launch("modern").begun();
    rig.play_to_the_end("Space", "Down");
    assert!(results(&rig).value("Finesse faults").is_some());
    rig.click("Hide details");
    assert_eq!(results(&rig).value("Finesse faults"), None);
}

#[test]
fn a_game_with_no_end_is_finished_from_its_pause_and_has_results() {
    for preset in ["modern", "pairs"] {
        let mut launch = Launch::new(RuleFile::preset(preset).unwrap());
        launch.settings.mode = Some("zen".into());
        let mut rig = playing("", launch);
        for _ in 0..2 {
            rig.key("Down", true);
            rig.wait(ms(4000));
            rig.key("Down", false);
            rig.tap("Escape");
            rig.click("Finish");
            assert_eq!((&*results(&rig).title, word(&results(&rig))), ("Finished!", "Nicely done!"));
            rig.click("Play again");
            rig = rig.begun();
        }
        assert_eq!(Archive::new(rig.store.clone()).replays().unwrap().len(), 2);
        // With nothing played there is nothing to show.
        rig.tap("Escape");
        rig.click("Finish");
        assert!(rig.dialog().is_none() && rig.app.scene().wells().next().is_none());
    }
}
