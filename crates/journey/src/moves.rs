//! The moves that a person could make, found by pressing buttons in copies of the game.
//!
//! That is far slower than the move generator. But it works under any rules and at any gravity, and each move
//! comes with buttons that are easy to follow.

use std::collections::{HashSet, VecDeque};

use stackwell_engine::{
    Block, Buttons, Event, Game, Phase, Placement, Setup, Turn, View,
    spec::{CursorAction, DropLock, UpDrop},
};

/// No wait for a piece, a landing or the end of a chain is longer than this many frames.
const LONGEST_WAIT: usize = 3000;
/// The most places that one piece is steered to. A well of the usual size has under 300.
const MOST_PLACES: usize = 2000;

/// How quickly the buttons are pressed, in frames.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// From a piece's entry to the first press.
    pub think: usize,
    pub press: usize,
    /// From a release to the next press.
    pub gap: usize,
}

impl Pace {
    /// Four presses a second, as one would show a beginner.
    pub const EASY: Self = Self { think: 30, press: 4, gap: 11 };
    /// Six presses a second.
    pub const STEADY: Self = Self { think: 18, press: 4, gap: 6 };
    /// Ten presses a second, which is what the bot's advice allows for.
    pub const QUICK: Self = Self { think: 4, press: 3, gap: 3 };
}

/// One piece put in place, or one press of a cursor, and all that follows from it.
#[derive(Clone)]
pub struct Move {
    /// The game once all is at rest again.
    pub game: Game,
    pub buttons: Vec<Buttons>,
    /// Where the piece locked. A cursor has none.
    pub locked: Option<Placement>,
    /// The piece's blocks as it locked, in order.
    pub blocks: Vec<(i32, i32, Block)>,
    /// The rows that it filled, a bit each.
    pub cleared: u64,
}

/// Every different move of the next piece or of the cursor, those with the fewest presses first.
pub fn all(game: &Game, setup: &Setup, pace: Pace) -> Vec<Move> {
    let view = game.view(setup);
    let Some(cursor) = view.cursor() else { return of_piece(game, setup, pace) };
    let board = view.board();
    let moves: Vec<_> = if cursor.action() == CursorAction::Grab {
        let pulls = (0..board.width()).filter(|&x| cursor.can_pull(x)).map(|x| ((x, 0), Buttons::DOWN));
        let throws = (0..board.width()).filter(|_| cursor.carried().is_some()).map(|x| ((x, 0), Buttons::UP));
        pulls.chain(throws).collect()
    } else {
        let cells = (0..board.stack_height()).flat_map(|y| (1..board.width()).map(move |x| (x - 1, y)));
        let differ = |&(x, y): &(usize, usize)| board.block(x, y) != board.block(x + 1, y);
        cells.filter(differ).map(|cell| (cell, Buttons::CW)).collect()
    };
    moves.into_iter().map(|(cell, button)| press_at(game, setup, pace, cell, button)).collect()
}

/// Walks a cursor to `cell`, presses `button` there, and waits until all is at rest.
pub fn press_at(game: &Game, setup: &Setup, pace: Pace, cell: (usize, usize), button: Buttons) -> Move {
    let mut hands = Hands::new(game, setup, pace);
    hands.hold(Buttons::NONE, pace.think);
    let way = |view: View| view.cursor().map(|cursor| cursor.towards(cell)).filter(|way| !way.is_empty());
    let board = game.view(setup).board();
    for _ in 0..board.width() + board.height() {
        let Some(way) = way(hands.view()) else { break };
        let across = way & (Buttons::LEFT | Buttons::RIGHT);
        hands.tap(if across.is_empty() { way } else { across });
    }
    hands.tap(button);
    hands.hold_while(Buttons::NONE, |view| view.cursor().is_some_and(|cursor| !cursor.is_at_rest()));
    hands.made
}

/// Steps a game of pieces until one is in play, and adds those frames to `buttons`.
pub(crate) fn wait_for_piece(game: &mut Game, setup: &Setup, buttons: &mut Vec<Buttons>) {
    for _ in 0..LONGEST_WAIT {
        if matches!(game.view(setup).phase(), Phase::Falling | Phase::Cursor | Phase::Over(_)) {
            break;
        }
        game.step(setup, Buttons::NONE, &mut |_| {});
        buttons.push(Buttons::NONE);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Tap(Buttons),
    /// A direction is held until the piece is stopped.
    Slide(Buttons),
    /// The piece is brought down to the stack, and not locked.
    Lower,
}

fn of_piece(game: &Game, setup: &Setup, pace: Pace) -> Vec<Move> {
    let mut start = Hands::new(game, setup, pace);
    wait_for_piece(&mut start.made.game, setup, &mut start.made.buttons);
    start.hold(Buttons::NONE, pace.think);
    let rules = setup.rules();
    let flips = rules.pieces().iter().any(|piece| piece.facings()[0].exit(Turn::Flip).is_some());
    let turns = [Buttons::CW, Buttons::CCW].into_iter().chain(flips.then_some(Buttons::FLIP));
    let sides = [Buttons::LEFT, Buttons::RIGHT];
    let gestures: Vec<_> = turns
        .chain(sides)
        .map(Gesture::Tap)
        .chain(sides.map(Gesture::Slide))
        .chain([Gesture::Lower])
        .collect();

    let mut open = VecDeque::from([(start.clone(), false)]);
    if rules.spec().controls.hold && start.view().can_hold() {
        start.tap(Buttons::HOLD);
        open.push_back((start, false));
    }
    let (mut seen, mut ended, mut moves) = (HashSet::new(), HashSet::new(), Vec::new());
    while let Some((hands, has_turned)) = open.pop_front().filter(|_| seen.len() < MOST_PLACES) {
        let view = hands.view();
        let Some(end) = hands.made.locked.or(landing(&view)) else { continue };
        // A piece that was turned into its place may be a spin, and so is another move.
        let is_down = view.active() == Some(end);
        let (spun, held) = (has_turned && is_down, view.held_piece().map(|it| it.kind));
        let is_in_play = hands.made.locked.is_none();
        if !seen.insert((end, is_down, spun, held, is_in_play)) {
            continue;
        }
        let blocks = if is_in_play { blocks(&view, end) } else { hands.made.blocks.clone() };
        if ended.insert((blocks, spun && rules.spin(view.board(), end, false) != Default::default(), held)) {
            moves.push(hands.clone().finish());
        }
        for &gesture in gestures.iter().filter(|_| is_in_play) {
            let mut next = hands.clone();
            next.make(gesture);
            open.push_back((next, matches!(gesture, Gesture::Tap(button) if !sides.contains(&button))));
        }
    }
    moves
}

/// Where the piece in play would land, whether or not the rules show a ghost.
fn landing(view: &View) -> Option<Placement> {
    view.active().map(|at| view.rules().dropped(view.board(), at))
}

/// The blocks that the piece in play would have at `at`, in order.
pub fn blocks(view: &View, at: Placement) -> Vec<(i32, i32, Block)> {
    let mut blocks: Vec<_> = view.rules().blocks(at, view.active_hues()).collect();
    blocks.sort_by_key(|&(x, y, _)| (y, x));
    blocks
}

/// A move in the making.
#[derive(Clone)]
struct Hands<'a> {
    setup: &'a Setup,
    pace: Pace,
    made: Move,
}

impl<'a> Hands<'a> {
    fn new(game: &Game, setup: &'a Setup, pace: Pace) -> Self {
        let made = Move { game: *game, buttons: Vec::new(), locked: None, blocks: Vec::new(), cleared: 0 };
        Self { setup, pace, made }
    }

    fn view(&self) -> View<'_> {
        self.made.game.view(self.setup)
    }

    fn step(&mut self, held: Buttons) {
        let (rules, hues) = (self.setup.rules(), self.view().active_hues());
        let Move { game, buttons, locked, blocks, cleared } = &mut self.made;
        buttons.push(held);
        game.step(self.setup, held, &mut |event| match event {
            Event::Locked(at) => {
                *locked = Some(at);
                *blocks = rules.blocks(at, hues).collect();
                blocks.sort_by_key(|&(x, y, _)| (y, x));
            }
            Event::Clearing { rows, .. } if *cleared == 0 => *cleared = rows,
            _ => {}
        });
    }

    /// Holds buttons while `goes_on`, but not past the piece's lock or the game's end.
    fn hold_while(&mut self, held: Buttons, mut goes_on: impl FnMut(&View) -> bool) {
        for _ in 0..LONGEST_WAIT {
            if self.made.locked.is_some() || self.made.game.ending().is_some() || !goes_on(&self.view()) {
                break;
            }
            self.step(held);
        }
    }

    fn hold(&mut self, held: Buttons, frames: usize) {
        let mut left = 0..frames;
        self.hold_while(held, |_| left.next().is_some());
    }

    fn tap(&mut self, button: Buttons) {
        self.hold(button, self.pace.press);
        self.hold(Buttons::NONE, self.pace.gap);
    }

    fn make(&mut self, gesture: Gesture) {
        let controls = &self.setup.rules().spec().controls;
        let rows_left = |view: &View| view.active().zip(landing(view)).map_or(0, |(at, end)| at.y - end.y);
        match gesture {
            Gesture::Tap(button) => return self.tap(button),
            Gesture::Slide(side) => {
                let step = if side == Buttons::LEFT { -1 } else { 1 };
                let has_room = |view: &View| {
                    view.active().is_some_and(|at| view.rules().fits(view.board(), at.moved(step, 0)))
                };
                self.hold_while(side, has_room);
            }
            Gesture::Lower if controls.up.drops != UpDrop::Never && controls.up.locks != DropLock::Landed => {
                return self.tap(Buttons::UP);
            }
            Gesture::Lower => {
                // Where Down would lock the piece, it is let go early, and gravity does the rest.
                let margin = i8::from(controls.down.locks == DropLock::Landed);
                self.hold_while(Buttons::DOWN, |view| rows_left(view) > margin);
                self.hold_while(Buttons::NONE, |view| rows_left(view) > 0);
            }
        }
        self.hold(Buttons::NONE, self.pace.gap);
    }

    /// Locks the piece where it would land, and waits for any clear.
    fn finish(mut self) -> Move {
        if self.setup.rules().spec().controls.up.drops != UpDrop::Never {
            self.tap(Buttons::UP);
        }
        self.hold_while(Buttons::DOWN, |_| true);
        for _ in 0..LONGEST_WAIT {
            if matches!(self.view().phase(), Phase::Entry(_) | Phase::Falling | Phase::Over(_)) {
                break;
            }
            self.step(Buttons::NONE);
        }
        self.made
    }
}
