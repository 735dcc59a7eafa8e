//! The game's display lettering: capitals of even strokes with cut corners, crisp at any size.

use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, pos2, vec2};

use crate::canvas::Canvas;

/// The weight of a stroke and the gap between letters, as parts of the height.
const WEIGHT: f32 = 0.165;
const GAP: f32 = 0.2;

/// A letter's strokes, separated by `/`. Each point is two digits, across and down a grid six high.
/// A stroke whose ends meet is closed. One that begins with `~` ends inside others, so has no square caps.
fn strokes(letter: char) -> Option<&'static str> {
    Some(match letter.to_ascii_uppercase() {
        'A' => "06 01 10 30 41 46/~04 44",
        'B' => "00 30 41 42 33 03 00/~33 44 45 36 06 03",
        'C' => "40 10 01 05 16 46",
        'D' => "00 30 41 45 36 06 00",
        'E' => "40 00 06 46/03 33",
        'F' => "40 00 06/03 33",
        'G' => "40 10 01 05 16 46 43 23",
        'H' => "00 06/40 46/~03 43",
        'I' => "00 06",
        'J' => "40 45 36 16 05",
        'K' => "00 06/40 41 23 45 46/~03 23",
        'L' => "00 06 46",
        'M' => "00 06/60 66/~00 33 60",
        'N' => "00 06/40 46/~01 45",
        'O' => "10 30 41 45 36 16 05 01 10",
        'P' => "06 00 30 41 42 33 03",
        'Q' => "10 30 41 45 36 16 05 01 10/24 46",
        'R' => "06 00 30 41 42 33 03/23 45 46",
        'S' => "40 10 01 02 13 33 44 45 36 06",
        'T' => "00 40/20 26",
        'U' => "00 05 16 36 45 40",
        'V' => "00 04 26 44 40",
        'W' => "00 06/60 66/~06 33 66",
        'X' => "00 01 45 46/40 41 05 06",
        'Y' => "00 02 24 42 40/24 26",
        'Z' => "00 40 41 05 06 46",
        '0' => "10 30 41 45 36 16 05 01 10",
        '1' => "00 20 26/06 46",
        '2' => "01 10 30 41 42 33 13 04 06 46",
        '3' => "00 30 41 42 33 13/33 44 45 36 06",
        '4' => "00 03 14 44/40 46",
        '5' => "40 00 03 33 44 45 36 06",
        '6' => "30 10 01 05 16 36 45 44 33 03",
        '7' => "00 40 42 24 26",
        '8' => "10 30 41 42 33 13 02 01 10/13 33 44 45 36 16 05 04 13",
        '9' => "16 36 45 41 30 10 01 02 13 43",
        '.' => "06",
        ',' => "15 16 07",
        ';' => "12/15 16 07",
        ':' => "02/05",
        '!' => "00 04/06",
        '?' => "01 10 30 41 42 24/26",
        '\'' => "00 01",
        '-' => "03 23",
        '+' => "03 43/21 25",
        '×' => "12 45/42 15",
        '/' => "06 30",
        '%' => "05 41/00/46",
        '(' => "10 01 05 16",
        ')' => "00 11 15 06",
        '←' => "30 03 36",
        '→' => "00 33 06",
        '↑' => "04 31 64",
        '↓' => "02 35 62",
        ' ' => "",
        _ => return None,
    })
}

fn points(stroke: &str) -> impl Iterator<Item = (f32, f32)> {
    let pairs = stroke.trim_start_matches('~').split_whitespace().map(str::as_bytes);
    pairs.map(|pair| (f32::from(pair[0] - b'0'), f32::from(pair[1] - b'0')))
}

/// A letter's width on the grid. Digits are all one width, so that a running figure stands still.
fn columns(letter: char, strokes: &str) -> f32 {
    match letter {
        '0'..='9' => 4.0,
        ' ' => 1.0,
        _ => strokes.split('/').flat_map(points).fold(0.0, |widest, (across, _)| across.max(widest)),
    }
}

struct Metrics {
    weight: f32,
    gap: f32,
    /// One step of the grid.
    step: f32,
}

impl Canvas {
    /// Draws capitals `size` units high, or smaller if need be to fit `width`. Text that the lettering
    /// has no shapes for is set in the text face instead.
    pub(crate) fn letter(
        &mut self,
        text: &str,
        size: f32,
        width: f32,
        at: Pos2,
        anchor: Align2,
        color: Color32,
    ) -> Rect {
        let Some(letters) = text.chars().map(|it| Some((it, strokes(it)?))).collect::<Option<Vec<_>>>()
        else {
            return self.text(text, size * 1.3, width, at, anchor, color);
        };
        let grid_columns: f32 = letters.iter().map(|&(letter, strokes)| columns(letter, strokes)).sum();
        let count = letters.len() as f32;
        let width_a_height = grid_columns * (1.0 - WEIGHT) / 6.0 + count * (WEIGHT + GAP) - GAP;
        let height = self.snap((size * self.unit).min(width / width_a_height.max(0.1)));
        if height < 6.0 {
            return self.text(text, height * 1.3 / self.unit, width, at, anchor, color);
        }
        let weight = self.thickness(height * WEIGHT);
        let metrics = Metrics { weight, gap: self.thickness(height * GAP), step: (height - weight) / 6.0 };
        let advances: Vec<_> = (letters.iter())
            .map(|&(letter, strokes)| {
                self.snap(columns(letter, strokes) * metrics.step) + weight + metrics.gap
            })
            .collect();
        let area = anchor.anchor_size(at, vec2(advances.iter().sum::<f32>() - metrics.gap, height));
        if self.is_measuring {
            return area;
        }
        let mut origin = self.snap_point(area.min);
        for ((_, strokes), advance) in letters.into_iter().zip(advances) {
            strokes.split('/').for_each(|stroke| self.stroke(stroke, origin, &metrics, color));
            origin.x += advance;
        }
        area
    }

    fn stroke(
        &mut self,
        stroke: &str,
        origin: Pos2,
        &Metrics { weight, step, .. }: &Metrics,
        color: Color32,
    ) {
        let place = |grid: f32| self.snap(grid * step) + weight / 2.0;
        let mut path: Vec<_> =
            points(stroke).map(|(x, y)| pos2(origin.x + place(x), origin.y + place(y))).collect();
        let pen = Stroke::new(weight, color);
        match path[..] {
            [] => {}
            [dot] => self.fill(Rect::from_center_size(dot, vec2(weight, weight)), color),
            [first, .., last] if first == last => {
                path.pop();
                self.add(Shape::closed_line(path, pen));
            }
            _ => {
                let last = path.len() - 1;
                for (end, inner) in [(0, 1), (last, last - 1)] {
                    let outward = path[end] - path[inner];
                    if !stroke.starts_with('~') && (outward.x == 0.0 || outward.y == 0.0) {
                        path[end] += outward.normalized() * weight / 2.0;
                    }
                }
                self.add(Shape::line(path, pen));
            }
        }
    }
}
