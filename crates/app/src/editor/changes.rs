//! What each row of a form does to the rules.

use serde_json::{Value as Json, json};
use stackwell_engine::keys::Type;
use stackwell_records::Link;
use stackwell_rules::{Document, Slot};

use super::{
    Editor, Focus, Path, conditions,
    form::{self, Command, Id, under},
    question::{Question, Subject},
    stack, values,
    work::Save,
};
use crate::ui::{Change, Context, Route, Transition};

impl Editor {
    pub(super) fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        let (document, page) = (self.work.document.clone(), self.page.clone());
        match (id, change) {
            (Id::Slot(path), _) => self.change_slot(&document, path, change, context),
            (Id::Piece(id), _) => self.change_piece(id, change, context),
            (Id::Command(command), Change::Activate) => return self.obey(&document, page, command, context),
            (Id::Command(_), _) | (Id::Variant, Change::Erase) => {}
            (Id::Variant, _) => {
                let Some((offers, place)) = document.at(&page).and_then(values::variants) else {
                    return Transition::Stay;
                };
                if change == Change::Activate {
                    self.question =
                        Some(Question::choose(form::name(&document, &page), &page, offers, place));
                } else {
                    self.set(&page, offers[change.cycle(place, offers.len())].value.clone(), context);
                }
            }
        }
        Transition::Stay
    }

    fn change_slot(&mut self, document: &Document, path: Path, change: Change, context: &mut Context) {
        let Some(slot) = document.at(&path) else { return };
        let offers = values::offers(document, &path, slot);
        match change {
            Change::Erase if form::is_removable(document, &path) => self.remove(&path, context),
            Change::Erase => slot.inherited.into_iter().for_each(|was| self.set(&path, was.clone(), context)),
            Change::Activate if stack::is_drawing(&path) => self.focus = Focus::Grid,
            Change::Activate if values::is_page(slot) && path != self.page => {
                if slot.value.is_null() {
                    self.set(&path, Slot::plainest(slot.kind), context);
                }
                self.go_to(&path);
            }
            Change::Activate if matches!(slot.kind, Type::Word(_)) || values::names_a_counter(&path) => {
                let place = offers.iter().position(|offer| offer.value == *slot.value).unwrap_or(0);
                self.question = Some(Question::choose(form::name(document, &path), &path, offers, place));
            }
            Change::Activate if values::is_typed(slot.kind) => self.ask_for(path),
            _ => {
                let mut next = document.clone();
                values::stepped(slot, &offers, change).into_iter().for_each(|value| next.set(&path, value));
                let slides = matches!(change, Change::Slide(_));
                self.commit(next, slides.then_some(path), context);
            }
        }
    }

    fn obey(
        &mut self,
        document: &Document,
        page: Path,
        command: Command,
        context: &mut Context,
    ) -> Transition {
        let Some(slot) = document.at(&page) else { return Transition::Stay };
        match command {
            Command::Try => self.try_it(context),
            Command::Save => drop(self.save(Save::Carefully, context)),
            Command::SaveCopy => drop(self.save(Save::Copy, context)),
            Command::Share => match &self.work.checked {
                Ok(file) => return Route::ShareLink(Link::Rules(Box::new((**file).clone()))).into(),
                Err(_) => context.notify("Only rules that can be played can be shared."),
            },
            Command::Type => self.ask_for(page),
            Command::Add => self.add(document, &page, None, context),
            Command::Copy => self.add(document, &page[..page.len() - 1], Some(slot), context),
            Command::StartAfresh => {
                let Type::List { item, .. } = slot.kind else { return Transition::Stay };
                self.set(&page, json!([new_piece(item, &[])]), context);
                self.go_to(&under(&page, 0));
            }
            Command::Move(by) => {
                let Some((list, step)) = form::parent(document, &page) else { return Transition::Stay };
                let (mut items, from) = (items(list), step.parse().unwrap_or(0_usize));
                let (within, to) = (&page[..page.len() - 1], from.saturating_add_signed(by));
                items.swap(from, to);
                self.set(within, items.into(), context);
                self.go_to(&under(within, to));
                self.select(&Id::Command(command));
            }
            Command::Delete => {
                self.remove(&page, context);
                self.go_to(&page[..page.len() - 1]);
            }
            Command::Unset => self.set(&page, Json::Null, context),
            Command::Reset => {
                slot.inherited.into_iter().for_each(|was| self.set(&page, was.clone(), context))
            }
        }
        Transition::Stay
    }

    /// Adds to the list or map at `path`: a copy of `original`, or else something new.
    fn add(&mut self, document: &Document, path: &[String], original: Option<Slot>, context: &mut Context) {
        let Some(slot) = document.at(path) else { return };
        let copy = original.map(|original| original.value.clone());
        match slot.form() {
            Type::Map { .. } if conditions::is_by_counter(slot) => {
                let additions = conditions::additions(document, slot, copy);
                self.question = Some(Question::add("Which counter?", path, additions));
            }
            Type::Map { item, .. } => {
                let subject = Subject::EntryName(path.into(), copy.unwrap_or_else(|| Slot::plainest(item)));
                let help = slot.key.map(|key| values::plain(&key.help)).unwrap_or_default();
                self.question = Some(Question::typed("Its name".into(), help, String::new(), subject));
            }
            Type::List { item, .. } => {
                let (mut items, new) = (items(slot), under(path, slot.children().len()));
                let mut entry = copy.unwrap_or_else(|| match items.last() {
                    _ if path == ["piece"] => new_piece(item, &items),
                    Some(last) if !last.is_object() => last.clone(),
                    _ => Slot::plainest(item),
                });
                if path == ["piece"] {
                    entry["name"] = free_name(&items).into();
                }
                items.push(entry);
                let mut next = document.clone();
                next.set(path, items.into());
                // A new name is the first on offer, not an empty one.
                let blank = next.at(&new).filter(|slot| slot.value == "");
                if let Some(first) =
                    blank.and_then(|slot| values::offers(&next, &new, slot).into_iter().next())
                {
                    next.set(&new, first.value);
                }
                self.commit(next, None, context);
                self.go_to(path);
                self.select(&Id::Slot(new.clone()));
                if self.work.document.at(&new).is_some_and(values::is_page) {
                    self.go_to(&new);
                }
            }
            _ => {}
        }
    }

    fn remove(&mut self, path: &[String], context: &mut Context) {
        let Some((within, step)) = form::parent(&self.work.document, path) else { return };
        let mut rest = within.value.clone();
        match (&mut rest, step.parse()) {
            (Json::Object(entries), _) => drop(entries.shift_remove(step)),
            (Json::Array(items), Ok(index)) => drop(items.remove(index)),
            _ => {}
        }
        self.set(&path[..path.len() - 1], rest, context);
    }
}

fn items(list: Slot) -> Vec<Json> {
    list.value.as_array().cloned().unwrap_or_default()
}

/// A letter that names no piece yet, or else a number.
fn free_name(pieces: &[Json]) -> String {
    let mut names = ('A'..='Z').map(String::from).chain((1..).map(|number: u32| number.to_string()));
    names.find(|name| pieces.iter().all(|piece| piece["name"] != **name)).unwrap_or_default()
}

fn new_piece(kind: &Type, others: &[Json]) -> Json {
    let mut piece = Slot::plainest(kind);
    (piece["name"], piece["shape"]) = (free_name(others).into(), "#".into());
    piece
}
