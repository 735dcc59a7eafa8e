//! A game under way, and several ways to play it.

use stackwell_bot::{Aim, Bot, Skill};
use stackwell_engine::spec::UpDrop;
use stackwell_engine::{
    Buttons, Ending, Event, Game, Handling, Kind, Placement, Rules, Setup, Spin, Start, View,
};
use stackwell_movegen::{Generator, Options, Stack};
use stackwell_rules::{Choices, Mode, NoFiles, RuleFile};

/// No test's game is this long, unless it is stuck.
const MOST_FRAMES: u32 = 200_000;

pub struct Run {
    pub setup: Setup,
    game: Game,
    pub events: Vec<Event>,
}

/// `line` is a mode's name, and then any of its parameters as `NAME=VALUE`. `level=N` is the starting level.
pub fn run(preset: &str, line: &str) -> Run {
    run_from(preset, line, |_, _| {})
}

pub fn run_from(preset: &str, line: &str, change: impl FnOnce(&Rules, &mut Start)) -> Run {
    let mut words = line.split_whitespace();
    let (mut choices, mut level) = (Choices::default().with_mode(words.next().unwrap()), None);
    for (name, value) in words.map(|word| word.split_once('=').unwrap()) {
        match name {
            "level" => level = Some(value.parse().unwrap()),
            _ => choices = choices.with_option(&Mode::key(name), value),
        }
    }
    let rules = RuleFile::preset(preset).and_then(|file| file.resolve(&choices));
    let rules = rules.unwrap_or_else(|error| panic!("{preset} {line}: {error}"));
    let mut start = Start::chosen(&rules, level);
    change(&rules, &mut start);
    Run::new(Setup::new(rules, Handling::default(), 7, start).unwrap())
}

pub fn run_file(text: &str) -> Run {
    let file =
        RuleFile::parse("test.toml", text.as_bytes(), &NoFiles).unwrap_or_else(|error| panic!("{error}"));
    Run::new(Setup::plain(file.rules().clone(), 7))
}

/// Every place that a piece can reach from its entry.
fn places(generator: &Generator, stack: &Stack, kind: Kind) -> Vec<Placement> {
    let mut places = Vec::new();
    generator.placements(stack, generator.entry(kind), &mut places);
    places
}

/// Places for the first of these pieces that leave the well empty, using no more than `rows` rows.
pub fn perfect_clear(rules: &Rules, stack: &Stack, queue: &[Kind], rows: u32) -> Option<Vec<Placement>> {
    fn search(
        rules: &Rules,
        generator: &Generator,
        stack: &Stack,
        queue: &[Kind],
        rows: u32,
    ) -> Option<Vec<Placement>> {
        let (&kind, rest) = queue.split_first()?;
        let is_open = |(x, y): (i32, i32)| {
            y < rows as i32 && (y..rows as i32).all(|y| stack.row(y as usize) >> x & 1 == 0)
        };
        places(generator, stack, kind).into_iter().filter(|&at| rules.cells(at).all(is_open)).find_map(|at| {
            let mut after = *stack;
            let rows = rows - generator.place(&mut after, at).count_ones();
            let later =
                if after.height() == 0 { Vec::new() } else { search(rules, generator, &after, rest, rows)? };
            Some([vec![at], later].concat())
        })
    }
    search(rules, &Generator::new(rules, Options::default()), stack, queue, rows)
}

impl Run {
    fn new(setup: Setup) -> Self {
        Self { game: Game::new(&setup), setup, events: Vec::new() }
    }

    pub fn view(&self) -> View<'_> {
        self.game.view(&self.setup)
    }

    pub fn ending(&self) -> Option<Ending> {
        self.game.ending()
    }

    pub fn count(&self, wanted: fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    pub fn counters(&self) -> Vec<u32> {
        self.view().counters().map(|count| count.value.unwrap_or(0)).collect()
    }

    /// The stack's rows, from the floor up.
    pub fn rows(&self) -> Vec<u32> {
        let board = self.view().board();
        board.rows()[..board.stack_height()].to_vec()
    }

    pub fn step(&mut self, held: Buttons) {
        assert!(self.game.frame() < MOST_FRAMES, "{} does not end", self.setup.rules().spec().name);
        self.game.step(&self.setup, held, &mut |event| self.events.push(event));
    }

    /// Holds each of these for a frame. A letter that is no button's, such as `-`, is none.
    pub fn press(&mut self, letters: &str) -> &mut Self {
        letters.chars().for_each(|letter| self.step(Buttons::from_letter(letter).unwrap_or_default()));
        self
    }

    /// Waits until a piece is in play or the game is over.
    pub fn next_piece(&mut self) -> &mut Self {
        while self.view().active().is_none() && self.ending().is_none() {
            self.step(Buttons::NONE);
        }
        self
    }

    /// The bot plays until the game ends or `done` holds.
    pub fn bot_until(&mut self, done: impl Fn(&View) -> bool) -> &mut Self {
        let mut skill = Skill::default();
        skill.nodes = 150;
        // So short a search is not safe for the long chains that it would otherwise try.
        skill.chain = 3;
        let mut player = Bot::new(self.setup.rules(), Aim::Solo).player(skill);
        while self.ending().is_none() && !done(&self.view()) {
            let held = player.play(&self.view(), u64::MAX);
            self.step(held);
        }
        self.next_piece()
    }

    pub fn bot(&mut self, pieces: u32) -> &mut Self {
        let last = self.view().pieces().saturating_add(pieces);
        self.bot_until(|view| view.pieces() >= last)
    }

    /// Puts pieces straight down.
    pub fn dump(&mut self, pieces: u32) -> &mut Self {
        for _ in 0..pieces {
            let locked = self.next_piece().press("-").view().pieces();
            while self.view().pieces() == locked && self.ending().is_none() {
                let drops = self.view().rules().spec().controls.up.drops != UpDrop::Never;
                self.step(if drops { Buttons::UP | Buttons::DOWN } else { Buttons::DOWN });
            }
        }
        self.next_piece()
    }

    /// Turns the piece to the right, taps it over until its leftmost block is in `column`, and puts it down.
    pub fn turn_and_drop(&mut self, turns: u8, column: i32) -> &mut Self {
        self.next_piece().press("-").press(&"A-".repeat(turns.into()));
        let view = self.view();
        let left = view.rules().cells(view.active().unwrap()).map(|(x, _)| x).min().unwrap();
        self.press(&if left > column { "L-" } else { "R-" }.repeat(left.abs_diff(column) as usize)).dump(1)
    }

    /// Steers the piece in play, or the one that a hold brings, to this place.
    pub fn steer(&mut self, at: Placement) -> &mut Self {
        let mut pilot = Bot::new(self.setup.rules(), Aim::Solo).autopilot(Skill::default());
        assert!(pilot.steer_to(&self.view(), at, Spin::Full), "{at:?} is out of reach on {:?}", self.rows());
        while let Some(held) = pilot.play(&self.view()) {
            self.step(held);
        }
        self.next_piece()
    }

    /// Puts the piece where `merit` is highest, given its cells and the lines that they clear.
    pub fn put<T: Ord>(&mut self, merit: impl Fn(&[(i32, i32)], u32) -> T) -> &mut Self {
        let view = self.next_piece().view();
        let (rules, stack) = (view.rules(), Stack::from(view.board()));
        let generator = Generator::new(rules, Options::default());
        let judge = |&at: &Placement| {
            merit(&rules.cells(at).collect::<Vec<_>>(), generator.place(&mut stack.clone(), at).count_ones())
        };
        let best = places(&generator, &stack, view.active().unwrap().kind).into_iter().max_by_key(judge);
        self.steer(best.unwrap())
    }

    pub fn clear_most(&mut self) -> &mut Self {
        self.put(|_, lines| lines)
    }

    /// Empties the well with the pieces on show.
    pub fn solve(&mut self) -> &mut Self {
        let view = self.next_piece().view();
        let queue = [&[view.active().unwrap().kind], view.previews()].concat();
        let moves = perfect_clear(view.rules(), &Stack::from(view.board()), &queue, 4).expect("a solution");
        moves.into_iter().fold(self, |run, at| run.steer(at))
    }
}
