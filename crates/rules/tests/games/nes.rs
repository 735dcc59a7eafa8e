use stackwell_engine::{Ending, Start};
use stackwell_rules::{Choices, RuleFile};

use crate::rig::{Plan, Rig, SLABS, plan};

/// The console's register and deals, written out as the rule page has them.
struct Console {
    register: u16,
    count: u16,
    last: Option<usize>,
}

impl Console {
    fn step(&mut self) -> u16 {
        self.register = self.register >> 1 | ((self.register >> 1 ^ self.register >> 9) & 1) << 15;
        self.register >> 8
    }

    fn deal(&mut self) -> &'static str {
        self.count += 1;
        let mut index = usize::from(((self.register >> 8) + self.count) % 8);
        if index == 7 || Some(index) == self.last {
            let id = self.last.map_or(0, |last| [2, 7, 8, 10, 11, 14, 18][last]);
            index = usize::from((self.step() % 8 + id) % 7);
        }
        self.last = Some(index);
        ["T", "J", "Z", "O", "S", "L", "I"][index]
    }

    fn open(register: u16, count: u16) -> (Self, Vec<&'static str>, Plan) {
        let mut console = Self { register, count, last: None };
        let first = console.deal();
        console.step();
        let deals = vec![first, console.deal()];
        let game =
            plan("nes").keys("randomizer.raw_seed = true").seed(u32::from(count) << 16 | u32::from(register));
        (console, deals, game)
    }
}

#[test]
fn the_pieces_depend_on_the_frame_of_each_deal() {
    for (register, count, dawdle) in [(0x8988, 0, "0:-"), (0x8988, 0, "1:-"), (0x1131, 5, "7:-")] {
        let (mut console, mut deals, game) = Console::open(register, count);
        let mut rig = game.keys("progress.stage = [{ forgiving = true }]").begin();
        for _ in 0..60 {
            rig.play(dawdle).next_piece().play("1:- 45:D");
        }
        for frame in 0..rig.game.frame() {
            if frame > 0 && rig.entries().contains(&frame) {
                deals.push(console.deal());
            }
            console.step();
        }
        assert!(deals.len() > 30);
        assert_eq!(rig.entered(), deals[..deals.len() - 1]);
    }
}

#[test]
fn b_type_garbage_is_the_consoles_at_every_height() {
    for (height, rows) in [0, 3, 5, 8, 10, 12].into_iter().enumerate() {
        let (mut console, _, game) = Console::open(0x44c4, 3);
        let mut expected = [0_u32; 12];
        for row in expected.iter_mut().rev() {
            console.step();
            *row = (0..10).rev().map(|x| u32::from([1, 3, 4, 5].contains(&(console.step() % 8))) << x).sum();
            *row &= !(1 << std::iter::repeat_with(|| console.step() % 16).find(|&x| x < 10).unwrap());
        }
        expected[rows..].fill(0);
        expected[rows.max(1) - 1] &= !1;
        let rig = game.option("type", "b").option("height", &height.to_string()).begin();
        assert_eq!(rig.view().board().rows()[..12], expected, "height {height}");
    }
}

/// Soft drop scores, so these games leave the pieces to gravity.
fn left_alone(game: Plan) -> Rig {
    game.keys(SLABS).play("9000:-")
}

#[test]
fn b_type_is_won_at_25_lines_with_a_bonus_and_no_rise_in_level() {
    let game = plan("nes").option("type", "b").option("height", "2").board("....").level(13);
    let rig = left_alone(game.queue("4444441"));
    let view = rig.view();
    assert_eq!((view.ending(), view.lines(), view.level()), (Some(Ending::Finished), 25, 13));
    assert_eq!(view.score(), (6 * 1200 + 40) * 14 + 3000 + 2000);
}

#[test]
fn the_first_rise_comes_where_the_console_has_it() {
    let progress = plan("nes").rules().spec().progress.clone();
    for start in 0..=29_u32 {
        let expected =
            if start > 25 { 200 } else { (10 * start + 10).min((10 * start).saturating_sub(50).max(100)) };
        assert_eq!(progress.first_rise(start), Some(expected), "from {start}");
    }
}

#[test]
fn the_trainer_starts_five_lines_before_the_transition() {
    let mut rig = plan("nes").keys(SLABS).option("trainer", "on").level(18).queue("41").begin();
    assert_eq!(rig.view().lines(), 125);
    assert_eq!([rig.play("200:-").view().level(), rig.play("100:-").view().level()], [18, 19]);
}

#[test]
fn the_score_stops_wraps_or_runs_on() {
    let score = |from, name, value| {
        let mut game = plan("nes").keys(SLABS).option(name, value).level(19).queue("4..");
        game.start.score = from;
        game.play("200:-").view().score()
    };
    assert_eq!(score(990_000, "uncapped", "off"), 999_999);
    assert_eq!(score(990_000, "codes", "ENEOOGEZ"), 1_014_000);
    assert_eq!(score(1_490_000, "codes", "ENEOOGEZ"), 999_999 + 11 * 1200);
    assert_eq!(score(1_490_000, "uncapped", "on"), 1_514_000);
}

#[test]
fn delays_follow_the_height_of_the_lock_and_the_frame_counter() {
    for (row, delay) in [(1, 10), (2, 12), (5, 12), (6, 14), (10, 16), (14, 18)] {
        let rig = plan("nes").board(&"....#..... ".repeat(row - 1)).level(29).queue("O").play("150:-");
        assert_eq!(rig.entries()[1] - rig.locks()[0], delay + 1, "row {row}");
    }
    let clear_delay = |counter| {
        let mut game = plan("nes").keys(SLABS).level(29).active("1", 0, 1, 0);
        game.start.frame_counter = counter;
        game.play("40:-").entries()[0] - 11
    };
    assert_eq!([0, 1, 2, 3].map(clear_delay), [19, 18, 17, 20]);
}

#[test]
fn the_codes_that_change_no_play_change_the_ending_the_start_and_the_players() {
    let rules = |codes| plan("nes").option("codes", codes).rules();
    assert_eq!(rules("").spec().look.rockets, [30_000, 50_000, 70_000, 100_000, 120_000]);
    assert!(rules("nyspezle").spec().look.rockets.is_empty());
    assert_eq!(rules("OPSPEZLE").spec().look.rockets, [990_000; 5]);
    assert_eq!(rules("NYSPEZLE").digest(), rules("").digest());
    assert_eq!(
        [None, Some(5), Some(23)].map(|level| Start::chosen(&rules("GPVEPKZA"), level).level),
        [20, 25, 23].map(Some)
    );
    assert_eq!(rules("ZAUAPPPA").spec().players, 2);
}

#[test]
fn bad_codes_say_what_is_wrong() {
    let file = RuleFile::preset("nes").unwrap();
    let resolve = |codes| file.resolve(&Choices::default().with_option("codes", codes));
    for (codes, expected) in [
        ("ZESAKPAA", "unknown code `ZESAKPAA` in option `codes`: did you mean `ZESAKPAE`?"),
        ("GEKEOPAO", "GEKEOPAO is only part of \"PAL auto-shift\": add AEKESOZE"),
        (
            "tekeopao, IEKEOPAO",
            "IEKEOPAO (Auto-shift every 3 frames) and TEKEOPAO (Auto-shift every 4 frames) conflict: choose one",
        ),
    ] {
        assert_eq!(resolve(codes).unwrap_err().to_string(), expected);
    }
    assert_eq!(resolve("gekeepao+AEKESOZE").unwrap(), resolve("pal-shift").unwrap());
}

/// Frames as in a movie: `p` is a paused frame, and `s` a skipped one.
fn with_stalls() -> Plan {
    plan("nes").keys("controls.stalls = true")
}

#[test]
fn stalls_change_nothing_until_a_frame_stalls() {
    let (plain, stalling) = (plan("nes").level(9).setup(), with_stalls().level(9).setup());
    let (mut one, mut other) = (Rig::new(plain.clone()), Rig::new(stalling));
    for held in crate::player::record(&plain, 6000) {
        one.play(&format!("1:{held}"));
        other.play(&format!("1:{held}"));
    }
    let marks = |rig: &Rig| (rig.locks(), rig.entries(), rig.entered().concat(), rig.view().digest());
    assert!(one.view().lines() > 4);
    assert_eq!(marks(&one), marks(&other));
    assert_eq!(plan("nes").play("1:- 60:Dps").locks(), plan("nes").play("1:- 60:D").locks());
}

#[test]
fn a_stall_stretches_the_entry_delay_by_what_is_left_to_redraw() {
    // The O locks on the floor on frame 48, and the next piece's first frame is 11 later.
    let delay = |after: &str| {
        let rig = with_stalls().queue("OO").play(&format!("10:- 39:D {after} 40:-"));
        assert_eq!(rig.locks(), [48]);
        rig.entries()[1] - 48
    };
    // A skip is free while the well is being redrawn, and a pause has it redrawn from the top.
    for (after, frames) in
        [("", 11), ("1:s", 12), ("5:- 1:s", 11), ("1:p", 16), ("9:- 3:p", 18), ("10:- 3:p", 11)]
    {
        assert_eq!(delay(after), frames, "{after}");
    }
}

#[test]
fn a_pause_holds_a_clear_by_whole_beats() {
    let game = with_stalls().queue("OO").board("####..####");
    let entry = |after: &str| game.play(&format!("10:- 39:D {after} 60:-")).entries()[1];
    assert_eq!(["", "8:- 3:p", "8:- 4:p", "8:- 9:s"].map(entry), [78, 78, 82, 78]);
}

#[test]
fn down_that_is_pressed_in_a_pause_does_not_drop() {
    let row = |runs: &str| with_stalls().queue("O").level(0).play(&format!("100:- {runs}")).at().y;
    let top = row("");
    assert_eq!(["2:pD 10:D", "2:p 11:D", "1:D 2:p 10:D"].map(row), [top, top - 5, top - 5]);
}
