//! A picture of a game: its well after a few pieces have really been played by its rules.

use stackwell_engine::{Buttons, Game, Placement, Rules, Setup, Start, View};
use stackwell_picture::Animation;
use stackwell_records::{DisplaySettings, Statistics};
use stackwell_scene::Field;

/// Bounds on the work, since a player's rules may have any delays and any well.
const MOST_FRAMES: u32 = 6000;
const MOST_PIECES: usize = 60;
/// The part of the well's height that the stack is built to.
const FILLED: f32 = 0.45;

/// The same rules always give the same picture.
pub(crate) fn of(rules: &Rules, display: &DisplaySettings) -> Field {
    let spec = rules.spec();
    let seed = spec.name.bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    // Games whose colours change with the level are shown on different ones.
    let mut sitter = Sitter::new(rules, seed, (!spec.look.level_colours.is_empty()).then_some(seed % 6));
    // The first level has too few germs to show what the game is.
    if sitter.view().germs() > 0 {
        sitter = Sitter::new(rules, seed, Some(spec.progress.highest_start / 3));
    }
    if !rules.has_cursor() {
        sitter.pose();
    }
    stackwell_picture::well(&sitter.view(), &Statistics::default(), &Animation::default(), display).field
}

struct Sitter {
    setup: Setup,
    game: Game,
}

impl Sitter {
    fn new(rules: &Rules, seed: u32, level: Option<u32>) -> Self {
        let setup = Setup::new(rules.clone(), Default::default(), seed, Start::chosen(rules, level))
            .unwrap_or_else(|_| Setup::plain(rules.clone(), seed));
        Self { game: Game::new(&setup), setup }
    }

    fn view(&self) -> View<'_> {
        self.game.view(&self.setup)
    }

    fn step(&mut self, held: Buttons) {
        self.game.step(&self.setup, held, &mut |_| {});
    }

    /// Holds `held` for as long as `goes_on`, or until the game or the time allowed is over.
    fn hold(&mut self, held: Buttons, goes_on: impl Fn(&View) -> bool) {
        let frames = MOST_FRAMES.saturating_sub(self.game.frame());
        for _ in 0..frames {
            if self.game.ending().is_some() || !goes_on(&self.view()) {
                return;
            }
            self.step(held);
        }
    }

    /// Builds a stack, unless the game begins with one, and brings the next piece into sight.
    fn pose(&mut self) {
        let height = self.setup.rules().well().height;
        let (blocks, enough) = (self.view().board().block_count(), (f32::from(height) * FILLED) as usize);
        self.hold(Buttons::NONE, |view| view.active().is_none());
        for _ in 0..if blocks == 0 { MOST_PIECES } else { 0 } {
            let before = self.game;
            self.place();
            if self.view().active().is_none() || self.game.ending().is_some() {
                self.game = before;
                break;
            }
            if self.view().board().stack_height() >= enough {
                break;
            }
        }
        let top = |view: &View, at| view.rules().cells(at).map(|(_, y)| y).max();
        self.hold(Buttons::DOWN, |view| {
            let falls = |at| view.rules().dropped(view.board(), at) != at;
            view.active().is_some_and(|at| falls(at) && top(view, at) >= Some(i32::from(height) * 5 / 6))
        });
    }

    /// Plays the piece in hand, and waits for the next.
    fn place(&mut self) {
        let Some(goal) = self.view().active().and_then(|at| best(&self.view(), at)) else { return };
        let (pieces, width) = (self.view().pieces(), self.setup.rules().well().width);
        for _ in 0..width + 8 {
            let button = match self.view().active().filter(|_| self.view().pieces() == pieces) {
                Some(at) if at.facing != goal.facing => Buttons::CW,
                Some(at) if at.x < goal.x => Buttons::RIGHT,
                Some(at) if at.x > goal.x => Buttons::LEFT,
                _ => break,
            };
            [button, Buttons::NONE].into_iter().for_each(|held| self.step(held));
        }
        self.hold(Buttons::DOWN, |view| view.active().is_some() && view.pieces() == pieces);
        self.step(Buttons::NONE);
        self.hold(Buttons::NONE, |view| view.active().is_none());
    }
}

/// The lowest place that covers nothing. Where rows clear, the last column is kept open, so that the stack grows.
fn best(view: &View, from: Placement) -> Option<Placement> {
    let (rules, board) = (view.rules(), view.board());
    let open = (!rules.has_colours()).then(|| board.width() as i32 - 1);
    let cost = |&at: &Placement| -> i32 {
        let is_gap = |x: i32, y: i32| {
            y >= 0 && board.block(x as usize, y as usize).is_none() && rules.cells(at).all(|it| it != (x, y))
        };
        rules
            .cells(at)
            .map(|(x, y)| y + 14 * i32::from(is_gap(x, y - 1)) + 30 * i32::from(Some(x) == open))
            .sum()
    };
    let facings = 0..rules.piece(from.kind).facings().len().min(4) as u8;
    let places =
        facings.flat_map(|facing| (-4..board.width() as i8).map(move |x| Placement { facing, x, ..from }));
    places.filter(|&at| rules.fits(board, at)).map(|at| rules.dropped(board, at)).min_by_key(cost)
}
