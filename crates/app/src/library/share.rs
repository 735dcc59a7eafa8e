//! Sending rules, a position or a replay to a friend, as a link or else as a file.

use stackwell_records::{Link, Picked, Position, Replay, RuleFolder, standing_alone};
use stackwell_rules::RuleFile;

use super::save;
use crate::{Clipboard, context::Context, prompt::Question, scene::Row, screen::Transition, screens::online};

/// Where the last link is kept too, since not every terminal has a clipboard.
const LAST_LINK: &str = "link.txt";
/// What stands for the site in a link that has none to lead to.
const NO_SITE: &str = "stackwell:";

pub(crate) fn row() -> Row {
    Row::action("Share link").help("Copies a link that holds these rules, as they are set up here.")
}

pub(crate) fn rules(file: &RuleFile, context: &mut Context) -> Transition {
    game(file, Picked::default(), context)
}

pub(crate) fn game(file: &RuleFile, picked: Picked, context: &mut Context) -> Transition {
    let file = Box::new(file.clone());
    copy(if picked == Picked::default() { Link::Rules(file) } else { Link::Game(file, picked) }, context)
}

pub(crate) fn position(position: Position, context: &mut Context) -> Transition {
    copy(Link::Position(position.into()), context)
}

pub(crate) fn replay(replay: &Replay, context: &mut Context) -> Transition {
    copy(Link::Replay(replay.clone().into()), context)
}

/// The site that a link leads to: this page, or on a desktop the one on the player's server.
fn site(context: &Context) -> Option<String> {
    let server = online::server(context).ok().filter(|server| !server.is_this_computer());
    context.page.clone().or_else(|| Some(server?.to_string().replacen("ws", "http", 1) + "/"))
}

fn copy(link: Link, context: &mut Context) -> Transition {
    let site = site(context);
    let address = match link.address(site.as_deref().unwrap_or(NO_SITE)) {
        Ok(address) => address,
        Err(error) => {
            return offer_file(Question::new("There is no link", &[&sentence(&error.to_string())]), link);
        }
    };
    let kept = !context.windowed && context.store.write(LAST_LINK, address.as_bytes()).is_ok();
    let also =
        if kept { format!("It is also in {}.", context.store.locate(LAST_LINK)) } else { String::new() };
    context.clipboard = Some(Clipboard::Copy(address));
    let advice = "Your friend needs Stackwell: there they choose Open, and paste the link. Or send a file.";
    match site.map(|site| site.parse::<stackwell_net::Server>().is_ok_and(|it| it.is_this_computer())) {
        None => {
            let why = "No browser can open it, as you have named no Server under Online.";
            return offer_file(Question::new("The link is copied", &[why, advice, &also]), link);
        }
        Some(true) => {
            context.notify(format!("The link is copied. This page is on your computer only. {advice}"))
        }
        Some(false) => context.notify(format!("The link is copied. {also}").trim_end()),
    }
    Transition::Stay
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn offer_file(question: Question, link: Link) -> Transition {
    question.refusal("Done").answer("Save as a file", move |context| Ok(as_file(&link, context))).ask()
}

/// Offers what a link would hold as a file.
pub(crate) fn as_file(link: &Link, context: &mut Context) -> Transition {
    let (name, bytes) = match link {
        Link::Rules(file) => (RuleFolder::file_name(&file.rules().spec().name), standing_alone(file).into()),
        Link::Game(file, picked) => {
            // A rule file has no place for a level or a seed, so the friend is told of them.
            let numbers = [("level", picked.level), ("seed", picked.seed)].into_iter();
            let notes = numbers.filter_map(|(name, it)| Some(format!("# Set the {name} to {}.\n", it?)));
            let rules = file.resolve(&picked.choices).unwrap_or_else(|_| file.rules().clone());
            let text = notes.collect::<String>() + &stackwell_rules::to_toml(&rules);
            (RuleFolder::file_name(&rules.spec().name), text.into())
        }
        Link::Position(position) => (file_name(&position.name, Position::EXTENSION), position.to_bytes()),
        Link::Replay(replay) => (replay_file_name(replay), replay.to_bytes()),
    };
    save::file(name, bytes, context)
}

/// A file name that is safe on any system.
pub(crate) fn file_name(title: &str, extension: &str) -> String {
    RuleFolder::file_name(title).replace(".toml", &format!(".{extension}"))
}

pub(super) fn replay_file_name(replay: &Replay) -> String {
    let day = stackwell_records::text::local_time(replay.about.date).replace(':', "");
    file_name(&format!("{day} {}", replay.label()), Replay::EXTENSION)
}
