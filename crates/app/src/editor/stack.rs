//! A drawing of the well, such as `start.board`, on a grid to paint it on.

use serde_json::Value as Json;
use stackwell_engine::spec::Colour;
use stackwell_rules::Document;
use stackwell_scene::{Block, BlockStyle, Field, Nav, Role, Tile, Well};

use super::{Editor, Focus, Path, form, sketch};
use crate::ui::{Context, Event, Stroke};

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
}

impl Canvas {
    fn of(document: &Document, path: &[String]) -> Self {
        let rows = rows(document.at(path).and_then(|slot| slot.value.as_str()).unwrap_or_default());
        let figure = |key: &str| document.root().value["well"][key].as_u64().unwrap_or(1).max(1) as u8;
        let [width, height] = ["width", "height"].map(|key| (figure(key) / figure("scale")).max(1));
        // A trigger's drawing may be narrower than the well, and stays so.
        let own = rows.iter().map(Vec::len).max().filter(|_| path[0] == "progress");
        Self { rows, width: own.map_or(width, |own| own.min(width.into()) as u8), height }
    }

    fn mark(&self, (x, y): (u8, u8)) -> char {
        self.rows.get(usize::from(y)).and_then(|row| row.get(usize::from(x))).copied().unwrap_or(EMPTY)
    }

    fn set(&mut self, (x, y): (u8, u8), mark: char) {
        self.rows.resize(self.rows.len().max(usize::from(y) + 1), Vec::new());
        self.rows.iter_mut().for_each(|row| row.resize(self.width.into(), EMPTY));
        self.rows[usize::from(y)][usize::from(x)] = mark;
    }

    /// The drawing as a file has it, from its highest block down.
    fn text(&self) -> String {
        let rows = self.rows.iter().rev().skip_while(|row| row.iter().all(|&mark| mark == EMPTY));
        rows.map(String::from_iter).collect::<Vec<_>>().join("\n")
    }
}

fn is_fixed(path: &[String], mark: char) -> bool {
    mark == FIXED || path[0] == "well"
}

/// How a mark looks. A piece's letter has the piece's colour.
fn tile(document: &Document, path: &[String], mark: char) -> Tile {
    if is_fixed(path, mark) {
        return Tile { color: FIXED_COLOUR, style: BlockStyle::Flat, ..Tile::default() };
    }
    let is_it =
        |piece: &Json| piece["name"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(&mark.to_string()));
    let mut pieces = document.root().value["piece"].as_array().into_iter().flatten().enumerate();
    let Some((place, piece)) = pieces.find(|(_, piece)| is_it(piece)) else {
        return Tile { color: BLOCK_COLOUR, ..Tile::default() };
    };
    let Colour(red, green, blue) =
        sketch::colour(piece["colour"].as_str().and_then(|it| it.parse().ok()), place);
    Tile { color: [red, green, blue], letter: Some(mark), ..Tile::default() }
}

impl Editor {
    /// The path of the selected row, if that is a drawing of the well.
    pub(super) fn selected_drawing(&self) -> Option<Path> {
        match self.selected()? {
            form::Id::Slot(path) if is_drawing(&path) => Some(path),
            _ => None,
        }
    }

    pub(super) fn stack_grid(&self, path: &[String]) -> Well {
        let document = &self.work.document;
        let canvas = Canvas::of(document, path);
        let cells = (0..canvas.height).flat_map(|y| (0..canvas.width).map(move |x| (x, y)));
        let filled = cells.map(|cell| (cell, canvas.mark(cell))).filter(|&(_, mark)| mark != EMPTY);
        let role = |mark| if is_fixed(path, mark) { Role::Fixed } else { Role::Stack };
        let blocks = filled.map(|((x, y), mark)| Block::new(x, y, tile(document, path, mark), role(mark)));
        let mut field = Field {
            width: canvas.width,
            height: canvas.height,
            blocks: blocks.collect(),
            ..Field::default()
        };
        self.stack_brush.show(&mut field, self.focus == Focus::Grid);
        Well { title: form::name(document, path), field, ..Well::default() }
    }

    /// Takes an event that is meant for the grid of the drawing at `path`.
    pub(super) fn paint_stack(&mut self, path: Path, event: Event, context: &Context) {
        let mut canvas = Canvas::of(&self.work.document, &path);
        let ink = if event == Event::Text(FIXED) && path[0] != "well" { FIXED } else { BLOCK };
        let event = if event == Event::Text(FIXED) { Event::Nav(Nav::Confirm) } else { event };
        let is_filled =
            |cell| if ink == FIXED { canvas.mark(cell) == FIXED } else { canvas.mark(cell) != EMPTY };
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
