//! The editor's scene: the form, and beside it a piece's grid or the well.

use stackwell_play::Action;
use stackwell_scene::{Card, Element, Heading, Hint, Item, Menu, Nav, Scene, Tone, Well};

use super::{
    Editor, Focus,
    form::{self, Id},
    piece,
    shortcut::Shortcut,
    stack, values,
    work::Travel,
};
use crate::services::catalog;
use crate::ui::{Context, page};

/// The most faults that are shown at once.
const MAX_FAULTS: usize = 2;

impl Editor {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let (menu, selected) = self.cursor().menu(self.rows());
        let dialog = self.question.as_ref().map(|question| question.dialog());
        let hints = match &dialog {
            Some(dialog) => page::hints(&dialog.menu, context),
            None => self.hints(&menu, selected.as_ref(), context),
        };
        let beside = self.beside(selected.as_ref(), context);
        let playing = self.trial.as_ref().filter(|_| self.focus == Focus::Well);
        let painted = self.selected_drawing().filter(|_| self.focus == Focus::Grid);
        let (heading, body) = match (playing, painted) {
            // Beside the form, a terminal of 80 by 24 has room only for cells too small to play or paint by.
            (Some(_), _) if !context.front_end.is_window => (Heading::None, vec![beside]),
            (_, Some(path)) if !context.front_end.is_window => {
                let well = Well { right: vec![self.drawing_card(&path)], ..self.stack_grid(&path, context) };
                (Heading::None, vec![Element::Well(well)])
            }
            _ => (self.heading(), vec![Element::Menu(menu), beside]),
        };
        Scene {
            buttons: playing.map(|trial| trial.reminder(context).buttons()).unwrap_or_default(),
            heading,
            body,
            dialog,
            hints,
            ..Scene::default()
        }
    }

    fn heading(&self) -> Heading {
        let page = &self.page;
        let depths = page.len().saturating_sub(1)..=page.len();
        let name = |depth| match (depth, form::name(&self.work.document, &page[..depth])) {
            (0, _) => self.work.name().into(),
            // Without its list's name before it, a bare number says little.
            (2.., name) if depth < page.len() && name.parse::<u8>().is_ok() => {
                format!("{} {name}", values::label(&page[depth - 2]))
            }
            (_, name) => name,
        };
        Heading::Title(depths.map(name).collect::<Vec<_>>().join(": "))
    }

    fn beside(&self, selected: Option<&Id>, context: &Context) -> Element {
        let document = &self.work.document;
        let path = if let Some(Id::Slot(path)) = selected { path } else { &self.page };
        let well = self.trial.as_ref().map(|trial| trial.well(context));
        match (piece::place(path), well) {
            (_, Some(well)) if self.focus == Focus::Well => Element::Well(well),
            _ if stack::is_drawing(path) => {
                Element::Bench(self.stack_grid(path, context), self.drawing_card(path))
            }
            (Some(place), _) => Element::Bench(
                self.grid.grid(document, place, self.focus == Focus::Grid),
                self.faults().unwrap_or_else(|| piece::facings(document, place, context)),
            ),
            (None, well) => {
                let details = form::details(document, path).filter(|_| !path.is_empty());
                let card = self.faults().or(details).unwrap_or_else(|| self.status());
                let Some(mut well) = well else { return Element::Card(card) };
                well.field.takes_pointer = true;
                well.field.danger = f32::from(self.work.checked.is_err());
                well.title = if self.work.checked.is_ok() { "Try it" } else { "Last playable rules" }.into();
                Element::Bench(well, card)
            }
        }
    }

    fn drawing_card(&self, path: &[String]) -> Card {
        let help = match self.focus {
            Focus::Grid => "Click or drag on the grid, or use the arrows and Enter.",
            _ => "Click on the grid, or press Enter.",
        };
        let mut card = self.faults().unwrap_or_else(|| Card::new("Paint it", vec![Item::text(help)]));
        card.items.insert(0, Item::Text(format!("Colour: {}", self.ink(path).1), Tone::Bright));
        card
    }

    fn faults(&self) -> Option<Card> {
        let (title, problems) = match &self.work.checked {
            Err(error) => ("Cannot be played yet", error.problems()),
            Ok(_) => ("Will not play as written", self.work.flaws.as_ref()?.problems()),
        };
        let shown = problems.iter().take(MAX_FAULTS);
        let mut items: Vec<_> =
            shown.map(|it| Item::Text(values::sentence(it.message()), Tone::Warning)).collect();
        let more = problems.len() - items.len();
        items.extend((more > 0).then(|| Item::Text(format!("And {more} more."), Tone::Quiet)));
        Some(Card::new(title, items))
    }

    fn status(&self) -> Card {
        let state = match self.work.file() {
            _ if self.work.is_unsaved() => Item::Text("There are unsaved changes.".into(), Tone::Bright),
            Some(_) => Item::Text("Saved.".into(), Tone::Quiet),
            None => Item::Text("Not saved yet.".into(), Tone::Quiet),
        };
        let key = Item::Text("A • marks what differs from the game that it extends.".into(), Tone::Quiet);
        Card::new(self.work.file().map_or("A new game", catalog::file_name), vec![state, key])
    }

    fn hints(&self, menu: &Menu, selected: Option<&Id>, context: &Context) -> Vec<Hint> {
        let mut hints: Vec<_> = match (self.focus, &self.trial) {
            (Focus::Well, Some(trial)) => {
                let back = Shortcut::Try.hint(context).map(|hint| Hint { label: "Edit".into(), ..hint });
                let reminder = trial.reminder(context);
                let restart =
                    reminder.hint(&[Action::Restart], "Restart").filter(|hint| !hint.keys.is_empty());
                return back.into_iter().chain(reminder.hints(&[])).chain(restart).collect();
            }
            (Focus::Grid, _) if self.grid.pivoting => {
                [(Nav::Confirm, "Place"), (Nav::Back, "Done"), (Nav::Erase, "Automatic")]
                    .map(|(nav, label)| context.hint(nav, label))
                    .into()
            }
            (Focus::Grid, _) => {
                let is_stack = self.selected_drawing().is_some_and(|path| path[0] != "well");
                let fixed = Hint { keys: vec![stack::FIXED.into()], label: "Fixed cell".into(), nav: None };
                let hints = [context.hint(Nav::Confirm, "Fill or empty"), context.hint(Nav::Back, "Done")];
                let colour = Hint { nav: Some(Nav::PageDown), ..context.hint(Nav::PageDown, "Colour") };
                let own =
                    [is_stack.then_some(colour), (is_stack && !context.devices.on_pad).then_some(fixed)];
                hints.into_iter().chain(own.into_iter().flatten()).collect()
            }
            _ => page::hints(menu, context).into_iter().take(2).collect(),
        };
        let offered = [
            (Shortcut::Try, true),
            (Shortcut::Save, self.work.is_unsaved()),
            (Shortcut::Undo, self.work.can(Travel::Undo)),
            (Shortcut::Redo, self.work.can(Travel::Redo)),
        ];
        hints.extend(
            offered.into_iter().filter(|&(_, can)| can).filter_map(|(shortcut, _)| shortcut.hint(context)),
        );
        if let (Focus::Form, Some(Id::Slot(path))) = (self.focus, selected) {
            let document = &self.work.document;
            if form::is_removable(document, path) {
                hints.push(context.hint(Nav::Erase, "Delete"));
            } else if document.at(path).is_some_and(|slot| slot.is_changed() && slot.inherited.is_some()) {
                hints.push(context.hint(Nav::Erase, "Reset"));
            }
        }
        hints
    }
}
