//! What the mechanisms of puzzles and trainers look like, in and beside the well.

use stackwell_app::scene::{BlockStyle, Role, Well};
use stackwell_engine::{Buttons, Game, Setup};
use stackwell_picture::{self as picture, Animation};
use stackwell_records::{DisplaySettings, Statistics, fumen};
use stackwell_rules::{Choices, NoFiles, RuleFile};

/// A game with all that watches it.
pub struct Watched {
    pub setup: Setup,
    pub game: Game,
    pub statistics: Statistics,
    animation: Animation,
}

impl Watched {
    pub fn new(preset: &str, keys: &str) -> Self {
        let text = format!("extends = '{preset}'\n{keys}");
        let file = RuleFile::parse("test.toml", text.as_bytes(), &NoFiles).unwrap();
        let setup = Setup::plain(file.resolve(&Choices::default()).unwrap(), 1);
        let (game, statistics) = (Game::new(&setup), Statistics::new(&setup));
        Self { setup, game, statistics, animation: Animation::default() }
    }

    /// Plays presses, each of one frame or as in `30L`, with a frame's rest after each.
    pub fn play(mut self, presses: &str) -> Self {
        for press in presses.split(' ') {
            let (frames, letter) = press.split_at(press.len() - 1);
            let letters = std::iter::repeat_n(letter.parse().unwrap(), frames.parse().unwrap_or(1));
            letters.chain(['-']).for_each(|letter| self.step(letter));
        }
        self
    }

    /// Plays one frame, with the button of this letter held.
    pub fn step(&mut self, letter: char) {
        let (held, mut events) = (Buttons::from_letter(letter).unwrap_or_default(), Vec::new());
        self.game.step(&self.setup, held, &mut |event| events.push(event));
        self.statistics.observe(&self.game.view(&self.setup), &events);
        self.animation.tick(&self.game.view(&self.setup), &events);
    }

    pub fn well(&self) -> Well {
        picture::well(
            &self.game.view(&self.setup),
            &self.statistics,
            &self.animation,
            &DisplaySettings::default(),
        )
    }

    pub fn value(&self, label: &str) -> Option<String> {
        let well = self.well();
        well.left.iter().chain(&well.right).find_map(|card| card.value(label)).map(String::from)
    }
}

#[test]
fn fixed_cells_are_wall_and_no_danger_and_stop_at_the_visible_rows() {
    let game = Watched::new("modern", "well.walls = [2, 1]\nwell.floor = 3").play("70-");
    let field = game.well().field;
    let fixed: Vec<_> = field.blocks.iter().filter(|block| block.role == Role::Fixed).collect();
    assert_eq!(fixed.len(), 3 * 20 + 7 * 3);
    assert!(fixed.iter().all(|block| block.tile.style == BlockStyle::Wall) && field.danger == 0.0);
    assert!(game.statistics.samples()[0].height <= 3);
}

#[test]
fn a_stage_can_make_the_blocks_big_brackets() {
    let stages =
        "progress.stage = [{ win.pieces = 1 }, { set = { well.scale = 2, look.brackets_from = 0 } }]";
    let game = Watched::new("modern", stages).play("-");
    assert_eq!((game.well().field.width, game.well().field.scale()), (10, 1));
    let field = game.play("U 30- U 30-").well().field;
    assert_eq!((field.width, field.height, field.scale()), (5, 10, 2));
    let solid: Vec<_> = field.blocks.iter().filter(|block| block.role != Role::Ghost).collect();
    assert!(solid.len() == 8 && solid.iter().all(|block| block.tile.style == BlockStyle::Bracket));
}

#[test]
fn targets_counters_and_the_losing_height_are_shown() {
    let keys = "[[progress.stage]]\nwin.perfect_clears = 1\nlose.pieces = 2\n\
        [[progress.stage.trigger]]\nwhen.reach = 12\nend = 'lose'\n[[progress.counter]]\nname = 'n'\nlabel = 'Placed'";
    let game = Watched::new("modern", keys).play("- U 20-");
    assert_eq!(["All clears", "Pieces left", "Placed"].map(|it| game.value(it).unwrap()), ["0/1", "1", "1"]);
    assert_eq!(game.well().field.limit, Some(11));
}

#[test]
fn what_the_rules_say_is_shown_even_where_clears_are_not_named() {
    let saying = |text: &str| {
        let keys = format!("[[progress.stage]]\n[[progress.stage.trigger]]\nat_start = true\nsay = '{text}'");
        Watched::new("nes", &keys).play("-").well().field
    };
    assert_eq!(saying("Go on").callouts[0].text, "Go on");
    let long = "Keep the right column open for the bar.";
    assert_eq!((saying(long).callouts.len(), saying(long).message.unwrap().text), (0, long.into()));
}

#[test]
fn flaws_are_recoloured() {
    let keys = "look.marks_flaws = true\nstart.board = \"#.##....#.\\n####.##.#.\\n######.##.\"";
    let blocks = Watched::new("nes", keys).well().field.blocks;
    let letter = |at| blocks.iter().find(|it| (it.x, it.y) == at).unwrap().tile.letter.unwrap();
    assert_eq!([(6, 1), (8, 2), (3, 1), (1, 0), (8, 0)].map(letter), ['!', '^', '|', '#', '#']);
}

#[test]
fn each_style_writes_the_score_its_own_way() {
    for (style, score, written) in [
        ("first-to-f", 1_502_030, "F02,030"),
        ("first-to-f", 1_702_030, "102,030"),
        ("first-to-z", 1_702_030, "H02,030"),
        ("seven-digits", 2_030, "0002030"),
        ("millions", 12_002_030, "12M 002,030"),
        ("capped", 1_002_030, "999,999"),
        ("hidden", 5, "Hidden"),
    ] {
        let game = Watched::new("modern", &format!("look.score_style = '{style}'\nstart.score = {score}"));
        assert_eq!(game.value("Score").unwrap(), written);
    }
}

#[test]
fn the_pace_is_the_lead_over_the_goals_rate() {
    for (goal, lines, lead) in
        [(1_000_000, 100, "+117,400"), (500_000, 230, "+0"), (1_000_000, 170, "-194,775")]
    {
        let mut game = Watched::new("nes", &format!("look.pace_goal = {goal}"));
        let mut start = game.setup.start().clone();
        start.score = 500_000;
        start.lines = Some(lines);
        game.setup = Setup::new(game.setup.rules().clone(), Default::default(), 1, start).unwrap();
        game.game = Game::new(&game.setup);
        assert_eq!(game.value("Pace").unwrap(), lead);
    }
}

#[test]
fn a_burst_ends_at_a_reversal_a_pause_or_a_new_piece() {
    for (presses, burst, delay) in
        [("9- L L L", "3 left", "10"), ("9- L L R", "1 right", "14"), ("9- L 14- L", "1 left", "27")]
    {
        let game = Watched::new("modern", "look.panels = ['tapping']").play(presses);
        assert_eq!(["Burst", "Delay"].map(|it| game.value(it).unwrap()), [burst, delay], "{presses}");
    }
    let game = Watched::new("modern", "look.panels = ['tapping']\ntiming.entry = 0").play("- L U L");
    assert_eq!(game.value("Burst").unwrap(), "1 left");
}

#[test]
fn the_coach_shows_the_shortest_keys_for_a_piece_that_is_redone() {
    let game = Watched::new("modern", "controls.redo_faults = true\nstart.queue = 'T'").play("- L L L U");
    let well = game.well();
    let card = well.left.iter().find(|card| card.title == "Finesse").unwrap();
    assert_eq!(card.value("Faults"), Some("2"));
    assert!(format!("{card:?}").contains("Hold left") && game.game.view(&game.setup).pieces() == 0);
}

#[test]
fn a_fumen_has_the_rules_own_start_and_their_walls_in_grey() {
    let game = Watched::new(
        "modern",
        "well.walls = [1, 0]\nstart = { board = '..TT#.....', queue = 'OI', hold = 'S' }",
    );
    let rules = game.setup.rules();
    let page = fumen::decode(&fumen::encode(rules, game.setup.start()).unwrap()).unwrap().remove(0);
    assert_eq!(page.board(), [&["#........."; 19][..], &["#.TT#....."]].concat());
    assert_eq!(page.comment, "#Q=[S](O)I");
}
