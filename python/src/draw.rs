//! A game as text and as a picture. Both are plain, for looking at what an agent does.

use stackwell_engine::spec::Colour;
use stackwell_engine::{Block, Dealt, Placement, Rules, View};

use crate::grid::Grid;

type Rgb = [u8; 3];

/// Pixels in a cell of the well, in one of a preview, and in a dot of a letter.
const CELL: usize = 16;
const SMALL_CELL: usize = 10;
const DOT: usize = 2;
const MARGIN: usize = 8;
const PANEL: usize = 80;
const LEAST_HEIGHT: usize = 208;

const BACKGROUND: Rgb = [24, 26, 36];
const WELL: Rgb = [8, 9, 14];
const HIDDEN: Rgb = [18, 19, 28];
const LINES: Rgb = [30, 32, 44];
const LABEL: Rgb = [139, 144, 158];
const WHITE: Rgb = [236, 236, 242];
/// In the order of `Hue::ALL`.
const HUES: [Rgb; 6] =
    [[240, 66, 84], [70, 204, 92], [62, 134, 250], [250, 214, 56], [178, 96, 240], [250, 140, 44]];

/// Letters of five rows, from the top, with an octal digit for each.
#[rustfmt::skip]
const FONT: [(char, u16); 23] = [
    ('0', 0o75557), ('1', 0o26227), ('2', 0o71747), ('3', 0o71717), ('4', 0o55711), ('5', 0o74717),
    ('6', 0o74757), ('7', 0o71111), ('8', 0o75757), ('9', 0o75717), ('C', 0o34443), ('D', 0o65556),
    ('E', 0o74647), ('H', 0o55755), ('I', 0o72227), ('L', 0o44447), ('N', 0o65555), ('O', 0o25552),
    ('R', 0o65655), ('S', 0o34216), ('T', 0o72222), ('V', 0o55552), ('X', 0o55255),
];

fn figures(view: &View) -> [(&'static str, u64); 3] {
    [("score", view.score()), ("lines", view.lines().into()), ("level", view.level().into())]
}

/// The block that a player sees in a cell of the stack.
fn seen(view: &View, x: usize, y: usize) -> Option<Block> {
    view.cell(x, y).filter(|cell| cell.fades_in != Some(0)).map(|cell| cell.block)
}

fn active_blocks(view: &View, at: Placement) -> impl Iterator<Item = (usize, usize, Block)> {
    view.rules().blocks(at, view.active_hues()).map(|(x, y, block)| (x as usize, y as usize, block))
}

/// The well with a letter for each block, and the figures beside it. Brackets mark the piece in play or the cursor.
pub fn text(view: &View) -> String {
    let (rules, grid) = (view.rules(), Grid::of(view.rules()));
    let active: Vec<_> = view.active().into_iter().flat_map(|at| active_blocks(view, at)).collect();
    let mut notes: Vec<_> = figures(view).iter().map(|(name, figure)| format!("{name} {figure}")).collect();
    let next: Vec<_> = view.coming().map(|dealt| rules.name_of(dealt)).collect();
    notes.extend((!next.is_empty()).then(|| format!("next  {}", next.join(" "))));
    notes.extend(view.held_piece().map(|dealt| format!("hold  {}", rules.name_of(dealt))));
    notes.extend(view.ending().map(|_| "game over".to_owned()));
    let mut text = String::new();
    for (row, y) in (0..grid.rows).map(|row| (row, grid.row_of(row))) {
        let (wall, empty) = if y < rules.well().height.into() { ('|', '.') } else { (' ', ' ') };
        let mut line = String::from(wall);
        for x in 0..grid.width {
            let own = active.iter().find(|block| (block.0, block.1) == (x, y)).map(|block| block.2);
            let mark = own.or(seen(view, x, y)).map_or(empty, |block| rules.mark_of(block));
            let is_marked = own.is_some() || grid.cursor_cells(view).any(|cell| cell == (x, y));
            line.extend(if is_marked { ['[', mark, ']'] } else { [' ', mark, ' '] });
        }
        text += format!("{line}{wall}  {}", notes.get(row).map_or("", String::as_str)).trim_end();
        text.push('\n');
    }
    text + &format!("+{}+", "-".repeat(3 * grid.width))
}

pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

/// Its size depends only on the rules as they are written, so that a video's frames all match.
pub fn image(view: &View) -> Image {
    let (rules, grid) = (view.rules(), Grid::of(view.written_rules()));
    let (width, height) =
        (grid.width * CELL + 2 * PANEL + 4 * MARGIN, (grid.rows * CELL + 2 * MARGIN).max(LEAST_HEIGHT));
    let mut image = Image { width, height, pixels: vec![BACKGROUND; width * height] };
    let corner = |x: usize, y: usize| {
        (x < grid.width && y < grid.rows)
            .then(|| (PANEL + 2 * MARGIN + x * CELL, MARGIN + grid.row_of(y) * CELL))
    };
    for (x, y) in (0..grid.rows).flat_map(|y| (0..grid.width).map(move |x| (x, y))) {
        let Some(at) = corner(x, y) else { continue };
        if y < rules.well().height.into() {
            image.fill(at, (CELL, CELL), WELL);
            image.outline(at, (CELL, CELL), 1, LINES);
        } else {
            image.fill(at, (CELL, CELL), HIDDEN);
        }
        seen(view, x, y).into_iter().for_each(|block| image.block(at, CELL, rules, block));
    }
    for (x, y, block) in view.ghost().into_iter().flat_map(|at| active_blocks(view, at)) {
        corner(x, y).into_iter().for_each(|at| image.outline(at, (CELL, CELL), 1, colour(rules, block)));
    }
    for (x, y, block) in view.active().into_iter().flat_map(|at| active_blocks(view, at)) {
        corner(x, y).into_iter().for_each(|at| image.block(at, CELL, rules, block));
    }
    for at in grid.cursor_cells(view).filter_map(|(x, y)| corner(x, y)) {
        image.outline(at, (CELL, CELL), 2, WHITE);
    }
    image.panels(view);
    image
}

fn colour(rules: &Rules, block: Block) -> Rgb {
    match block {
        Block::Piece(kind) => {
            let Colour(red, green, blue) = rules.piece(kind).colour();
            [red, green, blue]
        }
        Block::Colour(hue) | Block::Germ(hue) => HUES[hue as usize],
        Block::Garbage(_) => LABEL,
        Block::Fixed => [70, 74, 90],
        _ => WHITE,
    }
}

impl Image {
    fn panels(&mut self, view: &View) {
        let (rules, right, line) = (view.rules(), self.width - PANEL - MARGIN, 8 * DOT);
        for (place, (name, figure)) in figures(view).into_iter().enumerate() {
            let top = self.height - MARGIN - (3 - place) * (2 * line + MARGIN) + 2 * MARGIN;
            self.write((MARGIN, top), name, LABEL);
            self.write((MARGIN, top + line - DOT), &figure.to_string(), WHITE);
        }
        if rules.spec().controls.hold {
            self.write((MARGIN, MARGIN), "hold", LABEL);
            if let Some(dealt) = view.held_piece() {
                self.preview((MARGIN, MARGIN + line), rules, dealt);
            }
        }
        if let Some((hue, count)) = view.cursor().and_then(|cursor| cursor.carried()) {
            self.block((MARGIN, MARGIN), SMALL_CELL, rules, Block::Colour(hue));
            self.write((MARGIN + CELL, MARGIN), &count.to_string(), WHITE);
        }
        if !view.previews().is_empty() {
            self.write((right, MARGIN), "next", LABEL);
        }
        view.coming()
            .fold(MARGIN + line, |top, dealt| top + self.preview((right, top), rules, dealt) + SMALL_CELL);
    }

    /// Returns its height.
    fn preview(&mut self, (left, top): (usize, usize), rules: &Rules, Dealt { kind, hues }: Dealt) -> usize {
        let facing = &rules.piece(kind).facings()[0];
        let ((x, y), rows) = (facing.corner(), usize::from(facing.size().1));
        for (x, y, block) in rules.blocks(Placement { kind, facing: 0, x: -x, y: -y }, hues) {
            self.block(
                (left + x as usize * SMALL_CELL, top + (rows - 1 - y as usize) * SMALL_CELL),
                SMALL_CELL,
                rules,
                block,
            );
        }
        rows * SMALL_CELL
    }

    fn block(&mut self, (x, y): (usize, usize), size: usize, rules: &Rules, block: Block) {
        let face = colour(rules, block);
        self.fill((x, y), (size, size), face.map(|part| part / 2));
        self.fill((x + 1, y + 1), (size - 2, size - 2), face);
        if matches!(block, Block::Germ(_)) {
            self.fill((x + size / 4, y + size / 4), (size / 2, size / 2), WELL);
        }
    }

    fn write(&mut self, (left, top): (usize, usize), text: &str, colour: Rgb) {
        for (place, letter) in text.to_uppercase().chars().enumerate() {
            let dots = FONT.iter().find(|(own, _)| *own == letter).map_or(0, |(_, dots)| *dots);
            for dot in (0..15).filter(|dot| dots >> (14 - dot) & 1 == 1) {
                self.fill((left + (4 * place + dot % 3) * DOT, top + dot / 3 * DOT), (DOT, DOT), colour);
            }
        }
    }

    fn outline(
        &mut self,
        (x, y): (usize, usize),
        (width, height): (usize, usize),
        thickness: usize,
        colour: Rgb,
    ) {
        for top in [y, y + height - thickness] {
            self.fill((x, top), (width, thickness), colour);
        }
        for left in [x, x + width - thickness] {
            self.fill((left, y), (thickness, height), colour);
        }
    }

    fn fill(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), colour: Rgb) {
        let columns = x.min(self.width)..(x + width).min(self.width);
        self.pixels
            .chunks_exact_mut(self.width)
            .skip(y)
            .take(height)
            .for_each(|row| row[columns.clone()].fill(colour));
    }
}
