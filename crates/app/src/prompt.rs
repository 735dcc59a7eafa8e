//! Small screens that ask one thing: a choice among a few deeds, or a name.

use crate::{
    context::Context,
    name_field::NameField,
    page::{Change, Page, Rows},
    scene::{Card, Dialog, Item, Row, Scene, Value},
    screen::{Event, Transition},
};

/// What an answer does. The error is for the player.
type Deed = Box<dyn Fn(&mut Context) -> Result<Transition, String>>;

/// A box with a row for each answer. It closes on any, and on Back.
pub(crate) struct Question {
    card: Card,
    answers: Vec<(String, Deed)>,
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

    /// `deed` returns what happens after the question has closed.
    pub(crate) fn answer(
        mut self,
        label: &str,
        deed: impl Fn(&mut Context) -> Result<Transition, String> + 'static,
    ) -> Self {
        self.answers.push((label.into(), Box::new(deed)));
        self
    }

    pub(crate) fn ask(self) -> Transition {
        Transition::push(self.screen())
    }
}

impl Page for Question {
    type Id = usize;

    fn title(&self) -> String {
        self.card.title.clone()
    }

    fn rows(&self, _: &Context) -> Rows<usize> {
        let mut rows = Rows::new();
        self.answers.iter().enumerate().for_each(|(index, (label, _))| rows.add(index, Row::action(label)));
        rows
    }

    fn change(&mut self, index: usize, change: Change, context: &mut Context) -> Transition {
        if change != Change::Activate {
            return Transition::Stay;
        }
        let outcome = self.answers[index].1(context);
        Transition::pop_then(context.or_notify(outcome))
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
    let naming = Naming { title: title.into(), field: NameField::offering(old), rename: Box::new(rename) };
    Transition::push(naming.screen())
}

type Rename = Box<dyn Fn(&str, &mut Context) -> Result<Transition, String>>;

struct Naming {
    title: String,
    field: NameField,
    rename: Rename,
}

impl Page for Naming {
    type Id = ();

    fn title(&self) -> String {
        self.title.clone()
    }

    fn rows(&self, _: &Context) -> Rows<()> {
        let mut rows = Rows::new();
        rows.add((), Row::new("Name", Value::Text(self.field.text.clone())));
        rows.add((), Row::action("Done"));
        rows
    }

    fn change(&mut self, (): (), change: Change, context: &mut Context) -> Transition {
        if change != Change::Activate {
            return Transition::Stay;
        }
        let outcome = (self.rename)(&self.field.name(), context);
        context.or_notify(outcome.map(Transition::pop_then))
    }

    fn decorate(&self, scene: &mut Scene, _: Option<()>, context: &Context) {
        scene.hints = NameField::hints(context, true);
    }

    fn intercept(&mut self, event: Event, _: &mut Context) -> Option<Transition> {
        self.field.edit(event).then_some(Transition::Stay)
    }
}
