//! The bot as an opponent, on the title screen and as a coach.

use std::{cell::Cell, rc::Rc};

use stackwell_app::{
    Input, Launch, Lineup, Opponent, OutsideBot, Pick,
    scene::{BlockStyle, Item, Role, Value, Well},
};
use stackwell_bot::{Aim, Bot, Skill, Strength};
use stackwell_engine::{Buttons, Contest, Event, Match, PlayerId, Setup, Verdict, View};
use stackwell_records::{About, Archive, Recorder, Replay};
use stackwell_rules::RuleFile;

use crate::rig::{Rig, ms};

fn modern(seed: u32) -> Setup {
    Setup::plain(RuleFile::preset("modern").unwrap().rules().clone(), seed)
}

fn launched(change: impl FnOnce(&mut Launch)) -> Result<Rig, String> {
    let (mut rig, mut launch) = (Rig::new(), Launch::new(RuleFile::preset("modern").unwrap()));
    launch.seed = Some(1);
    change(&mut launch);
    rig.app.play(launch).map(|()| rig)
}

fn styled(well: &Well, style: BlockStyle, color: impl Fn([u8; 3]) -> bool) -> Vec<(u8, u8)> {
    let blocks = well.field.blocks.iter().filter(|block| block.role == Role::Ghost);
    blocks.filter(|it| it.tile.style == style && color(it.tile.color)).map(|it| (it.x, it.y)).collect()
}

fn outlined(rig: &Rig) -> Vec<(u8, u8)> {
    styled(&rig.well(0), BlockStyle::Outline, |color| color == [255; 3])
}

fn says(rig: &Rig, words: &str) -> bool {
    let has = |item: &Item| matches!(item, Item::Text(text, _) if text.contains(words));
    rig.well(0).left.iter().any(|card| card.items.iter().any(has))
}

#[test]
fn the_cpu_is_remembered_and_comes_back_to_a_resumed_game() {
    let mut rig = Rig::new();
    rig.click("Versus");
    (0..3).for_each(|_| rig.pick("Played by", Pick::Next));
    let mut rig = rig.relaunch();
    rig.click("Versus");
    rig.pick("Played by", Pick::Hover);
    assert_eq!(rig.selected(), ("Played by".into(), Value::Choice("CPU: Skilled".into())));
    rig.click("Start");
    let mut rig = rig.begun();
    rig.wait(ms(1000));
    let column = rig.column(0);
    rig.tap("Left");
    rig.frames(2);
    assert_eq!(rig.column(0), column - 1, "the person has the solo keys");
    rig.wait(ms(4000));
    assert!(!rig.cells(1, Role::Stack).is_empty());
    rig.tap("Escape");
    assert_eq!(rig.app.wake(), None);

    let mut rig = rig.relaunch();
    assert!(Archive::new(rig.store.clone()).unfinished()[0].replay.about.marks.bot);
    rig.click("Resume game");
    let stack = rig.cells(1, Role::Stack);
    rig.wait(ms(5000));
    assert!(rig.well(1).title.starts_with("Skilled CPU: "));
    assert_ne!(rig.cells(1, Role::Stack), stack);
}

/// The other side plays a piece in two seconds, looks at no preview, and often slips.
#[test]
fn the_beginner_is_slow_and_harmless_and_loses_to_a_novice() {
    let mut novice = Skill::default();
    (novice.tap_rate, novice.nodes, novice.previews, novice.linger, novice.slips) = (4.0, 1, 0, 2.0, 0.2);
    let (mut lost, mut pieces, mut sent, mut seconds) = (0, 0, 0, 0);
    for seed in 0..8 {
        let setups = [modern(seed), modern(seed)];
        let bot = Bot::new(setups[0].rules(), Aim::Versus);
        let mut players = [novice, Strength::Beginner.skill()].map(|skill| bot.player(skill));
        let mut games = Match::new(setups.into(), Contest::Garbage { travel: 0 }).unwrap();
        while !games.is_over() && games.tick().0 < 5 * 60 * 60 {
            let held = [0, 1].map(|side| players[side].play(&games.view(PlayerId::new(side)), u64::MAX));
            games.step(&held, &mut |side, event| {
                if let (1, Event::Counted(outcome)) = (side.index(), event) {
                    sent += outcome.attack;
                }
            });
        }
        lost += u32::from(games.verdict() == Some(Verdict::Winner(PlayerId::FIRST)));
        (pieces, seconds) = (pieces + games.view(PlayerId::new(1)).pieces(), seconds + games.tick().0 / 60);
    }
    let summary = format!("lost {lost} of 8, with {pieces} pieces and {sent} rows in {seconds} s");
    println!("{summary}");
    assert!(lost >= 6 && pieces * 2 < seconds && sent * 60 < 3 * seconds, "{summary}");
}

struct Quitter;

impl OutsideBot for Quitter {
    fn name(&self) -> &str {
        "Quitter"
    }

    fn caveat(&self, _: &View, attacks: bool) -> Option<String> {
        attacks.then(|| "It cannot be told.".into())
    }

    fn play(&mut self, view: &View) -> Result<Buttons, String> {
        if view.frame() < 60 { Ok(Buttons::NONE) } else { Err("Quitter forfeits: it died".into()) }
    }
}

#[test]
fn a_forfeit_wins_the_match_and_the_rematch_starts_the_bot_again() {
    let starts = Rc::new(Cell::new(0));
    let counted = starts.clone();
    let opponent = Opponent::Outside(Rc::new(move |_| {
        counted.set(counted.get() + 1);
        Ok(Box::new(Quitter))
    }));
    let mut rig = launched(|launch| launch.lineup = Some(Lineup::against([opponent]))).unwrap();
    assert!(rig.well(1).title.starts_with("Quitter: "));
    assert_eq!(rig.dialog(), None);
    assert!(rig.app.scene().hints.iter().any(|hint| hint.label.contains("note on this bot")));
    rig.tap("Escape");
    assert_eq!(rig.app.scene().dialog.unwrap().card.items, [Item::text("It cannot be told.")]);
    rig.click("Resume");
    for (round, wins) in [(1, "1 - 0"), (2, "2 - 0")] {
        rig.wait(ms(6000));
        let card = rig.app.scene().dialog.unwrap().card;
        assert!(matches!(&card.items[0], Item::Text(why, _) if why == "Quitter forfeits: it died"));
        assert_eq!((card.value("Wins"), starts.get()), (Some(wins), round));
        rig.click("Play again");
    }

    let broken = Opponent::Outside(Rc::new(|_| Err("no such program".into())));
    assert_eq!(
        launched(|launch| launch.lineup = Some(Lineup::against([broken]))).err().unwrap(),
        "no such program"
    );
}

#[test]
fn the_demo_is_silent_and_unrecorded_and_rests() {
    let mut rig = Rig::new();
    rig.app.allow_demo();
    rig.advance_to(ms(1));
    rig.cues.try_iter().count();
    rig.wait(ms(29_000));
    assert!(rig.app.scene().demo.unwrap().field.blocks.iter().any(|block| block.role == Role::Stack));
    assert!(rig.app.wake().is_some());
    rig.wait(ms(1100));
    assert_eq!((rig.app.wake(), rig.cues.try_iter().count()), (None, 0));
    assert!(Archive::new(rig.store.clone()).unfinished().is_empty());

    rig.tap("Down");
    assert!(rig.app.wake().is_some());
    rig.send(Input::FocusLost);
    assert_eq!(rig.app.wake(), None);

    rig.click("Settings");
    assert_eq!((rig.app.scene().demo, rig.app.wake()), (None, None));
    rig.click("Title demo");
    rig.tap("Escape");
    assert_eq!((rig.app.scene().demo, rig.app.wake()), (None, None));
}

#[test]
fn a_hint_outlines_a_place_without_starting_the_game() {
    let mut rig = launched(|launch| launch.practice = true).unwrap();
    assert!(outlined(&rig).is_empty());
    rig.tap("H");
    rig.wait(ms(1000));
    assert_eq!((outlined(&rig).len(), rig.app.wake()), (4, None));
    assert!(says(&rig, "Move to play"));
    let mut holds = 0;
    for _ in 0..6 {
        if says(&rig, "Hold first") {
            holds += 1;
            rig.tap("C");
            rig.wait(ms(500));
            assert!(says(&rig, "As outlined"));
        }
        rig.tap("Space");
        rig.wait(ms(700));
        let stack = rig.cells(0, Role::Stack);
        assert_eq!(outlined(&rig).iter().filter(|cell| !stack.contains(cell)).count(), 4);
    }
    assert!(holds > 0);
    rig.tap("H");
    assert!(outlined(&rig).is_empty());
}

#[test]
fn a_hint_shows_where_each_colour_goes() {
    let mut launch = Launch::new(RuleFile::preset("pairs").unwrap());
    launch.seed = Some(1);
    launch.practice = true;
    let mut rig = Rig::new();
    rig.app.play(launch).unwrap();
    rig.tap("H");
    rig.wait(ms(1000));
    let colours = |role| {
        let blocks = rig.well(0).field.blocks.into_iter().filter(|block| block.role == role);
        let mut colours: Vec<_> = blocks.map(|block| block.tile.color).collect();
        colours.sort_unstable();
        colours
    };
    assert!(says(&rig, "As outlined") && colours(Role::Ghost).len() == 2);
    assert!(colours(Role::Active).iter().all(|colour| colours(Role::Ghost).contains(colour)));
}

#[test]
fn a_review_of_a_colour_game_outlines_the_better_move() {
    let setup = Setup::plain(RuleFile::preset("capsules").unwrap().rules().clone(), 3);
    let mut recorder = Recorder::new(Match::solo(setup), About::new("capsules", Default::default(), 0));
    while recorder.game().view(PlayerId::FIRST).pieces() < 6 {
        recorder.step(&[Buttons::DOWN], &mut |_, _| {});
    }
    let mut rig = Rig::new();
    rig.app.watch(recorder.replay(), None);
    rig.tap("R");
    rig.wait(ms(10_000));
    assert_eq!(rig.figure("Moves"), "6");
    assert!(says(&rig, "the worst. The outline is better."));
    assert_eq!(styled(&rig.well(0), BlockStyle::Outline, |color| color != [255; 3]).len(), 2);
}

/// The bot's game, in which the pieces with these numbers are dropped where they enter.
fn game_with_lapses(lapses: &[u32]) -> Replay {
    let setup = modern(3);
    let mut player = Bot::new(setup.rules(), Aim::Solo).player(Skill::default());
    let mut recorder = Recorder::new(Match::solo(setup), About::new("modern", Default::default(), 0));
    while recorder.game().view(PlayerId::FIRST).pieces() < 24 {
        let view = recorder.game().view(PlayerId::FIRST);
        let drop = if view.frame() % 8 == 7 { Buttons::UP } else { Buttons::NONE };
        let held = if lapses.contains(&view.pieces()) { drop } else { player.play(&view, u64::MAX) };
        recorder.step(&[held], &mut |_, _| {});
    }
    recorder.replay()
}

#[test]
fn a_review_shows_progress_and_then_the_worst_move() {
    let mut rig = Rig::new();
    rig.app.watch(game_with_lapses(&[10, 11, 12]), None);
    rig.tap("R");
    let is_meter = |item: &Item| matches!(item, Item::Meter(_));
    assert!(rig.well(0).left.iter().any(|card| card.title == "Review" && card.items.iter().any(is_meter)));
    rig.wait(ms(10_000));
    assert_eq!((rig.app.wake(), &*rig.figure("Moves")), (None, "24"));
    assert!(says(&rig, "the worst"));
    let pieces = (rig.cells(0, Role::Stack).len() + 10 * rig.figure("Lines").parse::<usize>().unwrap()) / 4;
    assert!((10..=12).contains(&pieces), "piece {pieces}");
    let played = styled(&rig.well(0), BlockStyle::Flat, |_| true);
    assert_eq!((played.len(), outlined(&rig).len()), (4, 4));
    assert_ne!(played, outlined(&rig));

    let marks = rig.app.scene().timeline.unwrap().marks.len();
    rig.tap("Home");
    for _ in 0..marks {
        rig.tap("CloseBracket");
        assert!(says(&rig, "on the red cells"));
    }
}

#[test]
fn a_review_judges_the_people_of_a_match_or_else_all_its_bots() {
    let cpu = || Some("casual".to_owned());
    for (cpus, judged) in [(vec![], "6"), (vec![None, cpu()], "2"), (vec![cpu(), None], "4")] {
        let mut about = About::new("modern", Default::default(), 0);
        about.marks.bot = true;
        about.cpus = cpus;
        let start = Match::new(vec![modern(3); 2], Contest::Score).unwrap();
        let mut recorder = Recorder::new(start, about);
        for tick in 1..=130 {
            let held = [60, 30].map(|every| if tick % every == 0 { Buttons::UP } else { Buttons::NONE });
            recorder.step(&held, &mut |_, _| {});
        }
        let mut rig = Rig::new();
        rig.app.watch(recorder.replay(), None);
        rig.tap("R");
        rig.wait(ms(10_000));
        let scene = rig.app.scene();
        assert_eq!(scene.wells().flat_map(|well| &well.left).find_map(|it| it.value("Moves")), Some(judged));
    }
}

#[test]
fn a_cpu_stands_in_for_an_outside_bot_and_for_nobody_else() {
    let outside = || Some(Opponent::Outside(Rc::new(|_| Ok(Box::new(Quitter)))));
    let casual = Some(Opponent::Cpu(Strength::Casual.into()));
    for (second, name) in [(None, "Player 2"), (casual, "Casual 2")] {
        let lineup = Lineup { players: vec![None, second, outside()], ..Lineup::against([]) };
        let mut rig = launched(|launch| launch.lineup = Some(lineup)).unwrap().begun();
        rig.tap("W Up");
        rig.frames(10);
        let mut rig = rig.relaunch();
        rig.click("Resume game");
        rig.tap("Escape");
        rig.click("Restart");
        let scene = rig.app.scene();
        let titles = scene.wells().map(|well| well.title.split(':').next().unwrap());
        let names: Vec<_> = titles.chain(scene.crowd().iter().map(|small| &*small.name)).collect();
        assert_eq!(names[1..], [name, "Skilled 3"]);
    }
}
