//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! What is on the screen, as plain data. A front end draws a [`Scene`] and knows nothing else of the game.
//! It takes its colours from the [`theme`] and its arrangement from the [`layout`], and reports [`Input`].
//!
//! No text in a scene holds a control character, so it is safe to send to a terminal.

mod button;
mod card;
mod crowd;
mod emblem;
mod field;
mod input;
pub mod layout;
mod lettering;
mod menu;
pub mod motion;
mod pane;
mod pattern;
mod plot;
mod reading;
mod table;
mod text_field;
pub mod theme;
mod timeline;
mod well_words;
mod words;

use std::{sync::Arc, time::Duration};

pub use button::{Button, Purpose};
pub use card::{Card, Item, Tone};
pub use crowd::SmallWell;
pub use emblem::Emblem;
pub use field::{Art, Banner, Block, BlockStyle, Caption, Field, Hand, Joins, Mark, Role, Shape, Tile};
pub use input::{Control, Echo, Input, Key, Meaning, Nav, PadAxis, PadButton, PadEvent, Pick, Target, Touch};
pub use menu::{Menu, MenuKind, Picture, Row, Scroll, Value};
pub use pane::{Pane, ReadOn};
pub use pattern::Pattern;
pub use plot::{Plot, Series};
pub use reading::NextAbove;
pub use table::{Column, ColumnKind, Table};
pub use text_field::around_caret;
pub use theme::{Rgb, Theme, hue};
pub use timeline::Timeline;

/// One whole picture.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    pub heading: Heading,
    /// The elements, side by side from the left. Where there is too little room, a card goes under its menu, and scrolls.
    pub body: Vec<Element>,
    /// A game that is only decoration. It goes beside the body, or is left out.
    pub demo: Option<Well>,
    /// What stands under the body while a recording plays.
    pub timeline: Option<Timeline>,
    /// A box over the body. While there is one, its menu is the one that takes the pointer.
    pub dialog: Option<Dialog>,
    /// What the keys do, for the bottom line, the most useful first.
    pub hints: Vec<Hint>,
    /// The key that pages through a card which does not fit.
    pub read_on: ReadOn,
    /// While a person plays, the controls that the rules use.
    pub buttons: Vec<Button>,
    /// A plain background in place of the usual one, for a streaming program to take out.
    pub key_colour: Option<Rgb>,
    /// Messages for the player, drawn over everything. They wrap, and may be long.
    pub notices: Vec<String>,
    /// The game that the scene is about, where that is not the game of its first well.
    pub setting: Option<theme::Setting>,
    /// The shell fills this in, by the setting and the player's choice.
    pub theme: Arc<Theme>,
    /// The display's time, which the shell fills in. It runs on through a pause.
    pub clock: Duration,
    /// Whether the player lets the theme's background move.
    pub background_moves: bool,
}

/// The top of a scene.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Heading {
    /// Nothing: the body has all the room.
    #[default]
    None,
    Logo,
    /// The name of the screen.
    Title(String),
}

/// A column of a scene's body.
#[derive(Debug, Clone, PartialEq)]
pub enum Element {
    /// Rows to choose from. A body has at most one.
    Menu(Menu),
    Well(Well),
    /// The wells of a match that are not among the large ones, after which it comes.
    Crowd(Vec<SmallWell>),
    /// The editor's preview: a well or a grid, above a card about it.
    Bench(Well, Card),
    Card(Card),
    /// A wide card, alone in the body. Its items go in [`layout::sheet_rows`], and its plots take the spare height.
    Sheet(Card),
}

/// A well and the panels beside it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Well {
    /// Whose well or which game this is.
    pub title: String,
    pub field: Field,
    /// The panels on the well's left, from the top. The last are left out first.
    pub left: Vec<Card>,
    /// The panels on the well's right, in the same order.
    pub right: Vec<Card>,
    /// Whether it belongs to the local player's opponent, and so may be drawn small.
    pub rival: bool,
}

/// A box over the body: a pause, the results, a question.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dialog {
    pub card: Card,
    /// The answers, under the card. It may have no rows.
    pub menu: Menu,
}

/// A key and what it does.
#[derive(Debug, Clone, PartialEq)]
pub struct Hint {
    /// The names of the keys or buttons, as the player's own device has them.
    pub keys: Vec<String>,
    pub label: String,
    /// What to send as [`Input::Nav`](crate::Input::Nav) when the hint is clicked.
    pub nav: Option<Nav>,
}

impl Scene {
    /// The menu that takes the keys and the pointer.
    pub fn menu(&self) -> Option<&Menu> {
        let in_body = self.body.iter().find_map(|element| match element {
            Element::Menu(menu) => Some(menu),
            _ => None,
        });
        self.dialog.as_ref().map(|dialog| &dialog.menu).or(in_body)
    }

    /// The wells, from the left.
    pub fn wells(&self) -> impl Iterator<Item = &Well> {
        self.body.iter().filter_map(|element| match element {
            Element::Well(well) => Some(well),
            _ => None,
        })
    }

    /// The small wells, if there are any.
    pub fn crowd(&self) -> &[SmallWell] {
        if let Some(Element::Crowd(crowd)) = self.body.last() { crowd } else { &[] }
    }

    /// Replaces control characters, which a rule file or a path may bring, in every text.
    pub fn tidy(&mut self) {
        if let Heading::Title(title) = &mut self.heading {
            tidy(title);
        }
        for element in &mut self.body {
            match element {
                Element::Menu(menu) => menu.tidy(),
                Element::Card(card) | Element::Sheet(card) => card.tidy(),
                Element::Well(well) => well.tidy(),
                Element::Crowd(crowd) => crowd.iter_mut().for_each(SmallWell::tidy),
                Element::Bench(well, card) => {
                    well.tidy();
                    card.tidy();
                }
            }
        }
        self.demo.iter_mut().for_each(Well::tidy);
        if let Some(dialog) = &mut self.dialog {
            dialog.card.tidy();
            dialog.menu.tidy();
        }
        self.hints.iter_mut().for_each(Hint::tidy);
        self.notices.iter_mut().for_each(tidy);
    }
}

impl Element {
    /// The card that it is, or that it has under its well.
    pub fn card(&self) -> Option<&Card> {
        match self {
            Self::Card(card) | Self::Sheet(card) | Self::Bench(_, card) => Some(card),
            Self::Menu(_) | Self::Well(_) | Self::Crowd(_) => None,
        }
    }
}

impl Well {
    /// Adds a card under the first on the left, where a short screen still has room for it.
    pub fn add_left(&mut self, card: Card) {
        self.left.insert(self.left.len().min(1), card);
    }

    /// The same on the right, under the previews.
    pub fn add_right(&mut self, card: Card) {
        self.right.insert(self.right.len().min(1), card);
    }

    fn tidy(&mut self) {
        tidy(&mut self.title);
        self.field.tidy();
        self.left.iter_mut().chain(&mut self.right).for_each(Card::tidy);
    }
}

impl Hint {
    fn tidy(&mut self) {
        self.keys.iter_mut().chain([&mut self.label]).for_each(tidy);
    }
}

fn tidy(text: &mut String) {
    if text.contains(char::is_control) {
        *text = text.replace(char::is_control, " ");
    }
}
