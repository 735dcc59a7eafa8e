//! Watching a replay.

use std::{ops::RangeInclusive, time::Duration};

use stackwell_engine::{Placement, PlayerId, Tick};
use stackwell_picture::{Live, Tiles, arena::next_watched};
use stackwell_play::{BETWEEN_SLICES, Phase, Speed};
use stackwell_records::{Archive, Damage, Link, Playback, Replay, text};
use stackwell_scene::{Card, Item, Role, Scene, Timeline, Tone, Well};

use super::{
    blunders,
    command::{self, Command},
    details,
    review::Review,
};
use crate::ui::{Context, Event, Interruption, Route, Screen, Transition};

const SKIP: Duration = Duration::from_secs(5);
/// How many presses of Page Up or Page Down cross a whole replay.
const LEAPS: u32 = 20;
/// However fast the replay runs, pictures come no closer than this.
const SHORTEST_PICTURE: Duration = Duration::from_millis(16);

/// A stretch of a replay that is worth a look.
#[derive(Clone)]
pub(super) struct Mark {
    /// The timeline shows the first. The rest of the mark shows during them all.
    pub(super) ticks: RangeInclusive<Tick>,
    pub(super) player: PlayerId,
    pub(super) tone: Tone,
    /// What is said beside the player's well.
    pub(super) note: String,
    /// Where a piece was played, and where it would have been better.
    pub(super) moves: Option<(Placement, stackwell_bot::Advice)>,
    /// With a cursor, the cells of the better move.
    pub(super) pointed: Vec<(u8, u8)>,
}

impl Mark {
    fn start(&self) -> (Tick, PlayerId) {
        (*self.ticks.start(), self.player)
    }
}

/// Plays `replay` from its start. `name` is its name among the player's own, if it was opened by that.
pub(crate) fn open(
    replay: Replay,
    damage: Option<Damage>,
    name: Option<String>,
    archive: &Archive,
    context: &mut Context,
) -> Transition {
    let live = Live::of_replay(replay, &context.audio.sound);
    let (playback, mut marks) = (live.playback(), Vec::new());
    let faults = [
        playback
            .divergence()
            .map(|it| (it.matched, "From here on, this differs from the recorded game.", it.to_string())),
        damage.map(|it| (playback.end(), "The rest of the file is damaged.", it.to_string())),
    ];
    for (tick, note, fault) in faults.into_iter().flatten() {
        context.notify(format!("Note: {fault}."));
        let (ticks, note) = (tick..=playback.end(), note.into());
        marks.push(Mark {
            ticks,
            player: PlayerId::FIRST,
            tone: Tone::Warning,
            note,
            moves: None,
            pointed: Vec::new(),
        });
    }
    let mut viewer = Viewer { live, name, archive: archive.clone(), marks, review: None, watched: None };
    viewer.live.runner.enter(Phase::Playing, context.now);
    Transition::push(viewer)
}

struct Viewer {
    live: Live<Playback>,
    name: Option<String>,
    archive: Archive,
    /// The marks on the timeline, in any order.
    marks: Vec<Mark>,
    /// The bot's review, once it has been asked for.
    review: Option<Review>,
    /// Whose well has been asked for, in a match of three or more.
    watched: Option<PlayerId>,
}

impl Viewer {
    /// Whether the game itself is moving, and not just its last effects.
    fn is_playing(&self) -> bool {
        self.live.runner.phase() == Phase::Playing && !self.live.runner.is_over()
    }

    fn seek(&mut self, tick: Tick) {
        self.live.seek(tick.min(self.live.playback().end()));
    }

    fn shift(&mut self, ticks: u32, direction: i32) {
        self.seek(Tick(self.live.tick().0.saturating_add_signed(ticks.max(1) as i32 * direction)));
    }

    /// Pauses at a mark's start, with its player's well large.
    fn stop_at(&mut self, mark: Option<(Tick, PlayerId)>) {
        if let Some((tick, player)) = mark {
            self.live.runner.pause();
            self.seek(tick);
            self.watched = Some(player);
        }
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Transition {
        let (now, end, speed) = (self.live.tick(), self.live.playback().end(), self.live.runner.speed());
        if matches!(command, Command::Frame(_) | Command::TakeOver | Command::Race | Command::More) {
            self.live.runner.pause();
        }
        let playback = self.live.playback();
        match command {
            Command::PlayOrPause if self.is_playing() => self.live.runner.pause(),
            Command::PlayOrPause => {
                self.seek(if now == end { Tick::START } else { now });
                self.live.runner.enter(Phase::Playing, context.now);
            }
            Command::Frame(direction) => self.shift(1, direction),
            Command::Skip(direction) => self.shift(self.live.tick_at(SKIP).0, direction),
            Command::Leap(direction) => self.shift(end.0.div_ceil(LEAPS), direction),
            Command::Seek(fraction) => {
                self.seek(Tick((f64::from(fraction) * f64::from(end.0)).round() as u32))
            }
            Command::Mark(direction) => {
                let ahead =
                    self.marks.iter().map(Mark::start).filter(|(tick, _)| tick.cmp(&now) as i32 == direction);
                self.stop_at(ahead.min_by_key(|(tick, _)| tick.0.abs_diff(now.0)));
            }
            Command::Speed(step) => self.live.runner.set_speed(speed.stepped(step), context.now),
            Command::NextSpeed => self.live.runner.set_speed(speed.faster_or_slowest(), context.now),
            Command::TakeOver if playback.game().is_over() => {
                context.notify("The game is over here. Go back a little, and then take over.");
            }
            Command::TakeOver => return Route::TakeOver(playback.take_over()).into(),
            Command::Race => return Route::Race(playback.replay().clone()).into(),
            Command::Share => return Route::ShareLink(Link::Replay(playback.replay().clone().into())).into(),
            Command::More => {
                let name = self.name.clone().unwrap_or_else(|| playback.replay().id());
                return details::open(name, Some(playback.replay().clone()), None, &self.archive);
            }
            Command::Review if self.review.is_some() => self.show_worst(),
            Command::Review => {
                self.review = Some(Review::new(playback.replay()));
                self.live.runner.pause();
            }
            Command::NextPlayer => {
                self.watched = Some(next_watched(playback.game(), self.live.watched(self.watched), 1));
            }
            Command::Leave => return context.back(),
        }
        Transition::Stay
    }

    /// Stops at the worst move that the review has found.
    fn show_worst(&mut self) {
        self.stop_at(
            self.marks.iter().find(|mark| mark.moves.is_some() || !mark.pointed.is_empty()).map(Mark::start),
        );
    }

    fn annotate(&self, player: PlayerId, well: &mut Well, context: &Context) {
        let view = self.live.runner.view(player);
        let tiles = Tiles::new(view.rules(), view.level(), &context.settings.display);
        let showing = |mark: &&Mark| mark.player == player && mark.ticks.contains(&self.live.tick());
        if let Some(review) = self.review.as_ref().filter(|_| player == self.live.watched(self.watched)) {
            well.add_left(review.card());
        }
        for mark in self.marks.iter().filter(showing) {
            let note = Card::new("", vec![Item::Text(mark.note.clone(), mark.tone)]);
            well.add_left(note);
            well.field.pointed.extend(&mark.pointed);
            if let Some((played, better)) = mark.moves {
                well.field.blocks.retain(|block| block.role != Role::Ghost);
                // A move is judged by its colours here, so the stack keeps them, and the piece in play shows the move.
                if !better.hues.is_empty() {
                    well.field.blocks.extend(tiles.hint(better.at, better.hues));
                    continue;
                }
                // The stack is greyed, or a red piece in it would look like the misplaced one.
                for block in well.field.blocks.iter_mut().filter(|block| block.role == Role::Stack) {
                    block.tile.color = [96, 100, 120];
                    block.glow = 0.0;
                }
                // The misplaced piece is drawn last, as the piece in play may be in the same cells.
                well.field.blocks.extend(tiles.misplaced(played));
                well.field.blocks.extend(tiles.outline(better.at));
            }
        }
    }

    fn timeline(&self) -> Timeline {
        let (now, last) = (self.live.tick(), self.live.playback().end());
        let fraction = |tick: Tick| tick.0 as f32 / last.0.max(1) as f32;
        let time = |tick| text::time(self.live.time_of(tick).as_millis() as u64);
        Timeline {
            playing: self.is_playing(),
            fraction: fraction(now),
            time: format!("{} / {}", time(now), time(last)),
            status: match self.is_playing() {
                true => self.live.runner.speed().to_string(),
                false => format!("{} frame {now}", self.live.runner.speed()),
            },
            marks: self.marks.iter().map(|mark| (fraction(*mark.ticks.start()), mark.tone)).collect(),
        }
    }
}

impl Screen for Viewer {
    fn scene(&self, context: &Context) -> Scene {
        let mut display = context.settings.display.clone();
        display.next = true;
        display.panels.buttons = true;
        Scene {
            body: self.live.body(&display, self.watched, |player, well| self.annotate(player, well, context)),
            timeline: Some(self.timeline()),
            hints: command::hints(
                self.is_playing(),
                !self.marks.is_empty(),
                self.live.runner.game().players().len() > 2,
                context,
            ),
            ..Scene::default()
        }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        if event == Event::Interrupted(Interruption::Stalled) {
            self.enter(context);
        }
        Command::of(event, self.is_playing()).map_or(Transition::Stay, |command| self.obey(command, context))
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.live.advance(context.now, &mut |_, _| {});
        self.live.stay_for_ending();
        let (replay, paused) = (self.live.playback().replay(), self.live.runner.wake().is_none());
        if let Some(marks) = self.review.as_mut().and_then(|review| review.advance(replay, paused)) {
            self.marks.extend(marks);
            let found = self.review.iter().flat_map(Review::blunders).collect();
            blunders::keep(found, replay, self.name.as_deref(), &self.archive, context);
            if paused {
                self.show_worst();
            }
        }
        Transition::Stay
    }

    /// Plays on from now, so that the time spent under another screen is not caught up.
    fn enter(&mut self, context: &mut Context) {
        self.live.runner.enter(self.live.runner.phase(), context.now);
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        let soonest = if self.live.runner.speed() > Speed::FULL { SHORTEST_PICTURE } else { Duration::ZERO };
        let reviewing = self.review.as_ref().is_some_and(|review| !review.is_done());
        let slice = reviewing.then_some(context.now + BETWEEN_SLICES);
        self.live.runner.wake().map(|next| next.max(context.now + soonest)).or(slice)
    }
}
