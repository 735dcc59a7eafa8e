//! The games, practice and painted boards that wait to be resumed.

use stackwell_records::{Lineup, Unfinished, text};

use crate::{
    Nav,
    context::Context,
    page::{Change, Page, Rows},
    play::pace,
    prompt::Question,
    scene::{Row, Scene, Value},
    screen::{Screen, Transition},
    screens::{play, practice},
};

/// What can be resumed, newest first. An online match cannot be, so one that a crash left is saved as it stands.
pub(crate) fn all(context: &mut Context) -> Vec<Unfinished> {
    for error in context.archive.set_aside_unreadable() {
        context.notify(format!("An unfinished game cannot be resumed: {error}."));
    }
    let (online, games): (Vec<_>, _) =
        context.archive.unfinished().into_iter().partition(|game| game.replay.about.online);
    online.iter().for_each(|game| drop(end(game, context)));
    games
}

/// Saves a game with its score as it stands. A painted board, or a game with no piece played, is dropped.
fn end(game: &Unfinished, context: &Context) -> Result<(), String> {
    let (recorder, journal) = context.archive.resume(game).map_err(|error| error.to_string())?;
    let is_blank = !recorder.about().online && recorder.games().views().all(|view| view.pieces() == 0);
    if is_blank { journal.discard() } else { journal.finish(&recorder).map(drop) }
        .map_err(|it| it.to_string())
}

fn is_practice(game: &Unfinished) -> bool {
    game.replay.about.marks.assisted && matches!(game.replay.lineup(), Lineup::Solo(_))
}

/// What it is, and how far it had got.
pub(crate) fn description(game: &Unfinished) -> String {
    let replay = &game.replay;
    if replay.about.draft {
        return format!("A board for {} that you were painting.", replay.title());
    }
    let played = pace::duration(replay.ticks().into(), replay.lineup().rate()).as_secs();
    let kind = if is_practice(game) { "practice" } else { "play" };
    format!("{}, left after {}:{:02} of {kind}.", replay.title(), played / 60, played % 60)
}

pub(crate) fn resume(game: &Unfinished, context: &mut Context) -> Transition {
    let resumed = context.archive.resume(game).map(|(recorder, journal)| match is_practice(game) {
        true => practice::resume(recorder, journal, context),
        false => play::resume(recorder, journal, context),
    });
    context.or_notify(resumed)
}

pub(crate) fn list() -> impl Screen {
    List(Vec::new()).screen()
}

struct List(Vec<Unfinished>);

impl Page for List {
    /// `None` is the way back from an empty list.
    type Id = Option<usize>;

    fn title(&self) -> String {
        "Saved games".into()
    }

    fn rows(&self, _: &Context) -> Rows<Self::Id> {
        let mut rows = Rows::new();
        for (index, game) in self.0.iter().enumerate() {
            let begun = Value::Action(text::local_time(game.replay.about.date));
            rows.add(Some(index), Row::new(game.replay.title(), begun).help(description(game)));
        }
        if self.0.is_empty() {
            rows.add(None, Row::action("Back").help("No game is waiting to be resumed."));
        }
        rows
    }

    fn change(&mut self, id: Self::Id, change: Change, context: &mut Context) -> Transition {
        match (id.map(|index| self.0[index].clone()), change) {
            (None, Change::Activate) => Transition::Pop,
            (Some(game), Change::Activate) => resume(&game, context),
            (Some(game), Change::Erase) => {
                let outcome = match game.replay.about.draft {
                    true => "The board is thrown away.",
                    false => "Its score and its replay are kept as they stand.",
                };
                Question::new("End it?", &[&description(&game), outcome])
                    .refusal("Keep it for later")
                    .answer("End it", move |context| end(&game, context).map(|()| Transition::Stay))
                    .ask()
            }
            _ => Transition::Stay,
        }
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        if selected.flatten().is_some() {
            scene.hints.splice(..1, [context.hint(Nav::Confirm, "Resume"), context.hint(Nav::Erase, "End")]);
        }
    }

    fn enter(&mut self, context: &mut Context) {
        self.0 = all(context);
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.enter(context);
    }
}
