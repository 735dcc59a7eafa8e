//! Sets up a game in a line, and plays it from runs of buttons.

use stackwell_engine::{
    Block, Buttons, Event, Game, Handling, Outcome, Placement, Rules, Setup, Start, View,
};
use stackwell_rules::{Choices, NoFiles, RuleFile};

/// A well four wide whose pieces `1` to `4` each clear that many lines by themselves; `.` clears none.
pub const SLABS: &str = r#######"
well.width = 4
piece = [
  { name = ".", facings = ["#"] },
  { name = "1", facings = ["####"] },
  { name = "2", facings = ["####/####"] },
  { name = "3", facings = ["####/####/####"] },
  { name = "4", facings = ["####/####/####/####"] },
]
"#######;

#[derive(Clone)]
pub struct Plan {
    text: String,
    choices: Choices,
    seed: u32,
    queue: String,
    pub handling: Handling,
    pub start: Start,
}

pub fn plan(preset: &str) -> Plan {
    Plan {
        text: format!("extends = '{preset}'\n"),
        choices: Choices::default(),
        seed: 1,
        queue: String::new(),
        handling: Handling::default(),
        start: Start::default(),
    }
}

impl Plan {
    /// Adds lines to the rule file.
    pub fn keys(mut self, text: &str) -> Self {
        self.text += &format!("{text}\n");
        self
    }

    pub fn option(mut self, name: &str, value: &str) -> Self {
        self.choices = self.choices.with_option(name, value);
        self
    }

    pub fn mode(mut self, mode: &str) -> Self {
        self.choices = self.choices.with_mode(mode);
        self
    }

    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    pub fn level(mut self, level: u32) -> Self {
        self.start.level = Some(level);
        self
    }

    pub fn queue(self, queue: &str) -> Self {
        Self { queue: queue.to_owned(), ..self }
    }

    /// Rows from the top, parted by spaces.
    pub fn board(mut self, rows: &str) -> Self {
        let row = |row: &str| row.chars().map(|mark| (mark == '#').then_some(Block::Garbage(0))).collect();
        self.start.board = rows.split_whitespace().rev().map(row).collect();
        self
    }

    /// The rule file's own start, which can have colours. Rows are from the top, parted by `/`.
    pub fn drawn(self, board: &str, queue: &str) -> Self {
        self.keys(&format!("start = {{ board = '{board}', queue = '{queue}' }}"))
    }

    /// A piece already in play, by its facing and origin.
    pub fn active(mut self, name: &str, facing: u8, x: i8, y: i8) -> Self {
        self.start.active = Some(Placement { kind: self.rules().kind_named(name).unwrap(), facing, x, y });
        self
    }

    pub fn rules(&self) -> Rules {
        let file = RuleFile::parse("test.toml", self.text.as_bytes(), &NoFiles);
        file.and_then(|file| file.resolve(&self.choices)).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Why the file does not load.
    pub fn fault(&self) -> String {
        RuleFile::parse("test.toml", self.text.as_bytes(), &NoFiles).unwrap_err().to_string()
    }

    pub fn setup(&self) -> Setup {
        let (rules, mut start) = (self.rules(), self.start.clone());
        start.queue = self.queue.chars().map(|name| rules.kind_named(&name.to_string()).unwrap()).collect();
        Setup::new(rules, self.handling, self.seed, start).unwrap()
    }

    pub fn begin(&self) -> Rig {
        Rig::new(self.setup())
    }

    pub fn play(&self, runs: &str) -> Rig {
        let mut rig = self.begin();
        rig.play(runs);
        rig
    }

    /// The first pieces dealt, whatever becomes of them.
    pub fn deals(&self, count: usize) -> String {
        let keys =
            "progress.stage = [{ forgiving = true }]\ncontrols.up = { drops = 'on-press', locks = 'landed' }";
        let mut rig = self.clone().keys(keys).begin();
        for _ in 0..count {
            rig.next_piece().play("1:- 1:U 1:-");
        }
        rig.entered().into_iter().take(count).collect()
    }
}

/// Each frame's buttons, from runs such as `10:- 1:LA`.
pub fn frames(runs: &str) -> impl Iterator<Item = Buttons> {
    runs.split_whitespace().flat_map(|run| {
        let (count, letters) = run.split_once(':').unwrap();
        let held = letters.chars().filter_map(Buttons::from_letter).fold(Buttons::NONE, |all, one| all | one);
        std::iter::repeat_n(held, count.parse().unwrap())
    })
}

#[derive(Clone)]
pub struct Rig {
    pub setup: Setup,
    pub game: Game,
    /// Each with its frame.
    pub events: Vec<(u32, Event)>,
}

impl Rig {
    pub fn new(setup: Setup) -> Self {
        Self { game: Game::new(&setup), setup, events: Vec::new() }
    }

    pub fn play(&mut self, runs: &str) -> &mut Self {
        for held in frames(runs) {
            let frame = self.game.frame();
            self.game.step(&self.setup, held, &mut |event| self.events.push((frame, event)));
        }
        self
    }

    /// Waits until a piece is in play or the game is over.
    pub fn next_piece(&mut self) -> &mut Self {
        while self.view().active().is_none() && self.game.ending().is_none() {
            self.play("1:-");
        }
        self
    }

    /// Puts each of the next pieces straight down with Up and Down, and waits for the one after.
    pub fn place(&mut self, pieces: u32) -> &mut Self {
        for _ in 0..pieces {
            self.next_piece();
            let locked = self.view().pieces();
            while self.view().pieces() == locked && self.game.ending().is_none() {
                self.play("1:UD");
            }
            self.play("1:-");
        }
        self.next_piece()
    }

    pub fn view(&self) -> View<'_> {
        self.game.view(&self.setup)
    }

    pub fn at(&self) -> Placement {
        self.view().active().expect("a piece is in play")
    }

    pub fn frames_of(&self, wanted: fn(&Event) -> bool) -> Vec<u32> {
        self.events.iter().filter(|(_, event)| wanted(event)).map(|(frame, _)| *frame).collect()
    }

    pub fn locks(&self) -> Vec<u32> {
        self.frames_of(|event| matches!(event, Event::Locked(_)))
    }

    pub fn entries(&self) -> Vec<u32> {
        self.frames_of(|event| matches!(event, Event::Entered { .. }))
    }

    pub fn shifts(&self) -> Vec<u32> {
        self.frames_of(|event| matches!(event, Event::Shifted))
    }

    pub fn entered(&self) -> Vec<&str> {
        let name = |(_, event): &(u32, Event)| match event {
            Event::Entered { kind, .. } => Some(self.setup.rules().piece(*kind).name()),
            _ => None,
        };
        self.events.iter().filter_map(name).collect()
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        let outcome =
            |(_, event): &(u32, Event)| if let Event::Counted(it) = event { Some(*it) } else { None };
        self.events.iter().filter_map(outcome).collect()
    }

    pub fn points(&self) -> Vec<u64> {
        self.outcomes().iter().map(|outcome| outcome.points).collect()
    }

    pub fn grade(&self) -> &str {
        self.view().grade().map_or("", |(_, name)| name)
    }

    /// Rows from the top, parted by spaces.
    pub fn stack(&self) -> String {
        let board = *self.view().board();
        let mark = |block| match block {
            Block::Fixed => '=',
            Block::Colour(hue) => hue.letter(),
            Block::Germ(hue) => hue.letter().to_ascii_lowercase(),
            _ => '#',
        };
        let row = |y| (0..board.width()).map(|x| board.block(x, y).map_or('.', mark)).collect();
        (0..board.pile_height().max(board.floor())).rev().map(row).collect::<Vec<String>>().join(" ")
    }
}
