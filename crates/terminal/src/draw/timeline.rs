//! The bar under a replay.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use stackwell_scene::{Nav, Timeline, Tone};

use super::canvas::{Canvas, middle};
use crate::pointer::Target;

const WIDEST: u16 = 120;
const BUTTONS: u16 = 10;
/// The texts have fixed room, so that the bar stands still under the pointer.
const TIME: u16 = 21;
const STATUS: u16 = 18;
const SHORTEST_TRACK: u16 = 16;

/// Draws on the one line of `area`.
pub(super) fn draw(canvas: &mut Canvas, timeline: &Timeline, area: Rect) {
    let (look, area) = (canvas.look, middle(area, WIDEST, 1));
    let labels = if timeline.playing { ["<<", "||", ">>"] } else { ["<|", "► ", "|>"] };
    for ((label, nav), x) in labels.into_iter().zip([Nav::Left, Nav::Confirm, Nav::Right]).zip([1, 4, 7]) {
        let tone = if nav == Nav::Confirm { Tone::Bright } else { Tone::Quiet };
        let button = Rect { x: area.x + x, width: 2, ..area };
        canvas.line(Span::styled(label, look.tone(tone)), button);
        canvas.targets.push((button, Target::Nav(nav)));
    }
    let mut track = Rect { x: area.x + BUTTONS, width: area.width.saturating_sub(BUTTONS + 1), ..area };
    for (text, room, tone) in [(&timeline.time, TIME, Tone::Plain), (&timeline.status, STATUS, Tone::Quiet)] {
        if track.width >= room + SHORTEST_TRACK {
            let place = Rect { x: track.right() + 1 - room, width: room - 1, ..track };
            canvas.line(Span::styled(text, look.tone(tone)).into_right_aligned_line(), place);
            track.width -= room;
        }
    }
    let column =
        |fraction: f32| (fraction.clamp(0.0, 1.0) * f32::from(track.width.max(1) - 1)).round() as u16;
    let glyph = |x: u16| match timeline.marks.iter().find(|mark| column(mark.0) == x) {
        _ if x == column(timeline.fraction) => Span::styled("█", look.tone(Tone::Plain)),
        Some(&(_, tone)) => Span::styled("!", look.tone(tone)),
        None if x < column(timeline.fraction) => Span::styled("━", look.heading()),
        None => Span::styled("─", look.border()),
    };
    canvas.line((0..track.width).map(glyph).collect::<Line>(), track);
    canvas.targets.push((track, Target::Slider(Timeline::ROW, track)));
}
