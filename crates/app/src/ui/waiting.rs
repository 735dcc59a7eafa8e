//! A game for one that waits for the player's next move, in place of a countdown.

use std::borrow::Cow;

use stackwell_engine::{Match, PlayerId, spec::InitialTurn};
use stackwell_picture::Live;
use stackwell_play::{Action, Devices, Phase, Runner};
use stackwell_records::{DisplaySettings, Recorder};
use stackwell_scene::Well;

use crate::ui::Context;

/// The game to show. If it waits just before a piece enters, that is the game one frame on: the player sees the
/// piece, and still has its first frame for an initial turn or hold.
pub(crate) fn shown(runner: &Runner<Recorder>) -> Cow<'_, Match> {
    let (game, has_piece) = (runner.game(), |game: &Match| game.view(PlayerId::FIRST).active().is_some());
    if runner.phase() != Phase::Paused || runner.is_over() || has_piece(game) {
        return Cow::Borrowed(game);
    }
    let mut next = game.clone();
    next.step(&[], &mut |_, _| {});
    if has_piece(&next) { Cow::Owned(next) } else { Cow::Borrowed(game) }
}

/// Plays on, for the `action` that the player has just pressed.
pub(crate) fn end(live: &mut Live<Recorder>, action: Option<Action>, context: &Context) {
    // Some rules read no buttons on a piece's first frame, and the player's would be lost. That frame is
    // played with none, unless it is the one for an initial turn.
    let is_move = matches!(action, Some(Action::Left | Action::Right | Action::Up | Action::Down));
    let acts_at_entry =
        live.runner.view(PlayerId::FIRST).rules().spec().rotation.initial == InitialTurn::AtEntry;
    if action.is_some() && (is_move || !acts_at_entry) && matches!(shown(&live.runner), Cow::Owned(_)) {
        live.runner.reset_sources(&Devices::default(), &context.settings);
        live.step();
    }
    live.runner.reset_sources(&context.devices, &context.settings);
    live.runner.enter(Phase::Playing, context.now);
}

/// The well of the game that is [`shown`].
pub(crate) fn well(live: &Live<Recorder>, shown: &Match, display: &DisplaySettings) -> Well {
    let mut well = live.well_of(&shown.view(PlayerId::FIRST), PlayerId::FIRST, display);
    live.still(&mut well);
    well
}
