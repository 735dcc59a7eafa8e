//! The editor of a position: its stack, its queue and its held piece.

use stackwell_engine::{Block, Dealt, Kind, Start};
use stackwell_records::{Archive, Journal, opening};
use stackwell_scene::{Nav, Row, Scene, Touch, Value};
use stackwell_sound::Effect;

use super::{
    drill::{Drill, Then},
    fumen, positions,
    queue::{self, QueueField},
};
use crate::ui::{
    Answer, Brush, Change, Context, Event, Page, Rows, SeedField, Stroke, Transition, inks, page::beside_menu,
};

const UNDO_DEPTH: usize = 200;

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
        ink: 0,
        queue: QueueField::default(),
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
    /// The brush's place among [`inks::all`].
    ink: usize,
    queue: QueueField,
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
    fn ink(&self) -> (Block, String) {
        inks::all(self.drill.rules()).swap_remove(self.ink)
    }

    fn change_ink(&mut self, change: Change) {
        self.ink = change.cycle(self.ink, inks::all(self.drill.rules()).len());
    }

    /// Steps the held piece through none and then each kind.
    fn change_hold(&mut self, change: Change, context: &mut Context) {
        let place = self.drill.in_full().hold.map_or(0, |kind| kind.index() + 1);
        let place = change.cycle(place, self.drill.rules().pieces().len() + 1);
        let kind = place.checked_sub(1).map(Kind::new).filter(|_| change != Change::Erase);
        let hold = kind.map(|kind| Dealt { kind, ..Dealt::default() });
        self.edit(false, context, |start| opening::set_hold(start, hold));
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
        let (well, board, ink) = (self.drill.rules().well(), self.drill.in_full().board, self.ink().0);
        let size = (well.width, well.height);
        // Where colours matter, a press on a block of another one paints over it.
        let paints_over = self.drill.rules().has_colours();
        let filled = |(x, y): (u8, u8)| {
            let block =
                board.get(usize::from(self.drill.upright(y))).and_then(|row| *row.get(usize::from(x))?);
            block.is_some_and(|block| block == ink || !paints_over)
        };
        let Some(Stroke { cells, fill, continues }) = self.brush.event(event, size, filled) else { return };
        let cells: Vec<_> = cells.into_iter().map(|(x, y)| (x, self.drill.upright(y))).collect();
        self.edit(continues, context, |start| {
            for (x, y) in cells {
                opening::paint(start, size.0.into(), (x.into(), y.into()), fill.then_some(ink));
            }
        });
    }

    fn would_lose_work(&self) -> bool {
        let start = self.drill.start();
        *start != self.disposable && !self.archive.positions().0.iter().any(|it| it.setup.start() == start)
    }

    fn add_piece_rows(&self, rows: &mut Rows<Id>) {
        let (rules, start) = (self.drill.rules(), self.drill.in_full());
        let [typing, adding] = match queue::is_by_blocks(rules) {
            true => [
                "Type the colours of the pieces that come first, as in RB YY. After them, the rules deal as usual.",
                "Choose a colour, and select it for each block of a piece in turn.",
            ],
            false => [
                "Type the letters of the pieces that come first. After them, the rules deal as usual.",
                "Choose a piece, and select it to put it at the end of the queue.",
            ],
        };
        let text = self.queue.text(rules, &opening::queue(&start));
        rows.add(Id::Queue, Row::new("Queue", Value::Text(text)).help(typing));
        rows.add(Id::Add, Row::new("Add to queue", Value::Choice(self.queue.offer(rules))).help(adding));
        if rules.spec().controls.hold {
            let held = opening::hold(&start).map_or("Empty".into(), |dealt| rules.name_of(dealt));
            rows.add(Id::Hold, Row::new("Hold", Value::Choice(held)));
        }
    }
}

impl Page for Editor {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        let help = "Click or drag in the well to fill cells, and right-click to empty them.";
        rows.action(Id::Play, "Play from here", help);
        rows.action(Id::Draw, "Draw", "Fill and empty cells with the keys or a gamepad.");
        rows.add(
            Id::Colour,
            Row::new("Colour", Value::Choice(self.ink().1)).help("What cells are filled with."),
        );
        if !self.drill.rules().has_cursor() {
            self.add_piece_rows(rows);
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
            (Id::Colour, _) => self.change_ink(change),
            (Id::Seed, _) => {
                self.seed.change(change, context);
                *self.drill.seed_mut() = self.seed.seed;
                self.keep_draft(context);
            }
            (Id::Hold, _) => self.change_hold(change, context),
            (Id::Queue | Id::Add, _) => {
                let mut queue = opening::queue(&self.drill.in_full());
                match id {
                    Id::Queue => self.queue.type_in(change, self.drill.rules(), &mut queue),
                    _ => self.queue.pick(change, self.drill.rules(), &mut queue),
                }
                self.edit(false, context, |start| opening::set_queue(start, queue));
            }
            (_, change) if change != Change::Activate => {}
            (Id::Draw, _) => self.drawing = true,
            (Id::Undo, _) => {
                if let Some(Ok(before)) = self.earlier.pop().map(|start| self.drill.with_start(start)) {
                    self.drill = before;
                    self.keep_draft(context);
                }
            }
            (Id::Clear, _) => {
                self.queue.forget_begun();
                self.edit(false, context, |start| {
                    (start.board, start.links) = Default::default();
                    opening::set_queue(start, Vec::new());
                    opening::set_hold(start, None);
                });
            }
            (Id::Play, _) => {
                self.disposable = self.drill.start().clone();
                self.drop_draft();
                return Ok(self.then.take(self.drill.clone(), &self.archive, context));
            }
            (Id::Save, _) => return Ok(positions::save(self.drill.clone(), &self.archive)),
            (Id::Copy, _) => return fumen::copy(&self.drill, context),
            (Id::Paste, _) => return fumen::paste(self.drill.clone(), Then::Return, &self.archive),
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
            (_, Some(Nav::PageUp)) => self.change_ink(Change::Step(-1)),
            (_, Some(Nav::PageDown)) => self.change_ink(Change::Step(1)),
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
