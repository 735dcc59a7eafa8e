//! What a challenge's screen shows.

use stackwell_engine::{PlayerId, Target, View, spec::Reading};
use stackwell_journey::{CHAPTERS, MOST_STARS, Verdict};
use stackwell_picture::Animation;
use stackwell_play::{Action, Phase};
use stackwell_scene::{Banner, Card, Dialog, Element, Field, Hint, Item, Role, Scene, Tone, Well};

use super::{
    attempt::{Attempt, RETRY, SHOW, State},
    task::{Origin, Step, Task},
};
use crate::ui::{Context, Reminder, page, stars, waiting};

impl Attempt {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let reminder = Reminder { bindings: &self.bindings, rules: self.task.challenge.rules(), context };
        let dialog = match &self.state {
            State::Menu(cursor) => {
                Some(Dialog { card: self.message(&reminder), menu: cursor.menu(self.rows()).0 })
            }
            _ => None,
        };
        let hints =
            dialog.as_ref().map_or_else(|| self.hints(&reminder), |it| page::hints(&it.menu, context));
        let body = vec![Element::Well(self.well(&reminder))];
        Scene { body, dialog, hints, buttons: reminder.buttons(), ..Scene::default() }
    }

    /// The steps, with the player's own keys.
    fn steps(&self, reminder: &Reminder) -> Vec<Item> {
        let line = |step: &Step| {
            let Some(first) = step.keys.first() else { return Item::text(&step.to) };
            let unbound = || Item::Text(format!("Set {} under Controls.", first.info().label), Tone::Warning);
            let Some(mut hint) = reminder.hint(&step.keys, &step.to) else { return unbound() };
            // A touch screen's button may say it all.
            if hint.keys == [&*step.to] {
                hint.label.clear();
            }
            Item::Keys(hint)
        };
        self.task.steps.iter().map(line).collect()
    }

    fn praise(&self, verdict: &Verdict) -> &'static str {
        match (verdict.stars(), &self.task.origin) {
            (0, _) => "Not yet",
            (_, Origin::Mistake(..)) => "Solved",
            (1, _) => "Passed",
            (2, _) => "Two stars",
            _ => "Three stars",
        }
    }

    /// The briefing, or the verdict.
    fn message(&self, reminder: &Reminder) -> Card {
        let (challenge, view) = (&self.task.challenge, self.live.runner.view(PlayerId::FIRST));
        let goal = challenge.goal().trim_end_matches('.');
        match (&self.verdict, &self.task.origin) {
            (Some(Verdict::Missed(reason)), _) => Card::new("Not yet", vec![Item::text(reason)]),
            (Some(_), Origin::Mistake(..)) => Card::new("Solved", vec![Item::text("That is a good move.")]),
            (Some(verdict @ Verdict::Passed(met)), _) => {
                let value = stars::drawn(verdict.stars(), self.task.most_stars());
                let earned = Item::Figure { label: String::new(), value, tone: Tone::Bright };
                // A terminal cannot make them any larger than they are in the lines below.
                let mut items = Vec::from_iter(reminder.context.front_end.is_window.then_some(earned));
                items.push(star_line(goal, true));
                for (star, &is_met) in challenge.stars.iter().zip(met) {
                    let readings = star.readings(&view).into_iter().map(|(_, value)| value.to_string());
                    let yours =
                        Some(readings.collect::<Vec<_>>().join(", ")).filter(|it| !is_met && !it.is_empty());
                    let yours = yours.map_or(String::new(), |yours| format!(" (you: {yours})"));
                    items.push(star_line(&format!("{}{yours}", star.words), is_met));
                }
                if self.best > verdict.stars() {
                    let kept = stars::drawn(self.best, self.task.most_stars());
                    items.push(Item::Text(format!("You keep your best: {kept}"), Tone::Quiet));
                }
                Card::new(self.praise(verdict), items)
            }
            (None, origin) => {
                let mut items = Vec::new();
                if let Origin::Journey(stop) = origin {
                    let (chapter, place) = (&CHAPTERS[stop.chapter], stop.index + 1);
                    let best = stars::drawn(self.best, MOST_STARS);
                    let caption = format!("{}, {place} of {}  {best}", chapter.title, chapter.entries.len());
                    items.push(Item::Text(caption, Tone::Quiet));
                }
                items.push(Item::text(challenge.guide.text.replace('\n', " ")));
                items.push(Item::Text(challenge.goal().into(), Tone::Bright));
                if !challenge.stars.is_empty() {
                    let each = challenge.stars.iter().map(|star| format!("☆ {}", star.words));
                    items.extend(each.map(|words| Item::Text(words, Tone::Quiet)));
                }
                if !reminder.context.devices.key_releases && !self.task.held.is_empty() {
                    let note = "This terminal cannot tell that a key is held. Here only, one press holds it.";
                    items.push(Item::Text(note.into(), Tone::Warning));
                }
                Card::new(challenge.name(), items)
            }
        }
    }

    /// Outlines where the piece belongs, and announces a verdict.
    fn mark(&self, field: &mut Field, view: &View, context: &Context) {
        let (challenge, blocks) = (&self.task.challenge, &mut field.blocks);
        let place = match self.verdict {
            // After a clear, the outline would no longer be where it belongs.
            Some(Verdict::Missed(_)) if view.lines() == 0 => {
                challenge.places.get((view.pieces() as usize).wrapping_sub(1))
            }
            Some(_) => None,
            None => challenge.place(view),
        };
        if self.live.runner.is_over() {
            blocks.retain(|block| matches!(block.role, Role::Stack | Role::Fixed));
        }
        let mut marks = place.map_or(Vec::new(), |place| Task::outline(place, view, context));
        if view.pieces() == 0 {
            marks.extend(self.task.blunder(view, context));
        }
        let under_piece = blocks.iter().position(|block| block.role == Role::Active).unwrap_or(blocks.len());
        blocks.splice(under_piece..under_piece, marks);
        let is_over = self.live.runner.phase() == Phase::Over;
        let Some(verdict) = self.task.verdict(view, self.locked).filter(|_| is_over) else { return };
        field.banner = Some(Banner { text: self.praise(&verdict).into(), age: 1.0 });
        // Whoever watches the solution wants to see where its pieces went.
        field.ceremony.take_if(|_| verdict.stars() == 0 || self.state == State::Showing);
        if let Some(ceremony) = &mut field.ceremony {
            ceremony.title = self.praise(&verdict).into();
            let most = if self.task.challenge.stars.is_empty() { 0 } else { self.task.most_stars() };
            ceremony.detail = stars::drawn(self.chimed, most);
        }
    }

    fn well(&self, reminder: &Reminder) -> Well {
        let (challenge, context) = (&self.task.challenge, reminder.context);
        let shown = waiting::shown(&self.live.runner);
        let mut display = context.settings.display.clone();
        display.panels.buttons |= self.state == State::Showing;
        let mut well = waiting::well(&self.live, &shown, &display);
        well.title = challenge.name().into();

        let view = shown.view(PlayerId::FIRST);
        if let Some(Verdict::Missed(_)) = self.verdict {
            // A dialog gives the reason, and a stack that turned grey would hide where the piece went.
            let (statistics, still) = (self.live.runner.statistics(PlayerId::FIRST), Animation::default());
            well.field = stackwell_picture::well(&view, statistics, &still, &display).field;
        }
        self.mark(&mut well.field, &view, context);
        hide_targets(&mut well, &view);

        let mut goal = vec![Item::text(challenge.goal())];
        goal.extend(self.figures(&view).into_iter().map(|(label, value)| Item::Pair(label, value)));
        match (self.state, self.live.runner.phase()) {
            (State::Trying, Phase::Paused) => goal.push(Item::Text("Move to play".into(), Tone::Bright)),
            (State::Showing, Phase::Playing) => goal.push(Item::Text("Watch".into(), Tone::Bright)),
            _ => {}
        }
        let mut guide = vec![Card::new("Goal", goal)];
        if self.task.steps.is_empty() {
            well.right.extend(reminder.card());
        } else {
            // Where there is one column of panels, those on the right come last and are left out first.
            let side = if context.front_end.on_touch { &mut guide } else { &mut well.right };
            side.push(Card::new("Steps", self.steps(reminder)));
        }
        let place = usize::from(view.rules().spec().controls.hold).min(well.left.len());
        well.left.splice(place..place, guide);
        well
    }

    /// The running totals that the goal and the stars depend on, each with its label.
    fn figures(&self, view: &View) -> Vec<(String, String)> {
        let is_long = |target: &Target| target.min > 4 && target.max.is_none() && target.reading.is_some();
        let goals = view.targets().filter(|target| is_long(target) && !target.loses);
        let mut figures: Vec<_> =
            goals.map(|it| (it.label.to_owned(), format!("{}/{}", it.now, it.min))).collect();
        for (label, value) in self.task.challenge.stars.iter().flat_map(|star| star.readings(view)) {
            if label != Reading::Chain.label() && figures.iter().all(|(known, _)| *known != label) {
                figures.push((label, value.to_string()));
            }
        }
        figures
    }

    fn hints(&self, reminder: &Reminder) -> Vec<Hint> {
        let show = self.has_solution().then_some((Action::Hint, "Show me", SHOW));
        let own = [(Action::Restart, "Retry", RETRY)].into_iter().chain(show);
        let hint = |(action, label, nav)| Some(Hint { nav: Some(nav), ..reminder.hint(&[action], label)? });
        reminder.pause_hint().into_iter().chain(own.filter_map(hint)).collect()
    }
}

fn star_line(words: &str, is_earned: bool) -> Item {
    let tone = if is_earned { Tone::Bright } else { Tone::Quiet };
    Item::Text(format!("{} {words}", stars::drawn(is_earned.into(), 1)), tone)
}

/// Takes out the figures of the stage's conditions and counters, which the goal's card gives. A clock stays.
fn hide_targets(well: &mut Well, view: &View) {
    let is_told = |target: &Target| target.reading.is_some_and(|reading| !reading.is_clock());
    let told: Vec<_> = view.targets().filter(is_told).map(|it| (it.label, format!("/{}", it.min))).collect();
    let stars = view.rules().spec().look.guide.iter().flat_map(|guide| &guide.stars);
    let counters = view.rules().spec().progress.counters.iter();
    let counters: Vec<_> =
        counters.filter(|it| stars.clone().any(|star| star.contains_key(&it.name))).collect();
    let is_target = |item: &Item| match item {
        Item::Figure { label, .. } | Item::Pair(label, _) if counters.iter().any(|it| it.label == *label) => {
            true
        }
        Item::Figure { label, value, tone: Tone::Bright | Tone::Warning } => {
            told.iter().any(|(name, out_of)| label.starts_with(name) || value.ends_with(out_of))
        }
        _ => false,
    };
    well.left.iter_mut().for_each(|card| card.items.retain(|item| !is_target(item)));
    well.left.retain(|card| !card.items.is_empty());
}
