//! A game for one that stands still until the player's next move, in place of a countdown.

use stackwell_engine::{Buttons, View, spec::InitialTurn};
use stackwell_records::Games;

use crate::{
    context::Context,
    input::bindings::Action,
    picture,
    play::{Source, session::Session},
    scene::Well,
};

struct Idle;

impl Source for Idle {
    fn buttons(&mut self, _: &View) -> Buttons {
        Buttons::NONE
    }
}

/// The game one frame on, if it stands just before a piece enters. The player is shown that piece, and still
/// has its first frame for an initial turn or hold.
pub(super) fn glimpse(session: &Session) -> Option<Games> {
    if session.is_over() || session.view(0).active().is_some() {
        return None;
    }
    let mut games = session.recorder().games().clone();
    games.step([Buttons::NONE; 2], &mut |_, _| {});
    games.view(0).active().is_some().then_some(games)
}

/// Readies the game to go on, for the `action` that the player has just pressed.
pub(super) fn end(session: &mut Session, action: Option<Action>, context: &Context) {
    // Some rules read no buttons on a piece's first frame, and the player's would be lost. That frame is
    // played with none, unless it is the one for an initial turn.
    let is_move = matches!(action, Some(Action::Left | Action::Right | Action::Up | Action::Down));
    let acts_at_entry = session.view(0).rules().spec().rotation.initial == InitialTurn::AtEntry;
    if action.is_some() && (is_move || !acts_at_entry) && glimpse(session).is_some() {
        let source = std::mem::replace(&mut session.players[0].source, Box::new(Idle));
        session.tick(&context.sound);
        session.players[0].source = source;
    }
    session.players[0].source.reset(context);
}

/// The well of `games`, which are the session's own or a glimpse. Unless it `moves`, it has no passing effects.
pub(super) fn well(session: &Session, games: &Games, moves: bool, context: &Context) -> Well {
    let mut well = picture::well(&games.view(0), &session.players[0].animation, &context.settings.display);
    if !moves {
        well.field.sparks.clear();
        well.field.callouts.clear();
    }
    well
}
