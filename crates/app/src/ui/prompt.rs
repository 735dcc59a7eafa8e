//! Small screens that ask one thing: a choice among a few answers, or a name.

use stackwell_scene::{Card, Dialog, Item, Nav, Row, Scene};

use crate::ui::{Change, Context, Event, Page, Rows, TextField, Transition};

/// What an answer does. The error is for the player.
type Consequence = Box<dyn Fn(&mut Context) -> Result<Transition, String>>;

/// A box with a row for each answer. It closes on any, and on Back.
pub(crate) struct Question {
    card: Card,
    answers: Vec<(String, Consequence)>,
}

impl Question {
    pub(crate) fn new(title: impl Into<String>, paragraphs: &[&str]) -> Self {
        let items = paragraphs.iter().filter(|text| !text.is_empty()).map(|&text| Item::text(text));
        Self { card: Card::new(title, items.collect()), answers: Vec::new() }
    }

    /// An answer that changes nothing. It goes first where the others cannot be undone.
    pub(crate) fn refusal(self, label: &str) -> Self {
        self.answer(label, |_| Ok(Transition::Stay))
    }

    /// `consequence` returns what happens after the question has closed.
    pub(crate) fn answer(
        mut self,
        label: &str,
        consequence: impl Fn(&mut Context) -> Result<Transition, String> + 'static,
    ) -> Self {
        self.answers.push((label.into(), Box::new(consequence)));
        self
    }

    pub(crate) fn open(self) -> Transition {
        Page::open(self, "")
    }
}

impl Page for Question {
    type Id = usize;

    fn rows(&self, rows: &mut Rows<usize>, _: &Context) {
        self.answers.iter().enumerate().for_each(|(index, (label, _))| rows.add(index, Row::action(label)));
    }

    fn activate(&mut self, index: usize, context: &mut Context) -> Result<Transition, String> {
        let outcome = self.answers[index].1(context);
        Ok(Transition::pop_then(context.or_notify(outcome)))
    }

    fn decorate(&self, scene: &mut Scene, _: Option<usize>, _: &Context) {
        let dialog = scene.menu().cloned().map(|menu| Dialog { card: self.card.clone(), menu });
        *scene = Scene { dialog, hints: std::mem::take(&mut scene.hints), ..Scene::default() };
    }
}

/// Asks for a name in place of `old`. `rename` is given it, tidied; while that fails, the screen stays.
pub(crate) fn name(
    title: &str,
    old: &str,
    rename: impl Fn(&str, &mut Context) -> Result<Transition, String> + 'static,
) -> Transition {
    Naming { field: TextField::for_name(old), rename: Box::new(rename) }.open(title)
}

type Rename = Box<dyn Fn(&str, &mut Context) -> Result<Transition, String>>;

struct Naming {
    field: TextField,
    rename: Rename,
}

impl Page for Naming {
    type Id = ();

    fn rows(&self, rows: &mut Rows<()>, _: &Context) {
        rows.add((), self.field.row("Name"));
        rows.add((), Row::action("Done"));
    }

    fn change(&mut self, (): (), change: Change, context: &mut Context) -> Result<Transition, String> {
        if change == Change::Activate {
            return (self.rename)(&self.field.name(), context).map(Transition::pop_then);
        }
        self.field.change(change);
        Ok(Transition::Stay)
    }

    fn decorate(&self, scene: &mut Scene, _: Option<()>, context: &Context) {
        scene.hints = TextField::hints(context, Some(context.hint(Nav::Back, "Cancel")));
    }

    fn intercept(&mut self, event: Event, context: &mut Context) -> Option<Transition> {
        self.field.spell(event, context).then_some(Transition::Stay)
    }
}
