//! Settings that make the game easier to see, and calmer.

use stackwell_engine::Rules;
use stackwell_picture::Tiles;
use stackwell_records::{BlockMarks, DisplaySettings, INTERFACE_SIZES};
use stackwell_scene::{Card, Element, Item, Row, Scene, Value};

use crate::ui::{Change, Context, Page, Rows, Transition};

const MARKS: [(BlockMarks, &str); 3] =
    [(BlockMarks::None, "None"), (BlockMarks::Patterns, "Patterns"), (BlockMarks::Letters, "Letters")];
/// Whether there are flashes, and motion. A terminal has little of either, so it has only the first two.
const MOTION: [((bool, bool), &str); 4] = [
    ((true, true), "On"),
    ((false, false), "Off"),
    ((true, false), "Flashes only"),
    ((false, true), "Motion only"),
];
/// One step of the interface's size, in per cent.
const SIZE_STEP: i64 = 25;

pub(super) fn open(game: Rules) -> Transition {
    Access { game }.open("Accessibility")
}

struct Access {
    /// The game whose pieces are shown.
    game: Rules,
}

enum Id {
    Colours,
    Marks,
    Motion,
    Size,
}

fn marks(display: &DisplaySettings) -> usize {
    MARKS.iter().position(|&(marks, _)| marks == display.marks).unwrap_or(0)
}

/// The place of the present choice in [`MOTION`], and how many there are.
fn motion(context: &Context) -> (usize, usize) {
    let DisplaySettings { flash, shake, .. } = context.settings.display;
    let now = (flash, if context.front_end.is_window { shake } else { flash });
    (
        MOTION.iter().position(|it| it.0 == now).unwrap_or(0),
        if context.front_end.is_window { MOTION.len() } else { 2 },
    )
}

impl Page for Access {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        let display = &context.settings.display;
        let help = "Colours that stay apart in red, green and blue blindness, in place of each game's own.";
        rows.add(
            Id::Colours,
            Row::new("Colour-blind palette", Value::Switch(display.colour_blind)).help(help),
        );
        let help = "Each piece has a pattern or a letter of its own, so that colour is not needed.";
        rows.add(
            Id::Marks,
            Row::new("On each block", Value::Choice(MARKS[marks(display)].1.into())).help(help),
        );
        let help =
            "Sparks, shakes, flying attacks, and moving screens and backgrounds. No timing depends on them.";
        let choice = Value::Choice(MOTION[motion(context).0].1.into());
        rows.add(Id::Motion, Row::new("Flashes and motion", choice).help(help));
        if context.front_end.is_window {
            let (size, sizes) = (display.interface_size, INTERFACE_SIZES);
            let fraction = f32::from(size - sizes.start()) / f32::from(sizes.end() - sizes.start());
            let help = "The size of menus, panels and text, as far as the window has room.";
            let value = Value::Number { text: format!("{size}%"), fraction };
            rows.add(Id::Size, Row::new("Interface size", value).help(help));
        }
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        let (moving, choices) = motion(context);
        let display = &mut context.settings.display;
        match id {
            Id::Colours => display.colour_blind = change.switch(display.colour_blind),
            Id::Marks => display.marks = MARKS[change.cycle(marks(display), MARKS.len())].0,
            Id::Motion => (display.flash, display.shake) = MOTION[change.cycle(moving, choices)].0,
            Id::Size => {
                let [now, least, most] =
                    [display.interface_size, *INTERFACE_SIZES.start(), *INTERFACE_SIZES.end()]
                        .map(|size| i64::from(size) / SIZE_STEP);
                display.interface_size = (change.number(now, least, most) * SIZE_STEP) as u8;
            }
        }
        Ok(Transition::Stay)
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        let game = &self.game;
        let spec = game.spec();
        let tiles = Tiles::new(game, spec.progress.first_level, &context.settings.display);
        scene.body.push(Element::Card(Card::new(&spec.name, vec![Item::Pieces(tiles.shapes())])));
    }
}
