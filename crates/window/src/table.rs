//! Tables. Each cell is set in its own place, so that columns line up whatever the font makes of a name.

use eframe::egui::{Align2, Color32, Pos2, Rect, pos2, vec2};
use stackwell_scene::{ColumnKind, Pick, Table};

use crate::{canvas::Canvas, events::Target};

const TEXT: f32 = 16.0;
const ROW_HEIGHT: f32 = 26.0;
/// A table narrower than this is in a panel, and is set tightly.
const ROOMY: f32 = 240.0;

/// Draws a table from its top left corner, and returns its height.
pub(crate) fn draw(canvas: &mut Canvas, table: &Table, at: Pos2, width: f32) -> f32 {
    let unit = canvas.unit;
    let roomy = width >= ROOMY * unit;
    let (inset, gap, height) = if roomy { (10.0, 26.0, ROW_HEIGHT) } else { (0.0, 4.0, 21.0) };
    let measure = |text: &str| canvas.text_width(text, TEXT) + 1.0;
    let columns = table.layout(width - 2.0 * inset * unit, gap * unit, measure);
    let cells = |canvas: &mut Canvas, texts: &[String], line: Rect, size: f32, color: Color32| {
        let mut x = line.left() + inset * unit;
        for &(index, width) in &columns {
            let (from, anchor) = match table.columns[index].kind {
                ColumnKind::Text => (x, Align2::LEFT_CENTER),
                _ => (x + width, Align2::RIGHT_CENTER),
            };
            let text = texts.get(index).map_or("", String::as_str);
            canvas.text(text, size, width, pos2(from, line.center().y), anchor, color);
            x += width + gap * unit;
        }
    };
    let mut line = Rect::from_min_size(at, vec2(width, height * unit));
    let next = vec2(0.0, line.height());
    if let Some(titles) = table.titles() {
        cells(canvas, &titles, line, TEXT - 2.0, canvas.palette.heading);
        canvas.fill(line.with_min_y(line.bottom() - canvas.thickness(unit)), canvas.palette.border);
        line = line.translate(next + vec2(0.0, 3.0 * unit));
    }
    for (index, (texts, tone)) in table.rows.iter().enumerate() {
        if table.selected == Some(index) {
            canvas.highlight(line);
        } else if roomy && index % 2 == 1 {
            canvas.fill(line, canvas.palette.panel.lerp_to_gamma(canvas.palette.border, 0.25));
        }
        if table.selected.is_some() {
            canvas.target(line, Target::Row(index, Pick::Click));
        }
        cells(canvas, texts, line, TEXT, canvas.palette.tone(*tone));
        line = line.translate(next);
    }
    line.top() - at.y
}
