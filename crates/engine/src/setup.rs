//! Everything that decides a game, apart from the buttons.

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_QUEUE, MAX_START_LEVEL};
use crate::spec::{SoftDrop, TopOut};
use crate::{Block, Board, Buttons, Dealt, Hues, Kind, Links, PieceSet, Placement, Rules};

/// A player's own timings, in frames. Each that is set takes the place of the rules' own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Handling {
    /// The auto-shift delay (DAS), from a press of Left or Right to the first repeat.
    pub shift_delay: Option<u16>,
    /// The auto-repeat rate (ARR), between repeats. 0 goes all the way at once.
    pub shift_repeat: Option<u16>,
    /// Tenths of a frame, 0 to 9, added to `shift_delay` if that is set.
    #[serde(skip_serializing_if = "is_zero")]
    pub shift_delay_tenths: u8,
    /// The same for `shift_repeat`.
    #[serde(skip_serializing_if = "is_zero")]
    pub shift_repeat_tenths: u8,
    /// The DAS cut: after a blocked shift, an entry or a turn leaves auto-shift this far short of repeating.
    #[serde(skip_serializing_if = "is_zero")]
    pub shift_cut: u16,
    /// How fast Down drops the piece (SDF).
    pub soft_drop: Option<SoftDrop>,
    /// For this long after a piece locks by itself, Up is ignored: it was meant for that piece.
    pub drop_guard: u16,
    /// The entry delay (ARE), before the next piece enters.
    pub entry_delay: Option<u16>,
    /// The line clear delay, for which full rows are shown.
    pub clear_delay: Option<u16>,
}

fn is_zero<T: Default + PartialEq>(figure: &T) -> bool {
    *figure == T::default()
}

impl Handling {
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        match self.soft_drop {
            _ if self.shift_delay_tenths.max(self.shift_repeat_tenths) > 9 => Err(SetupError::Tenths),
            Some(SoftDrop::Rows(rows)) if rows.numerator() < 0 || rows.of(1) > SoftDrop::MAX_ROWS as u64 => {
                Err(SetupError::SoftDrop)
            }
            Some(SoftDrop::Times { times: 0 }) => Err(SetupError::SoftDrop),
            _ => Ok(()),
        }
    }

    pub(crate) fn modifies(&self, rules: &Rules) -> bool {
        *self != Self::default() && !rules.spec().controls.free_handling
    }
}

/// The position in which a game begins. What is left at its default is as the rules have it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Start {
    /// The level, which is taken as given.
    ///
    /// [`Start::chosen`] applies the rules' boost.
    pub level: Option<u32>,
    /// Points already scored.
    pub score: u64,
    /// Lines already cleared. If it is not set, the rules decide.
    pub lines: Option<u32>,
    /// Rows from the floor up, each from the left wall. If there are any, the rules lay no stack of their own.
    pub board: Vec<Vec<Option<Block>>>,
    /// Pieces to deal before the randomizer takes over.
    pub queue: Vec<Kind>,
    /// The joins between coloured blocks of `board`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Links,
    /// The colours of each piece of `queue`. One that has none is dealt some.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub queue_hues: Vec<Hues>,
    /// The colours of `active`.
    #[serde(skip_serializing_if = "is_zero")]
    pub active_hues: Hues,
    /// The colours of `hold`.
    #[serde(skip_serializing_if = "is_zero")]
    pub hold_hues: Hues,
    /// The order of the pieces, in place of the rules' randomizer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<PieceSet>,
    /// A piece that is already falling before frame 0.
    pub active: Option<Placement>,
    /// The kind of the held piece.
    pub hold: Option<Kind>,
    /// The frame counter on frame 0, for rules whose clears wait for it.
    pub frame_counter: u32,
    /// Buttons held before frame 0, which are therefore not presses. A direction among them is fully
    /// charged, in rules that charge between pieces.
    pub held: Buttons,
}

impl Start {
    /// An empty well at the level that a player picked in a menu or on the command line, which the rules
    /// may boost. `None` is the rules' first level.
    pub fn chosen(rules: &Rules, level: Option<u32>) -> Self {
        let progress = &rules.spec().progress;
        let level = level.unwrap_or(progress.first_level);
        let boosted = if level < progress.start_boost { progress.start_boost + level % 10 } else { level };
        Self { level: Some(boosted), ..Self::default() }
    }
}

/// Why a start or handling does not suit the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The level is above [`MAX_START_LEVEL`].
    #[error("level {0} is too high: the limit is {MAX_START_LEVEL}")]
    Level(u32),
    /// The board is larger than the well.
    #[error("the board does not fit this well of {width} columns and {height} rows")]
    Board {
        /// The well's columns.
        width: usize,
        /// The well's rows, hidden ones included.
        height: usize,
    },
    /// The start names this kind, which the rules do not have.
    #[error("these rules have no piece number {}", .0.index())]
    Piece(Kind),
    /// The queue is longer than [`MAX_QUEUE`].
    #[error("the queue is too long: the limit is {MAX_QUEUE} pieces")]
    Queue,
    /// The active piece has no such facing, or is blocked.
    #[error("the active piece does not fit where it is")]
    Active,
    /// The handling's soft drop is out of range.
    #[error("a soft drop is 0 to {} rows a frame, or at least 1 times gravity", SoftDrop::MAX_ROWS)]
    SoftDrop,
    /// The handling has more than nine tenths of a frame.
    #[error("a fraction of a frame is 0 to 9 tenths")]
    Tenths,
    /// The start has a piece set that does not [suit](PieceSet::suits) the rules.
    #[error("a piece set needs rules that deal just the pieces I, J, L, O, S, T and Z, by chance")]
    Set,
}

/// Rules, handling, seed and start, known to suit each other.
#[derive(Clone, Debug)]
pub struct Setup {
    rules: Rules,
    handling: Handling,
    seed: u32,
    start: Start,
}

impl Setup {
    /// Checks that the handling and the start suit the rules.
    pub fn new(rules: Rules, handling: Handling, seed: u32, start: Start) -> Result<Self, SetupError> {
        let setup = Self { rules, handling, seed, start };
        setup.check()?;
        Ok(setup)
    }

    /// The game as the rules have it, from their first level.
    pub fn plain(rules: Rules, seed: u32) -> Self {
        let start = Start::chosen(&rules, None);
        Self { rules, handling: Handling::default(), seed, start }
    }

    /// The same game with other pieces.
    #[must_use]
    pub fn with_seed(&self, seed: u32) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The player's own figures.
    pub fn handling(&self) -> &Handling {
        &self.handling
    }

    /// What decides the pieces and the holes of garbage.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The position in which the game begins.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// Whether the player's handling departs from rules that do not leave it to the player.
    pub fn is_modified(&self) -> bool {
        self.handling.modifies(&self.rules)
    }

    /// The pieces that come before the randomizer's: the start's, or else the rules' own.
    pub fn queue(&self) -> &[Kind] {
        if self.start.queue.is_empty() { &self.rules.goals().queue } else { &self.start.queue }
    }

    /// The piece at this place in [`Setup::queue`], with any colours that it was given.
    pub fn queued(&self, index: usize) -> Option<Dealt> {
        let hues =
            if self.start.queue.is_empty() { &self.rules.goals().queue_hues } else { &self.start.queue_hues };
        Some(Dealt { kind: *self.queue().get(index)?, hues: hues.get(index).copied().unwrap_or_default() })
    }

    /// The held piece: the start's, or else the rules' own.
    pub(crate) fn hold(&self) -> Option<Dealt> {
        let (start, goals) = (&self.start, self.rules.goals());
        let (kind, hues) =
            if start.hold.is_some() { (start.hold, start.hold_hues) } else { (goals.hold, goals.hold_hues) };
        kind.map(|kind| Dealt { kind, hues })
    }

    pub(crate) fn links(&self) -> &[[u32; 2]] {
        if self.start.board.is_empty() { &self.rules.goals().links } else { &self.start.links }
    }

    /// The stack before any garbage is laid: the start's, or else the rules' own.
    pub(crate) fn stack(&self) -> &[Vec<Option<Block>>] {
        if self.start.board.is_empty() { &self.rules.goals().board } else { &self.start.board }
    }

    pub(crate) fn starting_board(&self) -> Board {
        let mut board = self.rules.empty_board();
        for (y, row) in self.stack().iter().enumerate() {
            for (x, &block) in row.iter().enumerate() {
                board.set(x, y, block);
            }
        }
        board
    }

    fn check(&self) -> Result<(), SetupError> {
        let (start, rules, board) = (&self.start, &self.rules, self.starting_board());
        if let Some(level) = start.level.filter(|&level| level > MAX_START_LEVEL) {
            return Err(SetupError::Level(level));
        }
        if start.board.len().max(start.links.len()) > board.height()
            || start.board.iter().any(|row| row.len() > board.width())
        {
            return Err(SetupError::Board { width: board.width(), height: board.height() });
        }
        if start.queue.len().max(start.queue_hues.len()) > MAX_QUEUE {
            return Err(SetupError::Queue);
        }
        let in_stack = start.board.iter().flatten().filter_map(|block| match block {
            Some(Block::Piece(kind)) => Some(*kind),
            _ => None,
        });
        let mut kinds = in_stack
            .chain(start.queue.iter().copied())
            .chain(start.hold)
            .chain(start.active.map(|at| at.kind));
        if let Some(kind) = kinds.find(|&kind| kind.index() >= rules.pieces().len()) {
            return Err(SetupError::Piece(kind));
        }
        if let Some(at) = start.active {
            let facing =
                rules.piece(at.kind).facings().get(usize::from(at.facing)).ok_or(SetupError::Active)?;
            let may_overlap = !rules.tops_out(TopOut::EnterOverlapped);
            if !(rules.fits(&board, at)
                || may_overlap && board.holds(&facing.outline, at.x.into(), at.y.into()))
            {
                return Err(SetupError::Active);
            }
        }
        if start.set.is_some() && !PieceSet::suits(rules) {
            return Err(SetupError::Set);
        }
        self.handling.check()
    }
}
