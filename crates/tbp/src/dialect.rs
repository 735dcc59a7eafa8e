//! Translates between the protocol's pieces and those of a rule set, by the cells that they cover.
//!
//! # Which games it can describe
//!
//! Stackwell speaks [the Tetris Bot Protocol](https://github.com/tetris-bot-protocol/tbp-spec) both ways,
//! with one JSON object a line. It can describe any rules that have a well 10 wide, no fixed cells, no dealt
//! colours, and the pieces I, J, L, O, S, T and Z.
//!
//! | command | what it does |
//! | --- | --- |
//! | [`stackwell play --bot`](commands.md#stackwell-play) | You play versus against an outside bot. |
//! | [`stackwell bot --bot`](commands.md#stackwell-bot) | An outside bot plays alone, without a screen. |
//! | [`stackwell duel`](commands.md#stackwell-duel) | An outside bot plays versus against our bot, or against another. |
//! | [`stackwell tbp`](commands.md#stackwell-tbp) | Our bot plays in another game, which starts this command. |

use stackwell_bot::Position;
use stackwell_engine::spec::{Levels, Stage};
use stackwell_engine::{Faults, Kind, Piece, Placement, Rules, Spin};

use crate::message::{self, HEIGHT, Location, Move, Orientation, WIDTH};

const ORIENTATIONS: [Orientation; 4] =
    [Orientation::North, Orientation::East, Orientation::South, Orientation::West];
/// Each piece facing north, round the cell that it turns about.
const SHAPES: [(char, [(i32, i32); 4]); 7] = [
    ('I', [(-1, 0), (0, 0), (1, 0), (2, 0)]),
    ('O', [(0, 0), (1, 0), (0, 1), (1, 1)]),
    ('T', [(-1, 0), (0, 0), (1, 0), (0, 1)]),
    ('L', [(-1, 0), (0, 0), (1, 0), (1, 1)]),
    ('J', [(-1, 0), (0, 0), (1, 0), (-1, 1)]),
    ('S', [(-1, 0), (0, 0), (0, 1), (1, 1)]),
    ('Z', [(-1, 1), (0, 1), (0, 0), (1, 0)]),
];

/// The rules as the protocol has them. It has no half turn, and no time: the speed must not rise, nor a goal end
/// the game.
pub fn protocol_rules(rules: &Rules) -> Result<Rules, Faults> {
    let mut spec = rules.spec().clone();
    spec.rotation.half_turns = false;
    spec.progress.levels = Levels::Fixed {};
    spec.progress.stages = vec![Stage::default()];
    Rules::check(spec)
}

pub(crate) struct Dialect {
    pub rules: Rules,
}

/// Sorted offsets from the location's own cell.
fn offsets(piece: char, orientation: Orientation) -> Option<[(i32, i32); 4]> {
    let north = SHAPES.iter().find(|(name, _)| *name == piece)?.1;
    let mut cells = north.map(|cell| (0..orientation as u8).fold(cell, |(x, y), _| (y, -x)));
    cells.sort_unstable();
    Some(cells)
}

impl Dialect {
    /// The error says why the protocol cannot describe these rules.
    pub fn new(rules: &Rules) -> Result<Self, String> {
        let (dialect, board) = (Self { rules: rules.clone() }, rules.empty_board());
        if rules.has_colours() {
            return Err("the bot protocol cannot describe a game of colours".to_owned());
        }
        if board.width() != WIDTH || board.height() > HEIGHT {
            return Err(format!("the bot protocol needs a well {WIDTH} wide and at most {HEIGHT} high"));
        }
        let changes_well =
            rules.spec().progress.stages.iter().any(|stage| !stage.roll && stage.set.0.contains_key("well"));
        if board.has_fixed() || changes_well {
            return Err("the bot protocol cannot describe fixed cells, or a well that changes".to_owned());
        }
        let is_named =
            |piece: &Piece| piece.name().len() == 1 && dialect.name_move(piece.entry(), Spin::None).is_some();
        match rules.pieces().iter().find(|piece| !is_named(piece)) {
            Some(piece) => Err(format!(
                "the bot protocol knows only the pieces I, J, L, O, S, T and Z, not this {:?}",
                piece.name()
            )),
            None => Ok(dialect),
        }
    }

    pub fn letter(&self, kind: Kind) -> char {
        self.rules.piece(kind).name().chars().next().unwrap_or_default()
    }

    pub fn kind(&self, letter: char) -> Result<Kind, String> {
        self.rules.kind_named(&letter.to_string()).ok_or_else(|| format!("there is no piece {letter:?}"))
    }

    /// `None` if these rules have no such piece or facing, or it is far outside the well.
    pub fn place(&self, Move { location, spin }: Move) -> Option<(Placement, Spin)> {
        let kind = self.kind(location.piece).ok()?;
        let offsets = offsets(self.letter(kind), location.orientation)?;
        let (x, y) = (i8::try_from(location.x).ok()?, i8::try_from(location.y).ok()?);
        let cells = offsets.map(|(dx, dy)| (i32::from(x) + dx, i32::from(y) + dy));
        let lay = |(facing, lie): (u8, &stackwell_engine::Facing)| {
            let (dx, dy) = lie.cells()[0];
            let (x, y) = (x.checked_add(offsets[0].0 as i8 - dx)?, y.checked_add(offsets[0].1 as i8 - dy)?);
            let at = Placement { kind, facing, x, y };
            self.rules.cells(at).eq(cells).then_some(at)
        };
        let spin = match spin {
            message::Spin::None => Spin::None,
            message::Spin::Mini => Spin::Mini,
            message::Spin::Full => Spin::Full,
        };
        Some(((0..).zip(self.rules.piece(kind).facings()).find_map(lay)?, spin))
    }

    pub fn name_move(&self, at: Placement, spin: Spin) -> Option<Move> {
        let (piece, first) = (self.letter(at.kind), self.rules.cells(at).next()?);
        let locate = |orientation| {
            let offsets = offsets(piece, orientation)?;
            let (x, y) = (first.0 - offsets[0].0, first.1 - offsets[0].1);
            let cells = offsets.map(|(dx, dy)| (x + dx, y + dy));
            self.rules.cells(at).eq(cells).then_some(Location { piece, orientation, x, y })
        };
        let spin = match spin {
            Spin::Mini => message::Spin::Mini,
            Spin::Full => message::Spin::Full,
            _ => message::Spin::None,
        };
        let mut from_own_facing = ORIENTATIONS.into_iter().cycle().skip(at.facing.into()).take(4);
        Some(Move { location: from_own_facing.find_map(locate)?, spin })
    }

    /// Takes a move's piece from the queue or the hold, and says where it goes. Holding is implied by the piece
    /// that the move names. `None` if that piece cannot be had.
    pub fn take(&self, position: &mut Position, chosen: Move) -> Option<(Placement, Spin)> {
        let (at, spin) = self.place(chosen)?;
        let mut queue = position.queue.iter().copied();
        let in_play = queue.next()?;
        if in_play != at.kind && position.hold.replace(in_play).or_else(|| queue.next()) != Some(at.kind) {
            return None;
        }
        position.queue = queue.collect();
        Some((at, spin))
    }

    /// Makes a move as a bot that knows only the protocol's game does. `None` if it cannot be made.
    pub fn play(&self, position: &mut Position, chosen: Move) -> Option<()> {
        let (at, spin) = self.take(position, chosen)?;
        match self.lock(&mut position.rows, at)? {
            0 => position.combo = 0,
            lines => {
                position.combo = position.combo.saturating_add(1);
                position.back_to_back = lines >= 4 || spin != Spin::None;
            }
        }
        Some(())
    }

    /// Returns the lines cleared, or `None` if the piece is not on empty cells.
    fn lock(&self, rows: &mut Vec<u32>, at: Placement) -> Option<usize> {
        rows.resize(HEIGHT, 0);
        for (x, y) in self.rules.cells(at) {
            let bit = (0..WIDTH as i32).contains(&x).then(|| 1 << x)?;
            *rows.get_mut(usize::try_from(y).ok()?).filter(|row| **row & bit == 0)? |= bit;
        }
        rows.retain(|row| row.count_ones() as usize != WIDTH);
        let lines = HEIGHT - rows.len();
        rows.truncate(rows.iter().rposition(|&row| row != 0).map_or(0, |top| top + 1));
        Some(lines)
    }
}
