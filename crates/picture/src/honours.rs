//! The ceremony that a game's end has earned.

use std::time::Duration;

use stackwell_engine::{
    PlayerId, View,
    spec::{Grades, Ranking},
};
use stackwell_play::{Course, Phase};
use stackwell_scene::{
    Field, Role,
    motion::{Ceremony, GOLD, Honour, part},
    theme::mix,
};
use stackwell_sound::Effect;

use crate::{
    Live, ending,
    panels::{grouped, time},
};

/// How long a lost game's end sinks in before a personal best is told.
const SINKS_IN: Duration = Duration::from_millis(900);

/// The soonest that a fanfare follows the end, which has a tune of its own.
const AFTER_THE_TUNE: Duration = Duration::from_millis(1300);

/// What the game's grade is called in full, if it has ended on the highest that its rules have.
pub(crate) fn top_grade(view: &View) -> Option<&'static str> {
    let (place, name) = view.grade().filter(|_| view.ending().is_some())?;
    let grades = match &view.rules().spec().progress.grades {
        Grades::Ladder { grades, .. } => grades.len(),
        Grades::Points(points) => points.names.len(),
        _ => 0,
    };
    let title = if name.eq_ignore_ascii_case("GM") { "Grand Master" } else { "Top grade" };
    (grades > 1 && place as usize + 1 == grades).then_some(title)
}

/// The figure that the game is ranked by.
fn result(view: &View) -> String {
    match (view.rules().spec().progress.ranking, view.grade()) {
        (Ranking::Time | Ranking::Survival, _) => time(view.clock(), view.rules()),
        (Ranking::Grade, Some((_, grade))) => format!("Grade {grade}"),
        (Ranking::Grade, None) => format!("Level {}", view.level()),
        (Ranking::Lines, _) => format!("{} lines", view.lines()),
        (Ranking::Count, _) => String::new(),
        _ => grouped(view.score()),
    }
}

impl<C: Course> Live<C> {
    /// Gives a game that has ended an honour which it cannot know of by itself, such as a personal best.
    pub fn celebrate(&mut self, player: PlayerId, honour: Honour) {
        self.honoured = Some((player, honour));
    }

    /// A player's highest honour, and how long after the end its ceremony begins.
    fn honour(&self, player: PlayerId) -> Option<(Honour, Duration)> {
        let (game, view) = (self.runner.game(), self.runner.view(player));
        let earned = match game.is_solo() {
            _ if !self.runner.is_over() => return None,
            true if top_grade(&view).is_some() => Some(Honour::Master),
            true => ending::is_won(&view).then_some(Honour::Finish),
            false => (crate::arena::has_won(game, player)).then_some(Honour::Win),
        };
        let given = self.honoured.filter(|(whose, _)| *whose == player).map(|(_, honour)| honour);
        let honour = earned.max(given)?;
        // A curtain or a rocket is ceremony enough for a finish, and anything more waits for it.
        let wait = ending::length(&view);
        let is_lost = earned.is_none() && view.ending().is_some();
        (wait.is_zero() || honour == Honour::Best)
            .then(|| (honour, if is_lost { wait.max(SINKS_IN) } else { wait }))
    }

    /// Makes the last look at a match that has ended long enough for all that there is to see.
    pub fn stay_for_ending(&mut self) {
        self.runner.last_look = self.runner.last_look.max(self.ending_length());
    }

    /// How long after the end there is still something to watch.
    pub(crate) fn ending_length(&self) -> Duration {
        let ceremonies = self.runner.game().players().filter_map(|player| self.honour(player));
        let ends = ceremonies.map(|(honour, wait)| wait + Duration::from_secs_f32(honour.length()));
        ends.fold(ending::length(&self.runner.view(PlayerId::FIRST)), Duration::max)
    }

    /// Adds a player's ceremony to their well, `lead` after the last tick.
    pub(crate) fn add_ceremony(&self, field: &mut Field, player: PlayerId, lead: Duration) {
        let Some((honour, wait)) = self.honour(player) else { return };
        let Some(age) = (self.runner.since_end() + lead).checked_sub(wait) else { return };
        let (view, age) = (self.runner.view(player), age.as_secs_f32());
        let (title, detail) = match honour {
            Honour::Finish => ("Finished!", result(&view)),
            Honour::Win => ("Winner!", String::new()),
            Honour::Best => ("New best!", result(&view)),
            Honour::Master => {
                gild(field, part(age, 0.2, honour.climax() - 0.5));
                (top_grade(&view).unwrap_or("Top grade"), view.grade().map_or("", |it| it.1).into())
            }
        };
        // A replay that is stopped on its last tick has its banner instead.
        let has_begun = self.runner.phase() == Phase::Over || self.runner.overrun() > 0;
        if has_begun && age < honour.length() {
            field.herald = None;
            field.ceremony = Some(Ceremony { honour, title: title.into(), detail, age });
        }
    }

    /// Sounds the first player's fanfare, if it has fallen due since the match had been over for `before`.
    pub(crate) fn sound_fanfare(&mut self, before: Duration) {
        let Some((honour, wait)) = self.honour(PlayerId::FIRST) else { return };
        let due = (wait + Duration::from_secs_f32(honour.climax())).max(AFTER_THE_TUNE);
        match honour {
            _ if before >= due || self.runner.since_end() < due => {}
            Honour::Best => self.sounds.play(Effect::PersonalBest),
            Honour::Master => self.sounds.play(Effect::GrandMaster),
            Honour::Finish | Honour::Win => {}
        }
    }
}

/// Turns this much of the well's height to gold, from the floor up.
fn gild(field: &mut Field, done: f32) {
    let rows = done * f32::from(field.height.saturating_add(field.headroom));
    for block in field.blocks.iter_mut().filter(|block| block.role == Role::Stack) {
        block.tile.color = mix(block.tile.color, GOLD[1], rows - f32::from(block.y));
    }
    field.danger = 0.0;
}
