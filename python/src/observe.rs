//! What an environment shows of a game, and the actions that stand for placements.

use stackwell_engine::{Block, Kind, Rules, View};

use crate::grid::{self, FILLED, Grid, LAST_CODE};
use crate::moves::{Afterstates, Listing};

/// Level, combo, back-to-back, can hold, garbage, buttons held, auto-shift charge, and the code and number of the
/// blocks that a grabber carries.
pub const COUNTERS: usize = 9;
pub const PLANES: usize = 7;
/// An action that stands for no placement.
pub const NO_MOVE: u16 = u16::MAX;

/// An array of bytes in an observation. One that is left out has no cells.
pub struct Plane {
    pub name: &'static str,
    pub shape: Vec<usize>,
    pub size: usize,
    pub highest: u8,
}

/// The part of each plane that belongs to some games, in the order of [`Layout::planes`].
pub type Cells<'a> = [&'a mut [u8]; PLANES];

pub struct Layout {
    grid: Grid,
    kinds: u8,
    facings: usize,
    /// Blocks in the largest piece.
    blocks: usize,
    /// Actions that stand for placements, or 0 if it is stepped by frame.
    pub actions: usize,
    pub planes: [Plane; PLANES],
}

impl Layout {
    pub fn new(rules: &Rules, by_placement: bool, afterstates: bool) -> Self {
        let (grid, spec, pieces) = (Grid::of(rules), rules.spec(), rules.pieces());
        let facings = pieces.iter().map(|piece| piece.facings().len()).max().unwrap_or(0);
        let blocks = pieces.iter().map(|piece| piece.facings()[0].cells().len()).max().unwrap_or(0);
        let actions =
            usize::from(by_placement) * (1 + usize::from(spec.controls.hold)) * (facings + 2) * grid.width;
        let (queue, colours) = (2 + usize::from(spec.sight.previews), rules.clears_by_colour());
        let code = if colours { LAST_CODE } else { FILLED };
        let plane = |name, is_shown: bool, shape: &[usize], highest| Plane {
            name,
            shape: shape.to_vec(),
            size: if is_shown { shape.iter().product() } else { 0 },
            highest,
        };
        let planes = [
            plane("board", true, &[grid.rows, grid.width], code),
            plane("active", !by_placement, &[grid.rows, grid.width], code),
            plane("queue", !pieces.is_empty(), &[queue], pieces.len() as u8),
            plane("colours", colours, &[queue, blocks], code),
            plane("action_mask", true, &[actions], 1),
            plane("afterstates", afterstates, &[actions, grid.rows, grid.width], code),
            plane("lines", afterstates, &[actions], u8::MAX),
        ];
        Self { grid, kinds: pieces.len() as u8, facings, blocks, actions, planes }
    }

    /// Takes the cells of the first `games` off the front of each plane.
    pub fn take<'a>(&self, cells: &mut Cells<'a>, games: usize) -> Cells<'a> {
        std::array::from_fn(|plane| {
            cells[plane].split_off_mut(..games * self.planes[plane].size).unwrap_or_default()
        })
    }

    /// The cells of one game.
    pub fn of_game<'a>(&self, cells: &'a mut Cells, game: usize) -> Cells<'a> {
        let mut sizes = self.planes.iter().map(|plane| plane.size);
        cells
            .each_mut()
            .map(|cells| sizes.next().map_or(&mut [][..], |size| &mut cells[game * size..][..size]))
    }

    /// Draws one game's piece again, where nothing else has changed.
    #[inline]
    pub fn move_piece(&self, view: &View, [_, active, ..]: &mut Cells, game: usize) {
        let active = &mut active[game * self.grid.size()..][..self.grid.size()];
        active.fill(0);
        self.grid.write_piece(view, active);
    }

    /// Gives each move an action. A plain drop's is always the same, so that a policy can learn what it means.
    /// Tucks and spins under it take the spare actions in turn.
    pub fn assign(&self, listing: &Listing, moves: &mut Vec<u16>) {
        let (drops, each) = (self.facings * self.grid.width, (self.facings + 2) * self.grid.width);
        moves.clear();
        moves.resize(self.actions, NO_MOVE);
        let mut spare = [drops..each, each + drops..2 * each];
        for (index, target) in (0..).zip(&listing.moves) {
            let hold = usize::from(target.hold);
            let own = hold * each + usize::from(target.twin) * self.grid.width + target.corner.0 as usize;
            let action = if moves.get(own) == Some(&NO_MOVE) { Some(own) } else { spare[hold].next() };
            if let Some(slot) = action.and_then(|action| moves.get_mut(action)) {
                *slot = index;
            }
        }
    }

    /// Writes one game's observation over zeros. `listing` comes with the move of each action.
    #[inline]
    pub fn write(&self, view: &View, listing: Option<(&Listing, &[u16])>, cells: Cells) {
        let ([board, active, queue, colours, mask, boards, lines], rules) = (cells, view.rules());
        self.grid.write_board(rules, view.board(), board);
        if !active.is_empty() {
            self.grid.write_piece(view, active);
        }
        if let [in_play, held, previews @ ..] = queue {
            let number = |kind: Kind| (kind.index() as u8 + 1).min(self.kinds);
            *in_play = view.active().map_or(0, |at| number(at.kind));
            *held = view.hold().map_or(0, number);
            previews.iter_mut().zip(view.previews()).for_each(|(out, &kind)| *out = number(kind));
        }
        if !colours.is_empty() {
            let own = [view.active().map(|_| view.active_hues()), view.held_piece().map(|dealt| dealt.hues)];
            let hues =
                own.into_iter().map(Option::unwrap_or_default).chain(view.coming().map(|dealt| dealt.hues));
            for (codes, hues) in colours.chunks_exact_mut(self.blocks).zip(hues) {
                codes
                    .iter_mut()
                    .zip(hues.blocks())
                    .for_each(|(code, block)| *code = grid::code(rules, block));
            }
        }
        let Some((listing, moves)) = listing else { return };
        let mut after = Afterstates::new(&listing.shapes, view.board(), self.grid, board);
        for (action, &index) in moves.iter().enumerate().filter(|(_, index)| **index != NO_MOVE) {
            mask[action] = 1;
            if let Some(out) = boards.get_mut(action * board.len()..(action + 1) * board.len()) {
                lines[action] = after.write(&listing.moves[usize::from(index)], out);
            }
        }
    }
}

/// Renews the counters that follow the buttons.
#[inline]
pub fn count_buttons(view: &View, [.., held, charge, _, _]: &mut [i32; COUNTERS]) {
    *held = view.held().bits().into();
    *charge = view.shift_charge().elapsed as i32;
}

pub fn counters(view: &View) -> [i32; COUNTERS] {
    let carried = view.cursor().and_then(|cursor| cursor.carried());
    let (code, count) =
        carried.map_or((0, 0), |(hue, count)| (grid::code(view.rules(), Block::Colour(hue)), count));
    [
        view.level(),
        view.clears_running(),
        view.back_to_back().into(),
        view.can_hold().into(),
        view.pending_garbage(),
        view.held().bits().into(),
        view.shift_charge().elapsed,
        code.into(),
        count.into(),
    ]
    .map(|count| count.min(i32::MAX as u32) as i32)
}
