//! What a well shows once its game is over: a curtain, and then any rocket that the score has earned.

use std::time::Duration;

use stackwell_engine::{Ending, PlayerId, Roll, Verdict, View};

use crate::{Animation, Tiles, honours, rocket};
use stackwell_play::pace;
use stackwell_scene::{Art, Field, Rgb};

/// Frames before anything moves, and that the curtain takes over each row.
const STILL: u32 = 64;
const ROW: u32 = 4;
/// Frames from the curtain's last row to the rocket.
const INTERVAL: u32 = 24;
/// Dots along a cell's side.
const DOTS: usize = 2;
const VELVET: [Rgb; 2] = [[176, 36, 64], [116, 20, 48]];
const HEM: Rgb = [255, 188, 66];

/// Whether the game met its goal, and then lasted through any credit roll.
pub fn is_won(view: &View) -> bool {
    view.ending() == Some(Ending::Finished) && view.roll() != Some(Roll::Lost)
}

/// The word over one player's well.
pub fn word(verdict: Option<Verdict>, player: PlayerId, view: &View) -> &'static str {
    match (verdict, view.ending()) {
        (Some(Verdict::Winner(winner)), _) if winner == player => "Winner!",
        (Some(Verdict::Draw), _) => "Draw",
        (None, _) if let Some(title) = honours::top_grade(view) => title,
        (None, ending) if ending.is_none() || is_won(view) => "Finished!",
        (_, Some(Ending::OutOfTime)) => "Time up",
        (_, Some(Ending::Failed)) => "Failed",
        _ => "Game over",
    }
}

pub(crate) fn has_curtain(view: &View) -> bool {
    view.rules().spec().look.curtain && view.ending() == Some(Ending::ToppedOut)
}

/// The size of the rocket that the game has earned, from 0.
fn rocket(view: &View) -> Option<usize> {
    view.ending()?;
    view.rules().spec().look.rockets.iter().rposition(|&needed| view.score() >= needed.into())
}

/// The frame after the end on which a rocket would come into sight.
fn rocket_time(view: &View) -> u32 {
    let rows = if has_curtain(view) { view.rules().well().height * view.rules().well().scale } else { 0 };
    STILL + ROW * u32::from(rows) + INTERVAL
}

/// How long after the end of a game there is still something to watch.
pub fn length(view: &View) -> Duration {
    let frames = match rocket(view) {
        Some(_) => rocket_time(view) + rocket::FRAMES,
        None if has_curtain(view) => rocket_time(view),
        None => 0,
    };
    pace::duration(frames.into(), view.rules().spec().timing.frame_rate)
}

/// The rocket's size and the frames since it came into sight, once it has.
fn flight(view: &View, animation: &Animation) -> Option<(usize, u32)> {
    Some((rocket(view)?, animation.since_end()?.checked_sub(rocket_time(view))?))
}

pub(crate) fn shows_rocket(view: &View, animation: &Animation) -> bool {
    flight(view, animation).is_some()
}

/// Whether a rocket's engines light on this very frame.
pub(crate) fn ignites(view: &View, animation: &Animation) -> bool {
    flight(view, animation).is_some_and(|(_, frame)| frame == rocket::IGNITION)
}

pub(crate) fn show(field: &mut Field, view: &View, tiles: &Tiles, animation: &Animation, flickers: bool) {
    let Some(frames) = animation.since_end() else { return };
    let dots = DOTS * usize::from(field.scale());
    let (width, height) = (dots * usize::from(field.width), dots * usize::from(field.height));
    if let Some((size, frame)) = flight(view, animation) {
        field.blocks.clear();
        field.danger = 0.0;
        field.art = Some(rocket::picture(size, frame, flickers, width, height));
    } else if has_curtain(view) && frames >= STILL {
        let fallen = DOTS * (1 + (frames - STILL) / ROW) as usize;
        field.art = Some(curtain(tiles, width, height, height.saturating_sub(fallen)));
    }
}

/// Pleats in the level's colours, down to a fringe on row `foot`.
fn curtain(tiles: &Tiles, width: usize, height: usize, foot: usize) -> Art {
    let [light, dark] = tiles.level_colours().unwrap_or(VELVET);
    let pleats = [dark.map(|channel| channel / 2), dark, light, dark];
    let dot = |x: usize, y: usize| match y.checked_sub(foot)? {
        0 => Some(if x.is_multiple_of(2) { HEM } else { pleats[0] }),
        1 => Some(HEM),
        _ => Some(pleats[x % pleats.len()]),
    };
    Art { rows: (0..height).map(|y| (0..width).map(|x| dot(x, y)).collect()).collect() }
}
