//! Setting up a game for one.

pub(crate) mod games;
mod pieces;

use stackwell_play::Seat;
use stackwell_records::{Archive, BoardKey, Link, Marks, Picked};
use stackwell_scene::{Heading, Row, Scene, Value};

use crate::services::{Catalog, Choice, Selection};
use crate::ui::{
    Answer, Change, Context, Form, FormRow, Page, PieceSetField, Route, Rows, SeedField, Transition,
    option_rows, rows,
};

pub(crate) fn open(choice: Choice, seed: Option<u32>, archive: &Archive, catalog: &Catalog) -> Transition {
    let set = PieceSetField::new(choice.set);
    let (form, seed) = (Form::new(Seat::Solo, choice), SeedField::new(seed));
    Solo { form, typed: String::new(), seed, set, archive: archive.clone(), catalog: catalog.clone() }
        .open("")
}

/// Room for the longest row of codes, and more.
const LONGEST_CODES: usize = 60;

struct Solo {
    form: Form,
    /// The codes that are being typed.
    typed: String,
    seed: SeedField,
    set: PieceSetField,
    archive: Archive,
    catalog: Catalog,
}

impl Solo {
    /// The name of the best replay that is kept of the game as it is set up. The error is for the player.
    fn best(&self) -> Result<String, String> {
        let key = BoardKey::of(&self.form.choice.with_set(None).setup()?, Marks::default());
        let board = self.archive.leaderboard(key).map_err(|error| error.to_string())?;
        let best = board.ranked().map(|score| &score.replay).find(|name| self.archive.has_replay(name));
        Ok(best.ok_or("There is no best to race yet. Play a game with this mode and level first.")?.clone())
    }

    /// Switches on the rows that the typed codes stand for. The error says what is wrong with them.
    fn enter_codes(&mut self, context: &mut Context) -> Result<(), String> {
        for (id, label, on) in option_rows::of_codes(&self.form.choice, &self.typed)? {
            if !on {
                self.form.change(FormRow::Option(id), Change::Activate, &mut context.settings);
            }
            context.notify(format!("{label} is on."));
        }
        self.typed.clear();
        Ok(())
    }
}

enum Id {
    Start,
    Mode,
    Field(FormRow),
    Seed,
    Set,
    Handling,
    Panels,
    Pieces,
    Codes,
    Race,
    Share,
    Keep,
    KeepMode,
}

impl Page for Solo {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        let form = &self.form;
        rows.start(Id::Start, &form.choice.spec().description);
        let game = &form.choice.game;
        if !game.paths().is_empty() && !self.catalog.shelf.is_in_folder(game.id()) {
            rows.add(Id::Keep, rows::keep_rules());
        }
        if self.catalog.modes.is_guest(&form.choice.mode()) {
            rows.action(Id::KeepMode, "Keep this mode", "Copies it to your own modes.");
        }
        form.add_mode(rows, Id::Mode, Id::Field);
        if let Some(level) = form.level_row() {
            rows.add(Id::Field(FormRow::Level), level);
        }
        let option = |id| Id::Field(FormRow::Option(id));
        option_rows::add_some(rows, &form.choice, false, option);
        rows.add(Id::Field(FormRow::Song), form.song_row());
        rows.add(Id::Handling, rows::handling(&form.choice));
        rows.add(Id::Panels, rows::panels(context));
        if !form.rules().unwrap_or(game.rules()).has_cursor() {
            rows.action(
                Id::Pieces,
                "Pieces and kicks",
                "Each piece's rotations, and the wall kicks that it tries.",
            );
        }
        rows.add(Id::Seed, self.seed.row());
        if let Some(row) = self.set.row(&[form]) {
            rows.add(Id::Set, row);
        }
        option_rows::add_some(rows, &form.choice, true, option);
        if option_rows::has_codes(&form.choice) {
            let help = "Type codes with spaces between them, and press Enter to switch them on.";
            rows.add(Id::Codes, Row::new("Type a code", Value::Text(self.typed.clone())).help(help));
        }
        rows.action(
            Id::Race,
            "Race your best",
            "Your best game in this set-up plays beside you, on its pieces.",
        );
        rows.add(Id::Share, rows::share_rules());
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        let (choice, seed) = (self.form.choice.with_set(None), self.seed.seed);
        let set = self.set.set(&[&self.form]);
        match (id, change) {
            (Id::Seed, _) => self.seed.change(change, context),
            (Id::Set, _) => self.set.change(change, context),
            (Id::Mode, _) => return Ok(self.form.change_mode(change, &self.catalog, context)),
            (Id::Field(field), _) => self.form.change(field, change, &mut context.settings),
            (Id::Codes, Change::Activate) => self.enter_codes(context)?,
            (Id::Codes, _) => {
                change.edit(&mut self.typed, LONGEST_CODES);
                self.typed.make_ascii_uppercase();
            }
            _ if change != Change::Activate => {}
            (Id::Start, _) => return Ok(Route::Play(Selection::solo(choice.with_set(set?), seed)).into()),
            (Id::Handling, _) => return Ok(Route::Handling(choice, Seat::Solo).into()),
            (Id::Race, _) => return Ok(Route::RaceSaved(self.best()?).into()),
            (Id::Panels, _) => return Ok(Route::Panels.into()),
            (Id::Pieces, _) => {
                return Ok(pieces::open(self.form.rules().unwrap_or(choice.game.rules()).clone()));
            }
            (Id::Share, _) => {
                let picked =
                    Picked { choices: choice.in_force(), level: choice.settings.level, seed, set: set? };
                let file = Box::new((*choice.game).clone());
                let link =
                    if picked == Picked::default() { Link::Rules(file) } else { Link::Game(file, picked) };
                return Ok(Route::ShareLink(link).into());
            }
            (Id::KeepMode, _) => {
                let kept = self.catalog.modes.keep(&choice.mode())?;
                context.notify(format!("Kept as {}, among your modes.", kept.name));
                let values = choice.for_rules().parameters();
                self.form.choice.settings.parameters.insert(kept.name.to_lowercase(), values);
                self.form.set_mode(kept, &mut context.settings);
            }
            (Id::Keep, _) => {
                choice.remember(Seat::Solo, &mut context.settings);
                let kept = self.catalog.keep(&choice.game, &mut context.settings)?;
                context.notify(kept);
                self.form = Form::new(Seat::Solo, Choice::last(Seat::Solo, &self.catalog, &context.settings));
            }
        }
        Ok(Transition::Stay)
    }

    /// Reads the handling and the mode's file again, as they may have changed while a screen was above.
    fn enter(&mut self, context: &mut Context) {
        self.catalog.modes.refresh();
        self.form =
            Form::new(Seat::Solo, self.form.choice.renewed(Seat::Solo, &self.catalog, &context.settings));
    }

    fn answered(&mut self, answer: Answer, context: &mut Context) {
        if let Answer::Mode(mode) = answer {
            self.form.set_mode(mode, &mut context.settings);
        }
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        // An option may give the game another name.
        scene.heading = Heading::Title(self.form.choice.spec().name.clone());
        scene.setting = self.form.rules().ok().map(|rules| stackwell_picture::setting(rules, 0));
        scene.body.push(self.form.card(context));
    }
}
