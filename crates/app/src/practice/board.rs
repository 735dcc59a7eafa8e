//! The editor of a position: its stack, its queue and its held piece.

use stackwell_engine::{Block, Kind, Start};
use stackwell_records::{Archive, Journal};
use stackwell_scene::{Nav, Row, Scene, Touch, Value};
use stackwell_sound::Effect;

use super::{
    drill::{Drill, Then},
    fumen, positions,
    preview::beside_menu,
};
use crate::ui::{Answer, Brush, Change, Context, Event, Page, Rows, SeedField, Stroke, Transition};

const UNDO_DEPTH: usize = 200;
/// The most of a queue that its row names.
const QUEUE_NAMED: usize = 64;

/// `draft` is the file that the board has been resumed from, if it has.
pub(super) fn open(drill: Drill, then: Then, draft: Option<Journal>, archive: &Archive) -> Transition {
    Editor {
        archive: archive.clone(),
        disposable: if draft.is_some() { Start::default() } else { drill.start().clone() },
        draft,
        seed: SeedField::new(drill.plan().seed),
        drill,
        then,
        earlier: Vec::new(),
        stroke_noted: false,
        brush: Brush::default(),
        drawing: false,
        colour: None,
        piece: Kind::default(),
    }
    .open("Edit the board")
}

struct Editor {
    archive: Archive,
    drill: Drill,
    then: Then,
    /// The position that may be left without a warning: the first, or the last to be played or warned of.
    disposable: Start,
    /// Holds the position while it is neither played nor given up, so that it outlasts the program.
    draft: Option<Journal>,
    seed: SeedField,
    /// The position before each change.
    earlier: Vec<Start>,
    /// Whether `earlier` has the position from before the present stroke, whose first cells may change nothing.
    stroke_noted: bool,
    brush: Brush,
    /// Whether the keys move the brush, and not the menu.
    drawing: bool,
    /// The piece whose colour the brush has. `None` is garbage.
    colour: Option<Kind>,
    /// The piece that would be added to the queue.
    piece: Kind,
}

#[derive(Clone, Copy)]
enum Id {
    Play,
    Draw,
    Colour,
    Queue,
    Add,
    Hold,
    Seed,
    Undo,
    Clear,
    Save,
    Paste,
    Copy,
}

impl Editor {
    fn name(&self, kind: Kind) -> &str {
        self.drill.rules().piece(kind).name()
    }

    fn kinds(&self) -> usize {
        self.drill.rules().pieces().len()
    }

    /// Steps through no piece and then each piece.
    fn cycle(&self, kind: Option<Kind>, change: Change) -> Option<Kind> {
        let place = change.cycle(kind.map_or(0, |kind| kind.index() + 1), self.kinds() + 1);
        place.checked_sub(1).map(Kind::new)
    }

    /// The piece with this letter for its name, or else at the start of its name.
    fn typed(&self, letter: char) -> Option<Kind> {
        let (letter, kinds) = (letter.to_lowercase().to_string(), self.drill.rules().kinds());
        let fitting = kinds.filter(|&kind| self.name(kind).to_lowercase().starts_with(&letter));
        fitting.min_by_key(|&kind| self.name(kind).len())
    }

    /// Changes the position. A change that `continues` the last is undone with it.
    fn edit(&mut self, continues: bool, context: &mut Context, change: impl FnOnce(&mut Start)) {
        self.stroke_noted &= continues;
        let mut start = self.drill.in_full();
        change(&mut start);
        start.board = self.drill.drawn(start.board);
        if start == self.drill.in_full() {
            return;
        }
        match self.drill.with_start(start) {
            Ok(drill) => {
                let before = std::mem::replace(&mut self.drill, drill);
                if !std::mem::replace(&mut self.stroke_noted, true) {
                    self.earlier.push(before.start().clone());
                }
                self.earlier.drain(..self.earlier.len().saturating_sub(UNDO_DEPTH));
                self.keep_draft(context);
            }
            Err(error) => context.notify(error),
        }
    }

    fn keep_draft(&mut self, context: &Context) {
        let recorder = self.drill.draft(context);
        // Saving the position says so, if the store is failing.
        let _ = self.draft.get_or_insert_with(|| self.archive.journal(&recorder)).replace(&recorder);
    }

    fn drop_draft(&mut self) {
        // A draft that cannot be removed is only offered again on the title screen.
        let _ = self.draft.take().map(Journal::discard);
    }

    fn paint(&mut self, event: Event, context: &mut Context) {
        let (well, board) = (self.drill.rules().well(), self.drill.in_full().board);
        let filled = |(x, y): (u8, u8)| {
            board.get(usize::from(y)).and_then(|row| row.get(usize::from(x))).is_some_and(Option::is_some)
        };
        let size = (well.width, well.height);
        let Some(Stroke { cells, fill, continues }) = self.brush.event(event, size, filled) else { return };
        let block = fill.then_some(self.colour.map_or(Block::Garbage(0), Block::Piece));
        self.edit(continues, context, |Start { board, .. }| {
            for (x, y) in cells.into_iter().map(|(x, y)| (usize::from(x), usize::from(y))) {
                board.resize(board.len().max(y + 1), Vec::new());
                board[y].resize(size.0.into(), None);
                board[y][x] = block;
            }
        });
    }

    fn would_lose_work(&self) -> bool {
        let start = self.drill.start();
        *start != self.disposable && !self.archive.positions().0.iter().any(|it| it.setup.start() == start)
    }

    fn queue(&self) -> String {
        let queue = self.drill.in_full().queue;
        let names: Vec<_> = queue.iter().rev().take(QUEUE_NAMED).rev().map(|&kind| self.name(kind)).collect();
        names.join(if names.iter().all(|name| name.chars().count() == 1) { "" } else { " " })
    }

    /// The place in the queue of a text cursor that has `caret` characters of its row after it.
    fn place_in_queue(&self, caret: usize) -> usize {
        let row = self.queue();
        let after = if row.contains(' ') {
            row.chars().rev().take(caret).filter(|&it| it == ' ').count()
        } else {
            caret
        };
        self.drill.in_full().queue.len().saturating_sub(after)
    }
}

impl Page for Editor {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        let choice = |label, kind: Option<Kind>, none| {
            Row::new(label, Value::Choice(kind.map_or(none, |kind| self.name(kind)).into()))
        };
        let help = "Click or drag in the well to fill cells, and right-click to empty them.";
        rows.action(Id::Play, "Play from here", help);
        rows.action(Id::Draw, "Draw", "Fill and empty cells with the keys or a gamepad.");
        rows.add(Id::Colour, choice("Colour", self.colour, "Garbage").help("What cells are filled with."));
        let help = "Type the letters of the pieces that come first. After them, the rules deal as usual.";
        rows.add(Id::Queue, Row::new("Queue", Value::Text(self.queue())).help(help));
        let help = "Choose a piece, and select it to put it at the end of the queue.";
        rows.add(Id::Add, choice("Add to queue", Some(self.piece), "").help(help));
        if self.drill.rules().spec().controls.hold {
            rows.add(Id::Hold, choice("Hold", self.drill.in_full().hold, "Empty"));
        }
        rows.add(Id::Seed, self.seed.row());
        rows.action(Id::Undo, "Undo", "Take back the last change.");
        rows.action(Id::Clear, "Clear", "Empty the well, the queue and the hold.");
        rows.action(Id::Save, "Save position", "Keep it, with its rules, to drill later.");
        rows.add(Id::Paste, fumen::paste_row());
        rows.action(Id::Copy, "Copy as a fumen", "A link to this position, to share.");
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        match (id, change) {
            (Id::Colour, _) => self.colour = self.cycle(self.colour, change),
            (Id::Seed, _) => {
                self.seed.change(change, context);
                *self.drill.seed_mut() = self.seed.seed;
                self.keep_draft(context);
            }
            (Id::Hold, _) => {
                let hold = self.cycle(self.drill.in_full().hold, change).filter(|_| change != Change::Erase);
                self.edit(false, context, |start| start.hold = hold);
            }
            (Id::Add, Change::Erase) => self.edit(false, context, |start| _ = start.queue.pop()),
            (Id::Queue, Change::Cut { caret }) => {
                let place = self.place_in_queue(caret);
                self.edit(false, context, |start| _ = start.queue.drain(place.saturating_sub(1)..place));
            }
            (Id::Queue, Change::Type { letter, caret }) => {
                let (place, kind) = (self.place_in_queue(caret), self.typed(letter));
                self.edit(false, context, |start| _ = start.queue.splice(place..place, kind));
            }
            (Id::Add, Change::Step(_)) => {
                self.piece = Kind::new(change.cycle(self.piece.index(), self.kinds()))
            }
            (_, change) if change != Change::Activate => {}
            (Id::Queue, _) => {}
            (Id::Add, _) => {
                let piece = self.piece;
                self.edit(false, context, |start| start.queue.push(piece));
            }
            (Id::Draw, _) => self.drawing = true,
            (Id::Undo, _) => {
                if let Some(Ok(before)) = self.earlier.pop().map(|start| self.drill.with_start(start)) {
                    self.drill = before;
                    self.keep_draft(context);
                }
            }
            (Id::Clear, _) => self.edit(false, context, |start| {
                start.board = Vec::new();
                start.queue = Vec::new();
                start.hold = None;
            }),
            (Id::Play, _) => {
                self.disposable = self.drill.start().clone();
                self.drop_draft();
                return Ok(self.then.take(self.drill.clone(), &self.archive, context));
            }
            (Id::Save, _) => return Ok(positions::save(self.drill.clone(), &self.archive)),
            (Id::Copy, _) => return fumen::copy(&self.drill, context),
            (Id::Paste, _) => return Ok(fumen::paste(self.drill.clone(), Then::Return, &self.archive)),
        }
        Ok(Transition::Stay)
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, context: &Context) {
        let mut well = self.drill.picture(context);
        self.brush.show(&mut well.field, self.drawing);
        beside_menu(scene, well, context);
        if self.drawing {
            let hints = [(Nav::Confirm, "Fill or empty"), (Nav::PageUp, "Colour"), (Nav::Back, "Done")];
            scene.hints = hints.map(|(nav, label)| context.hint(nav, label)).into();
        } else if let Some(Id::Add) = selected {
            scene.hints.splice(1..1, [context.hint(Nav::Confirm, "Add"), context.hint(Nav::Erase, "Remove")]);
        }
    }

    fn intercept(&mut self, event: Event, context: &mut Context) -> Option<Transition> {
        match (event, event.nav()) {
            (Event::Cell(.., touch), _) => {
                self.drawing &= touch == Touch::Hover;
                self.paint(event, context);
            }
            (_, Some(Nav::Back)) if !self.drawing && self.would_lose_work() => {
                self.disposable = self.drill.start().clone();
                context.notify("This board has not been played or saved. Go back again to leave it.");
            }
            (_, Some(Nav::Back)) if !self.drawing => {
                self.drop_draft();
                return None;
            }
            _ if !self.drawing => return None,
            (Event::Pick(..), _) => {
                self.drawing = false;
                return None;
            }
            (_, Some(Nav::Back)) => {
                self.drawing = false;
                context.audio.play(Effect::MenuBack);
            }
            (_, Some(Nav::PageUp)) => self.colour = self.cycle(self.colour, Change::Step(-1)),
            (_, Some(Nav::PageDown)) => self.colour = self.cycle(self.colour, Change::Step(1)),
            _ => self.paint(event, context),
        }
        Some(Transition::Stay)
    }

    /// A fumen has been pasted.
    fn answered(&mut self, answer: Answer, context: &mut Context) {
        let Answer::Position(plan) = answer else { return };
        self.edit(false, context, |start| start.clone_from(Drill(*plan).start()));
    }
}
