//! A drawing of the well, such as `start.board`, on a grid to paint it on.

use stackwell_engine::Rules;
use stackwell_picture::Tiles;
use stackwell_rules::Document;
use stackwell_scene::{Block, BlockStyle, Field, Nav, Role, Tile, Well};

use super::{Editor, Focus, Path, form};
use crate::ui::{Change, Context, Event, Stroke, inks};

const EMPTY: char = '.';
const BLOCK: char = '#';
/// A fixed cell, in a drawing of a stack. Typing it paints one.
pub(super) const FIXED: char = '=';
const BLOCK_COLOUR: [u8; 3] = [150, 150, 158];
const FIXED_COLOUR: [u8; 3] = [84, 88, 104];

/// Whether the text at `path` is a drawing of the well.
pub(super) fn is_drawing(path: &[String]) -> bool {
    let keys: Vec<_> = path.iter().map(String::as_str).collect();
    matches!(keys[..], ["start", "board"] | ["well", "fixed"] | [.., "draw", "boards", _])
}

/// A drawing's rows from the floor up, as the file marks their cells.
fn rows(text: &str) -> Vec<Vec<char>> {
    let rows = text.split(['\n', '/']).map(str::trim).filter(|row| !row.is_empty());
    rows.rev().map(|row| row.chars().collect()).collect()
}

pub(super) fn summary(text: &str) -> String {
    match rows(text).len() {
        0 => "Empty".into(),
        1 => "1 row".into(),
        count => format!("{count} rows"),
    }
}

/// A drawing on a grid of the well's size.
struct Canvas {
    rows: Vec<Vec<char>>,
    width: u8,
    height: u8,
    /// The stack hangs from the ceiling, and so does the drawing.
    hangs: bool,
}

impl Canvas {
    fn of(document: &Document, path: &[String]) -> Self {
        let mut rows = rows(document.at(path).and_then(|slot| slot.value.as_str()).unwrap_or_default());
        let number = |key: &str| document.root().value["well"][key].as_u64().unwrap_or(1).clamp(1, 255) as u8;
        let [width, height] = ["width", "height"].map(|key| (number(key) / number("scale")).max(1));
        // A trigger's drawing may be narrower than the well, and stays so.
        let own = rows.iter().map(Vec::len).max().filter(|_| path[0] == "progress");
        let hangs = document.root().value["cursor"]["action"] == "grab";
        if hangs {
            rows.splice(..0, vec![Vec::new(); usize::from(height).saturating_sub(rows.len())]);
        }
        Self { rows, width: own.map_or(width, |own| own.min(width.into()) as u8), height, hangs }
    }

    fn mark(&self, (x, y): (u8, u8)) -> char {
        self.rows.get(usize::from(y)).and_then(|row| row.get(usize::from(x))).copied().unwrap_or(EMPTY)
    }

    fn set(&mut self, (x, y): (u8, u8), mark: char) {
        self.rows.resize(self.rows.len().max(usize::from(y) + 1), Vec::new());
        self.rows.iter_mut().for_each(|row| row.resize(self.width.into(), EMPTY));
        self.rows[usize::from(y)][usize::from(x)] = mark;
    }

    /// The drawing as a file has it: top row first, without the empty rows past the end of the stack.
    fn text(&self) -> String {
        let is_used = |row: &Vec<char>| row.iter().any(|&mark| mark != EMPTY);
        let used = match self.hangs {
            true => self.rows.iter().position(is_used).unwrap_or(self.rows.len())..self.rows.len(),
            false => 0..self.rows.iter().rposition(is_used).map_or(0, |top| top + 1),
        };
        self.rows[used].iter().rev().map(String::from_iter).collect::<Vec<_>>().join("\n")
    }
}

fn is_fixed(path: &[String], mark: char) -> bool {
    mark == FIXED || path[0] == "well"
}

impl Editor {
    /// The path of the selected row, if that is a drawing of the well.
    pub(super) fn selected_drawing(&self) -> Option<Path> {
        match self.selected()? {
            form::Id::Slot(path) if is_drawing(&path) => Some(path),
            _ => None,
        }
    }

    /// The last rules that could be played.
    fn playable(&self) -> Option<&Rules> {
        self.trial.as_ref().map(|trial| trial.setup().rules())
    }

    /// The marks that the drawing at `path` can be painted with, and their names.
    fn inks(&self, path: &[String]) -> Vec<(char, String)> {
        if path[0] == "well" {
            return vec![(BLOCK, "Fixed cell".into())];
        }
        let own = self.playable().into_iter().flat_map(|rules| {
            inks::all(rules).into_iter().filter_map(|(block, name)| {
                // A piece with a longer name has no mark.
                let is_plain = matches!(block, stackwell_engine::Block::Garbage(_));
                Some((rules.mark_of(block), name)).filter(|&(mark, _)| is_plain || mark != BLOCK)
            })
        });
        let plain = self.playable().is_none().then(|| (BLOCK, "Garbage".into()));
        own.chain(plain).chain([(FIXED, "Fixed cell".into())]).collect()
    }

    /// The mark that the brush paints the drawing at `path` with, and its name.
    pub(super) fn ink(&self, path: &[String]) -> (char, String) {
        let mut inks = self.inks(path);
        inks.swap_remove(self.stack_ink % inks.len())
    }

    fn tile(&self, path: &[String], mark: char, context: &Context) -> Tile {
        if is_fixed(path, mark) {
            return Tile { color: FIXED_COLOUR, style: BlockStyle::Flat, ..Tile::default() };
        }
        let own = self.playable().and_then(|rules| {
            let row = String::from_iter(std::iter::repeat_n(mark, rules.well().width.into()));
            let block = (*rules.read_board(&row).ok()?.first()?.first()?)?;
            Some(Tiles::new(rules, rules.spec().progress.first_level, &context.settings.display).block(block))
        });
        own.unwrap_or(Tile { color: BLOCK_COLOUR, ..Tile::default() })
    }

    pub(super) fn stack_grid(&self, path: &[String], context: &Context) -> Well {
        let document = &self.work.document;
        let canvas = Canvas::of(document, path);
        let cells = (0..canvas.height).flat_map(|y| (0..canvas.width).map(move |x| (x, y)));
        let filled = cells.map(|cell| (cell, canvas.mark(cell))).filter(|&(_, mark)| mark != EMPTY);
        let role = |mark| if is_fixed(path, mark) { Role::Fixed } else { Role::Stack };
        let blocks =
            filled.map(|((x, y), mark)| Block::new(x, y, self.tile(path, mark, context), role(mark)));
        let mut field = Field {
            width: canvas.width,
            height: canvas.height,
            blocks: blocks.collect(),
            by_colour: self.playable().is_some_and(Rules::has_colours),
            hangs: canvas.hangs,
            ..Field::default()
        };
        Tiles::join(&mut field.blocks);
        self.stack_brush.show(&mut field, self.focus == Focus::Grid);
        Well { title: form::name(document, path), field, ..Well::default() }
    }

    /// Takes an event that is meant for the grid of the drawing at `path`.
    pub(super) fn paint_stack(&mut self, path: Path, event: Event, context: &Context) {
        if let Some(nav @ (Nav::PageUp | Nav::PageDown)) = event.nav() {
            let (step, count) = (if nav == Nav::PageUp { -1 } else { 1 }, self.inks(&path).len());
            self.stack_ink = Change::Step(step).cycle(self.stack_ink % count, count);
            return;
        }
        let mut canvas = Canvas::of(&self.work.document, &path);
        let ink = if event == Event::Text(FIXED) && path[0] != "well" { FIXED } else { self.ink(&path).0 };
        let event = if event == Event::Text(FIXED) { Event::Nav(Nav::Confirm) } else { event };
        // Plain blocks empty whatever is there. Any other mark paints over what differs from it.
        let is_plain = ink == BLOCK && !self.playable().is_some_and(Rules::has_colours);
        let is_filled = |cell| canvas.mark(cell) == ink || is_plain && canvas.mark(cell) != EMPTY;
        let stroke = self.stack_brush.event(event, (canvas.width, canvas.height), is_filled);
        let Some(Stroke { cells, fill, continues }) = stroke else { return };
        if !continues {
            self.gesture = None;
        }
        cells.into_iter().for_each(|cell| canvas.set(cell, if fill { ink } else { EMPTY }));
        let mut next = self.work.document.clone();
        next.set(&path, canvas.text().into());
        self.commit(next, Some(path), context);
    }
}
