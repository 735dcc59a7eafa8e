//! Setting up a game for one.

use super::{
    form::{Field, Form},
    games, play,
};
use crate::{
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    page::{Change, Page, Rows},
    scene::{Element, Row, Scene},
    screen::{Screen, Transition},
};

pub(crate) fn open(choice: Choice) -> impl Screen {
    Solo(Form::new(Seat::Solo, choice)).screen()
}

struct Solo(Form);

enum Id {
    Start,
    Field(Field),
}

impl Page for Solo {
    type Id = Id;

    fn title(&self) -> String {
        self.0.choice.spec().name.clone()
    }

    fn rows(&self, _: &Context) -> Rows<Id> {
        let form = &self.0;
        let mut rows = Rows::new();
        rows.add(Id::Start, Row::action("Start").help(&form.choice.spec().description));
        rows.add(Id::Field(Field::Mode), form.mode_row());
        if let Some(level) = form.level_row() {
            rows.add(Id::Field(Field::Level), level);
        }
        rows.add(Id::Field(Field::Song), form.song_row());
        form.add_options(&mut rows, Id::Field);
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        match id {
            Id::Start if change == Change::Activate => return play::start(self.0.choice.plan(), context),
            Id::Start => {}
            Id::Field(field) => self.0.change(field, change, context),
        }
        Transition::Stay
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        scene.body.push(Element::Card(games::summary(&self.0.choice.title(), self.0.rules(), context)));
    }
}
