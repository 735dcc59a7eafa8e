//! The list of the player's blunders that wait to be put right.

use std::collections::HashMap;

use stackwell_engine::Game;
use stackwell_records::Archive;
use stackwell_scene::{Card, Element, Item, Nav, Row, Scene, Value};

use super::{attempt, task::Task};
use crate::ui::{Change, Context, Page, Question, Route, Rows, Transition};

pub(super) fn open(archive: &Archive) -> Transition {
    List { archive: archive.clone(), drills: Vec::new() }.open("Your mistakes")
}

/// The error is for the player.
fn read(id: &str, archive: &Archive) -> Result<Drill, String> {
    let mistake = archive.mistake(id).map_err(|error| error.to_string())?;
    let when = mistake.position.name.clone();
    let task = Task::drill(mistake).map_err(|why| format!("cannot play mistakes/{id}.json: {why}"))?;
    Ok(Drill { when, opening: task.challenge.opening(), task })
}

/// The drill that waits after the one with this id, going round to the oldest.
pub(super) fn after(id: &str, archive: &Archive) -> Option<Task> {
    let mut others = archive.waiting_mistakes().ok()?;
    others.retain(|other| other != id);
    let (earlier, later) = others.split_at(others.partition_point(|other| &**other < id));
    later.iter().chain(earlier).find_map(|other| Some(read(other, archive).ok()?.task))
}

struct Drill {
    /// When the mistake was made.
    when: String,
    task: Task,
    opening: Game,
}

struct List {
    archive: Archive,
    /// Each by its id. One that cannot be read is listed too, so that it can be forgotten.
    drills: Vec<(String, Result<Drill, String>)>,
}

impl Page for List {
    /// The index of a drill. With no drills, the one row has none.
    type Id = Option<usize>;

    fn rows(&self, rows: &mut Rows<Self::Id>, _: &Context) {
        for (index, (_, drill)) in self.drills.iter().enumerate() {
            let row = match drill {
                Ok(Drill { when, task, .. }) => {
                    Row::new(task.challenge.name(), Value::Action(when.clone())).help(task.challenge.goal())
                }
                Err(why) => {
                    Row::new("Unreadable", Value::Action("?".into())).help(format!("Stackwell {why}."))
                }
            };
            rows.add(Some(index), row);
        }
        if self.drills.is_empty() {
            rows.action(None, "Replays", "Watch one of your games, and choose Review.");
        }
    }

    fn change(&mut self, id: Self::Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        Ok(match (id.map(|index| &self.drills[index]), change) {
            (None, Change::Activate) => Route::Replays.into(),
            (Some((_, Ok(drill))), Change::Activate) => {
                attempt::open(drill.task.clone(), &self.archive, context)
            }
            (Some((id, _)), Change::Activate | Change::Erase) => {
                let (archive, id) = (self.archive.clone(), id.clone());
                let forget = move |_: &mut Context| {
                    archive.close_mistake(&id, false).map(|()| Transition::Stay).map_err(|it| it.to_string())
                };
                let question = Question::new("Forget this mistake?", &["It will not come back."]);
                question.refusal("Keep it").answer("Forget it", forget).open()
            }
            _ => Transition::Stay,
        })
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        if let Some((_, drill)) = selected.flatten().map(|index| &self.drills[index]) {
            drill.iter().for_each(|drill| drill.task.preview(&drill.opening, scene, context));
            scene.hints.insert(2, context.hint(Nav::Erase, "Forget"));
        } else {
            let text = "Review has the bot go through a replay of yours. Each blunder that it finds waits here, \
                as a position, until you find a good move in it.";
            scene.body.push(Element::Card(Card::new("None waiting", vec![Item::text(text)])));
        }
    }

    fn store_changed(&mut self, context: &mut Context) {
        let mut known: HashMap<_, _> = self.drills.drain(..).collect();
        for id in context.or_notify(self.archive.waiting_mistakes()) {
            let drill = known.remove(&id).unwrap_or_else(|| read(&id, &self.archive));
            self.drills.push((id, drill));
        }
    }
}
