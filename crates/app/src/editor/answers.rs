//! Asking for a value, and acting on the answer to a question.

use serde_json::Value as Json;

use super::{
    Editor, Path,
    form::{self, under},
    question::{Answer, Question, Subject},
    values,
    work::Save,
};
use crate::ui::Context;

impl Editor {
    /// Asks for the value at `path` to be typed.
    pub(super) fn ask_for(&mut self, path: Path) {
        let document = &self.work.document;
        let Some(slot) = document.at(&path).filter(|slot| values::is_typed(slot.kind)) else { return };
        let text = match (slot.value, slot.written()) {
            (Json::Null, _) => String::new(),
            (Json::Array(_), list) => list[1..list.len() - 1].into(),
            (_, text) => text,
        };
        let unset = slot.is_optional().then(|| "Leave it empty to unset it".into());
        let help: Vec<_> = values::range(slot).into_iter().chain(unset).map(|it| it + ".").collect();
        self.question =
            Some(Question::typed(form::name(document, &path), help.join(" "), text, Subject::Value(path)));
    }

    /// Takes what was typed. The error says what is wrong with it.
    fn take_text(&mut self, subject: &Subject, text: &str, context: &mut Context) -> Result<(), String> {
        let mut next = self.work.document.clone();
        let (Subject::Value(path) | Subject::EntryName(path, _)) = subject;
        let Some(slot) = self.work.document.at(path) else { return Ok(()) };
        if let Subject::EntryName(_, value) = subject {
            let (name, mut map) = (text.replace(' ', "").to_lowercase(), slot.value.clone());
            if name.is_empty() || map.get(&name).is_some() {
                return Err("Give it a name that no other entry has.".into());
            }
            map[&name] = value.clone();
            self.set(path, map, context);
            self.go_to(&under(path, name));
            return Ok(());
        }
        let value = slot.read(text).map_err(|why| values::sentence(&why))?;
        if matches!(&path[..], [list, _, key] if list == "piece" && key == "name") {
            let mut randomizer = next.root().value["randomizer"].clone();
            rename(&mut randomizer, slot.value, &value);
            next.set(&["randomizer".into()], randomizer);
        }
        next.set(path, value);
        self.commit(next, None, context);
        Ok(())
    }

    /// Acts on an answer, and says whether to leave the editor.
    pub(super) fn answer(&mut self, answer: Answer, context: &mut Context) -> bool {
        let question = self.question.take();
        match answer {
            Answer::Cancel => {}
            Answer::Set(path, value) => self.set(&path, value, context),
            Answer::Add(path, map) => {
                let newest =
                    map.as_object().and_then(|map| map.keys().next_back()).map(|it| under(&path, it));
                self.set(&path, map, context);
                self.go_to(&path);
                newest.into_iter().for_each(|entry| self.select(&form::Id::Slot(entry)));
            }
            Answer::Save(how) => drop(self.save(how, context)),
            Answer::SaveAndLeave => return self.save(Save::Carefully, context),
            Answer::Discard => {
                self.work.discard();
                return true;
            }
            Answer::Accept => {
                let Some((mut question, (subject, text))) =
                    question.and_then(|it| it.entry().map(|entry| (it, entry)))
                else {
                    return false;
                };
                if let Err(why) = self.take_text(&subject, &text, context) {
                    question.refuse(why);
                    self.question = Some(question);
                }
            }
        }
        false
    }
}

/// Renames a piece in each list under `within`.
fn rename(within: &mut Json, old: &Json, new: &Json) {
    match within {
        Json::Array(names) => {
            names.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.clone())
        }
        Json::Object(keys) => keys.values_mut().for_each(|each| rename(each, old, new)),
        _ => {}
    }
}
