//! One game, or two in a match, with its recording, the sources of its buttons and its animations.

use stackwell_engine::{Buttons, Event, Rules, Setup, Verdict, View};
use stackwell_records::{Journal, Lineup, Recorder, Saved, StoreError};
use stackwell_sound::Sound;

use super::{
    Source,
    audio::{self, Alarm},
};
use crate::{context::Context, picture::Animation};

pub(crate) struct Player {
    pub(crate) source: Box<dyn Source>,
    pub(crate) animation: Animation,
    /// What the last tick did to this player's game.
    pub(crate) events: Vec<Event>,
}

pub(crate) struct Session {
    recorder: Recorder,
    /// The game's file, from the first [`Session::keep`] until it is saved or suspended.
    journal: Option<Journal>,
    /// Why the journal cannot be written, if so. A notice would hide the well, so the screen shows this.
    pub(crate) trouble: Option<String>,
    /// One for each game.
    pub(crate) players: Vec<Player>,
    alarm: Alarm,
}

impl Session {
    /// Goes on from wherever `recorder` is. `source` gives the source of each player's buttons, by index.
    pub(crate) fn new(recorder: Recorder, source: impl FnMut(usize) -> Box<dyn Source>) -> Self {
        let player = |source| Player { source, animation: Animation::default(), events: Vec::new() };
        let players = (0..recorder.games().all().len()).map(source).map(player).collect();
        let mut session = Self { recorder, journal: None, trouble: None, players, alarm: Alarm::default() };
        session.recount();
        session
    }

    /// Counts the game so far for its panels, which going back leaves blank. It plays the whole game again.
    pub(crate) fn recount(&mut self) {
        let animations = Animation::at_tick(&self.recorder.replay(), self.ticks());
        self.players.iter_mut().zip(animations).for_each(|(player, animation)| player.animation = animation);
    }

    /// The same session, kept in the file that it was resumed from.
    pub(crate) fn kept_in(self, journal: Journal) -> Self {
        Self { journal: Some(journal), ..self }
    }

    pub(crate) fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    pub(crate) fn lineup(&self) -> &Lineup {
        self.recorder.games().lineup()
    }

    pub(crate) fn view(&self, player: usize) -> View<'_> {
        self.recorder.games().view(player)
    }

    /// Ticks played.
    pub(crate) fn ticks(&self) -> u32 {
        self.recorder.games().tick()
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.recorder.games().verdict().or_else(|| Some(Verdict::Winner(1 - self.forfeit()?.0)))
    }

    /// Who has given up the match, and why.
    pub(crate) fn forfeit(&self) -> Option<(usize, String)> {
        self.players.iter().enumerate().find_map(|(index, player)| Some((index, player.source.forfeit()?)))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.recorder.games().is_over() || self.forfeit().is_some()
    }

    /// Ends a countdown. Before the first frame, what is held goes into the setup, so that it is no press
    /// and a direction is already charged.
    pub(crate) fn go(&mut self) {
        let mut lineup = self.lineup().clone();
        let mut changed = false;
        for (player, setup) in self.players.iter_mut().zip(lineup.setups_mut()) {
            let mut start = setup.start().clone();
            start.held = player.source.settle();
            if start != *setup.start()
                && let Ok(charged) = Setup::new(setup.rules().clone(), *setup.handling(), setup.seed(), start)
            {
                (*setup, changed) = (charged, true);
            }
        }
        // A file that has been begun has the old setup at its head.
        if changed && self.ticks() == 0 && self.journal.is_none() {
            self.recorder = Recorder::new(lineup, self.recorder.about().clone());
        }
    }

    /// Runs one tick. Once the session is over, only its animations move.
    pub(crate) fn tick(&mut self, sound: &Sound) {
        self.players.iter_mut().for_each(|player| player.events.clear());
        if !self.is_over() {
            self.step();
        }
        for (player, view) in self.players.iter_mut().zip(self.recorder.games().views()) {
            player.animation.tick(&view, &player.events);
            audio::play(sound, &view, &player.events);
            audio::play_ending(sound, &view, &player.animation);
        }
        self.alarm.follow(sound, self.recorder.games().views());
    }

    fn step(&mut self) {
        let (games, players) = (self.recorder.games(), &mut self.players);
        // A slower game skips ticks, and must not use up a tap on one.
        let steps = games.will_step();
        let held = [0, 1].map(|index| match steps[index] {
            true => players[index].source.buttons(&games.view(index)),
            false => Buttons::NONE,
        });
        self.recorder.step(held, &mut |index, event| players[index].events.push(event));
    }

    /// Call this after each tick of a game that is to survive a kill. It never waits for the disk.
    pub(crate) fn keep(&mut self, context: &Context) {
        self.write(Journal::keep, context);
    }

    /// Writes the game out now, as it stands still. It never waits for the disk.
    pub(crate) fn flush(&mut self, context: &Context) {
        self.write(Journal::flush, context);
    }

    fn write(&mut self, write: fn(&mut Journal, &Recorder) -> Result<(), StoreError>, context: &Context) {
        let journal = self.journal.get_or_insert_with(|| context.archive.journal(&self.recorder));
        let outcome = write(journal, &self.recorder);
        self.trouble = outcome.err().map(|error| format!("This game is not being saved: {error}"));
    }

    /// Saves the replay and score of a game that has been kept, over or not. It waits for the disk.
    /// A game that was given up before its first piece locked is forgotten.
    pub(crate) fn save(&mut self, context: &mut Context) -> Option<Saved> {
        let journal = self.journal.take()?;
        if self.is_unplayed() {
            // At worst an empty game is left to resume.
            let _ = journal.discard();
            return None;
        }
        if let Some((loser, _)) = self.forfeit() {
            self.recorder.forfeit(loser);
        }
        report(journal.finish(&self.recorder), context)
    }

    /// Leaves a game that has been kept to be resumed from the title screen.
    pub(crate) fn suspend(&mut self, context: &mut Context) {
        if self.is_blank() {
            self.save(context);
        } else if let Some(journal) = self.journal.take() {
            report(journal.suspend(&self.recorder), context);
        }
    }

    /// Whether there is nothing to come back to: no piece has been played, and nobody has made its start.
    pub(crate) fn is_blank(&self) -> bool {
        let start = self.lineup().setups()[0].start();
        self.is_unplayed() && start.board.is_empty() && start.queue.is_empty() && start.hold.is_none()
    }

    /// Takes in rules that play as the present ones do, and says whether `rules` are such.
    pub(crate) fn restyle(&mut self, rules: &[Rules]) -> bool {
        self.recorder.restyle(rules)
    }

    fn is_unplayed(&self) -> bool {
        !self.is_over() && self.recorder.games().views().all(|view| view.pieces() == 0)
    }

    /// Goes back to an earlier tick, which marks the game as rewound.
    pub(crate) fn rewind(&mut self, tick: u32) {
        self.recorder.rewind(tick);
        self.forget_effects();
    }

    /// Rewinds to the entry of the last piece that this player locked.
    pub(crate) fn undo_piece(&mut self, player: usize) {
        self.recorder.undo_piece(player);
        self.forget_effects();
    }

    fn forget_effects(&mut self) {
        for player in &mut self.players {
            player.animation = Animation::default();
            player.events.clear();
        }
    }
}

fn report<T>(outcome: Result<T, StoreError>, context: &mut Context) -> Option<T> {
    outcome
        .map_err(|error| {
            context.notify(format!("The game is not saved yet, and will be tried again: {error}"))
        })
        .ok()
}
