//! Matches at one machine: their set-up, many wells, series and results.

use std::time::Duration;

use stackwell_app::{
    Cpu, Input, Key, Launch, Lineup, Opponent, PadButton, PadEvent, Pick,
    scene::{Card, Item, Table},
};
use stackwell_engine::{Contest, Match, PlayerId, Setup, Team, Terms};
use stackwell_play::{MOST_SLICED_NODES, SLICE, bot_for};
use stackwell_records::{Archive, KeyColour, Playback, Replay, with_handling};
use stackwell_rules::RuleFile;

use crate::rig::{Rig, ms};

fn launched(preset: &str, cpus: &[&str], change: impl FnOnce(&mut Lineup)) -> Rig {
    let mut lineup = Lineup::against(cpus.iter().map(|cpu| Opponent::Cpu(cpu.parse().unwrap())));
    change(&mut lineup);
    let (mut rig, mut launch) = (Rig::new(), Launch::new(RuleFile::preset(preset).unwrap()));
    (launch.seed, launch.lineup) = (Some(1), Some(lineup));
    rig.app.play(launch).unwrap();
    rig.begun()
}

fn shown(rig: &Rig, player: usize, label: &str) -> Option<String> {
    rig.well(player).left.iter().find_map(|card| card.value(label)).map(String::from)
}

fn results(rig: &Rig) -> Card {
    rig.app.scene().dialog.expect("the results").card
}

fn standings(card: &Card) -> &Table {
    card.items.iter().find_map(|item| if let Item::Table(table) = item { Some(table) } else { None }).unwrap()
}

fn value(rig: &Rig, label: &str) -> String {
    let scene = rig.app.scene();
    scene.menu().unwrap().rows.iter().rfind(|row| row.label == label).expect(label).value.words().into()
}

fn saved(rig: &Rig) -> Replay {
    let archive = Archive::new(rig.store.clone());
    archive.replay(&archive.replays().unwrap()[0]).unwrap().0
}

/// Drops pieces in the middle of the first well until its game is over.
fn top_out(rig: &mut Rig) {
    while rig.well(0).field.banner.is_none() {
        rig.tap("Space");
        rig.wait(ms(100));
    }
}

#[test]
fn a_garbage_contest_shows_attack_and_no_goal_and_says_who_won_and_why() {
    let mut rig = launched("modern", &["beginner"], |lineup| lineup.names = vec!["Ada".into()]);
    let labels = ["Lines left", "Incoming", "Attack", "APM"];
    assert_eq!(labels.map(|label| shown(&rig, 0, label).is_some()), [false, true, true, true]);
    rig.play_to_the_end("Space", "Down");
    let card = results(&rig);
    assert_eq!((&*card.title, &card.items[0]), ("Beginner CPU wins", &Item::text("Ada topped out.")));
    rig.click("Menu");
    rig.click("Replays");
    let list = format!("{:?}", rig.app.scene().body);
    assert!(list.contains("Beginner CPU won") && !list.contains("Player "), "{list}");
}

#[test]
fn one_of_eight_is_knocked_out_watches_on_and_skips_to_the_result() {
    let mut rig = launched("modern", &["beginner"; 7], |lineup| lineup.format.terms.pressure = Some(5));
    let scene = rig.app.scene();
    assert_eq!((scene.wells().count(), scene.crowd().len()), (1, 7));
    let targets: Vec<_> = scene.crowd().iter().filter(|it| it.is_target).map(|it| it.name.clone()).collect();
    assert_eq!(targets, [shown(&rig, 0, "Target").unwrap()]);

    top_out(&mut rig);
    assert_eq!(rig.well(0).field.banner.unwrap().text, "8th place");
    rig.wait(ms(2500));
    assert_eq!((&*rig.well(0).title, &*rig.app.scene().crowd()[0].name), ("Beginner 2: Modern", "You"));
    rig.tap("Left");
    assert_eq!((&*rig.well(0).title, rig.dialog()), ("Beginner 8: Modern", None));

    rig.click_hint("Skip to the result");
    rig.wait(ms(6000));
    let card = results(&rig);
    let names: Vec<_> = standings(&card).rows.iter().map(|(cells, _)| &*cells[0]).collect();
    assert!(names[0].starts_with("1st Beginner") && names[7] == "8th You", "{names:?}");

    let replay = saved(&rig);
    let playback = Playback::new(replay.clone());
    assert!(playback.divergence().is_none() && playback.end().0 > 20 * 60);
    assert_eq!(replay.start().terms().pressure, Some(5));
    rig.app.watch(replay, None);
    rig.tap("N");
    assert_eq!((&*rig.well(0).title, rig.app.scene().crowd().len()), ("Beginner 2: Modern", 7));
}

#[test]
fn a_team_wins_for_a_player_who_is_out() {
    let mut rig = launched("modern", &["skilled", "beginner"], |lineup| {
        for (player, team) in PlayerId::all(3).zip([Team::Red, Team::Red, Team::Blue]) {
            lineup.format.terms.side_mut(player).team = Some(team);
        }
    });
    let crowd = rig.app.scene().crowd().to_vec();
    assert_eq!([0, 1].map(|nth| (&*crowd[nth].note, crowd[nth].is_target)), [("Red", false), ("Blue", true)]);
    top_out(&mut rig);
    rig.wait(ms(1500));
    rig.tap("Enter");
    rig.wait(ms(6000));
    let card = results(&rig);
    assert_eq!(
        (&*card.title, &standings(&card).rows[0].0[..3].join(" ")[..]),
        ("Red team wins", "1st You Red 1")
    );
}

#[test]
fn a_series_counts_hearts_outlasts_a_relaunch_and_then_begins_again() {
    let hearts = |rig: &Rig| {
        let items = rig.well(1).left.into_iter().flat_map(|card| card.items);
        items.into_iter().find(|item| matches!(item, Item::Hearts { .. })).unwrap()
    };
    let mut rig = launched("modern", &["beginner@0.5"], |lineup| lineup.format.first_to = Some(2));
    rig.play_to_the_end("Space", "Down");
    assert_eq!((&*results(&rig).title, hearts(&rig)), ("Beginner CPU wins", Item::Hearts { won: 1, of: 2 }));
    rig.click("Next game");
    let mut rig = rig.begun();
    rig.tap("Space");
    rig.wait(ms(500));
    let mut rig = rig.relaunch();
    assert_eq!(
        Archive::new(rig.store.clone()).unfinished()[0].replay.about.cpus[1].as_deref(),
        Some("beginner@0.5")
    );
    rig.click("Resume game");
    rig.play_to_the_end("Space", "Down");
    assert_eq!(
        (&*results(&rig).title, results(&rig).value("Wins")),
        ("Beginner CPU wins the series", Some("0 - 2"))
    );
    rig.click("New series");
    assert_eq!(hearts(&rig), Item::Hearts { won: 0, of: 2 });
}

#[test]
fn a_score_contest_shows_the_lead_and_ends_when_the_chase_succeeds() {
    let mut rig = launched("modern", &["skilled"], |lineup| {
        lineup.format.for_score = true;
        lineup.format.terms.side_mut(PlayerId::FIRST).points = 1000;
        lineup.stream = Some(KeyColour::Green);
    });
    assert_eq!([0, 1].map(|it| shown(&rig, it, "Lead").unwrap()), ["+1,000", "-1,000"]);
    let scene = rig.app.scene();
    assert!(shown(&rig, 0, "Pace").is_some() && scene.hints.is_empty());
    assert_eq!(scene.key_colour, Some([0, 255, 0]));
    top_out(&mut rig);
    assert!(shown(&rig, 1, "To win").is_some() && rig.dialog().is_none());
    rig.wait(Duration::from_secs(40));
    assert_eq!(
        results(&rig).items[0],
        Item::text("Skilled CPU won the chase, by passing the score to beat.")
    );
}

#[test]
fn both_sides_are_in_sight_and_modes_that_are_no_contest_are_not_offered() {
    let mut rig = Rig::with_settings("[versus]\ncpu = 'expert'\nmode = 'zen'\nfor_score = false\n");
    rig.click("Versus");
    let scene = rig.app.scene();
    let rows = &scene.menu().unwrap().rows;
    assert!(scene.notices.is_empty() && rows.iter().rposition(|row| row.label == "More") < Some(17));
    assert_eq!(value(&rig, "Played by"), "CPU: Expert");
    let modes = |rig: &mut Rig| {
        let next = |_| {
            rig.pick("Mode", Pick::Next);
            value(rig, "Mode")
        };
        let all: Vec<_> = (0..8).map(next).collect();
        ["Zen", "Sprint"].map(|mode| all.iter().any(|it| it == mode))
    };
    assert_ne!(value(&rig, "Mode"), "Zen");
    assert_eq!(modes(&mut rig), [false, false]);
    let mut rig = Rig::with_settings("versus.for_score = true");
    rig.click("Versus");
    assert_eq!(modes(&mut rig), [false, true]);
}

#[test]
fn a_line_up_is_remembered_and_a_third_person_has_the_first_gamepad() {
    let mut rig = Rig::new();
    rig.click("Versus");
    (0..2).for_each(|_| rig.pick("Players", Pick::Next));
    rig.pick("3. LJ65 Center", Pick::Hover);
    rig.tap("Left Left Enter");
    rig.type_keys("cy");
    rig.pick("Team", Pick::Next);
    rig.pick("Handicap", Pick::Previous);
    let mut rig = rig.relaunch();
    assert_eq!(rig.app.scene().notices, [""; 0]);
    rig.pad(0, PadEvent::Connected("Pad".into()));
    rig.click("Versus");
    rig.click("Start");
    let mut rig = rig.begun();
    assert!(rig.well(2).title.starts_with("cy: "));
    assert_eq!(
        (shown(&rig, 2, "Team").as_deref(), &*rig.app.scene().crowd()[0].name),
        (Some("Red"), "Casual 4")
    );
    let columns = [0, 1, 2].map(|player| rig.column(player));
    rig.pad(0, PadEvent::Button(PadButton::Left, 1.0));
    rig.frames(1);
    assert_eq!([rig.column(0), rig.column(1), rig.column(2) + 1], columns);
    rig.tap("W");
    rig.wait(ms(500));
    let rig = rig.relaunch();
    let terms = Archive::new(rig.store.clone()).unfinished()[0].replay.start().terms().clone();
    assert_eq!(terms.sides[2].attack, 90);
}

#[test]
fn a_drop_key_that_a_terminal_still_repeats_leaves_the_results_alone() {
    let mut rig = launched("modern", &["beginner"], |_| {});
    rig.app.set_key_releases(false);
    let press = |rig: &mut Rig, after| {
        rig.wait(ms(after));
        rig.send(Input::Key { key: Key::UP, pressed: true });
    };
    while rig.dialog().is_none() {
        press(&mut rig, 40);
    }
    (0..7).for_each(|_| press(&mut rig, 40));
    assert_eq!(rig.selected().0, "Play again");
    press(&mut rig, 400);
    assert_eq!(rig.selected().0, "Menu");
}

/// Pieces a second over a game's first minute, thinking in the slices that a browser gives it.
fn rate(preset: &str, cpu: &str) -> f64 {
    let (rules, cpu) = (RuleFile::preset(preset).unwrap().rules().clone(), cpu.parse::<Cpu>().unwrap());
    let setup = with_handling(&Setup::plain(rules.clone(), 1), cpu.handling(&rules)).unwrap();
    let game = Match::versus(vec![setup; 2], Contest::Garbage { travel: 0 }, Terms::default()).unwrap();
    let mut skill = cpu.skill();
    skill.nodes = skill.nodes.min(MOST_SLICED_NODES);
    let mut player = bot_for(&game, PlayerId::FIRST).player(skill);
    let (mut own, setup) = (*game.game(PlayerId::FIRST), game.setup(PlayerId::FIRST));
    while own.frame() < 60 * 60 && own.ending().is_none() {
        let held = player.play(&own.view(setup), SLICE);
        own.step(setup, held, &mut |_| {});
    }
    let rate = f64::from(own.view(setup).pieces()) * 60.0 / f64::from(own.frame());
    println!("{preset} {cpu}: {rate:.2}");
    rate
}

#[test]
fn each_strength_is_quicker_than_the_last_and_master_than_nearly_anyone() {
    let rates = ["beginner", "casual", "skilled", "expert", "master"].map(|cpu| rate("modern", cpu));
    assert!(rates.is_sorted() && rates[4] > 3.0 && rate("lj65-center", "master") > 3.0, "{rates:?}");
    let mut rig = launched("modern", &["master"], |_| {});
    rig.play_to_the_end("Space", "Down");
    assert!(saved(&rig).start().setups()[1].handling().soft_drop.is_some());
}

#[test]
fn a_cpu_keeps_to_its_dial() {
    let dials = [
        ("modern", "master", 0.5),
        ("modern", "casual", 2.0),
        ("modern", "skilled", 3.0),
        ("pairs", "skilled", 0.5),
    ];
    let apart =
        dials.map(|(preset, cpu, wanted)| (rate(preset, &format!("{cpu}@{wanted}")) / wanted - 1.0).abs());
    assert!(apart.iter().all(|&apart| apart < 0.15), "{apart:?}");
    for bad in ["champion", "expert@", "expert@9", "expert@-1", "expert@NaN"] {
        assert!(bad.parse::<Cpu>().is_err(), "{bad}");
    }
}
