//! Sending rules, a position or a replay to a friend, as a link or else as a file.

use stackwell_records::{Link, Position, RuleFolder, Store, standing_alone};

use crate::services::Network;
use crate::ui::{Clipboard, Context, Question, Route, Transition, route};

/// Where the last link is kept too, since not every terminal has a clipboard.
const LAST_LINK: &str = "link.txt";
/// What stands for the site in a link that has none to lead to.
const NO_SITE: &str = "stackwell:";

/// Copies a link to this page, or on a desktop to the site on the player's server.
pub(crate) fn copy(link: Link, network: &Network, store: &dyn Store, context: &mut Context) -> Transition {
    let server = network.server_of(&context.settings).ok().filter(|server| !server.is_this_computer());
    let site =
        context.front_end.page.clone().or_else(|| Some(server?.to_string().replacen("ws", "http", 1) + "/"));
    let address = match link.address(site.as_deref().unwrap_or(NO_SITE)) {
        Ok(address) => address,
        Err(error) => {
            return offer_file(
                Question::new("There is no link", &[&format!("It cannot be made: {error}.")]),
                link,
            );
        }
    };
    let kept = !context.front_end.is_window && store.write(LAST_LINK, address.as_bytes()).is_ok();
    let also = if kept { format!("It is also in {}.", store.locate(LAST_LINK)) } else { String::new() };
    context.front_end.clipboard = Some(Clipboard::Copy(address));
    let advice = "Your friend needs Stackwell: there they choose Open, and paste the link. Or send a file.";
    match site.map(|site| site.parse::<stackwell_net::Server>().is_ok_and(|it| it.is_this_computer())) {
        None => {
            let why = "It will not open in a browser, because no Server is set under Versus > Online.";
            return offer_file(Question::new("The link is copied", &[why, advice, &also]), link);
        }
        Some(true) => {
            context.notify(format!("The link is copied. This page is on your computer only. {advice}"))
        }
        Some(false) => context.notify(format!("The link is copied. {also}").trim_end()),
    }
    Transition::Stay
}

fn offer_file(question: Question, link: Link) -> Transition {
    question.refusal("Done").answer("Save as a file", move |_| Ok(as_file(&link).into())).open()
}

/// Offers what a link would hold as a file.
pub(crate) fn as_file(link: &Link) -> Route {
    let (name, bytes) = match link {
        Link::Rules(file) => (RuleFolder::file_name(&file.rules().spec().name), standing_alone(file).into()),
        Link::Game(file, picked) => {
            // A rule file has no place for a level, a seed or a piece set, so the friend is told of them.
            let numbers = [("level", picked.level), ("seed", picked.seed)].into_iter();
            let notes = numbers.filter_map(|(name, it)| Some(format!("# Set the {name} to {}.\n", it?)));
            let notes = notes.chain(picked.set.map(|set| format!("# Set the piece set to {set}.\n")));
            let rules = file.resolve(&picked.choices).unwrap_or_else(|_| file.rules().clone());
            let text = notes.collect::<String>() + &stackwell_rules::to_toml(&rules);
            (RuleFolder::file_name(&rules.spec().name), text.into())
        }
        Link::Position(position) => {
            (route::file_name(&position.name, Position::EXTENSION), position.to_bytes())
        }
        Link::Replay(replay) => (route::replay_file_name(replay), replay.to_bytes()),
    };
    Route::SaveFile(name, bytes)
}
