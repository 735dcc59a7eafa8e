//! Grades, time gates and credit rolls, played in a well whose pieces clear lines by themselves.

use stackwell_engine::{Block, Ending, Event, Roll};

use crate::rig::{Plan, Rig, SLABS, plan};

/// Pieces wait for the player, so that a test can set any pace.
fn unhurried(game: Plan, piece: &str) -> Rig {
    game.keys(SLABS).keys("timing.lock.frames = 60000").queue(&piece.repeat(1500)).begin()
}

impl Rig {
    fn climb_to(&mut self, level: u32) -> &mut Self {
        while self.view().level() < level && self.game.ending().is_none() {
            self.place(1);
        }
        self
    }

    /// Holds the piece in play until the next clear would come on this frame.
    fn clear_on(&mut self, frame: u32) -> &mut Self {
        let wait = frame - self.game.frame();
        self.play(&format!("{wait}:-")).place(1)
    }

    fn count(&self, wanted: Event) -> usize {
        self.events.iter().filter(|(_, event)| *event == wanted).count()
    }

    fn new_blocks_fade_in(&self) -> Option<u16> {
        self.clone().place(1).view().cell(1, 0).and_then(|cell| cell.fades_in)
    }
}

#[test]
fn the_first_game_grades_by_score() {
    let names = "8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9".split(' ');
    let hundreds = [4, 8, 14, 20, 35, 55, 80, 120, 160, 220, 300, 400, 520, 660, 820, 1000, 1200];
    let grade = |score| {
        let mut game = plan("tgm1");
        game.start.score = score;
        game.begin().grade().to_owned()
    };
    let mut below = "9";
    for (name, score) in names.zip(hundreds.map(|hundreds| hundreds * 100)) {
        assert_eq!([grade(score - 1), grade(score)], [std::mem::replace(&mut below, name), name]);
    }
    assert_eq!(grade(999_999), "S9");
}

#[test]
fn grand_master_needs_each_checkpoint_in_time_and_earns_the_roll() {
    for (level, seconds) in [(300, 255), (500, 450), (999, 810)] {
        for (late, grade) in [(0, "GM"), (1, "S9")] {
            let mut rig = unhurried(plan("tgm1").level(1), "4");
            rig.climb_to(level - 4).clear_on(seconds * 60 + late).climb_to(999);
            assert_eq!((rig.grade(), rig.view().stage().roll), (grade, late == 0), "{level}");
            assert_eq!(rig.play("4000:-").game.ending(), Some(Ending::Finished));
        }
    }
}

#[test]
fn grand_master_needs_the_scores_too() {
    let mut rig = unhurried(plan("tgm1").keys("scoring.clears = { kind = 'table', lines = [800] }"), "4");
    assert_eq!((rig.climb_to(999).view().score(), rig.grade()), (160_800, "GM"));
    let mut rig = unhurried(plan("tgm1").keys("scoring.clears = { kind = 'table', lines = [620] }"), "4");
    assert_eq!((rig.climb_to(999).view().score(), rig.grade()), (124_620, "S9"));
}

/// How many of these clears, one after another, each of the first grades takes.
fn clears_for_grades(preset: &str, level: u32, piece: &str) -> Vec<u32> {
    let mut rig =
        unhurried(plan(preset).keys("progress.levels = 'fixed'\nprogress.stage = [{}]").level(level), piece);
    let next_grade = |_| {
        let grade = rig.grade().to_owned();
        (1..).find(|_| rig.place(1).grade() != grade).unwrap()
    };
    (0..6).map(next_grade).collect()
}

#[test]
fn grade_points_follow_rank_run_and_level() {
    // Fours are worth 50, then 40, and from rank 5, 30; in this game a run does not multiply them.
    assert_eq!(clears_for_grades("tap", 0, "4"), [2, 3, 3, 3, 3, 4 + 4]);
    assert_eq!(clears_for_grades("tap", 250, "4"), [1, 2, 2, 2, 2, 2 + 2]);
    // 50 + 75, then 72 + 80, 88 + 92, 96 + 100, 104, and 90 + 90 for each rank.
    assert_eq!(clears_for_grades("tgm3", 0, "4"), [2, 2, 2, 2, 1, 2 + 2]);
    // 40 + 60, then 54 + 60, 66 + 69, 72 + 75, 52 + 60, and 60 + 60 for each rank.
    assert_eq!(clears_for_grades("tap", 0, "3"), [2, 2, 2, 2, 2, 2 + 2]);
    // 20 + 28 + 30 + 32.
    assert_eq!([clears_for_grades("tap", 0, "2")[0], clears_for_grades("tap", 0, "1")[0]], [4, 10]);
}

#[test]
fn grade_points_decay_only_without_a_combo() {
    let grade = |queue, wait| {
        let mut rig = plan("tap").keys(SLABS).keys("timing.fall.gravity = 0").queue(queue).begin();
        rig.place(2).play(wait).place(1).grade().to_owned()
    };
    assert_eq!([grade("4.4", "120:-"), grade("4.4", "125:-"), grade(".44", "999:-")], ["8", "9", "8"]);
}

#[test]
fn tap_gives_the_invisible_roll_for_a_quick_even_game_and_grades_it() {
    let mut rig = unhurried(plan("tap"), "4");
    rig.climb_to(999);
    assert_eq!((rig.grade(), rig.stack().as_str(), rig.view().sections().count()), ("M", "", 10));
    let clock = rig.view().clock();
    assert_eq!((rig.play("3690:-").game.ending(), rig.grade()), (None, "M"));
    assert_eq!((rig.play("10:-").game.ending(), rig.grade()), (Some(Ending::Finished), "GM"));
    assert_eq!(rig.view().clock(), clock);
}

#[test]
fn tap_withholds_the_invisible_roll_for_a_slow_section_or_too_few_fours() {
    let grade_after = |level, dawdle| {
        unhurried(plan("tap"), "4").climb_to(level).play(dawdle).climb_to(999).grade().to_owned()
    };
    assert_eq!([grade_after(110, "2400:-"), grade_after(110, "2700:-")], ["M", "S9"]);
    assert_eq!(
        [grade_after(510, "300:-"), grade_after(510, "500:-"), grade_after(910, "200:-")],
        ["M", "S9", "S9"]
    );
    assert_eq!(unhurried(plan("tap"), "3").climb_to(999).grade(), "S9");
}

#[test]
fn blocks_vanish_in_the_roll_and_a_top_out_there_still_wins() {
    let mut rig =
        plan("tap").keys(SLABS).level(998).board("#...").queue(&format!("1{}", ".".repeat(40))).begin();
    rig.place(2);
    let locked = rig.locks()[1];
    let fades_in = rig.view().cell(1, 0).unwrap().fades_in.unwrap();
    assert_eq!((rig.stack().as_str(), rig.game.frame() + u32::from(fades_in)), (".#..", locked + 300));
    assert_eq!(rig.view().roll(), Some(Roll::Playing));
    assert_eq!((rig.place(30).game.ending(), rig.view().roll()), (Some(Ending::Finished), Some(Roll::Lost)));
    let mut earned = plan("tap").keys(SLABS).queue(&format!("{}.", "4".repeat(201))).begin();
    assert_eq!(earned.climb_to(999).new_blocks_fade_in(), Some(0));
}

#[test]
fn a_cool_adds_a_grade_and_a_section_of_speed() {
    for (late, cools, gravity) in [(0, 1, 4), (1, 0, 80)] {
        let mut rig = unhurried(plan("tgm3").level(1).keys("progress.grades.from_rank = [0]"), "4");
        rig.climb_to(64).clear_on(52 * 60 + late).climb_to(100);
        assert_eq!((rig.count(Event::Cool), rig.view().gravity().of(256)), (cools, gravity));
        assert_eq!(rig.view().grade().unwrap().0 as usize, cools);
    }
}

#[test]
fn a_cool_must_keep_the_pace_of_the_last_and_a_slow_section_costs_a_grade() {
    let game = |dawdle| unhurried(plan("tgm3"), "4").climb_to(110).play(dawdle).climb_to(200).clone();
    assert_eq!([game("60:-").count(Event::Cool), game("300:-").count(Event::Cool)], [2, 1]);
    let (slow, slower) = (game("3400:-"), game("3700:-"));
    assert_eq!([slow.count(Event::Regret), slower.count(Event::Regret)], [0, 1]);
    assert_eq!(slow.view().grade().unwrap().0, slower.view().grade().unwrap().0 + 1);
}

#[test]
fn nine_cools_earn_the_invisible_roll_whose_fours_are_a_grade_each() {
    let mut rig = unhurried(plan("tgm3"), "4");
    assert_eq!((rig.climb_to(999).count(Event::Cool), rig.grade()), (9, "M9"));
    assert_eq!([rig.place(1).grade().to_owned(), rig.place(2).grade().to_owned()], ["M", "MV"]);
    assert_eq!(rig.clone().play("4000:-").grade(), "MO");
    assert_eq!(rig.place(9).grade(), "GM");

    let mut rig = unhurried(plan("tgm3"), "4");
    assert_eq!(rig.play("3000:-").climb_to(999).grade(), "M8");
    assert_eq!([rig.place(3).grade().to_owned(), rig.place(1).grade().to_owned()], ["M8", "M9"]);
}

#[test]
fn a_time_gate_ends_a_late_game_on_its_level() {
    let shirase = plan("shirase");
    for (game, gate, seconds, stopped, finished) in [
        (plan("tgm3").keys("progress.grades = 'none'"), 500, 420, "", ""),
        // Each begins with a section that is too slow to earn its grade.
        (shirase.clone(), 500, 148, "S4", "S12"),
        (shirase, 1000, 296, "S9", "S12"),
    ] {
        let mut late = unhurried(game.level(gate - 2), "4");
        let mut prompt = late.clone();
        late.clear_on(seconds * 60 + 1);
        assert_eq!(
            (late.game.ending(), late.view().level(), late.grade()),
            (Some(Ending::OutOfTime), gate, stopped)
        );
        prompt.clear_on(seconds * 60).climb_to(if finished == "S12" { 1300 } else { 999 });
        assert_eq!((prompt.view().stage().roll, prompt.grade()), (true, finished));
    }
    assert_eq!(unhurried(plan("tap").option("death", "on"), "4").climb_to(500).grade(), "M");
}

#[test]
fn a_missed_gate_in_death_starts_the_roll_with_no_grade() {
    let mut late = unhurried(plan("death").level(498).board("#..."), "4");
    let mut prompt = late.clone();
    late.clear_on(205 * 60 + 1).place(3);
    assert_eq!((late.view().roll(), late.view().level(), late.grade()), (Some(Roll::Playing), 500, ""));
    assert_eq!(late.stack(), "#...", "the roll is on the stack as it stands");
    late.play("1800:-");
    assert_eq!((late.game.ending(), late.view().roll()), (Some(Ending::OutOfTime), Some(Roll::Survived)));
    assert_eq!(
        (prompt.clear_on(205 * 60).climb_to(999).grade().to_owned(), prompt.stack()),
        ("GM".into(), "#...".into())
    );
}

#[test]
fn a_regret_at_the_lowest_grade_is_no_debt() {
    let mut rig =
        unhurried(plan("tgm3").keys("progress.grades = { points = [[[0, 1]]], decay = [], cool = [] }"), "1");
    rig.play("5500:-").place(100);
    assert_eq!((rig.count(Event::Regret), rig.grade()), (1, "8"));
}

#[test]
fn a_slow_section_of_shirase_earns_no_grade() {
    for (dawdle, grade) in [(2400, "S3"), (3000, "S2")] {
        let mut rig = unhurried(plan("shirase"), "4");
        rig.climb_to(200).play(&format!("{dawdle}:-")).climb_to(300);
        assert_eq!(rig.grade(), grade);
    }
}

#[test]
fn shirase_has_brackets_from_1000_and_a_big_roll() {
    let block = |level| plan("shirase").level(level).play("1:-").view().active_block();
    assert!(block(999) != Block::Bracket && block(1000) == Block::Bracket);
    let mut rig = plan("shirase").level(1299).board("###....###").queue("II").begin();
    let view = rig.place(1).view();
    assert_eq!(
        (view.board().width(), view.foresee().timings().lock_delay, view.roll()),
        (5, Some(15), Some(Roll::Playing))
    );
}

#[test]
fn after_fifteen_minutes_a_game_is_at_its_fastest() {
    for (preset, entry) in [("tap", 14), ("tgm3", 6)] {
        let mut rig = unhurried(plan(preset), "1");
        assert_eq!(rig.clear_on(53_800).view().gravity().of(1), 0);
        let view = rig.clear_on(54_000).view();
        assert_eq!((view.gravity().of(1), view.foresee().timings().entry_delay), (20, entry));
    }
}

#[test]
fn the_rolls_have_their_lengths() {
    let roll =
        |preset| plan(preset).rules().spec().progress.stages.last().map(|it| (it.pause, it.frames.unwrap()));
    assert_eq!(["tgm1", "tap", "death"].map(roll), [Some((0, 2968)), Some((120, 3701)), Some((0, 1800))]);
    assert_eq!(plan("tgm1").rules().spec().timing.frame_rate.to_string(), "59.84");
}
