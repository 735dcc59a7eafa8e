//! Plots in Braille dots, or in plain marks where those are missing or colour cannot tell series apart.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Color,
    symbols::Marker,
    text::{Line, Span},
    widgets::{
        Widget,
        canvas::{self, Points},
    },
};
use stackwell_scene::{Plot, Series, Tone};

use super::canvas::{Lines, fit, size, width};
use crate::look::Look;

/// The fewest lines that show anything.
pub(super) const HEIGHT: u16 = 5;

pub(super) fn lines(look: Look, plot: &Plot, room: u16, height: u16) -> Lines {
    let quiet = |text: String| Span::styled(text, look.tone(Tone::Quiet));
    let indent = plot.up.iter().map(|label| width(label)).max().unwrap_or(0).min(room / 3);
    let area = Rect::new(0, 0, room.saturating_sub(indent + 1).max(1), height.max(HEIGHT) - 2);
    let layers: Vec<_> = plot.series.iter().rev().map(|series| (series, dots(series, area))).collect();
    let mut lines = vec![heading(look, plot, room)];
    for y in 0..area.height {
        let label = [area.height - 1, 0].iter().position(|&end| end == y).map_or("", |end| &plot.up[end]);
        let label = quiet(format!("{:>1$}", fit(label, indent), indent.into()));
        let cell = |x| {
            let mut marks = layers.iter().map(|(series, dots)| (series, dots[(x, y)].symbol()));
            let front = marks.find(|(_, dots)| !matches!(*dots, " " | "\u{2800}"));
            front.map_or(Span::raw(" "), |(series, dots)| mark(look, series, dots))
        };
        lines.push(
            [label, Span::styled("│", look.border())].into_iter().chain((0..area.width).map(cell)).collect(),
        );
    }
    let [left, right] = plot.across.each_ref().map(|label| fit(label, area.width.saturating_sub(2) / 2));
    let rule = "─".repeat(area.width.saturating_sub(width(&left) + width(&right) + 2).into());
    lines.push(Line::from(vec![
        Span::styled(format!("{:>1$}", "└", usize::from(indent) + 1), look.border()),
        quiet(left + " "),
        Span::styled(rule, look.border()),
        quiet(format!(" {right}")),
    ]));
    lines
}

/// The title, and the key if it fits.
fn heading(look: Look, plot: &Plot, room: u16) -> Line<'static> {
    let entry = |series: &Series| {
        let name = Span::styled(format!(" {}", series.name), look.tone(Tone::Quiet));
        [Span::raw("  "), mark(look, series, if series.joined { "⠒" } else { "⠂" }), name]
    };
    let key: Line = plot.series.iter().rev().flat_map(entry).collect();
    let mut line = Line::from(Span::styled(fit(&plot.title, room), look.heading()));
    if let Some(gap) = room.checked_sub(size(line.width() + key.width())) {
        line.push_span(" ".repeat(gap.into()));
        line.spans.extend(key.spans);
    }
    line
}

fn mark(look: Look, series: &Series, dots: &str) -> Span<'static> {
    let plain = if series.tone == Tone::Quiet { "." } else { "*" };
    Span::styled(if look.unicode && look.rich() { dots } else { plain }.to_owned(), look.tone(series.tone))
}

fn dots(series: &Series, area: Rect) -> Buffer {
    let points: Vec<(f64, f64)> = series.points.iter().map(|&[x, y]| (x.into(), y.into())).collect();
    let paint = |context: &mut canvas::Context| {
        context.draw(&Points { coords: &points, color: Color::White });
        for pair in points.windows(2).filter(|_| series.joined) {
            context.draw(&canvas::Line::new(pair[0].0, pair[0].1, pair[1].0, pair[1].1, Color::White));
        }
    };
    let mut buffer = Buffer::empty(area);
    let canvas = canvas::Canvas::default().marker(Marker::Braille).x_bounds([0.0, 1.0]).y_bounds([0.0, 1.0]);
    canvas.paint(paint).render(area, &mut buffer);
    buffer
}
