//! How boards, pieces and clears are written for programs, the same in `sim` and in `replay moves`.
//!
//! # Boards, cells and pieces
//!
//! Columns `x` count from 0 at the left wall, rows `y` from 0 at the floor, and frames from 0. A cell is `[x,
//! y]`, and lists of cells are sorted. A board is a list of rows, top first, that rests on the floor. It has
//! `#` for a block and `.` for none.
//!
//! In rules with `colours.hues`, a board includes the hidden rows. `R`, `G`, `B`, `Y`, `P` and `O` are
//! colours, `#` is nuisance, and a small letter is a germ. Where blocks stay joined, as in `capsules`,
//! `links` lies over `board`: `<`, `>`, `^` and `v` point to a block's partner, and `.` is anything else. A
//! piece's name is its colours in facing 0, with the pivot, the left or the top first. `***` is the wild
//! piece.
//!
//! In `grab` a board hangs from the ceiling, which is its first row, and `y` counts down from there.

use serde::Serialize;
use stackwell_engine::spec::ClearGravity;
use stackwell_engine::{Cell, Dealt, Hues, Outcome, Placement, Rules, Spin, View};

/// Each is `(x, y)`, and they are sorted.
pub type Cells = Vec<(i32, i32)>;

/// A piece in the well, or a move of a cursor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Placed {
    /// The piece's name, or `swap` or `throw`.
    pub piece: String,
    /// Clockwise quarter turns from the facing in which it enters, or from that facing's mirror image.
    pub facing: u8,
    /// It is true if the piece is mirrored, and is otherwise left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub flipped: bool,
    /// The cells that it covers.
    pub cells: Cells,
}

impl Placed {
    pub fn new(rules: &Rules, at: Placement, hues: Hues) -> Self {
        let (turns, piece) = (rules.piece(at.kind).turns(), rules.name_of(Dealt { kind: at.kind, hues }));
        Self {
            piece,
            facing: at.facing % turns,
            flipped: at.facing >= turns,
            cells: rules.cells(at).collect(),
        }
    }

    /// The swap of this cell with the one on its right.
    pub fn swap(x: u8, y: u8) -> Self {
        let cells = vec![(x.into(), y.into()), (i32::from(x) + 1, y.into())];
        Self { piece: "swap".into(), facing: 0, flipped: false, cells }
    }

    /// A throw of so many blocks, of which the first stops in this cell.
    pub fn throw(x: u8, y: u8, blocks: u8) -> Self {
        let cells = (y..y + blocks).map(|y| (x.into(), y.into())).collect();
        Self { piece: "throw".into(), facing: 0, flipped: false, cells }
    }
}

/// All that one move cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Clear {
    /// The lines cleared. In a clear by colour, these are groups or runs.
    pub lines: u32,
    /// The blocks cleared.
    pub blocks: u32,
    /// The links of its chain.
    pub chain: u32,
    /// `null`, `"mini"` or `"full"`.
    pub spin: Option<&'static str>,
    /// The clears of its unbroken run, its own included.
    pub combo: u32,
    /// Whether it was a back-to-back.
    pub back_to_back: bool,
    /// Whether it left the well empty.
    pub perfect: bool,
}

impl Clear {
    /// Adds a lock, or a later link of its chain.
    pub fn count(&mut self, outcome: Outcome, rules: &Rules) {
        self.spin = self.spin.or(spin(outcome.spin));
        if outcome.lines == 0 {
            return;
        }
        self.lines += u32::from(outcome.lines);
        self.blocks += u32::from(outcome.blocks);
        self.back_to_back |= outcome.back_to_back;
        self.perfect |= outcome.perfect;
        if rules.has_cursor() {
            // Matches that overlap in time need not be links of one chain.
            self.chain = self.chain.max(u32::from(outcome.link) + 1);
        } else {
            self.chain += 1;
            self.combo = outcome.combo.saturating_add(1);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// The score, once any clears were counted.
    pub score: u64,
    /// The total of lines at that time.
    pub lines: u32,
    /// The level at that time.
    pub level: u32,
}

impl Totals {
    pub fn of(view: &View) -> Self {
        Self { score: view.score(), lines: view.lines(), level: view.level() }
    }
}

pub fn spin(spin: Spin) -> Option<&'static str> {
    match spin {
        Spin::Mini => Some("mini"),
        Spin::Full => Some("full"),
        _ => None,
    }
}

/// The blocks that have been pulled, if there are any.
pub fn carried(view: &View) -> Option<String> {
    let (hue, count) = view.cursor()?.carried()?;
    Some(hue.letter().to_string().repeat(count.into()))
}

/// The stack from its highest block down, or from the ceiling where it hangs.
pub fn board(view: &View) -> Vec<String> {
    board_without(view, &Cells::new())
}

/// As [`board`], with these cells empty.
pub fn board_without(view: &View, left_out: &Cells) -> Vec<String> {
    let rules = view.rules();
    draw(view, left_out, |cell| if rules.has_colours() { rules.mark_of(cell.block) } else { '#' })
}

/// The joins that lie over [`board`], in rules whose coloured blocks stay joined.
pub fn links(view: &View) -> Option<Vec<String>> {
    let mark = |Cell { joins, .. }| {
        let marks = [(joins.right, '>'), (joins.left, '<'), (joins.up, '^'), (joins.down, 'v')];
        marks.into_iter().find(|&(is_joined, _)| is_joined).map_or('.', |(_, mark)| mark)
    };
    let rules = view.rules();
    (rules.has_colours() && rules.spec().clearing.gravity == ClearGravity::Cascade)
        .then(|| draw(view, &Cells::new(), mark))
}

fn draw(view: &View, left_out: &Cells, mark: impl Fn(Cell) -> char) -> Vec<String> {
    let well = view.rules().well();
    let cell = |x: usize, y: usize| view.cell(x, y).filter(|_| !left_out.contains(&(x as i32, y as i32)));
    let row = |y| (0..well.width.into()).map(|x| cell(x, y).map_or('.', &mark)).collect();
    if view.rules().hangs() {
        return (0..view.board().stack_height()).map(row).collect();
    }
    let height = if well.hidden_rows_fixed { well.height.into() } else { view.board().rows().len() };
    let is_empty =
        |&y: &usize| view.board().rows()[y] == 0 || (0..well.width.into()).all(|x| cell(x, y).is_none());
    (0..height).rev().skip_while(is_empty).map(row).collect()
}
