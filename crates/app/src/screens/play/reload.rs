//! A game from rule files, which follows them as they are saved.

use std::time::Duration;

use super::Play;
use crate::{
    catalog::Stamp,
    choice::Choice,
    context::Context,
    play::plan::Plan,
    scene::Scene,
    screen::{Event, Interruption, Screen, Transition},
    screens::own_files::first_problem,
};

/// How often the files are read.
const POLL: Duration = Duration::from_millis(250);

type MakePlan = Box<dyn Fn(&[Choice]) -> Result<Plan, String>>;

/// Opens the game that `plan` makes of `choices`, as their files are now. The error is for the player.
pub(crate) fn open(
    choices: Vec<Choice>,
    plan: impl Fn(&[Choice]) -> Result<Plan, String> + 'static,
    context: &mut Context,
) -> Result<Transition, String> {
    if choices.iter().all(|choice| choice.game.paths().is_empty()) {
        return Ok(Transition::push(Play::new(plan(&choices)?, context)));
    }
    let mut files = Watched { choices, plan: Box::new(plan), stamps: Vec::new() };
    let (plan, mistake) = match files.load(context) {
        Ok(plan) => (plan, None),
        Err(mistake) => ((files.plan)(&files.choices)?, Some(mistake)),
    };
    let mut screen = Reloading {
        play: Play::new(plan, context),
        files,
        seen: Vec::new(),
        mistake: None,
        due: context.now + POLL,
    };
    screen.report(mistake, context);
    Ok(Transition::push(screen))
}

/// Opens a game for one choice, or tells the player why there is none.
pub(crate) fn start(choice: Choice, seed: Option<u32>, context: &mut Context) -> Transition {
    let opened = open(vec![choice], move |choices| Ok(Plan { seed, ..choices[0].plan()? }), context);
    context.or_notify(opened)
}

struct Watched {
    /// With the last files that could be played.
    choices: Vec<Choice>,
    plan: MakePlan,
    /// The files as they were last loaded, or refused.
    stamps: Vec<Stamp>,
}

impl Watched {
    fn load(&mut self, context: &mut Context) -> Result<Plan, String> {
        let loaded = self.choices.iter().map(|choice| context.catalog.open(choice.game.id(), None).clone());
        let games: Vec<_>;
        (games, self.stamps) = loaded.unzip();
        let mut choices = self.choices.clone();
        for (choice, game) in choices.iter_mut().zip(games) {
            choice.game = game.map_err(|error| first_problem(&error))?;
            choice.tidy();
        }
        let plan = (self.plan)(&choices)?;
        self.choices = choices;
        Ok(plan)
    }
}

struct Reloading {
    play: Play,
    files: Watched,
    /// The files at the last look.
    seen: Vec<Stamp>,
    /// Why the last save was refused.
    mistake: Option<String>,
    due: Duration,
}

impl Reloading {
    fn look(&mut self, context: &mut Context) {
        let now: Vec<_> =
            self.files.stamps.iter().map(|stamp| context.catalog.shelf.restamp(stamp)).collect();
        // A file that is half written, or is missing for a moment, does not look the same twice.
        let settled = std::mem::replace(&mut self.seen, now) == self.seen;
        if !settled || self.seen == self.files.stamps {
            return;
        }
        let plan = match self.files.load(context) {
            Ok(plan) => plan,
            Err(mistake) => return self.report(Some(mistake), context),
        };
        self.report(None, context);
        let name = &self.files.choices[0].spec().name;
        let rules: Vec<_> = plan.lineup.setups().iter().map(|setup| setup.rules().clone()).collect();
        if self.play.session.restyle(&rules)
            || self.play.results.is_some() && rules.len() == self.play.bindings.len()
        {
            self.play.plan = plan;
            self.play.enter(context);
            return context.notify(format!("Reloaded {name}."));
        }
        let is_kept = !self.play.session.is_blank() && self.play.results.is_none();
        let kept =
            if is_kept { " The game so far is kept: Resume game, on the title screen, has it." } else { "" };
        context.notify(format!("Reloaded {name}.{kept}"));
        let unattended = self.play.repeats_keys();
        self.play.leave(context);
        self.play = Play::new(plan, context);
        self.play.enter(context);
        if unattended {
            let _ = self.play.event(Event::Interrupted(Interruption::FocusLost), context);
        }
    }

    fn report(&mut self, mistake: Option<String>, context: &mut Context) {
        context.notices.retain(|(text, _)| Some(text) != self.mistake.as_ref());
        self.mistake = mistake.map(|mistake| format!("Not reloaded. {mistake}"));
        if let Some(mistake) = &self.mistake {
            context.notify(mistake);
        }
    }
}

impl Screen for Reloading {
    fn scene(&self, context: &Context) -> Scene {
        let mut scene = self.play.scene(context);
        // Whoever is editing the file has the game paused, and needs longer than a notice lasts.
        let is_due = |mistake: &&String| !context.notices.iter().any(|(text, _)| text == *mistake);
        scene
            .notices
            .extend(self.mistake.iter().filter(|_| self.play.repeats_keys()).filter(is_due).cloned());
        scene
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        self.play.event(event, context)
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.due <= context.now {
            self.due = context.now + POLL;
            self.look(context);
        }
        self.play.advance(context)
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        // In play, the frames come often enough.
        self.play.wake(context).or(Some(self.due))
    }

    fn repeats_keys(&self) -> bool {
        self.play.repeats_keys()
    }

    fn enter(&mut self, context: &mut Context) {
        self.play.enter(context);
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.play.store_changed(context);
    }

    fn leave(&mut self, context: &mut Context) {
        self.play.leave(context);
    }
}
