//! What a player may see of a game.

mod digest;
mod goals;

pub use goals::{Count, Roll, Target};

use crate::game::{State, TENTHS, Wait};
use crate::spec::{Ratio, Stage};
use crate::{
    Block, Board, Buttons, Dealt, Ending, Game, Handling, Hues, Joins, Kind, Placement, Rules, Setup,
};

/// A game as a player sees it, with no way to reach the randomizer.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) game: &'a Game,
    pub(crate) setup: &'a Setup,
}

/// One block of the stack, ready to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// What it is made of.
    pub block: Block,
    /// All false unless the rules have sticky or cascade gravity.
    pub joins: Joins,
    /// Frames until it turns invisible, if it ever does. At 0 it must not be drawn.
    pub fades_in: Option<u16>,
}

/// How far a delay has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Frames so far.
    pub elapsed: u32,
    /// Frames in all.
    pub total: u32,
}

/// What a game is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Waiting for the next piece.
    Entry(Progress),
    /// A piece is in play.
    Falling,
    /// A piece has locked, and rows are yet to be tested.
    Locked(Progress),
    /// Full rows, or [marked](View::is_marked) blocks, are still in the stack. Bit `y` of `rows` is row `y`.
    Clearing {
        /// The full rows, a bit each.
        rows: u64,
        /// How far the clear delay has run.
        progress: Progress,
    },
    /// Loose groups are falling.
    Settling,
    /// Garbage is coming in.
    Rising,
    /// Garbage is falling in. Its [marked](View::is_marked) blocks are already where they land.
    Dropping(Progress),
    /// The player has a [cursor](View::cursor), and plays all the time.
    Cursor,
    /// The game has ended.
    Over(Ending),
}

/// What is left of the stage's goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// It has no goal.
    Endless,
    /// Lines to clear.
    LinesLeft(u32),
    /// The level to reach.
    Level(u32),
    /// Frames to last for.
    FramesLeft(u32),
    /// Rows that still have garbage in them.
    GarbageLeft(u32),
}

/// A section that has been finished, or is being played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// The level at which it begins.
    pub first_level: u32,
    /// Its time, or its time so far.
    pub frames: u32,
    /// Its last level has been passed.
    pub finished: bool,
    /// It was quick enough to earn a grade.
    pub cool: bool,
    /// It was slow enough to cost a grade.
    pub regret: bool,
}

impl<'a> View<'a> {
    /// The rules in force, which a stage or a trigger may have changed from [`Setup::rules`].
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.setup.rules().variant(self.game.variant)
    }

    /// The rules as they are written, whatever has changed since.
    pub fn written_rules(&self) -> &'a Rules {
        self.setup.rules()
    }

    /// The player's own figures, as they are now.
    pub fn handling(&self) -> &'a Handling {
        &self.game.handling
    }

    /// As [`Setup::is_modified`], of any handling that the game has had.
    pub fn is_modified(&self) -> bool {
        self.game.is_modified
    }

    /// The whole stack, invisible blocks included. Draw with [`View::cell`].
    pub fn board(&self) -> &'a Board {
        &self.game.board
    }

    /// The block here. `None` where the cell is empty or outside the well.
    pub fn cell(&self, x: usize, y: usize) -> Option<Cell> {
        let board = self.board();
        let block = board.block(x, y)?;
        let joined = self.rules().spec().clearing.gravity.joins();
        let joins = if joined { board.joins(x, y) } else { Joins::default() };
        Some(Cell { block, joins, fades_in: board.life(x, y).filter(|_| self.ending().is_none()) })
    }

    /// What the game is doing.
    pub fn phase(&self) -> Phase {
        match self.game.state {
            State::Falling => Phase::Falling,
            State::Cursor { .. } => Phase::Cursor,
            State::Over(ending) => Phase::Over(ending),
            State::Waiting { wait, since, until } => {
                let progress = self.waited(since, until);
                match wait {
                    Wait::Entry => Phase::Entry(progress),
                    Wait::Locked => Phase::Locked(progress),
                    Wait::Clearing => Phase::Clearing { rows: self.game.chain.rows, progress },
                    Wait::Settling => Phase::Settling,
                    Wait::Rising => Phase::Rising,
                    Wait::Dropping => Phase::Dropping(progress),
                }
            }
        }
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.game.ending()
    }

    /// The piece in play. [`Rules::cells`] gives its cells.
    pub fn active(&self) -> Option<Placement> {
        matches!(self.game.state, State::Falling).then_some(self.game.piece.at)
    }

    /// What the blocks of the piece in play, or of the last one to lock, are made of.
    pub fn active_block(&self) -> Block {
        self.game.piece.block(self.rules(), self.level())
    }

    /// What the blocks of a coming or held piece are made of.
    pub fn block_of(&self, kind: Kind) -> Block {
        crate::game::plain_block(self.rules(), kind, self.level())
    }

    /// Where the piece would land, if the rules show that now.
    pub fn ghost(&self) -> Option<Placement> {
        let sight = &self.rules().spec().sight;
        let shown = sight.ghost && sight.ghost_until.is_none_or(|level| self.level() < level);
        self.active().filter(|_| shown).map(|at| self.rules().dropped(self.board(), at))
    }

    /// How much of its lock delay the piece has used, if it is resting.
    pub fn lock_progress(&self) -> Option<Progress> {
        let piece = &self.game.piece;
        let progress = Progress { elapsed: piece.rest, total: self.game.tempo.lock_delay? };
        self.active().filter(|_| piece.landed).map(|_| progress)
    }

    /// The kinds of the coming pieces, next first.
    pub fn previews(&self) -> &'a [Kind] {
        let coming = self.game.dealer.coming();
        &coming[..coming.len().min(self.rules().spec().sight.previews.into())]
    }

    /// The kind of the held piece.
    pub fn hold(&self) -> Option<Kind> {
        self.game.hold.map(|dealt| dealt.kind)
    }

    /// The held piece, with its colours.
    pub fn held_piece(&self) -> Option<Dealt> {
        self.game.hold
    }

    /// The pieces of [`View::previews`], with their colours.
    pub fn coming(&self) -> impl Iterator<Item = Dealt> + use<'a> {
        self.game.dealer.coming_dealt().take(self.previews().len())
    }

    /// The colours of the piece in play, or of the last one to lock. [`Rules::blocks`] puts them in its cells.
    pub fn active_hues(&self) -> Hues {
        self.game.piece.hues
    }

    /// Whether the block here is going in a clear by colour, or landing as garbage.
    pub fn is_marked(&self, x: usize, y: usize) -> bool {
        let marks = matches!(self.phase(), Phase::Clearing { rows: 0, .. } | Phase::Dropping(_));
        marks && self.board().block(x, y).is_some() && self.game.marked[y] >> x & 1 == 1
    }

    /// While loose blocks fall: how near they are to their next row, and those of each row, a bit each.
    pub fn settling(&self) -> Option<(Progress, impl Iterator<Item = u32> + use<'a>)> {
        let State::Waiting { wait: Wait::Settling, since, until } = self.game.state else { return None };
        Some((self.waited(since, until), self.board().unsupported()))
    }

    fn waited(&self, since: u32, until: u32) -> Progress {
        let elapsed = self.game.frame.saturating_sub(since).saturating_sub(1);
        Progress { elapsed, total: until.saturating_sub(since) }
    }

    /// The most links that one chain has had.
    pub fn longest_chain(&self) -> u8 {
        self.game.totals.longest_chain
    }

    /// Blocks cleared, less any nuisance that went with them.
    pub fn blocks_cleared(&self) -> u32 {
        self.game.totals.blocks
    }

    /// Germs in the well.
    pub fn germs(&self) -> u32 {
        self.board().germ_count()
    }

    /// Whether the rules have a hold, and this piece has not used it.
    pub fn can_hold(&self) -> bool {
        self.game.can_hold(self.rules())
    }

    /// Points.
    pub fn score(&self) -> u64 {
        self.game.totals.score
    }

    /// Lines cleared, with any that the game started with.
    pub fn lines(&self) -> u32 {
        self.game.totals.lines
    }

    /// The level.
    pub fn level(&self) -> u32 {
        self.game.totals.level
    }

    /// The level that only a clear can reach, in rules with sections.
    pub fn section_end(&self) -> Option<u32> {
        self.rules().spec().progress.levels.section_end(self.level())
    }

    /// Pieces locked; with a cursor, swaps or throws made.
    pub fn pieces(&self) -> u32 {
        self.game.totals.pieces
    }

    /// The combo as the scoring counts it, or 0 if there is none to show.
    pub fn combo(&self) -> u32 {
        self.game.totals.run.shown(&self.rules().spec().scoring.clears)
    }

    /// Whether the next spin or clear of four would be back-to-back.
    pub fn back_to_back(&self) -> bool {
        self.game.totals.back_to_back
    }

    /// Spins and clears of four in a row, not counting the first.
    pub fn back_to_backs(&self) -> u32 {
        self.game.totals.back_to_backs
    }

    /// The grade's place on the ladder, from 0, and its name.
    pub fn grade(&self) -> Option<(u32, &'a str)> {
        let place = self.game.grading.grade?;
        Some((place.into(), self.rules().spec().progress.grades.name(place)?))
    }

    /// The sections played so far. Empty in rules without sections.
    pub fn sections(&self) -> impl Iterator<Item = Section> + 'a {
        self.game.sections.list(self.clock())
    }

    /// Frames stepped.
    pub fn frame(&self) -> u32 {
        self.game.frame
    }

    /// Frames on the game's clock, which stops for a credit roll. See [`Rules::clock_rate`].
    pub fn clock(&self) -> u32 {
        self.game.clock()
    }

    /// The stage being played.
    pub fn stage(&self) -> &'a Stage {
        self.game.course.stage(self.rules())
    }

    /// What is left of the stage's goal. Of several, lines come first, then garbage, level and time.
    pub fn goal(&self) -> Goal {
        self.game.goal(self.rules())
    }

    /// Frames left in which to finish this level, where levels have a time limit.
    pub fn level_frames_left(&self) -> Option<u32> {
        self.game.course.level_deadline.map(|deadline| deadline.saturating_sub(self.game.frame))
    }

    /// Rows of garbage waiting to rise.
    pub fn pending_garbage(&self) -> u32 {
        let fed = self.game.triggers.each.iter().map(|armed| u32::from(armed.feeding.waiting));
        self.game.incoming.rows().saturating_add(fed.sum())
    }

    /// Rows a frame.
    pub fn gravity(&self) -> Ratio {
        self.game.tempo.rows_a_frame()
    }

    /// The auto-shift counter, and the count at which it repeats.
    pub fn shift_charge(&self) -> Progress {
        let total = self.game.tempo.shift_delay as u32;
        let frames = |tenths: u32| tenths.div_ceil(TENTHS as u32);
        Progress {
            elapsed: frames((self.game.shifter.charge.max(0) as u32).min(total)),
            total: frames(total),
        }
    }

    /// The buttons held on the last frame.
    pub fn held(&self) -> Buttons {
        self.game.held
    }
}
