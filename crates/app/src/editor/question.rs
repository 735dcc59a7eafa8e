//! What the editor asks in a dialog: a value to type, one to choose, or what to do about the file.

use serde_json::Value as Json;
use stackwell_scene::{Card, Dialog, Item, Nav, Pick, Row, Tone, Value};

use super::{Path, values::Offer, work::Save};
use crate::ui::{Change, Context, Cursor, Event, Rows, TextField};

/// What the text row has room for. A longer text is shown whole above it.
const ROW_CHARS: usize = 18;
const MOST_TYPED: usize = 12_000;

#[derive(Clone, PartialEq)]
pub(super) enum Answer {
    Cancel,
    /// Take what was typed.
    Accept,
    Set(Path, Json),
    /// The map at this path becomes this, which has one more entry.
    Add(Path, Json),
    Save(Save),
    SaveAndLeave,
    Discard,
}

/// What a typed text is for.
#[derive(Clone)]
pub(super) enum Subject {
    Value(Path),
    /// The name under which this value is added to this map.
    EntryName(Path, Json),
}

struct Typing {
    subject: Subject,
    field: TextField,
}

pub(super) struct Question {
    card: Card,
    answers: Vec<(Answer, Row)>,
    cursor: Cursor,
    typing: Option<Typing>,
    refusal: Option<String>,
}

impl Question {
    fn new(title: impl Into<String>, text: &str, answers: Vec<(Answer, Row)>) -> Self {
        let items = (!text.is_empty()).then(|| Item::text(text)).into_iter().collect();
        Self {
            card: Card::new(title, items),
            answers,
            cursor: Cursor::default(),
            typing: None,
            refusal: None,
        }
    }

    pub(super) fn typed(title: String, help: String, text: String, subject: Subject) -> Self {
        let answers = vec![(Answer::Accept, Row::action("OK")), (Answer::Cancel, Row::action("Cancel"))];
        Self {
            typing: Some(Typing { subject, field: TextField::offering(&text, MOST_TYPED) }),
            ..Self::new(title, &help, answers)
        }
    }

    pub(super) fn choose(title: String, path: &Path, offers: Vec<Offer>, place: usize) -> Self {
        let answer = |(index, offer): (usize, Offer)| {
            let note = if index == place { "Now" } else { "" };
            (
                Answer::Set(path.clone(), offer.value),
                Row::new(offer.label, Value::Action(note.into())).help(offer.help),
            )
        };
        let mut question = Self::new(title, "", offers.into_iter().enumerate().map(answer).collect());
        question.cursor = Cursor::on(&question.rows(), |answer| *answer == question.answers[place].0);
        question
    }

    /// Each of `offers` is the map at `path` with another entry in it.
    pub(super) fn add(title: &str, path: &[String], offers: Vec<Offer>) -> Self {
        let answer = |it: Offer| (Answer::Add(path.into(), it.value), Row::action(it.label).help(it.help));
        Self::new(title, "", offers.into_iter().map(answer).collect())
    }

    pub(super) fn unsaved() -> Self {
        let answers = vec![
            (Answer::SaveAndLeave, Row::action("Save")),
            (Answer::Discard, Row::action("Discard")),
            (Answer::Cancel, Row::action("Keep editing")),
        ];
        Self::new("Unsaved changes", "", answers)
    }

    /// `why` the file was not saved, and whether it could be saved over.
    pub(super) fn not_saved(why: &str, can_replace: bool) -> Self {
        let mut answers = vec![(Answer::Save(Save::Copy), Row::action("Save a copy"))];
        answers.extend(can_replace.then(|| (Answer::Save(Save::Over), Row::action("Replace it"))));
        answers.push((Answer::Cancel, Row::action("Keep editing")));
        Self::new("Not saved", why, answers)
    }

    /// What was typed, and for what.
    pub(super) fn entry(&self) -> Option<(Subject, String)> {
        self.typing.as_ref().map(|typing| (typing.subject.clone(), typing.field.text.clone()))
    }

    pub(super) fn refuse(&mut self, why: String) {
        self.refusal = Some(why);
        self.cursor = Cursor::default();
        // A short text is quicker to type again than to mend.
        self.typing
            .iter_mut()
            .for_each(|typing| typing.field.is_offered = typing.field.text.chars().count() <= ROW_CHARS);
    }

    fn rows(&self) -> Rows<Answer> {
        let mut rows = Rows::new();
        if let Some(Typing { field, .. }) = &self.typing {
            let help = match field.is_offered && !field.text.is_empty() {
                true => "Type to replace it. To add to it, press Right first.",
                false => "Enter accepts it, and Esc cancels.",
            };
            rows.add(Answer::Accept, field.row("Type").help(help));
        }
        self.answers.iter().for_each(|(answer, row)| rows.add(answer.clone(), row.clone()));
        rows
    }

    pub(super) fn dialog(&self) -> Dialog {
        let mut card = self.card.clone();
        let long = self.typing.iter().filter(|typing| typing.field.text.chars().count() > ROW_CHARS);
        card.items.extend(long.map(|typing| Item::Text(typing.field.text.clone(), Tone::Bright)));
        card.items.extend(self.refusal.iter().map(|why| Item::Text(why.clone(), Tone::Warning)));
        Dialog { card, menu: self.cursor.menu(self.rows()).0 }
    }

    pub(super) fn event(&mut self, event: Event, context: &Context) -> Option<Answer> {
        if event.nav() == Some(Nav::Back) {
            return Some(Answer::Cancel);
        }
        let is_typing = matches!(event, Event::Text(_)) || matches!(event.nav(), Some(Nav::Erase));
        if self.typing.is_some() && is_typing && self.dialog().menu.selected > 0 {
            self.cursor = Cursor::default();
        }
        match (self.cursor.event(event, self.rows(), context)?, &mut self.typing) {
            // A click in the text is to edit it, not to accept it.
            (_, Some(typing)) if event == Event::Pick(0, Pick::Click) => typing.field.change(Change::Caret),
            ((answer, Change::Activate), _) => return Some(answer),
            ((_, change), Some(typing)) => typing.field.change(change),
            _ => {}
        }
        self.refusal = None;
        None
    }
}
