//! Watching a replay.

mod command;
pub(crate) mod list;
mod reel;

use std::{ops::RangeInclusive, time::Duration};

use stackwell_engine::Placement;
use stackwell_records::{Damage, Lineup, Replay, text};
use stackwell_sound::Effect;

use self::command::Command;
pub use self::reel::Reel;
use crate::{
    context::Context,
    library::{game, share},
    picture::Tiles,
    play::{audio, pace::Pace, speed::Speed},
    rival::{self, review::Review},
    scene::{Card, Element, Item, Role, Scene, Timeline, Tone, Well},
    screen::{Event, Interruption, Screen, Transition},
    screens::{play, practice},
};

const SKIP: Duration = Duration::from_secs(5);
/// Leaps from one end of a replay to the other.
const LEAPS: u32 = 20;
/// However fast the replay runs, pictures come no closer than this.
const SHORTEST_PICTURE: Duration = Duration::from_millis(16);

/// Opens a saved replay by its name, or tells the player why it cannot be.
pub(crate) fn open(name: String) -> Transition {
    Transition::with_replays(vec![name.clone()], move |context| {
        let read = context.archive.replay(&name);
        let viewer = read.map(|(replay, damage)| Viewer::new(replay, damage, Some(name), context));
        context.or_notify(viewer.map(Transition::push))
    })
}

/// A stretch of a replay that is worth a look.
pub(crate) struct Mark {
    /// The timeline shows the first. The rest of the mark shows during them all.
    pub(crate) ticks: RangeInclusive<u32>,
    pub(crate) player: usize,
    pub(crate) tone: Tone,
    /// What is said beside the player's well.
    pub(crate) note: String,
    /// A piece to outline in that well.
    pub(crate) outline: Option<Placement>,
    /// Where the piece in play is about to go instead.
    pub(crate) played: Option<Placement>,
}

pub(crate) struct Viewer {
    pub(crate) reel: Reel,
    /// Its name among the player's own replays, if it was opened by that.
    name: Option<String>,
    /// In any order.
    pub(crate) marks: Vec<Mark>,
    /// Once it has been asked for.
    review: Option<Review>,
    speed: Speed,
    /// `None` while paused.
    pace: Option<Pace>,
}

impl Viewer {
    /// Plays `replay` from its start.
    pub(crate) fn new(
        replay: Replay,
        damage: Option<Damage>,
        name: Option<String>,
        context: &mut Context,
    ) -> Self {
        let mut viewer = Self {
            reel: Reel::new(replay),
            name,
            marks: Vec::new(),
            review: None,
            speed: Speed::FULL,
            pace: None,
        };
        let playback = viewer.reel.playback();
        let last = playback.ticks();
        let faults = [
            playback.divergence().map(|it| (it.matched, "Not as recorded from here on", it.to_string())),
            damage.map(|it| (last, "The rest is lost", it.to_string())),
        ];
        for (tick, note, fault) in faults.into_iter().flatten() {
            context.notify(format!("Note: {fault}."));
            let (ticks, note) = (tick..=last, note.into());
            viewer.marks.push(Mark {
                ticks,
                player: 0,
                tone: Tone::Warning,
                note,
                outline: None,
                played: None,
            });
        }
        viewer.play(context);
        viewer
    }

    fn play(&mut self, context: &Context) {
        self.pace =
            Some(Pace::new(self.speed.of(self.reel.playback().replay().lineup().rate()), context.now));
    }

    /// Whether the game itself is moving, and not just its last effects.
    fn playing(&self) -> bool {
        self.pace.is_some() && !self.reel.at_end()
    }

    fn seek(&mut self, tick: u32) {
        self.reel.seek(tick.min(self.reel.playback().ticks()));
    }

    fn shift(&mut self, ticks: u32, direction: i32) {
        self.seek(self.reel.tick().saturating_add_signed(ticks.max(1) as i32 * direction));
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        let (now, last) = (self.reel.tick(), self.reel.playback().ticks());
        match command {
            Command::PlayOrPause if self.playing() => self.pace = None,
            Command::PlayOrPause => {
                self.seek(if now == last { 0 } else { now });
                self.play(context);
            }
            Command::Frame(direction) => {
                self.pace = None;
                self.shift(1, direction);
            }
            Command::Skip(direction) => self.shift(self.reel.tick_at(SKIP), direction),
            Command::Leap(direction) => self.shift(last.div_ceil(LEAPS), direction),
            Command::Seek(fraction) => self.seek((f64::from(fraction) * f64::from(last)).round() as u32),
            Command::Mark(direction) => {
                let starts = self.marks.iter().map(|mark| *mark.ticks.start());
                let ahead = starts.filter(|tick| tick.cmp(&now) as i32 == direction);
                if let Some(tick) = ahead.min_by_key(|tick| tick.abs_diff(now)) {
                    self.pace = None;
                    self.seek(tick);
                }
            }
            Command::Speed(step) => {
                self.speed = self.speed.stepped(step);
                if self.pace.is_some() {
                    self.play(context);
                }
            }
            Command::NextSpeed => {
                let step = if self.speed.stepped(1) == self.speed { i32::MIN } else { 1 };
                return self.obey(Command::Speed(step), context);
            }
            Command::TakeOver if self.reel.playback().games().is_over() => {
                context.notify("The game is over here. Go back a little, and then take over.");
            }
            Command::TakeOver => {
                self.pace = None;
                let recorder = self.reel.playback().take_over();
                return match recorder.games().lineup() {
                    Lineup::Solo(_) => practice::take_over(recorder, context),
                    Lineup::Versus(..) => Transition::push(play::take_over(recorder, context)),
                };
            }
            Command::Share => return share::replay(self.reel.playback().replay(), context),
            Command::More => {
                self.pace = None;
                return game::watched(self.reel.playback().replay().clone(), self.name.clone());
            }
            Command::Review if self.review.is_some() => self.show_worst(),
            Command::Review => {
                (self.review, self.pace) = (Some(Review::new(self.reel.playback().replay())), None)
            }
            Command::Leave => {
                context.play(Effect::MenuBack);
                return Transition::Pop;
            }
        }
        Transition::Stay
    }

    /// Stops at the worst move that the review has found.
    fn show_worst(&mut self) {
        if let Some(tick) =
            self.marks.iter().find(|mark| mark.played.is_some()).map(|mark| *mark.ticks.start())
        {
            self.pace = None;
            self.seek(tick);
        }
    }

    fn annotate(&self, player: usize, well: &mut Well, context: &Context) {
        let view = self.reel.playback().games().view(player);
        let tiles = Tiles::new(view.rules(), view.level(), &context.settings.display);
        let showing = |mark: &&Mark| mark.player == player && mark.ticks.contains(&self.reel.tick());
        let progress = self.review.as_ref().filter(|_| player == 0).map(Review::card);
        let place = well.left.len().min(1);
        well.left.splice(place..place, progress);
        for mark in self.marks.iter().filter(showing) {
            let note = Card::new("", vec![Item::Text(mark.note.clone(), mark.tone)]);
            well.left.insert(well.left.len().min(1), note);
            if let Some(at) = mark.played {
                well.field.blocks.retain(|block| block.role != Role::Ghost);
                // Pieces may be red too.
                for block in well.field.blocks.iter_mut().filter(|block| block.role == Role::Stack) {
                    (block.tile.color, block.glow) = ([96, 100, 120], 0.0);
                }
                // Over the piece in play, which may be there already.
                well.field.blocks.extend(tiles.misplaced(at));
            }
            well.field.blocks.extend(mark.outline.into_iter().flat_map(|at| tiles.outline(at)));
        }
    }

    fn timeline(&self) -> Timeline {
        let (now, last) = (self.reel.tick(), self.reel.playback().ticks());
        let fraction = |tick: u32| tick as f32 / last.max(1) as f32;
        let time = |tick| text::time(self.reel.time_of(tick).as_millis() as u64);
        Timeline {
            playing: self.playing(),
            fraction: fraction(now),
            time: format!("{} / {}", time(now), time(last)),
            status: match self.playing() {
                true => self.speed.to_string(),
                false => format!("{} frame {now}", self.speed),
            },
            marks: self.marks.iter().map(|mark| (fraction(*mark.ticks.start()), mark.tone)).collect(),
        }
    }
}

impl Screen for Viewer {
    fn scene(&self, context: &Context) -> Scene {
        let mut display = context.settings.display.clone();
        (display.next, display.panels.buttons) = (true, true);
        let mut wells = self.reel.wells(&display);
        wells.iter_mut().enumerate().for_each(|(player, well)| self.annotate(player, well, context));
        Scene {
            body: wells.into_iter().map(Element::Well).collect(),
            timeline: Some(self.timeline()),
            hints: command::hints(self.playing(), !self.marks.is_empty(), context),
            ..Scene::default()
        }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        if event == Event::Interrupted(Interruption::Stalled) && self.pace.is_some() {
            self.play(context);
        }
        Command::of(event, self.playing()).map_or(Transition::Stay, |command| self.obey(command, context))
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        let audible = self.speed <= Speed::FULL.stepped(1);
        while self.pace.as_mut().is_some_and(|pace| pace.take(context.now)) {
            self.reel
                .step(|view, events| audio::play(&context.sound, view, if audible { events } else { &[] }));
            self.pace.take_if(|_| self.reel.at_rest());
        }
        let (replay, paused) = (self.reel.playback().replay(), self.pace.is_none());
        if let Some(marks) = self.review.as_mut().and_then(|review| review.advance(replay, paused)) {
            self.marks.extend(marks);
            if paused {
                self.show_worst();
            }
        }
        Transition::Stay
    }

    /// The time under another screen is not made up for.
    fn enter(&mut self, context: &mut Context) {
        if self.pace.is_some() {
            self.play(context);
        }
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        let soonest = if self.speed > Speed::FULL { SHORTEST_PICTURE } else { Duration::ZERO };
        let reviewing = self.review.as_ref().is_some_and(|review| !review.is_done());
        let slice = reviewing.then_some(context.now + rival::BETWEEN_SLICES);
        self.pace.map(|pace| pace.next().max(context.now + soonest)).or(slice)
    }
}
