//! Links that hold rules, a position or a replay: making one, and opening one.

use stackwell_records::{Link, Position, Replay};
use stackwell_rules::RuleFile;

use super::{online, own_files, practice, solo};
use crate::{
    Clipboard, choice::Choice, context::Context, input::bindings::Seat, scene::Row, screen::Transition,
    viewer::Viewer,
};

/// Where the last link is kept too, since not every terminal has a clipboard.
const LAST_LINK: &str = "link.txt";

pub(crate) fn row() -> Row {
    Row::action("Share link").help("Copies a link that holds these rules.")
}

pub(crate) fn rules(file: &RuleFile, context: &mut Context) -> Transition {
    copy(&Link::Rules(file.clone().into()), context)
}

pub(crate) fn position(position: Position, context: &mut Context) -> Transition {
    copy(&Link::Position(position.into()), context)
}

pub(crate) fn replay(replay: &Replay, context: &mut Context) -> Transition {
    copy(&Link::Replay(replay.clone().into()), context)
}

/// Copies a link to this page, or on a desktop to the site on the player's server.
fn copy(link: &Link, context: &mut Context) -> Transition {
    let on_server =
        || online::server(context).map(|server| server.to_string().replacen("ws", "http", 1) + "/");
    let page = context.page.clone().map_or_else(on_server, Ok);
    match page.and_then(|page| link.address(&page).map_err(|error| format!("There is no link: {error}."))) {
        Ok(address) => {
            let kept = !context.windowed && context.store.write(LAST_LINK, address.as_bytes()).is_ok();
            context.notify(match kept {
                true => format!("The link is copied, and is in {}.", context.store.locate(LAST_LINK)),
                false => "The link is copied.".into(),
            });
            context.clipboard = Some(Clipboard::Copy(address));
        }
        Err(error) => context.notify(error),
    }
    Transition::Stay
}

/// The screen for what a link holds. The error is for the player.
pub(crate) fn open(link: Link, context: &mut Context) -> Result<Transition, String> {
    Ok(match link {
        Link::Rules(file) => {
            own_files::choose(file.id(), Some(file.text().into()), context)?;
            Transition::push(solo::open(Choice::last(Seat::Solo, context)))
        }
        Link::Position(position) => practice::drill(&position, context),
        Link::Replay(replay) => Transition::push(Viewer::new(*replay, None, context)),
    })
}
