//! What can be done with one recorded game: with its replay, and with its score.

use stackwell_engine::Ending;
use stackwell_picture::panels::grouped;
use stackwell_records::{Archive, BoardKey, Link, Replay, Saved, Score, ordinal, text};
use stackwell_scene::{Card, Element, Heading, Item, Row, Scene, Tone, Value};

use crate::ui::{Context, Page, Question, Route, Rows, Transition, figures::Figure, prompt, route};

/// Opens the game whose replay has this name, or would have: `replay` stands in if there is no such file. With
/// its `board`, a score is found even if its replay is gone.
pub(crate) fn open(
    name: String,
    replay: Option<Replay>,
    board: Option<BoardKey>,
    archive: &Archive,
) -> Transition {
    let replay = replay.map_or_else(|| archive.replay(&name).map(|it| it.0).map_err(|it| it.to_string()), Ok);
    Game { archive: archive.clone(), name, board, replay, score: None }.open("Replay")
}

struct Game {
    archive: Archive,
    /// The replay's name in the archive, or the one that it would have.
    name: String,
    board: Option<BoardKey>,
    /// It stays here when its file is deleted, so that it can be kept again.
    replay: Result<Replay, String>,
    score: Option<(BoardKey, Score)>,
}

#[derive(Clone, Copy)]
enum Id {
    Race,
    Keep,
    Label,
    Player,
    File,
    Link,
    Delete,
    Back,
}

/// Asks what to delete of a game, and then leaves its page.
fn delete(game: &str, saved: Saved, archive: Archive) -> Transition {
    let mut question = Question::new("Delete?", &[game, "This cannot be undone."]).refusal("Keep it");
    let answers = match (archive.has_replay(&saved.replay), saved.score.is_some()) {
        (true, true) => vec![
            ("Delete both", true, true),
            ("Delete only the replay", true, false),
            ("Delete only the score", false, true),
        ],
        (true, false) => vec![("Delete the replay", true, false)],
        (false, _) => vec![("Delete the score", false, true)],
    };
    for (label, replay, score) in answers {
        let (saved, archive) = (saved.clone(), archive.clone());
        question = question.answer(label, move |context| {
            if let Some((key, score)) = saved.score.as_ref().filter(|_| score) {
                archive.remove_score(*key, score).map_err(|error| error.to_string())?;
            }
            if replay {
                archive.remove_replay(&saved.replay).map_err(|error| error.to_string())?;
            }
            context.notify("Deleted.");
            Ok(Transition::Pop)
        });
    }
    question.open()
}

impl Page for Game {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        let is_kept = self.archive.has_replay(&self.name);
        match &self.replay {
            Ok(_) if !is_kept => rows.action(Id::Keep, "Keep", "Add it to your own replays."),
            Ok(_) => rows.action(Id::Label, "Rename", "What the list of replays calls it."),
            Err(_) => {}
        }
        if let Some((_, score)) = &self.score {
            let row = Row::new("Player's name", Value::Action(score.name.clone()));
            rows.add(Id::Player, row.help("The name on its leaderboard."));
        }
        if is_kept || self.replay.is_ok() {
            rows.action(Id::File, "Save as a file", "The replay, to keep elsewhere or send to a friend.");
        }
        if self.replay.is_ok() {
            rows.action(Id::Link, "Share link", "Copies a link that holds the replay.");
            rows.action(Id::Race, "Race it", "Play beside it, on the same pieces.");
        }
        if is_kept || self.score.is_some() {
            rows.action(Id::Delete, "Delete", "You are asked first.");
        }
        rows.add(Id::Back, Row::action("Back"));
    }

    fn activate(&mut self, id: Id, context: &mut Context) -> Result<Transition, String> {
        let (name, replay, archive) = (self.name.clone(), self.replay.as_ref(), self.archive.clone());
        let saved = Saved::new(name.clone(), self.score.clone());
        Ok(match id {
            Id::Race => Route::Race(replay?.clone()).into(),
            Id::Keep => {
                archive.save_replay(replay?).map_err(|error| error.to_string())?;
                context.notify("It is kept under Records > Replays.");
                Transition::Pop
            }
            Id::Label => prompt::name("Rename the replay", &replay?.label(), move |label, _| {
                archive.label_replay(&name, label).map_err(|error| error.to_string())?;
                Ok(Transition::Stay)
            }),
            Id::Player => {
                let old = self.score.as_ref().map_or("", |(_, score)| &score.name);
                prompt::name("The player's name", old, move |name, _| {
                    archive.rename(&mut saved.clone(), name).map_err(|error| error.to_string())?;
                    Ok(Transition::Stay)
                })
            }
            Id::File => {
                let plain = format!("{name}.{}", Replay::EXTENSION);
                let file = archive.replay_file(&name).or_else(|_| replay.map(Replay::to_bytes))?;
                Route::SaveFile(replay.map_or(plain, route::replay_file_name), file).into()
            }
            Id::Link => Route::ShareLink(Link::Replay(replay?.clone().into())).into(),
            Id::Delete => {
                let game = replay.map(|it| format!("{}: {}", it.label(), result(it)));
                delete(&game.unwrap_or_default(), saved, archive)
            }
            Id::Back => Transition::Pop,
        })
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, _: &Context) {
        if self.replay.is_err() && self.score.is_some() {
            scene.heading = Heading::Title("Score".into());
        }
        scene.body.push(Element::Card(match &self.replay {
            Ok(replay) => Card::new(replay.label(), details(replay)),
            Err(_) if !self.archive.has_replay(&self.name) => {
                Card::new("", vec![Item::text("Its replay has been deleted.")])
            }
            Err(error) => Card::new("", vec![Item::Text(error.clone(), Tone::Warning)]),
        }));
    }

    fn store_changed(&mut self, _: &mut Context) {
        if let Ok((replay, _)) = self.archive.replay(&self.name) {
            self.replay = Ok(replay);
        }
        let own_board = || Some(BoardKey::of_replay(self.replay.as_ref().ok()?));
        self.score =
            self.board.or_else(own_board).and_then(|key| Some((key, self.archive.score(key, &self.name)?)));
    }
}

/// How a game went, in a few words.
pub(super) fn result(replay: &Replay) -> String {
    let Some(summary) = replay.summary() else { return "Damaged".into() };
    match &summary.players[..] {
        [only] => {
            let main = only.count.as_ref().map_or(grouped(only.score), ToString::to_string);
            let note = match replay.roll() {
                Some(roll) => format!(", {} line", roll.line()),
                None if only.ending == Some(Ending::Failed) => ", failed".into(),
                None => String::new(),
            };
            format!("{main} in {}{note}", text::time(only.milliseconds))
        }
        _ => replay.outcome().map_or("Damaged".into(), |outcome| outcome.past),
    }
}

/// What a card says of a game.
pub(super) fn details(replay: &Replay) -> Vec<Item> {
    let (about, players) = (&replay.about, replay.summary().map_or(&[][..], |it| &it.players));
    // A larger match has a line for each player instead.
    let few = if players.len() > 2 { &[] } else { players };
    let each = |figure: Figure| few.iter().filter_map(|it| figure.of(it)).collect::<Vec<_>>().join(" – ");
    let names: Vec<_> =
        replay.start().players().map(|player| about.name(player)).filter(|name| !name.is_empty()).collect();
    let marks = [
        (about.marks.bot, "bot"),
        (about.marks.rewound, "rewound"),
        (about.marks.assisted, "practice"),
        (about.marks.set_seed && !about.marks.daily, "set seed"),
        (about.marks.daily, "daily"),
        (!about.races.is_empty(), "race"),
        (about.marks.imported, "imported"),
    ];
    let marks: Vec<_> = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
    let ending = match (replay.roll(), players) {
        (Some(roll), _) => format!("roll {}", roll.name()),
        (None, [only]) => only.outcome().into(),
        _ => String::new(),
    };
    let pairs = [
        ("Game", if about.label.is_empty() { String::new() } else { replay.title() }),
        ("Played", text::local_time(about.date)),
        ("By", if players.len() > 2 { String::new() } else { names.join(" – ") }),
        (players.first().and_then(|it| it.count.as_ref()).map_or("", |it| &it.label), each(Figure::Count)),
        ("Grade", each(Figure::Grade)),
        ("Score", each(Figure::Score)),
        ("Lines", each(Figure::Lines)),
        ("Level", each(Figure::Level)),
        ("Time", players.first().map_or(String::new(), |it| text::time(it.milliseconds))),
        ("Ending", ending),
        ("Tags", marks.join(", ")),
    ];
    let pairs =
        pairs.into_iter().filter(|pair| !pair.1.is_empty()).map(|(label, value)| Item::pair(label, value));
    let outcome = replay.outcome().map(|it| Item::text(format!("{}. {}", it.past, it.reason)));
    outcome.into_iter().chain(pairs).chain(placings(replay)).collect()
}

/// Each player of a match of three or more, with their place.
fn placings(replay: &Replay) -> Vec<Item> {
    let places = replay.summary().map_or(&[][..], |it| &it.placings);
    let names = replay.about.shown_names(replay.start().players().len());
    let mut placed: Vec<_> = places.iter().zip(names).filter(|_| places.len() > 2).collect();
    placed.sort_by_key(|&(&place, _)| place);
    placed.into_iter().map(|(place, name)| Item::pair(place.map_or("–".into(), ordinal), name)).collect()
}
