//! The game itself: its countdown, its pause and its end.

mod pause;
mod picture;
mod praise;
mod race;
mod reload;
mod results;
mod splits;
mod standing;
mod watching;

use std::time::Duration;

use stackwell_engine::{PlayerId, Tick, Verdict};
use stackwell_picture::{Codes, Live, ending};
use stackwell_play::{Action, Autosave, Moment, Phase, Plan, Seat, family, is_unplayed};
use stackwell_records::{Archive, HandlingSettings, Journal, KeyColour, Recorder, Replay};
use stackwell_scene::{Scene, motion::Honour};
use stackwell_sound::{Cue, Effect};

use self::{race::Race, reload::Watch, results::Results, splits::Splits, watching::Watching};
use crate::services::{Catalog, Selection};
use crate::ui::{Context, Cursor, Event, Interruption, Route, Screen, Transition, reminder};

/// How often a stall may begin the first countdown again. After that the machine is too slow to play on.
const MOST_SLOW_STARTS: u8 = 5;

/// Opens the game of `selection`, as its rule files are now. The error is for the player.
pub(crate) fn open(
    selection: Selection,
    archive: &Archive,
    catalog: &Catalog,
    context: &mut Context,
) -> Result<Transition, String> {
    let stream = selection.lineup.as_ref().and_then(|lineup| lineup.stream);
    let game = selection.choices[0].game.clone();
    let (plan, watch) = Watch::start(selection, catalog, context)?;
    let mut play = Play { watch, stream, ..Play::new(plan, archive, context) };
    play.live.codes = Codes::of(&game, &play.plan.about.choices);

    Ok(Transition::push(play))
}

pub(crate) fn begin(plan: Plan, archive: &Archive, context: &mut Context) -> Transition {
    Transition::push(Play::new(plan, archive, context))
}

/// Opens a game beside `replay`, on the same pieces. The error is for the player.
pub(crate) fn race(replay: Replay, archive: &Archive, context: &mut Context) -> Result<Transition, String> {
    let race = Race::new(replay, context);
    let play = Play::new(race.plan(context)?, archive, context);
    Ok(Transition::push(Play { race: Some(race), ..play }))
}

/// Goes on with a game that was left unfinished.
pub(crate) fn resume(
    recorder: &Recorder,
    journal: Journal,
    archive: &Archive,
    context: &mut Context,
) -> Transition {
    let mut plan = Plan::like(recorder);
    let mut live = context.resume(&plan, recorder);
    plan.renew_handling(&mut live.runner.course, &context.settings)
        .into_iter()
        .for_each(|word| context.notify(word));
    let race = archive.replay(&plan.about.races).ok().map(|(replay, _)| Race::new(replay, context));
    if race.is_none() && !plan.about.races.is_empty() {
        context.notify("The replay that you were racing is missing, so the game goes on without it.");
    }
    Transition::push(Play { race, ..Play::with(plan, live, Some(journal), archive, context) })
}

/// A game that goes on from where `recorder` is, as does each restart.
pub(crate) fn take_over(recorder: Recorder, archive: &Archive, context: &mut Context) -> Transition {
    let plan = Plan::like(&recorder);
    Transition::push(Play::new(Plan { opening: Some(Box::new(recorder)), ..plan }, archive, context))
}

struct Play {
    plan: Plan,
    live: Live<Recorder>,
    archive: Archive,
    autosave: Autosave,
    /// The selected row of the pause menu.
    cursor: Cursor,
    /// The player whose handling the screen above is for, with their seat and what it kept before.
    tuning: Option<(PlayerId, Seat, HandlingSettings)>,
    /// How often a stall has begun this countdown again.
    slow_starts: u8,
    song_has_begun: bool,
    /// The background of the streaming layout, if a match has that.
    stream: Option<KeyColour>,
    watching: Watching,
    splits: Option<Splits>,
    /// The replay that plays beside a solo game.
    race: Option<Race>,
    /// The results, from the end of a round until the next begins.
    results: Option<Results>,
    /// The player's rule files that the game comes from, if it does.
    watch: Option<Watch>,
}

/// What the pause or the results ask of the game.
enum Reply {
    Resume,
    /// A new round, at once.
    Restart,
    /// A new round, after a full countdown.
    Again,
    /// Ends the game where it stands. [`Transition::Pop`] would leave it to be resumed.
    Leave,
    /// Opens the handling of this player's seat.
    Handling(PlayerId, Seat),
    Go(Transition),
}

/// Whether it is a game that cannot be lost, and so may go on until its player finishes it from the pause.
fn is_endless(plan: &Plan) -> bool {
    let stages = &plan.start.setup(PlayerId::FIRST).rules().spec().progress.stages;
    plan.start.is_solo() && stages.iter().any(|stage| stage.forgiving)
}

impl Play {
    fn new(plan: Plan, archive: &Archive, context: &mut Context) -> Self {
        let live = context.begin(&plan, &archive.last_name());
        Self::with(plan, live, None, archive, context)
    }

    fn with(
        plan: Plan,
        live: Live<Recorder>,
        journal: Option<Journal>,
        archive: &Archive,
        context: &mut Context,
    ) -> Self {
        let mut play = Self {
            stream: context.settings.versus.stream.filter(|_| !plan.start.is_solo()),
            watching: Watching::default(),
            splits: Splits::of(&live.runner.course, archive),
            plan,
            live,
            archive: archive.clone(),
            autosave: Autosave::new(archive, journal),
            cursor: Cursor::default(),
            tuning: None,
            slow_starts: 0,
            song_has_begun: false,
            results: None,
            watch: None,
            race: None,
        };
        play.count_down(3, context);
        play
    }

    /// Saves the round as it stands, and its score's name.
    fn finish(&mut self, context: &mut Context) {
        context.audio.give_up_music();
        context.or_notify(self.autosave.finish(&self.live.runner.course));
        self.results.take().iter_mut().for_each(|results| results.save_name(context));
    }

    fn restart(&mut self, beats: u32, context: &mut Context) {
        self.finish(context);
        context.hurry_notices();
        let was_modified = self.live.runner.game().setup(PlayerId::FIRST).is_modified();
        let may_be_best = Splits::may_change(&self.live.runner.view(PlayerId::FIRST));
        if self.plan.about.series.is_won() {
            self.plan.about.series.wins.clear();
        }
        self.watching = Watching::default();
        let codes = self.live.codes.take();
        self.live = context.begin(&self.plan, &self.archive.last_name());
        self.live.codes = codes;
        // A round that goes on from a recording begins with that one's handling.
        context.or_notify(self.plan.hand_over(&mut self.live.runner.course));
        self.autosave.trouble = None;
        self.song_has_begun = false;
        self.slow_starts = 0;
        if may_be_best
            || self.watch.is_some()
            || self.plan.start.setup(PlayerId::FIRST).is_modified() != was_modified
        {
            self.splits = Splits::of(&self.live.runner.course, &self.archive);
        }
        self.count_down(beats, context);
    }

    fn count_down(&mut self, beats: u32, context: &mut Context) {
        let runner = &mut self.live.runner;
        runner.reset_sources(&context.devices, &context.settings);
        if context.settings.display.countdown {
            runner.enter(Phase::Countdown { beats, since: context.now }, context.now);
            context.audio.play(Effect::CountdownTick);
        } else {
            runner.go(context.now);
            self.observe(Moment::Go, context);
        }
    }

    fn pause(&mut self, context: &mut Context) {
        self.live.runner.pause();
        self.slow_starts = 0;
        self.cursor = Cursor::default();
        if self.live.runner.game().tick() > Tick::START {
            self.autosave.flush(&self.live.runner.course);
        }
        context.audio.send(Cue::Pause);
        context.audio.play(Effect::Pause);
    }

    fn kept_handling(&self, player: PlayerId, seat: Seat, context: &Context) -> HandlingSettings {
        context.settings.handling_of(family(self.plan.start.setup(player).rules()), seat.name())
    }

    /// Gives those in `seat` the handling that it now keeps, from when play goes on.
    fn adopt_handling(&mut self, seat: Seat, context: &mut Context) {
        let players: Vec<_> = self.plan.seats().filter(|&(_, own)| own == seat).collect();
        for (player, _) in players {
            self.plan.adopt_handling(player, &context.settings);
            self.watch.iter_mut().for_each(|watch| watch.keep_handling(player, &self.plan));
        }
        let recorder = &mut self.live.runner.course;
        context.or_notify(self.plan.hand_over(recorder));
        if recorder.game().tick() > Tick::START {
            self.autosave.flush(recorder);
        }
    }

    fn observe(&mut self, moment: Moment, context: &mut Context) {
        match moment {
            Moment::Go if std::mem::replace(&mut self.song_has_begun, true) => {
                context.audio.send(Cue::Resume)
            }
            Moment::Go => {
                context.begin_song(self.plan.song.as_ref(), &self.live.runner.view(PlayerId::FIRST))
            }
            Moment::Over => {
                let runner = &mut self.live.runner;
                let (verdict, view) = (runner.game().verdict(), runner.view(PlayerId::FIRST));
                self.plan.about.series.add(runner.game());
                let is_ours = |winner| runner.bindings(winner).is_some() || runner.people().next().is_none();
                let is_won = match verdict {
                    None => ending::is_won(&view) || view.ending().is_none(),
                    Some(verdict) => verdict != Verdict::Draw && runner.game().winners().any(is_ours),
                };
                context.audio.end_round(is_won);
                let saved = context.or_notify(self.autosave.finish(&runner.course));
                let is_detailed = context.settings.display.result_details;
                let mut results = self
                    .with_arena(|arena| Results::new(&self.live, saved, arena, &self.archive, is_detailed));
                self.race.iter().for_each(|race| results.add_race(race));
                if results.beats_best() {
                    self.live.celebrate(PlayerId::FIRST, Honour::Best);
                }
                // Nobody is kept waiting for a CPU's ceremony.
                if is_won || verdict.is_none() {
                    self.live.stay_for_ending();
                }
                self.results = Some(results);
            }
            _ => {}
        }
    }

    fn event_in_play(&mut self, event: Event, context: &mut Context) {
        match (event, event.action(&self.live.runner)) {
            // A window's first picture can be slow, and nothing has been played yet.
            (Event::Interrupted(Interruption::Stalled), _)
                if !self.song_has_begun || self.live.runner.game().tick() == Tick::START =>
            {
                self.slow_starts += 1;
                if self.slow_starts <= MOST_SLOW_STARTS {
                    return self.count_down(3, context);
                }
                context.notify(
                    "Paused, because the computer is too slow to draw the game. Try a smaller window.",
                );
                self.pause(context);
            }
            (Event::Interrupted(why), _) => {
                if why == Interruption::Stalled {
                    context.notify("Paused, because the computer stalled.");
                }
                self.pause(context);
            }
            (_, action) if event.is_escape() || action == Some(Action::Pause) => self.pause(context),
            (_, Some(Action::Restart)) => self.restart(1, context),
            (_, Some(Action::HideNext)) => context.settings.display.next ^= true,
            _ => reminder::play(&mut self.live.runner, event, context),
        }
    }
}

impl Screen for Play {
    fn scene(&self, context: &Context) -> Scene {
        self.picture(context)
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        // In a menu, a menu key is only that, whatever else it is bound to.
        let action = event.action(&self.live.runner).filter(|_| event.nav().is_none());
        let reply = match (self.live.runner.phase(), &mut self.results) {
            (Phase::Done, Some(results)) => results.event(event, action == Some(Action::Restart), context),
            (Phase::Paused | Phase::Over, _) if action == Some(Action::Restart) => Some(Reply::Restart),
            (Phase::Paused, _) if action == Some(Action::Pause) => Some(Reply::Resume),
            (Phase::Paused, _) => pause::event(&mut self.cursor, event, &self.plan, context),
            (Phase::Over, _) => {
                if event.skips() {
                    self.live.runner.enter(Phase::Done, context.now);
                }
                None
            }
            _ => {
                if !self.watch_event(event) {
                    self.event_in_play(event, context);
                }
                None
            }
        };
        match reply {
            Some(Reply::Resume) => self.count_down(3, context),
            Some(Reply::Restart) => self.restart(1, context),
            Some(Reply::Again) => self.restart(3, context),
            Some(Reply::Leave) if is_endless(&self.plan) && !is_unplayed(self.live.runner.game()) => {
                // There is no last move to look at, so the results follow at once.
                self.live.runner.last_look = Duration::ZERO;
                self.live.runner.stop();
                self.live.runner.enter(Phase::Over, context.now);
                self.observe(Moment::Over, context);
            }
            Some(Reply::Leave) => {
                self.finish(context);
                return Transition::Pop;
            }
            Some(Reply::Handling(player, seat)) => {
                self.tuning = Some((player, seat, self.kept_handling(player, seat, context)));
                return Route::HandlingOfRules(self.plan.start.setup(player).rules().clone(), seat).into();
            }
            Some(Reply::Go(transition)) => return transition,
            None => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.follow_files(context);
        if self.results.as_ref().and_then(Results::restart_due).is_some_and(|due| due <= context.now) {
            self.restart(1, context);
        }
        self.skip(context);
        // Among many wells, only a large one is heard.
        let game = self.live.runner.game();
        if game.players().len() > 2 {
            self.live.sounds.only = self
                .with_arena(|arena| arena.large(game))
                .into_iter()
                .find(|&it| game.is_playing(it))
                .or(self.live.sounds.only);
        }
        let mut moments = Vec::new();
        self.live.advance(context.now, &mut |runner, moment| match moment {
            Moment::Tick if runner.phase() == Phase::Playing => self.autosave.keep(&runner.course),
            _ => moments.push(moment),
        });
        moments.into_iter().for_each(|moment| self.observe(moment, context));
        context.audio.follow_level(&self.live.runner.view(PlayerId::FIRST));
        self.race.iter_mut().for_each(|race| race.follow(self.live.runner.game()));
        Transition::Stay
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        // In play, the frames come often enough to look at the rule files too.
        let at_rest =
            [self.results.as_ref().and_then(Results::restart_due), self.watch.as_ref().map(|it| it.due)];
        self.live.wake(context.now).or(at_rest.into_iter().flatten().min())
    }

    fn is_menu(&self) -> bool {
        matches!(self.live.runner.phase(), Phase::Paused | Phase::Done)
    }

    /// Reads the controls and handling again, as a screen above may have changed them.
    fn enter(&mut self, context: &mut Context) {
        // A daily or resumed game may not use what the seat keeps, and a mere look must not change that.
        if let Some((player, seat, before)) = self.tuning.take()
            && before != self.kept_handling(player, seat, context)
        {
            self.adopt_handling(seat, context);
        }
        if self.is_menu() {
            self.live.runner.reset_sources(&context.devices, &context.settings);
        }
    }

    fn store_changed(&mut self, _: &mut Context) {
        if self.splits.as_ref().is_some_and(|splits| splits.is_waiting) {
            self.splits = Splits::of(&self.live.runner.course, &self.archive);
        }
    }

    fn leave(&mut self, context: &mut Context) {
        context.or_notify(self.autosave.suspend(&self.live.runner.course));
        self.finish(context);
    }
}
