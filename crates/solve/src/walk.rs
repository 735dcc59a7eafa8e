//! The search: depth first, for a batch of queues at once, and able to stop and go on.

use stackwell_engine::{Kind, Placement};

use crate::memo::{Memo, Room};
use crate::queues::{Choice, Queues, Supply};
use crate::solver::Solver;
use crate::sums::Sums;
use crate::world::{Move, World};

/// With no more cells than this left to fill, every move is tried: few of them pass the tiling.
const NEAR: u32 = 20;

/// What is known of a position, with a bit for each queue of its supply.
#[derive(Clone, Copy, Default)]
struct Known {
    solved: u128,
    failed: u128,
    /// The queues for which a search of `breadth` moves a piece found nothing.
    missed: u128,
    breadth: u8,
}

/// A position whose moves are being tried.
struct Frame<S> {
    state: S,
    supply: Supply,
    known: Known,
    /// The queues for which a clear is wanted, and has not been found.
    wanted: u128,
    next_choice: usize,
    /// The choice that is being tried, and the handfuls of pieces that can follow it.
    choice: Option<(Choice, Sums)>,
    /// The moves of one kind, each with the handfuls that could finish it once those are known.
    moves: Vec<(Move<S>, Option<Sums>)>,
    moves_of: Option<Kind>,
    next_move: usize,
    /// The most moves to try for each choice, if not all, and those that have been tried for this one.
    breadth: Option<u8>,
    tried: u8,
}

/// The world and the queues, with the test by which a position is given up unsearched.
pub(crate) struct Scout<W> {
    pub world: W,
    pub queues: Queues,
    solver: Solver,
    handfuls: Memo<(Supply, u32), Sums>,
}

impl<W: World> Scout<W> {
    pub fn new(solver: &Solver, world: W, queues: Queues, room: Room) -> Self {
        Self { world, queues, solver: solver.clone(), handfuls: Memo::new(room) }
    }

    /// The handfuls that could finish the clear after this choice, as far as the queues go.
    pub fn handfuls_after(&mut self, state: &W::State, choice: Choice) -> Sums {
        let Some(cells) = self.world.cells_left(state) else {
            let pieces = self.queues.length(choice.after.node) + u32::from(choice.after.spare.is_some());
            return Sums::up_to_cells(pieces * self.solver.sizes(u64::MAX).max().unwrap_or(0));
        };
        let used = choice.played.map_or(0, |kind| self.solver.size(kind));
        cells.checked_sub(used).map_or(Sums::IMPOSSIBLE, |cells| self.handfuls(choice.after, cells))
    }

    /// The handfuls of just this many cells that can be played next.
    fn handfuls(&mut self, supply: Supply, cells: u32) -> Sums {
        if cells == 0 {
            return Sums::NO_PIECES;
        }
        if let Some(sums) = self.handfuls.get(&(supply, cells)) {
            return sums;
        }
        let (mut sums, mut number) = (Sums::IMPOSSIBLE, 0);
        while let Some(choice) = self.queues.choice(supply, number) {
            sums |= match choice.played.map(|kind| (kind, cells.checked_sub(self.solver.size(kind)))) {
                None => self.handfuls(choice.after, cells),
                Some((kind, Some(cells))) => self.handfuls(choice.after, cells).with(kind),
                Some((_, None)) => Sums::IMPOSSIBLE,
            };
            number += 1;
        }
        self.handfuls.insert((supply, cells), sums);
        sums
    }
}

pub(crate) struct Walk<W: World> {
    pub scout: Scout<W>,
    known: Memo<(W::State, Supply), Known>,
    /// Those past `depth` are kept for their lists' room.
    frames: Vec<Frame<W::State>>,
    depth: usize,
    listed: Vec<Move<W::State>>,
    solved: u128,
    breadth: Option<u8>,
}

impl<W: World> Walk<W> {
    pub fn new(scout: Scout<W>, room: Room) -> Self {
        Self {
            scout,
            known: Memo::new(room),
            frames: Vec::new(),
            depth: 0,
            listed: Vec::new(),
            solved: 0,
            breadth: None,
        }
    }

    /// Begins to search a position for every queue of a batch.
    pub fn begin(&mut self, state: W::State, supply: Supply) {
        self.begin_narrowly(state, supply, self.scout.queues.mask(supply.node), None);
    }

    /// Begins to search for the `wanted` queues. With a `breadth`, only so many of the likeliest moves are tried
    /// while many cells are left, so a queue that is not solved may yet have a clear.
    pub fn begin_narrowly(&mut self, state: W::State, supply: Supply, wanted: u128, breadth: Option<u8>) {
        self.depth = 0;
        self.breadth = breadth;
        self.solved = self.enter(state, supply, wanted);
    }

    /// Searches until it has done this much work, which it takes from `work`. Once it has finished, it returns the
    /// queues that have a clear.
    pub fn advance(&mut self, work: &mut u32) -> Option<u128> {
        while self.depth > 0 {
            if *work == 0 {
                return None;
            }
            self.step();
            *work = work.saturating_sub(1 + self.scout.world.take_work());
        }
        Some(self.solved)
    }

    /// Returns the wanted queues that are known to be solved, and adds a frame for any that are not known.
    fn enter(&mut self, state: W::State, supply: Supply, wanted: u128) -> u128 {
        if self.scout.world.is_clear(&state) {
            return wanted;
        }
        let is_far = || self.scout.world.cells_left(&state).is_some_and(|cells| cells > NEAR);
        let (breadth, key) = (self.breadth.filter(|_| is_far()), (state, supply));
        let known = self.known.get(&key).unwrap_or_default();
        let missed = if breadth.is_some_and(|breadth| breadth <= known.breadth) { known.missed } else { 0 };
        let unknown = wanted & !(known.solved | known.failed | missed);
        if unknown != 0 {
            let moves = self.frames.get_mut(self.depth).map(|old| std::mem::take(&mut old.moves));
            let mut moves = moves.unwrap_or_default();
            moves.clear();
            let frame = Frame {
                state: key.0,
                supply,
                known,
                wanted: unknown,
                next_choice: 0,
                choice: None,
                moves,
                moves_of: None,
                next_move: 0,
                breadth,
                tried: 0,
            };
            match self.frames.get_mut(self.depth) {
                Some(old) => *old = frame,
                None => self.frames.push(frame),
            }
            self.depth += 1;
        }
        wanted & known.solved
    }

    /// Tries one move, or takes the next choice, or leaves the frame.
    fn step(&mut self) {
        let (top, scout) = (self.depth - 1, &mut self.scout);
        let frame = &mut self.frames[top];
        let wanted_of = |choice: &Choice| frame.wanted >> choice.first & scout.queues.mask(choice.after.node);
        if let Some((choice, handfuls)) = frame.choice
            && let wanted @ 1.. = wanted_of(&choice)
            && frame.breadth.is_none_or(|most| frame.tried < most)
            && let Some((next, fillings)) = frame.moves.get_mut(frame.next_move)
        {
            frame.next_move += 1;
            if fillings.get_or_insert_with(|| scout.world.fillings(&next.after)).meets(handfuls) {
                frame.tried = frame.tried.saturating_add(1);
                let after = next.after.clone();
                let solved = self.enter(after, choice.after, wanted);
                self.frames[top].note(solved);
            }
            return;
        }
        let Some(choice) = scout.queues.choice(frame.supply, frame.next_choice).filter(|_| frame.wanted != 0)
        else {
            return self.leave();
        };
        let wanted = wanted_of(&choice);
        frame.next_choice += 1;
        frame.choice = None;
        if wanted == 0 {
            return;
        }
        let handfuls = scout.handfuls_after(&frame.state, choice);
        if handfuls == Sums::IMPOSSIBLE {
            return;
        }
        frame.choice = Some((choice, handfuls));
        frame.next_move = 0;
        frame.tried = 0;
        match choice.played {
            None => {
                let state = frame.state.clone();
                let solved = self.enter(state, choice.after, wanted);
                self.frames[top].note(solved);
            }
            Some(kind) if frame.moves_of != Some(kind) => {
                scout.world.moves(&frame.state, kind, &mut self.listed);
                frame.moves.clear();
                frame.moves.extend(self.listed.drain(..).map(|it| (it, None)));
                frame.moves_of = Some(kind);
            }
            Some(_) => {}
        }
    }

    fn leave(&mut self) {
        self.depth -= 1;
        let frame = &mut self.frames[self.depth];
        let known = match frame.breadth {
            None => Known { failed: frame.known.failed | frame.wanted, ..frame.known },
            Some(breadth) => {
                let kept = if breadth <= frame.known.breadth { frame.known.missed } else { 0 };
                Known { missed: kept | frame.wanted, breadth, ..frame.known }
            }
        };
        self.known.insert((frame.state.clone(), frame.supply), known);
        match self.depth.checked_sub(1) {
            Some(parent) => self.frames[parent].note(known.solved),
            None => self.solved = known.solved,
        }
    }

    /// The moves of the clear that was found, after a new walk has solved a batch of one queue. No position
    /// was known to be solved before, so the frames are still as they were when the well emptied.
    pub fn path(&self) -> Vec<Placement> {
        let mut path = Vec::new();
        for frame in self.frames.iter().take_while(|frame| frame.known.solved != 0) {
            let played = frame.choice.and_then(|(choice, _)| choice.played);
            path.extend(played.map(|_| frame.moves[frame.next_move - 1].0.at));
        }
        path
    }
}

impl<S> Frame<S> {
    /// Takes in the queues that the choice in hand has solved.
    fn note(&mut self, solved: u128) {
        let solved = solved << self.choice.map_or(0, |(choice, _)| choice.first);
        self.known.solved |= solved;
        self.wanted &= !solved;
    }
}
