//! A game from rule files, which follows them as they are saved.

use std::time::Duration;

use stackwell_engine::{Handling, PlayerId};
use stackwell_play::{Plan, is_blank};

use super::Play;
use crate::services::{Catalog, Selection, Stamp, catalog};
use crate::ui::{Context, Screen};

/// How often the files are read.
const POLL: Duration = Duration::from_millis(250);

pub(super) struct Watch {
    catalog: Catalog,
    /// What was selected, with the last version of its rule files that could be played.
    selection: Selection,
    /// The files as they were last loaded, or refused.
    loaded: Vec<Stamp>,
    /// The files at the last look.
    seen: Vec<Stamp>,
    /// The players whose handling was changed in a pause, which a reload must not undo.
    tuned: Vec<(PlayerId, Handling)>,
    /// Why the last save was refused.
    pub(super) mistake: Option<String>,
    pub(super) due: Duration,
}

impl Watch {
    /// The plan of `selection`, and a watch on its files if it has any. The error is for the player.
    pub(super) fn start(
        selection: Selection,
        catalog: &Catalog,
        context: &mut Context,
    ) -> Result<(Plan, Option<Self>), String> {
        if selection.choices.iter().all(|choice| choice.game.paths().is_empty()) {
            return Ok((selection.plan()?, None));
        }
        let (catalog, due) = (catalog.clone(), context.now + POLL);
        let mut watch = Self {
            catalog,
            selection,
            loaded: Vec::new(),
            seen: Vec::new(),
            tuned: Vec::new(),
            mistake: None,
            due,
        };
        let plan = watch.load(context).map_or_else(|| watch.selection.plan(), Ok)?;
        Ok((plan, Some(watch)))
    }

    pub(super) fn keep_handling(&mut self, player: PlayerId, plan: &Plan) {
        self.tuned.retain(|&(other, _)| other != player);
        self.tuned.push((player, *plan.start.setup(player).handling()));
    }

    /// The new plan, if the files have been saved and can be played.
    fn look(&mut self, context: &mut Context) -> Option<Plan> {
        self.due = context.now + POLL;
        let now: Vec<_> = self.loaded.iter().map(|stamp| self.catalog.shelf.restamp(stamp)).collect();
        // A file that is half written, or is missing for a moment, does not look the same twice.
        let is_settled = std::mem::replace(&mut self.seen, now) == self.seen;
        (is_settled && self.seen != self.loaded).then(|| self.load(context))?
    }

    fn load(&mut self, context: &mut Context) -> Option<Plan> {
        let plan = self.read();
        context.notices.retain(|(text, _)| Some(text) != self.mistake.as_ref());
        self.mistake = plan.as_ref().err().map(|mistake| format!("Not reloaded. {mistake}"));
        self.mistake.iter().for_each(|mistake| context.notify(mistake));
        plan.ok()
    }

    fn read(&mut self) -> Result<Plan, String> {
        let mut selection = self.selection.clone();
        let games: Vec<_>;
        (games, self.loaded) =
            selection.choices.iter().map(|it| self.catalog.open(it.game.id(), None)).unzip();
        for (choice, game) in selection.choices.iter_mut().zip(games) {
            choice.game = game.map_err(|error| catalog::first_problem(&error))?;
            choice.tidy();
        }
        let mut plan = selection.plan()?;
        self.selection = selection;
        self.tuned.iter().for_each(|&(player, handling)| plan.set_handling(player, handling));
        Ok(plan)
    }
}

impl Play {
    pub(super) fn follow_files(&mut self, context: &mut Context) {
        let watch = self.watch.as_mut().filter(|watch| watch.due <= context.now);
        let Some(plan) = watch.and_then(|watch| watch.look(context)) else { return };
        let rules: Vec<_> = plan.start.setups().iter().map(|setup| setup.rules().clone()).collect();
        let (name, recorder) = (&rules[0].spec().name, &mut self.live.runner.course);
        if recorder.restyle(&rules) || self.results.is_some() && rules.len() == self.plan.titles.len() {
            let series = std::mem::take(&mut self.plan.about.series);
            self.plan = plan;
            self.plan.about.series = series;
            return context.notify(format!("Reloaded {name}."));
        }
        let kept = match is_blank(recorder.game()) || self.results.is_some() {
            true => "",
            false => " To go on with the old game, choose Resume game on the title screen.",
        };
        context.notify(format!("Reloaded {name}.{kept}"));
        let is_unattended = self.is_menu();
        self.leave(context);
        let codes = self.live.codes.take();
        *self =
            Self { watch: self.watch.take(), stream: self.stream, ..Self::new(plan, &self.archive, context) };
        self.live.codes = codes;
        if is_unattended {
            self.pause(context);
        }
    }
}
