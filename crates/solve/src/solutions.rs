//! Lists the different clears that the queues of a pattern have.

use std::collections::VecDeque;

use stackwell_engine::{Kind, Placement};

use crate::memo::{Map, Memo, Room};
use crate::queues::{Queues, Supply};
use crate::sums::Sums;
use crate::walk::Scout;
use crate::world::{Grid, Holes, World, bits, low};
use crate::{Error, Hand, Pattern, Problem};

/// The work between two calls of the watcher.
const SLICE: u32 = 500_000;

/// One piece of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Where it locks, in the well as it is by then.
    pub at: Placement,
    /// The hold is pressed first.
    pub hold: bool,
}

/// A perfect clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// A queue with which it can be played, as far as that matters.
    pub queue: Vec<Kind>,
    /// Its pieces, in the order of play.
    pub steps: Vec<Step>,
}

impl Solution {
    pub(crate) fn new(hand: &Hand, path: &[Placement]) -> Self {
        let (mut queue, mut held) = (VecDeque::from(hand.queue.clone()), hand.held);
        let step = |&at: &Placement| {
            let dealt = queue.pop_front().or_else(|| held.take());
            let hold = dealt != Some(at.kind);
            if hold && std::mem::replace(&mut held, dealt).is_none() {
                queue.pop_front();
            }
            Step { at, hold }
        };
        let steps = path.iter().map(step).collect();
        Self { queue: hand.queue[..hand.queue.len() - queue.len()].to_vec(), steps }
    }
}

/// The different clears of a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions {
    /// One order of play for each.
    pub list: Vec<Solution>,
    /// Neither the limit nor the watcher cut the list short.
    pub is_complete: bool,
}

impl Problem {
    /// Lists up to `limit` clears. Two are the same if they put the same pieces in the same cells, in any order; where
    /// blocks fall by themselves, each piece must also come after the same number of lines.
    ///
    /// `watch` is called often with the number found, and stops the search by returning false.
    pub fn solutions(
        &self,
        pattern: &Pattern,
        limit: usize,
        watch: &mut dyn FnMut(usize) -> bool,
    ) -> Result<Solutions, Error> {
        let queues = self.queues(pattern)?;
        Ok(match Holes::new(self, Room::LARGE) {
            Some(world) => Lister::run(self, world, queues, limit, watch),
            None => Lister::run(self, Grid::new(self, Room::LARGE), queues, limit, watch),
        })
    }
}

/// A piece's kind, the lines before it if those matter, and its cells.
type Tile = (Kind, usize, Vec<(i32, usize)>);

struct Stopped;

struct Lister<'a, W: World> {
    problem: &'a Problem,
    scout: Scout<W>,
    /// Positions that lead to no clear.
    dead: Memo<(W::State, Supply), ()>,
    /// Positions that lead to one, with the tiles that they have been reached by.
    visited: Memo<(W::State, Supply, Vec<u32>), ()>,
    tile_numbers: Map<Tile, u32>,
    /// The tiles of each solution in `list`.
    found: Map<Vec<u32>, ()>,
    list: Vec<Solution>,
    drawn: Vec<Kind>,
    path: Vec<Placement>,
    /// For each piece of `path`, the rows that it filled and the lines that were left before it.
    clears: Vec<(u64, usize)>,
    limit: usize,
    watch: &'a mut dyn FnMut(usize) -> bool,
    work: u32,
}

impl<'a, W: World> Lister<'a, W> {
    fn run(
        problem: &'a Problem,
        world: W,
        queues: Queues,
        limit: usize,
        watch: &'a mut dyn FnMut(usize) -> bool,
    ) -> Solutions {
        let (start, supply) = (world.start(), problem.supply(queues.root));
        let mut lister = Self {
            problem,
            scout: Scout::new(problem.solver(), world, queues, Room::LARGE),
            dead: Memo::new(Room::LARGE),
            visited: Memo::new(Room::LARGE),
            tile_numbers: Map::default(),
            found: Map::default(),
            list: Vec::new(),
            drawn: Vec::new(),
            path: Vec::new(),
            clears: Vec::new(),
            limit,
            watch,
            work: 0,
        };
        let is_complete = lister.visit(start, supply).is_ok();
        Solutions { list: lister.list, is_complete }
    }

    /// The pieces of the path, whatever their order.
    fn tiles(&mut self) -> Vec<u32> {
        let (problem, mut tiles) = (self.problem, Vec::new());
        let mut rows: Vec<usize> = (0..problem.well().height).collect();
        for (&at, &(cleared, lines)) in self.path.iter().zip(&self.clears) {
            let cells = problem.rules().cells(at).map(|(x, y)| (x, rows[y as usize - problem.floor()]));
            let tile = (at.kind, if problem.falls_by_rows() { 0 } else { lines }, cells.collect());
            let next = self.tile_numbers.len() as u32;
            tiles.push(*self.tile_numbers.entry(tile).or_insert(next));
            if problem.falls_by_rows() {
                rows = bits(!cleared & low(rows.len())).map(|y| rows[y]).collect();
            }
        }
        tiles.sort_unstable();
        tiles
    }

    /// Lists the clears from a position, and returns whether it has any.
    fn visit(&mut self, state: W::State, supply: Supply) -> Result<bool, Stopped> {
        self.work += 4 + self.scout.world.take_work();
        if self.work > SLICE {
            self.work = 0;
            (self.watch)(self.list.len()).then_some(()).ok_or(Stopped)?;
        }
        if self.dead.get(&(state.clone(), supply)).is_some() {
            return Ok(false);
        }
        let key = (state, supply, self.tiles());
        self.work += 4 * key.2.len() as u32;
        if self.scout.world.is_clear(&key.0) {
            if self.found.insert(key.2, ()).is_none() {
                (self.list.len() < self.limit).then_some(()).ok_or(Stopped)?;
                let hand = Hand { queue: self.drawn.clone(), ..Hand::default() };
                self.list.push(Solution::new(&hand, &self.path));
            }
            return Ok(true);
        } else if self.visited.get(&key).is_some() {
            return Ok(true);
        }
        let has_clear = self.try_all(&key.0, supply)?;
        if has_clear {
            self.visited.insert(key, ());
        } else {
            self.dead.insert((key.0, supply), ());
        }
        Ok(has_clear)
    }

    fn try_all(&mut self, state: &W::State, supply: Supply) -> Result<bool, Stopped> {
        let (mut has_clear, mut moves, mut number) = (false, Vec::new(), 0);
        while let Some(choice) = self.scout.queues.choice(supply, number) {
            number += 1;
            let (handfuls, drawn) = (self.scout.handfuls_after(state, choice), self.drawn.len());
            self.drawn.extend(choice.drawn);
            match choice.played {
                _ if handfuls == Sums::IMPOSSIBLE => {}
                None => has_clear |= self.visit(state.clone(), choice.after)?,
                Some(kind) => self.scout.world.moves(state, kind, &mut moves),
            }
            for next in moves.drain(..) {
                if self.scout.world.fillings(&next.after).meets(handfuls) {
                    self.path.push(next.at);
                    self.clears.push((next.cleared, self.scout.world.lines_left(state)));
                    has_clear |= self.visit(next.after, choice.after)?;
                    self.path.pop();
                    self.clears.pop();
                }
            }
            self.drawn.truncate(drawn);
        }
        Ok(has_clear)
    }
}
