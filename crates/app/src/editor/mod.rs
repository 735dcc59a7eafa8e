//! The rule editor: forms made from the tree of keys, a grid to paint pieces on, and a well to try the game in.

mod answers;
mod changes;
mod conditions;
mod draft;
mod form;
mod picture;
mod piece;
mod question;
mod shortcut;
mod sketch;
mod stack;
mod start;
mod values;
mod work;

use std::{collections::HashMap, rc::Rc, time::Duration};

use serde_json::Value as Json;
use stackwell_play::{Action, Moment, Seat};
use stackwell_records::{GameSettings, Store};
use stackwell_rules::Document;
use stackwell_scene::{Control, Nav, Pick, Scene, Touch};
use stackwell_sound::Effect;

use self::{
    draft::Draft,
    form::Id,
    piece::PieceGrid,
    question::Question,
    shortcut::Shortcut,
    work::{Save, Travel, Unsaved, Work},
};
pub(crate) use self::{draft::announce_rescued, start::open};
use crate::services::{Catalog, Choice, catalog};
use crate::ui::{Brush, Context, Cursor, Event, Rows, Screen, Transition, Trial};

/// The keys and list indexes that lead to a part of the rules.
type Path = Vec<String>;

/// The part of the editor that has the keyboard's focus.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Form,
    Grid,
    Well,
}

struct Editor {
    catalog: Catalog,
    store: Rc<dyn Store>,
    work: Work,
    draft: Draft,
    page: Path,
    /// The selected row of each page that has been seen.
    cursors: HashMap<Path, Cursor>,
    focus: Focus,
    question: Option<Question>,
    grid: PieceGrid,
    /// The cursor on a drawing of the well.
    stack_brush: Brush,
    /// The place of what it paints with, among the marks that suit the drawing.
    stack_ink: usize,
    /// The well in which to try the last rules that could be played.
    trial: Option<Trial>,
    /// What is being dragged or painted, so that one undo takes back the whole of it.
    gesture: Option<Path>,
}

/// A well for the rules as they are, if they can be played.
fn trial(work: &Work, context: &Context) -> Option<Trial> {
    let choice =
        Choice::new(work.checked.clone().ok()?, GameSettings::default(), Seat::Solo, &context.settings);
    Some(Trial::new(&choice.setup().ok()?, Seat::Solo, context))
}

impl Editor {
    fn new(work: Work, catalog: &Catalog, store: &Rc<dyn Store>, context: &Context) -> Self {
        Self {
            catalog: catalog.clone(),
            store: store.clone(),
            trial: trial(&work, context),
            work,
            draft: Draft::new(store.clone()),
            page: Path::new(),
            cursors: HashMap::new(),
            focus: Focus::Form,
            question: None,
            grid: PieceGrid::default(),
            stack_brush: Brush::default(),
            stack_ink: 0,
            gesture: None,
        }
    }

    fn cursor(&self) -> Cursor {
        self.cursors.get(&self.page).copied().unwrap_or_default()
    }

    fn selected(&self) -> Option<Id> {
        self.cursor().menu(self.rows()).1
    }

    fn select(&mut self, wanted: &Id) {
        self.cursors.insert(self.page.clone(), Cursor::on(&self.rows(), |id| id == wanted));
    }

    /// Opens the page at `path`, or the nearest above it that there is.
    fn go_to(&mut self, path: &[String]) {
        let is_there =
            |path: &&[String]| self.work.document.at(path).is_some_and(|slot| !slot.value.is_null());
        self.page =
            (0..=path.len()).rev().map(|depth| &path[..depth]).find(is_there).unwrap_or_default().into();
        if self.focus == Focus::Grid
            && piece::place(&self.page).is_none()
            && self.selected_drawing().is_none()
        {
            self.focus = Focus::Form;
        }
    }

    fn rows(&self) -> Rows<Id> {
        let (mut rows, document, page) = (Rows::new(), &self.work.document, &self.page);
        let Some(slot) = document.at(page) else { return rows };
        if page.is_empty() {
            form::add_file_commands(&mut rows, self.work.file(), &self.catalog.shelf.folder());
        }
        match piece::place(page) {
            Some(place) if page.len() == 2 => self.grid.add_rows(&mut rows, document, place),
            _ => form::add_contents(&mut rows, document, page, slot),
        }
        if !page.is_empty() {
            form::add_commands(&mut rows, document, page, slot);
        }
        rows
    }

    fn set(&mut self, path: &[String], value: Json, context: &Context) {
        let mut next = self.work.document.clone();
        next.set(path, value);
        self.commit(next, None, context);
    }

    fn commit(&mut self, next: Document, gesture: Option<Path>, context: &Context) {
        let continues = gesture.is_some() && gesture == self.gesture;
        if self.work.change(next, &self.page, continues, &self.catalog.shelf) {
            self.gesture = gesture;
            self.show(&self.page.clone(), context);
        }
    }

    fn update_draft(&mut self) {
        if self.work.is_unsaved() {
            // A store that cannot be written to is reported when the player saves or leaves.
            let path = self.catalog.shelf.free_path(&self.work.rescue_name());
            let _ = self.draft.keep(&self.work.document, &path);
        } else {
            self.draft.forget();
        }
    }

    /// Shows the rules as they now are, on `page`.
    fn show(&mut self, page: &[String], context: &Context) {
        self.update_draft();
        self.go_to(page);
        self.trial = trial(&self.work, context).or(self.trial.take());
    }

    /// Gives the well the keys. A game that is over is dealt again.
    fn try_it(&mut self, context: &mut Context) {
        match (&self.work.checked, &mut self.trial) {
            (Ok(_), Some(trial)) => {
                if trial.live.runner.is_over() {
                    *trial = Trial::new(&trial.setup().with_seed(context.fresh_seed()), Seat::Solo, context);
                }
                trial.play(context);
                context.begin_song(None, &trial.live.runner.view(stackwell_engine::PlayerId::FIRST));
                self.focus = Focus::Well;
            }
            _ => context.notify("First fix the mistake that is shown in red."),
        }
    }

    /// Saves the rules, and returns whether that worked.
    fn save(&mut self, how: Save, context: &mut Context) -> bool {
        match self.work.save(how, &self.catalog.shelf, &*self.store) {
            Ok(path) => {
                self.draft.forget();
                let playable = self.catalog.choose(&path, None, &mut context.settings).is_ok();
                let next = match self.work.flaws {
                    _ if !playable => "It cannot be played yet",
                    Some(_) => "It still has a mistake",
                    None => "Choose Play on the title screen to start it",
                };
                context.notify(format!("Saved as {path}. {next}."));
                return true;
            }
            Err(Unsaved::Failed(why)) => self.question = Some(Question::not_saved(&why, false)),
            Err(Unsaved::ChangedElsewhere) => {
                let name = catalog::file_name(self.work.document.path());
                let why = format!("{name} has been changed by something else since it was opened here.");
                self.question = Some(Question::not_saved(&why, true));
            }
        }
        false
    }

    fn take_shortcut(&mut self, shortcut: Shortcut, context: &mut Context) {
        let travel = match shortcut {
            Shortcut::Try => return self.try_it(context),
            Shortcut::Save => {
                self.save(Save::Carefully, context);
                return;
            }
            Shortcut::Undo => Travel::Undo,
            Shortcut::Redo => Travel::Redo,
        };
        if let Some(page) = self.work.travel(travel, &self.catalog.shelf) {
            self.gesture = None;
            self.show(&page, context);
        }
    }

    fn event_in_well(&mut self, event: Event, context: &mut Context) {
        let Some(trial) = &mut self.trial else { return };
        let leaves = match event {
            Event::Nav(Nav::Command(_)) => true,
            Event::Press(Control::Pad(..)) => Shortcut::of(event, context) == Some(Shortcut::Try),
            Event::Pick(_, pick) => pick != Pick::Hover,
            _ => shortcut::is_tab(event),
        };
        if !leaves && event.action(&trial.live.runner) == Some(Action::Restart) {
            trial.live.runner.stop();
            return self.try_it(context);
        }
        trial.event(if leaves { Event::Nav(Nav::Back) } else { event }, context);
        if !trial.has_keys() {
            self.focus = Focus::Form;
            context.audio.give_up_music();
        }
    }

    /// The pointer is on the grid, or on the well.
    fn touch(&mut self, event: Event, touch: Touch, context: &mut Context) {
        let path = if let Some(Id::Slot(path)) = self.selected() { path } else { self.page.clone() };
        if stack::is_drawing(&path) {
            // In a terminal the grid grows as it takes the focus, so the first click is not on its final cell.
            if self.focus == Focus::Grid || context.front_end.is_window {
                self.paint(event, context);
            }
            if touch != Touch::Hover {
                self.focus = Focus::Grid;
            }
        } else if piece::place(&path).is_none() {
            if touch == Touch::Press {
                self.try_it(context);
            }
        } else if touch != Touch::Hover || self.page.len() > 1 {
            if self.page.len() == 1 {
                self.go_to(&path);
            }
            self.focus = Focus::Grid;
            self.paint(event, context);
        }
    }

    /// Takes an event that is meant for the grid.
    fn paint(&mut self, event: Event, context: &mut Context) {
        match self.selected_drawing() {
            Some(path) => self.paint_stack(path, event, context),
            None => self.paint_piece(event, context),
        }
    }

    fn event_in_form(&mut self, event: Event, context: &mut Context) -> Transition {
        match (event, event.nav()) {
            (_, Some(Nav::Back)) => {
                context.audio.play(Effect::MenuBack);
                match (self.page.pop(), self.work.is_unsaved()) {
                    (Some(_), _) => {}
                    (None, true) => self.question = Some(Question::unsaved()),
                    (None, false) => return Transition::Pop,
                }
            }
            // A figure can be typed without pressing Enter first.
            (Event::Text('0'..='9' | '-' | '#' | '.' | '[' | '{'), _) => {
                if let Some(Id::Slot(path)) = self.selected() {
                    self.ask_for(path);
                    self.question.iter_mut().for_each(|question| drop(question.event(event, context)));
                }
            }
            _ => {
                let mut cursor = self.cursor();
                let done = cursor.event(event, self.rows(), context);
                self.cursors.insert(self.page.clone(), cursor);
                if let Some((id, change)) = done {
                    return self.change(id, change, context);
                }
            }
        }
        Transition::Stay
    }
}

impl Screen for Editor {
    fn scene(&self, context: &Context) -> Scene {
        self.picture(context)
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        if let Some(question) = &mut self.question {
            let leaves = question.event(event, context).is_some_and(|answer| self.answer(answer, context));
            return if leaves { Transition::Pop } else { Transition::Stay };
        }
        if self.focus == Focus::Well {
            self.event_in_well(event, context);
            // A click on the form takes the focus, and also acts on its row.
            if self.focus == Focus::Well || !matches!(event, Event::Pick(..)) {
                return Transition::Stay;
            }
        }
        match (event, Shortcut::of(event, context)) {
            (_, Some(shortcut)) => self.take_shortcut(shortcut, context),
            (Event::Cell(.., touch), _) => self.touch(event, touch, context),
            (Event::Release(_) | Event::Interrupted(_), _) => {}
            (Event::Pick(_, Pick::Hover), _) => {
                self.focus = if self.grid.pivoting { self.focus } else { Focus::Form };
                self.gesture = None;
                return self.event_in_form(event, context);
            }
            _ if self.focus == Focus::Form || matches!(event, Event::Pick(..)) => {
                self.focus = Focus::Form;
                self.grid.pivoting = false;
                return self.event_in_form(event, context);
            }
            _ if event.nav() == Some(Nav::Back) => (self.focus, self.grid.pivoting) = (Focus::Form, false),
            (Event::Text(' '), _) => self.paint(Event::Nav(Nav::Confirm), context),
            _ => self.paint(event, context),
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if let Some(Trial { live }) = &mut self.trial {
            live.advance(context.now, &mut |_, moment| {
                if moment == Moment::Done {
                    context.audio.give_up_music();
                }
            });
        }
        Transition::Stay
    }

    fn wake(&self, _: &Context) -> Option<Duration> {
        self.trial.as_ref()?.live.runner.wake()
    }

    fn is_menu(&self) -> bool {
        self.focus != Focus::Well
    }

    fn leave(&mut self, context: &mut Context) {
        context.audio.give_up_music();
        // The draft outlasts a rescue, so that the next start tells of it.
        if !self.work.is_unsaved() {
            self.draft.forget();
        } else if let Err(why) = self.work.rescue(&self.catalog.shelf, &*self.store) {
            context.notify(why);
        }
    }
}
