//! A challenge: a rule file with a `look.guide`.
//!
//! # A challenge file
//!
//! A challenge is a [rule file](rule-files.md) with a `[look.guide]`. Play your own from the list of games,
//! or with `stackwell play FILE`. It is shown as a challenge if its guide has a `text`. Its stars are judged,
//! but not kept.
//!
//! ```toml
//! extends = "modern"
//! name = "Fill the gap"
//! description = "Clear two lines."
//!
//! [start]
//! board = """
//! ########..
//! ########..
//! """
//! queue = "O"
//! queue_only = true
//!
//! [[progress.stage]]
//! win = { cleared = 2 }
//!
//! [[progress.stage.trigger]]
//! when = { cleared.max = 1 }
//! say = "The O belongs at the right wall."
//!
//! [look.guide]
//! text = "A row with no gaps is cleared."
//! steps = [{ keys = ["right"], to = "Slide it" }, { keys = ["drop"], to = "Drop" }]
//! stars = [{ seconds.max = 9 }, { faults.max = 0 }]
//! solution = "30:- 40:R 4:U"
//! ```
//!
//! `name` and `description` are its title and its goal. `[start]` is the position, and with `queue_only` a
//! try ends when the queue does. A stage's `win` passes the challenge, and its `lose` ends a try. A trigger's
//! `say` tells why a try missed: the first that the last piece sets off is shown. The stars are
//! [conditions](rule-files.md#conditions), which the game puts into words. **Show me** plays the solution.
//!
//! A challenge always has seed 0, and the rules' own handling. `stackwell rules check` finds a star or a
//! solution that cannot be read, but does not say whether the solution passes.

use stackwell_engine::{Board, Event, Game, Handling, Hues, Placement, Rules, Setup, View, spec::Guide};
use stackwell_rules::{Error, NoFiles, RuleFile};

use crate::{Fault, Solution, Star, Verdict};

/// A start, a goal, and the stars that a pass can earn.
#[derive(Clone)]
pub struct Challenge {
    /// It has the rules' own handling, since a player's could make the goal impossible or the technique needless.
    pub setup: Setup,
    pub guide: Guide,
    /// The stars after the first.
    pub stars: Vec<Star>,
    pub solution: Solution,
    /// Where the solution puts each piece, if that is to be outlined.
    pub places: Vec<Place>,
}

/// Where a solution puts one piece.
#[derive(Clone)]
pub struct Place {
    pub at: Placement,
    pub hues: Hues,
    /// The stack that the piece lands on, a bit for each block.
    over: Vec<u32>,
}

impl Challenge {
    /// The challenge in a file that extends a preset. The error names the file, the line and the cause.
    pub fn read(name: &str, text: &str) -> Result<Self, String> {
        let file = RuleFile::parse(name, text.as_bytes(), &NoFiles).map_err(|error| error.to_string())?;
        Self::of_file(&file).map_err(|error| error.to_string())
    }

    /// As [`Challenge::new`], with the line of the key that is wrong.
    pub fn of_file(file: &RuleFile) -> Result<Self, Error> {
        Self::new(file.rules()).map_err(|fault| fault.located(file))
    }

    pub fn new(rules: &Rules) -> Result<Self, Fault> {
        Self::starting_from(&Setup::plain(rules.clone(), 0))
    }

    /// The challenge in the rules of `setup`, with its start and its seed.
    pub fn starting_from(setup: &Setup) -> Result<Self, Fault> {
        let rules = setup.rules();
        let guide = rules.spec().look.guide.clone().unwrap_or_default();
        let solution: Solution = guide.solution.parse().map_err(|why| Fault::new("solution", why))?;
        let (rules, stars) = Star::add_to(rules, &guide.stars)?;
        let setup = Setup::new(rules, Handling::default(), setup.seed(), setup.start().clone());
        // Only the stars' counters can have spoilt a setup that was sound.
        let setup = setup.map_err(|error| Fault::new("stars", error))?;
        let places = if guide.outlines { Place::all(&solution, &setup) } else { Vec::new() };
        Ok(Self { setup, guide, stars, solution, places })
    }

    pub fn rules(&self) -> &Rules {
        self.setup.rules()
    }

    pub fn name(&self) -> &str {
        &self.rules().spec().name
    }

    /// What passes it, in words.
    pub fn goal(&self) -> &str {
        &self.rules().spec().description
    }

    /// `None` until the game is over.
    pub fn verdict(&self, view: &View) -> Option<Verdict> {
        Verdict::of(view, &self.stars)
    }

    /// The verdict on a try with these buttons. `None` if they do not end the game.
    pub fn judge(&self, buttons: &Solution) -> Option<Verdict> {
        self.verdict(&buttons.play(&self.setup, |_, _| {}).view(&self.setup))
    }

    /// The game as its first piece comes into sight.
    pub fn opening(&self) -> Game {
        let mut game = Game::new(&self.setup);
        crate::moves::wait_for_piece(&mut game, &self.setup, &mut Vec::new());
        game
    }

    /// Where the piece in play belongs, as long as the player has kept to the solution.
    pub fn place(&self, view: &View) -> Option<&Place> {
        self.places.get(view.pieces() as usize).filter(|place| place.over == stack(view.board()))
    }
}

impl Place {
    /// Where `solution` locks each piece.
    fn all(solution: &Solution, setup: &Setup) -> Vec<Self> {
        let mut places = Vec::new();
        if !solution.0.is_empty() {
            solution.play(setup, |before, event| {
                if let (Event::Locked(at), view) = (event, before.view(setup)) {
                    places.push(Self { at, hues: view.active_hues(), over: stack(view.board()) });
                }
            });
        }
        places
    }
}

fn stack(board: &Board) -> Vec<u32> {
    board.rows()[..board.stack_height()].to_vec()
}
