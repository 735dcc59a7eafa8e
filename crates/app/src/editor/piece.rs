//! A piece's page: its rows, its grid, and the picture of its facings.

use std::collections::HashMap;

use serde_json::Value as Json;
use stackwell_engine::{limits::MAX_CELLS, spec::Colour};
use stackwell_rules::Document;
use stackwell_scene::{Block, Card, Field, Item, Mark, Role, Row, Tile, Touch, Value, Well};

use super::{
    Editor, Focus, Path,
    form::{self, under},
    sketch::{self, Sketch, Writing},
};
use crate::ui::{Brush, Change, Context, Event, Rows, Stroke};

const MAX_FACINGS: usize = 4;
const WRITINGS: [(Writing, &str); 3] =
    [(Writing::Shape, "One shape"), (Writing::Cells, "A list of cells"), (Writing::Facings, "Each facing")];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Id {
    Draw,
    PlacePivot,
    Writing,
    Count,
    Facing,
}

/// The state of the grid.
#[derive(Default)]
pub(super) struct PieceGrid {
    brush: Brush,
    /// The facing that is being drawn.
    facing: usize,
    /// Whether a press moves the pivot.
    pub(super) pivoting: bool,
    /// Where on the grid each version of a piece was drawn, which its keys do not say.
    drawn: HashMap<String, Sketch>,
}

fn fingerprint(piece: &Json) -> String {
    sketch::KEYS.map(|key| piece[key].to_string()).join(" ")
}

/// Which piece `path` is, or is a part of.
pub(super) fn place(path: &[String]) -> Option<usize> {
    path.get(1).filter(|_| path[0] == "piece")?.parse().ok()
}

fn path(place: usize) -> Path {
    under(&["piece".into()], place)
}

fn piece(document: &Document, place: usize) -> &Json {
    &document.root().value["piece"][place]
}

impl PieceGrid {
    /// The piece on the grid, and which of its facings is shown.
    fn sketch(&self, document: &Document, place: usize) -> (Sketch, usize) {
        let (piece, has_colours) =
            (piece(document, place), !document.root().value["colours"]["hues"][0].is_null());
        let drawn = self.drawn.get(&fingerprint(piece)).filter(|it| it.is_ordered == has_colours);
        let sketch = drawn.cloned().unwrap_or_else(|| Sketch::read(piece, has_colours));
        let facing = self.facing.min(sketch.facings.len() - 1);
        (sketch, facing)
    }

    pub(super) fn add_rows(&self, rows: &mut Rows<form::Id>, document: &Document, place: usize) {
        let (page, (sketch, facing)) = (path(place), self.sketch(document, place));
        let mut add = |id, row: Row, help| rows.add(form::Id::Piece(id), row.help(help));
        add(
            Id::Draw,
            Row::action("Draw"),
            "Click or drag on the grid, or press Enter to draw with the arrow keys.",
        );
        add(
            Id::PlacePivot,
            Row::action("Place the pivot"),
            "The point that it turns and flips about. Pick a cell; pick it again for its top right corner.",
        );
        add(
            Id::Writing,
            Row::new("Drawn as", Value::Choice(WRITINGS[sketch.writing as usize].1.into())),
            "A shape or a list of cells is turned for you. Draw each facing to make it turn any way you like.",
        );
        if sketch.writing == Writing::Facings {
            let count = sketch.facings.len();
            add(
                Id::Count,
                Row::new("Facings", Value::Choice(count.to_string())),
                "How many turns bring it back to its first facing.",
            );
            let shown = Value::Choice(format!("Facing {} of {count}", facing + 1));
            add(
                Id::Facing,
                Row::new("On the grid", shown),
                "It enters in the first, and turns clockwise to the next.",
            );
        }
        let keys = document.at(&page).into_iter().flat_map(|slot| slot.children()).map(|(key, _)| key);
        let (written, others): (Vec<_>, Vec<_>) = keys.partition(|key| sketch::KEYS.contains(&key.as_str()));
        others.into_iter().for_each(|key| form::add_slot(rows, document, under(&page, key)));
        rows.heading("As the file has it");
        let is_shown = |key: &String| key == "pivot" || !piece(document, place)[key].is_null();
        written
            .into_iter()
            .filter(is_shown)
            .for_each(|key| form::add_slot(rows, document, under(&page, key)));
    }

    pub(super) fn grid(&self, document: &Document, place: usize, focused: bool) -> Well {
        let piece = piece(document, place);
        let (sketch, facing) = self.sketch(document, place);
        let Colour(red, green, blue) =
            sketch::colour(piece["colour"].as_str().and_then(|it| it.parse().ok()), place);
        let tile = Tile { color: [red, green, blue], ..Tile::default() };
        let on_grid = |at: i32| u8::try_from(at).ok().filter(|&at| at < sketch.size);
        let block = |(place, &(x, y)): (usize, &(i32, i32))| {
            let letter = sketch.digit(&sketch.facings[facing], place);
            let tile = Tile { letter, mark: letter.map(Mark::Letter), ..tile };
            Some(Block::new(on_grid(x)?, on_grid(y)?, tile, Role::Stack))
        };
        let mut field = Field {
            width: sketch.size,
            height: sketch.size,
            blocks: sketch.facings[facing].iter().enumerate().filter_map(block).collect(),
            pivot: sketch.turning_point().map(|(x, y)| [x, y].map(|halves| (halves + 1) as f32 / 2.0)),
            ..Field::default()
        };
        field.blocks.sort_by_key(|block| (block.x, block.y));
        self.brush.show(&mut field, focused);
        let name = piece["name"].as_str().unwrap_or_default();
        let title = match sketch.writing {
            _ if self.pivoting => "Pick the pivot".into(),
            Writing::Facings => format!("{name}: facing {}", facing + 1),
            _ => name.into(),
        };
        Well { title, field, ..Well::default() }
    }
}

/// Every facing of a piece, and of its mirror image where the rules have a flip.
pub(super) fn facings(document: &Document, place: usize, context: &Context) -> Card {
    let flips = document.root().value["rotation"]["flips"] == true;
    let rules = sketch::alone(piece(document, place), place, flips);
    let lines = rules.iter().flat_map(|rules| {
        let shapes = stackwell_picture::facings(rules, Default::default(), &context.settings.display);
        shapes
            .chunks(rules.piece(stackwell_engine::Kind::new(0)).turns().into())
            .map(|side| Item::Pieces(side.into()))
            .collect::<Vec<_>>()
    });
    Card::new(if flips { "Turned, and flipped" } else { "Turned clockwise" }, lines.collect())
}

impl Editor {
    pub(super) fn change_piece(&mut self, id: Id, change: Change, context: &mut Context) {
        let Some(place) = place(&self.page) else { return };
        let (mut sketch, facing) = self.grid.sketch(&self.work.document, place);
        let count = sketch.facings.len();
        match (id, change) {
            (Id::Draw | Id::PlacePivot, Change::Activate) => {
                let (x, y) = sketch.turning_point().unwrap_or((sketch.size.into(), sketch.size.into()));
                self.grid.brush.at = ((x / 2) as u8, (y / 2) as u8);
                self.focus = Focus::Grid;
                self.grid.pivoting = id == Id::PlacePivot;
                return;
            }
            (Id::Draw | Id::PlacePivot, _) | (_, Change::Erase) => return,
            (Id::Facing, _) => return self.grid.facing = change.cycle(facing, count),
            (Id::Count, _) => sketch.rewrite(Writing::Facings, change.cycle(count - 1, MAX_FACINGS) + 1),
            (Id::Writing, _) => {
                let writing = WRITINGS[change.cycle(sketch.writing as usize, WRITINGS.len())].0;
                sketch.rewrite(writing, if writing == Writing::Facings { MAX_FACINGS } else { 1 });
            }
        }
        self.keep(sketch, place, context);
    }

    /// Takes an event that is meant for a piece's grid.
    pub(super) fn paint_piece(&mut self, event: Event, context: &mut Context) {
        let Some(place) = place(&self.page) else { return };
        let (mut sketch, facing) = self.grid.sketch(&self.work.document, place);
        let point = |(x, y): (u8, u8)| (i32::from(x), i32::from(y));
        let pivoting = self.grid.pivoting;
        let filled = |cell| !pivoting && sketch.facings[facing].contains(&point(cell));
        let Some(Stroke { cells, fill, continues }) =
            self.grid.brush.event(event, (sketch.size, sketch.size), filled)
        else {
            return;
        };
        if !continues {
            self.gesture = None;
        }
        if pivoting {
            let (x, y) = point(self.grid.brush.at);
            let (middle, corner) = ((2 * x, 2 * y), (2 * x + 1, 2 * y + 1));
            sketch.pivot = match sketch.turning_point() {
                _ if matches!(event, Event::Cell(.., Touch::Drag)) => return,
                kept if !fill => kept.filter(|_| sketch.writing != Writing::Shape),
                now => Some(if now == Some(middle) { corner } else { middle }),
            };
        }
        let blocks = &mut sketch.facings[facing];
        for cell in cells.into_iter().map(point).filter(|_| !pivoting) {
            if !fill {
                blocks.retain(|&block| block != cell);
            } else if blocks.contains(&cell) {
                continue;
            } else if blocks.len() < MAX_CELLS {
                blocks.push(cell);
            } else {
                context.notify(format!("A piece has at most {MAX_CELLS} blocks."));
            }
        }
        self.keep(sketch, place, context);
    }

    fn keep(&mut self, sketch: Sketch, place: usize, context: &mut Context) {
        let mut next = self.work.document.clone();
        let written = sketch.written(piece(&next, place));
        self.grid.drawn.insert(fingerprint(&written), sketch);
        next.set(&path(place), written);
        self.commit(next, (self.focus == Focus::Grid).then(|| path(place)), context);
    }
}
