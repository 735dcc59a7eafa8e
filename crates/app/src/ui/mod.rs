//! What screens are made of, and the parts that several features share. It knows no feature.

mod brush;
mod change;
mod codes;
mod context;
pub(crate) mod cpu;
mod cursor;
pub(crate) mod figures;
mod form;
pub(crate) mod format;
mod front_end;
pub(crate) mod gallery;
pub(crate) mod games;
pub(crate) mod inks;
pub(crate) mod modes;
mod moves;
pub(crate) mod option_rows;
pub(crate) mod page;
mod piece_set;
mod portrait;
pub(crate) mod prompt;
mod read_on;
pub(crate) mod reminder;
pub(crate) mod route;
pub(crate) mod rows;
mod screen;
mod seed;
pub(crate) mod signs;
pub(crate) mod standings;
pub(crate) mod stars;
mod text_field;
pub(crate) mod themes;
mod touch_buttons;
mod trial;
pub(crate) mod waiting;

pub use front_end::{Clipboard, MAX_UPLOAD_BYTES, Transfer};
pub(crate) use {
    brush::{Brush, Stroke},
    change::Change,
    context::Context,
    cursor::{Cursor, Rows},
    form::{Form, FormRow},
    front_end::FrontEnd,
    gallery::Gallery,
    moves::pointed,
    page::Page,
    piece_set::PieceSetField,
    prompt::Question,
    read_on::Reader,
    reminder::Reminder,
    route::Route,
    screen::{Answer, Event, Interruption, Screen, Transition},
    seed::SeedField,
    text_field::TextField,
    trial::Trial,
};
