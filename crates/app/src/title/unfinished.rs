//! The games, practice and painted boards that wait to be resumed.

use stackwell_play::{is_unplayed, pace};
use stackwell_records::{Archive, Replay, Unfinished, text};
use stackwell_scene::{Nav, Row, Scene, Value};

use crate::ui::{Change, Context, Page, Question, Route, Rows, Transition, figures::minutes};

/// What can be resumed, newest first. An online match cannot be, so one that a crash left is saved as it stands.
pub(super) fn all(archive: &Archive, context: &mut Context) -> Vec<Unfinished> {
    for error in archive.set_aside_unreadable() {
        context.notify(format!("An unfinished game cannot be resumed: {error}."));
    }
    let (online, games): (Vec<_>, _) =
        archive.unfinished().into_iter().partition(|game| game.replay.about.online);
    online.iter().for_each(|game| drop(end(game, archive)));
    games
}

/// Saves a game with its score as it stands. A painted board, or a game with no piece played, is dropped.
fn end(game: &Unfinished, archive: &Archive) -> Result<(), String> {
    let (recorder, journal) = archive.resume(game).map_err(|error| error.to_string())?;
    let is_blank = !recorder.about().online && is_unplayed(recorder.game());
    if is_blank { journal.discard() } else { journal.finish(&recorder).map(drop) }
        .map_err(|it| it.to_string())
}

/// The game's name, which by itself would not tell a match from a game for one.
fn title(replay: &Replay) -> String {
    replay.title() + if replay.start().is_solo() { "" } else { " match" }
}

/// An unfinished game in a line: what it is, and how far it had got.
pub(super) fn description(game: &Unfinished) -> String {
    let replay = &game.replay;
    if replay.about.draft {
        return format!("A board for {} that you were painting.", replay.title());
    }
    let played = pace::duration(replay.ticks().into(), replay.start().rate()).as_secs();
    let kind = if replay.about.marks.assisted { "practice" } else { "play" };
    format!("{}, left after {} of {kind}.", title(replay), minutes(played))
}

pub(super) fn resume(game: &Unfinished, archive: &Archive) -> Result<Transition, String> {
    let (recorder, journal) = archive.resume(game).map_err(|error| error.to_string())?;
    Ok(Route::Resume(recorder, journal).into())
}

pub(super) fn list(archive: &Archive) -> Transition {
    List { archive: archive.clone(), games: Vec::new() }.open("Saved games")
}

struct List {
    archive: Archive,
    games: Vec<Unfinished>,
}

impl Page for List {
    /// A game's index, or `None` for the Back row of an empty list.
    type Id = Option<usize>;

    fn rows(&self, rows: &mut Rows<Self::Id>, _: &Context) {
        for (index, game) in self.games.iter().enumerate() {
            let begun = Value::Action(text::local_time(game.replay.about.date));
            rows.add(Some(index), Row::new(title(&game.replay), begun).help(description(game)));
        }
        if self.games.is_empty() {
            rows.action(None, "Back", "No game is waiting to be resumed.");
        }
    }

    fn change(&mut self, id: Self::Id, change: Change, _: &mut Context) -> Result<Transition, String> {
        let archive = self.archive.clone();
        Ok(match (id.map(|index| self.games[index].clone()), change) {
            (None, Change::Activate) => Transition::Pop,
            (Some(game), Change::Activate) => resume(&game, &archive)?,
            (Some(game), Change::Erase) => {
                let outcome = match game.replay.about.draft {
                    true => "The board is thrown away.",
                    false => "Its score and its replay are kept as they stand.",
                };
                Question::new("End this game?", &[&description(&game), outcome])
                    .refusal("Keep it for later")
                    .answer("End it", move |_| end(&game, &archive).map(|()| Transition::Stay))
                    .open()
            }
            _ => Transition::Stay,
        })
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        if selected.flatten().is_some() {
            scene.hints.splice(..1, [context.hint(Nav::Confirm, "Resume"), context.hint(Nav::Erase, "End")]);
        }
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.games = all(&self.archive, context);
    }
}
