//! What the viewer's keys do. They are fixed, as the menus' are.

use stackwell_scene::{Control, Hint, Nav, PadButton, Pick, Timeline};

use crate::ui::{Context, Event, page};

const TAKE_OVER: Nav = Nav::Command(0);
const NEXT_MARK: Nav = Nav::Command(1);
const SHARE: Nav = Nav::Command(2);
const REVIEW: Nav = Nav::Command(3);
const NEXT_SPEED: Nav = Nav::Command(4);
const RACE: Nav = Nav::Command(5);
const NEXT_PLAYER: Nav = Nav::Command(6);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    PlayOrPause,
    /// The numbers are -1 for back or slower, and 1 for on or faster.
    Frame(i32),
    Skip(i32),
    Leap(i32),
    Mark(i32),
    Speed(i32),
    /// The next faster speed, or after the fastest the slowest.
    NextSpeed,
    /// Goes to this fraction of the replay, from 0 to 1.
    Seek(f32),
    TakeOver,
    Race,
    Review,
    /// Makes another well the large one.
    NextPlayer,
    Share,
    /// Opens the page for keeping, renaming, saving or deleting the replay.
    More,
    Leave,
}

impl Command {
    pub(super) fn of(event: Event, playing: bool) -> Option<Self> {
        let along = if playing { Self::Skip } else { Self::Frame };
        Some(match (event, event.nav()) {
            (_, Some(Nav::Confirm)) => Self::PlayOrPause,
            (_, Some(Nav::Left)) => along(-1),
            (_, Some(Nav::Right)) => along(1),
            (_, Some(Nav::Up)) => Self::Speed(1),
            (_, Some(Nav::Down)) => Self::Speed(-1),
            (_, Some(Nav::PageUp)) => Self::Leap(-1),
            (_, Some(Nav::PageDown)) => Self::Leap(1),
            (_, Some(Nav::Back)) => Self::Leave,
            _ if page::asks_for_more(event) => Self::More,
            (Event::Nav(NEXT_PLAYER), _) => Self::NextPlayer,
            (Event::Nav(NEXT_SPEED), _) => Self::NextSpeed,
            (Event::Pick(Timeline::ROW, Pick::Slide(fraction)), _) => Self::Seek(fraction),
            (Event::Nav(TAKE_OVER) | Event::Press(Control::Pad(_, PadButton::North)), _) => Self::TakeOver,
            (Event::Nav(RACE) | Event::Press(Control::Pad(_, PadButton::LeftStick)), _) => Self::Race,
            (Event::Nav(REVIEW) | Event::Press(Control::Pad(_, PadButton::West)), _) => Self::Review,
            (Event::Press(Control::Pad(_, PadButton::LeftTrigger)), _) => Self::Mark(-1),
            (Event::Nav(NEXT_MARK) | Event::Press(Control::Pad(_, PadButton::RightTrigger)), _) => {
                Self::Mark(1)
            }
            (Event::Nav(SHARE) | Event::Press(Control::Pad(_, PadButton::Select)), _) => Self::Share,
            (Event::Press(Control::Key(key)), _) => match key.name() {
                "Space" | "P" => Self::PlayOrPause,
                "Comma" => Self::Frame(-1),
                "Period" => Self::Frame(1),
                "OpenBracket" => Self::Mark(-1),
                "CloseBracket" => Self::Mark(1),
                "Home" => Self::Seek(0.0),
                "End" => Self::Seek(1.0),
                "G" => Self::Race,
                "N" => Self::NextPlayer,
                "R" => Self::Review,
                "S" => Self::Share,
                "T" => Self::TakeOver,
                digit => Self::Seek(f32::from(digit.parse::<u8>().ok()?) / 10.0),
            },
            _ => return None,
        })
    }
}

pub(super) fn hints(playing: bool, marked: bool, is_crowd: bool, context: &Context) -> Vec<Hint> {
    let own = |keys: &[&str], buttons: &[&str], label: &str, nav| {
        let name = |&name: &&str| match stackwell_play::Binding::named(name) {
            Some(binding) => binding.label(&context.settings),
            None => name.into(),
        };
        let keys = if context.devices.on_pad { buttons } else { keys }.iter().map(name).collect();
        Hint { keys, label: label.into(), nav: Some(nav) }
    };
    let marks = own(&["OpenBracket", "CloseBracket"], &["Pad LT", "Pad RT"], "Marks", NEXT_MARK);
    let mut hints = vec![
        context.hint(Nav::Confirm, if playing { "Pause" } else { "Play" }),
        // A narrow screen leaves out the last hints, and a finger has no other way back.
        context.hint(Nav::Back, "Back"),
        page::more_hint(context),
        context.hint(Nav::Left, if playing { "Skip" } else { "Frame" }),
        Hint { nav: Some(NEXT_SPEED), ..context.hint(Nav::Up, "Speed") },
        own(&["G"], &["Pad LS"], "Race", RACE),
        own(&["R"], &["Pad X"], "Review", REVIEW),
        own(&["T"], &["Pad Y"], "Take over", TAKE_OVER),
        own(&["S"], &["Pad Select"], "Share link", SHARE),
        context.hint(Nav::PageUp, "Skip far"),
    ];
    hints.splice(2..2, marked.then_some(marks));
    let next = own(&["N"], &[], "Next player", NEXT_PLAYER);
    hints.splice(2..2, (is_crowd && !context.devices.on_pad).then_some(next));
    hints
}
