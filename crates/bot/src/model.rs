//! The game a piece at a time: what the search knows of the rules.

use stackwell_engine::spec::{
    self, ClearGravity, ClearScore, Curve, Reading, StartGarbage, TestedRows, TopOut,
};
use stackwell_engine::{Game, Kind, Outcome, Placement, Rules, Setup, Spin, View};
use stackwell_movegen::{Generator, Options};

use crate::falling::Joins;
use crate::field::{Field, below};
use crate::fixed::FixedCells;
use crate::goal::{is_fed, loses_at, minds_finesse};
use crate::network::{HEADS, Heads};
use crate::shape::{Facings, Spot};

/// A clear of this many lines is "difficult", as a spin is, and so counts for back-to-back.
pub(crate) const DIFFICULT_LINES: u8 = 4;
/// Larger clears and longer combos are valued as these.
const MOST_LINES: usize = 8;
const LONGEST_RUN: usize = 31;
const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

pub(crate) struct Model {
    pub rules: Rules,
    pub kinds: Vec<Facings>,
    pub width: usize,
    pub visible: u32,
    /// Rows above the floor that the stack may use.
    pub room: u32,
    fixed_rows: Vec<u32>,
    pub fixed: Option<FixedCells>,
    /// The well with only its fixed cells in it.
    pub empty: Field,
    /// The rows that clear when they are full.
    pub clearable: u64,
    /// A piece that clears nothing loses the game.
    pub must_clear: bool,
    pub minds_finesse: bool,
    /// Rows that keep blocks, and rows that a piece can be in.
    pub rows: u32,
    pub sky: u32,
    pub floor_kicks: u8,
    pub floor_kick_ends_turns: bool,
    /// A piece that locks with its bottom on this row, or its top above that one, ends the game.
    pub fatal_bottom: u32,
    pub fatal_top: u32,
    /// A clear pays by the lines of its run, not by the clears.
    pub combo_counts_lines: bool,
    /// The cells that any piece covers as it enters, by column.
    entry_cells: Vec<(usize, u64)>,
    worths: Vec<Worth>,
    /// How often each kind follows each, in a long deal from a seed that is not the game's.
    odds: Vec<Vec<f32>>,
    /// The same odds, gathered by the network output that each kind uses.
    head_odds: Vec<Heads>,
    pub generator: Generator,
    /// A checksum of the rules that a network's training depends on, other than the speed. It is the same in
    /// every release.
    pub fingerprint: u32,
}

/// What a clear earns. Points are in units of the most that a plain clear pays for each of its lines.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Worth {
    pub points: f32,
    pub attack: u16,
}

/// Everything that one lock leaves for the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub field: Field,
    /// Kept only under cascade gravity, where they do not follow from the field.
    pub joins: Option<Joins>,
    /// Clears in the present run, and their lines.
    pub run: u8,
    pub run_lines: u8,
    pub back_to_back: bool,
    pub pending: u16,
    /// Garbage that has risen since the search began. Its holes are unknown, so it is not in the field.
    pub lift: u16,
    /// Lines cleared since the search began.
    pub cleared: u8,
}

/// What one lock did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lock {
    /// The lines of its whole chain, and the clears that those came in.
    pub lines: u8,
    pub links: u8,
    /// The piece's own cells that were cleared.
    pub eroded: u8,
    /// The height of its middle, in half rows.
    pub half_rows: u8,
    pub difficult: bool,
    /// The piece could have spun, and did not.
    pub unspun: bool,
    pub worth: Worth,
    pub fatal: bool,
}

impl State {
    pub fn new(field: Field) -> Self {
        Self {
            field,
            joins: None,
            run: 0,
            run_lines: 0,
            back_to_back: false,
            pending: 0,
            lift: 0,
            cleared: 0,
        }
    }

    /// A copy, which is quick where there are no joins: they are most of its size.
    #[inline(always)]
    pub fn fork(&self) -> Self {
        if self.joins.is_none() { Self { joins: None, ..*self } } else { *self }
    }
}

impl Model {
    pub fn new(rules: &Rules) -> Self {
        Self::with_fixed(rules, rules.empty_board().fixed_rows())
    }

    pub fn with_fixed(rules: &Rules, fixed_rows: &[u32]) -> Self {
        let (spec, board) = (rules.spec(), rules.empty_board());
        let pieces = rules.pieces().iter().zip(&spec.pieces);
        let kinds: Vec<_> = pieces.map(|(piece, written)| Facings::new(piece, written.spin)).collect();
        let (visible, rows) = (u32::from(rules.well().height), board.height() as u32);
        let fatal_at = |way, row| if spec.well.top_out.contains(&way) { row } else { u32::MAX };
        let highest = loses_at(spec, Reading::Reach).map_or(u32::MAX, |height| height.saturating_sub(1));
        let empty = Field::from_rows(board.width(), fixed_rows);
        let fixed = FixedCells::new(&empty, visible);
        let floor = fixed.as_ref().map_or(0, |fixed| fixed.floor);
        let mut entry_cells = vec![0; board.width()];
        for kind in &kinds {
            for (right, cells) in kind.shape(kind.entry).columns.iter().enumerate() {
                entry_cells[usize::from(kind.entry.x) + right] |= cells << kind.entry.y;
            }
        }
        let setup = Setup::plain(rules.clone(), 0x5eed);
        let odds = count_odds(&setup);
        let by_head =
            |odds: &Vec<f32>| std::array::from_fn(|head| odds.iter().skip(head).step_by(HEADS).sum());
        let mut model = Self {
            head_odds: odds.iter().map(by_head).collect(),
            generator: Generator::new(rules, Options::default().half_turns(true)),
            fingerprint: 0,
            rules: rules.clone(),
            width: board.width(),
            visible,
            rows,
            room: visible.min(highest).saturating_sub(floor),
            fixed_rows: fixed_rows.to_vec(),
            fixed,
            empty,
            clearable: if spec.clearing.tested == TestedRows::None { 0 } else { !empty.full_rows() },
            must_clear: loses_at(spec, Reading::Misses) == Some(1),
            minds_finesse: minds_finesse(spec),
            sky: board.top() as u32,
            floor_kicks: spec.rotation.floor_kicks.unwrap_or(u8::MAX),
            floor_kick_ends_turns: spec.rotation.turn_after_floor_kick_locks,
            fatal_bottom: fatal_at(TopOut::LockHidden, visible),
            fatal_top: fatal_at(TopOut::LockOutside, rows).min(highest),
            combo_counts_lines: matches!(spec.scoring.clears, ClearScore::LineCombo { .. }),
            entry_cells: entry_cells.into_iter().enumerate().filter(|&(_, cells)| cells != 0).collect(),
            worths: appraise(&setup),
            odds,
            kinds,
        };
        model.fingerprint = model.take_fingerprint();
        model
    }

    /// Whether the well is a bare box that gets no blocks but the player's and an opponent's.
    pub fn is_plain(&self) -> bool {
        let spec = self.rules.spec();
        spec.garbage.start == StartGarbage::None {}
            && spec.garbage.tide.pieces == Curve::Fixed(0)
            && !is_fed(spec)
            && self.fixed.is_none()
            && self.clearable != 0
            && self.room == self.visible
    }

    fn take_fingerprint(&self) -> u32 {
        let spec = self.rules.spec();
        let switches = [
            spec.controls.hold,
            spec.clearing.gravity != ClearGravity::Rows,
            matches!(spec.timing.lock, spec::Lock::BlockedFall {}),
            self.is_plain(),
        ];
        let mut numbers = vec![self.width as u32, self.visible];
        numbers.extend(switches.map(u32::from));
        numbers.extend(
            (1..=DIFFICULT_LINES)
                .map(|lines| (self.worth(lines, Spin::None, 1, false, false).points * 8.0).round() as u32),
        );
        for kind in &self.kinds {
            numbers.extend([kind.entry.x, kind.entry.y].map(u32::from));
            for shape in &kind.shapes {
                numbers.extend(shape.columns.iter().map(|&cells| cells as u32));
                let tries = shape.exits.iter().flat_map(|exit| &exit.tries);
                numbers.extend(tries.flat_map(|attempt| [attempt.x as u32, attempt.y as u32]));
            }
        }
        checksum(numbers)
    }

    #[inline(always)]
    pub fn heads_after(&self, kind: Kind) -> &Heads {
        &self.head_odds[kind]
    }

    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> &Facings {
        &self.kinds[kind]
    }

    /// Whether this game now has the model's rules and fixed cells.
    pub fn is_for(&self, view: &View) -> bool {
        self.is_of(view.rules(), view.board().fixed_rows())
    }

    pub fn is_of(&self, rules: &Rules, fixed_rows: &[u32]) -> bool {
        rules.digest() == self.rules.digest() && fixed_rows == self.fixed_rows
    }

    /// Columns between any fixed walls.
    pub fn open_width(&self) -> usize {
        self.fixed.as_ref().map_or(self.width, |fixed| fixed.open.len())
    }

    /// Whether the rules have this piece and facing.
    pub fn has(&self, at: Placement) -> bool {
        self.kinds.get(at.kind.index()).is_some_and(|kind| usize::from(at.facing) < kind.shapes.len())
    }

    /// The spot that stands for every placement which covers the same cells.
    #[inline(always)]
    pub fn cells_of(&self, at: Placement) -> Spot {
        let kind = self.kind(at.kind);
        kind.by_cells(kind.spot(at))
    }

    /// How many landings a piece has on a flat stack, on average.
    pub fn typical_landings(&self) -> u64 {
        let distinct = self
            .kinds
            .iter()
            .flat_map(|kind| (0..).zip(&kind.shapes).filter(|(facing, shape)| shape.twin == *facing));
        let landings: usize =
            distinct.map(|(_, shape)| (self.width + 1).saturating_sub(shape.columns.len())).sum();
        landings.div_ceil(self.kinds.len()) as u64
    }

    /// The chance of each kind after this one.
    #[inline(always)]
    pub fn odds_after(&self, kind: Kind) -> &[f32] {
        &self.odds[kind]
    }

    #[inline(always)]
    pub fn worth(&self, lines: u8, spin: Spin, run: u8, back_to_back: bool, perfect: bool) -> Worth {
        let clear = usize::from(lines).min(MOST_LINES) * SPINS.len() + spin as usize;
        let run = clear * (LONGEST_RUN + 1) + usize::from(run).min(LONGEST_RUN);
        self.worths[run * 4 + usize::from(back_to_back) * 2 + usize::from(perfect)]
    }

    /// Whether some piece would enter overlapping the stack.
    #[inline(always)]
    pub fn is_blocked_out(&self, state: &State) -> bool {
        let (columns, lift) = (state.field.columns(), u32::from(state.lift));
        self.entry_cells.iter().any(|&(x, cells)| (columns[x].unbounded_shl(lift) | below(lift)) & cells != 0)
    }
}

pub(crate) fn checksum(numbers: Vec<u32>) -> u32 {
    numbers.into_iter().fold(0x811c_9dc5, |hash, number| (hash ^ number).wrapping_mul(0x0100_0193))
}

/// Asks the engine what every kind of clear is worth, in the order that [`Model::worth`] reads.
fn appraise(setup: &Setup) -> Vec<Worth> {
    let game = Game::new(setup);
    let mut foresight = game.view(setup).foresee();
    let mut appraised = |lines: usize, spin, combo: usize, flags: u8| {
        let mut clear = Outcome::default();
        clear.lines = lines as u8;
        clear.spin = spin;
        clear.combo = combo as u32;
        clear.back_to_back = flags & 2 != 0;
        clear.perfect = flags & 1 != 0;
        foresight.appraise(clear)
    };
    let for_each_line = |lines| appraised(lines, Spin::None, 0, 0).points as f32 / lines as f32;
    let unit = (1..=usize::from(DIFFICULT_LINES)).map(for_each_line).fold(1.0, f32::max);
    let mut worths = Vec::new();
    for (lines, spin) in (0..=MOST_LINES).flat_map(|lines| SPINS.map(|spin| (lines, spin))) {
        for (combo, flags) in (0..=LONGEST_RUN).flat_map(|combo| [0, 1, 2, 3].map(|flags| (combo, flags))) {
            let Outcome { points, attack, .. } = appraised(lines, spin, combo, flags);
            // Capped, so that no clear is worth the risk of topping out.
            worths.push(Worth { points: (points as f32 / unit).min(40.0), attack: attack.min(40) as u16 });
        }
    }
    worths
}

fn count_odds(setup: &Setup) -> Vec<Vec<f32>> {
    let kinds = setup.rules().pieces().len();
    // The odds of a randomizer that runs with the clock are uneven, and a network learns them.
    let count = if setup.rules().spec().randomizer.steps_each_frame { 10_000 } else { 1000 };
    let deals: Vec<_> = setup.deals().take(count * kinds).collect();
    let mut odds = vec![vec![1.0; kinds]; kinds];
    deals.windows(2).for_each(|pair| odds[pair[0]][pair[1]] += 1.0);
    for row in &mut odds {
        let total: f32 = row.iter().sum();
        row.iter_mut().for_each(|count| *count /= total);
    }
    odds
}
