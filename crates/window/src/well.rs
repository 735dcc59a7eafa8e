//! A well of any size, with its panels.

use eframe::egui::{Align, Align2, Color32, Pos2, Rangef, Rect, Vec2, pos2, vec2};
use stackwell_scene::{Card, Field, Role, Tone, Well};

use crate::{block, canvas::Canvas, card, colour, palette};

// Lengths are in the canvas's units.
const PANEL_WIDTH: f32 = 148.0;
const PANEL_GAP: f32 = 12.0;
pub(crate) const TITLE_HEIGHT: f32 = 30.0;
const LARGEST_CELL: f32 = 56.0;
/// In points: below this a panel's text cannot be read.
const SMALLEST_UNIT: f32 = 0.6;
/// The thickness of a wall, in cells.
const WALL: f32 = 0.28;

/// The thickness of a wall, in the field's own cells.
fn wall(field: &Field) -> f32 {
    WALL / f32::from(field.scale())
}

/// The room that the field takes, in cells.
fn span(field: &Field) -> Vec2 {
    let wall = wall(field);
    vec2(f32::from(field.width) + 2.0 * wall, f32::from(field.height) + f32::from(field.headroom) + wall)
}

fn tallest_cell(canvas: &Canvas, well: &Well, height: f32) -> f32 {
    let largest = LARGEST_CELL * canvas.unit * f32::from(well.field.scale());
    ((height - TITLE_HEIGHT * canvas.unit) / span(&well.field).y).min(largest)
}

fn panels_width(canvas: &Canvas, well: &Well) -> f32 {
    let sides = [&well.left, &well.right].iter().filter(|cards| !cards.is_empty()).count();
    sides as f32 * (PANEL_WIDTH + PANEL_GAP) * canvas.unit * canvas.enlargement
}

/// The width that the well prefers, given this height.
pub(crate) fn width(canvas: &Canvas, well: &Well, height: f32) -> f32 {
    tallest_cell(canvas, well, height) * span(&well.field).x + panels_width(canvas, well)
}

pub(crate) fn draw(canvas: &mut Canvas, well: &Well, area: Rect) {
    let field = &well.field;
    // Short of width, the panels give way first.
    let squeeze = (area.width() / width(canvas, well, area.height())).min(1.0);
    let most = area.width() * 0.5 / panels_width(canvas, well).max(1.0);
    let share = squeeze.powi(2).max(0.62 / canvas.enlargement.max(1.0)).min(most);
    let (panels, panel_scale) = (panels_width(canvas, well) * share, share * canvas.enlargement);
    let cell = tallest_cell(canvas, well, area.height()).min((area.width() - panels) / span(field).x);
    let scale = f32::from(field.scale());
    let cell = canvas.thickness(cell / scale - canvas.pixel * 0.499) * scale;

    let size = span(field) * cell + vec2(panels, TITLE_HEIGHT * canvas.unit);
    let whole = Rect::from_center_size(area.center(), size);
    let side = (PANEL_WIDTH + PANEL_GAP) * canvas.unit * panel_scale;
    let left = whole.left() + if well.left.is_empty() { 0.0 } else { side } + wall(field) * cell;
    let corner = canvas.snap_point(pos2(left, whole.top() + f32::from(field.headroom) * cell));
    let board = Rect::from_min_size(corner, vec2(field.width.into(), field.height.into()) * cell);

    let under = pos2(board.center().x, whole.bottom() - TITLE_HEIGHT * canvas.unit * 0.4);
    canvas.letter(&well.title, 11.0, size.x, under, Align2::CENTER_CENTER, canvas.palette.muted);
    canvas.scaled(panel_scale, |canvas| {
        let width = PANEL_WIDTH * canvas.unit;
        let outside = wall(field) * cell + PANEL_GAP * canvas.unit;
        for (cards, x) in
            [(&well.left, board.left() - outside - width), (&well.right, board.right() + outside)]
        {
            column(canvas, cards, Rect::from_min_max(pos2(x, board.top()), pos2(x + width, area.bottom())));
        }
    });
    let shake = vec2(canvas.snap(field.shake[0] * cell), canvas.snap(-field.shake[1] * cell));
    let grid = Grid { board: board.translate(shake), cell };
    walls(canvas, field, grid);
    credits(canvas, field, grid);
    guides(canvas, field, grid);
    colour::well::behind(canvas, field, grid);
    contents(canvas, field, grid, |role| role != Role::Active);
    colour::well::over(canvas, field, grid);
    message(canvas, field, grid);
    contents(canvas, field, grid, |role| role == Role::Active);
    sparks(canvas, field, grid);
    crate::marks::draw(canvas, field, grid.board);
    art(canvas, field, grid.board);
    words(canvas, field, grid);
}

/// Stacks cards in `area`, shrinking them somewhat and then leaving out the last to make them fit.
fn column(canvas: &mut Canvas, mut cards: &[Card], area: Rect) {
    let gap = PANEL_GAP * canvas.unit;
    let stack = |canvas: &mut Canvas, cards: &[Card]| {
        cards.iter().fold(area.top(), |y, each| {
            y + card::draw(canvas, each, pos2(area.left(), y), area.width()) + gap
        })
    };
    let legible = SMALLEST_UNIT / canvas.unit;
    let mut scale = legible.max(1.0);
    while canvas.measure(|canvas| canvas.scaled(scale, |canvas| stack(canvas, cards))) - gap > area.bottom() {
        if scale - 0.1 > legible.max(0.65 / canvas.enlargement.max(1.0)) || cards.len() == 1 && scale > 0.3 {
            scale -= 0.1;
        } else if let Some((_, rest)) = cards.split_last() {
            cards = rest;
            scale = legible.max(1.0);
        } else {
            return;
        }
    }
    canvas.scaled(scale, |canvas| stack(canvas, cards));
}

/// Where the cells are on the canvas.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// The visible rows.
    pub(crate) board: Rect,
    pub(crate) cell: f32,
}

impl Grid {
    fn point(self, x: f32, y: f32) -> Pos2 {
        self.board.left_bottom() + vec2(x, -y) * self.cell
    }

    /// The cell whose bottom left corner is here.
    pub(crate) fn square(self, x: f32, y: f32) -> Rect {
        Rect::from_two_pos(self.point(x, y), self.point(x + 1.0, y + 1.0))
    }
}

fn walls(canvas: &mut Canvas, field: &Field, grid @ Grid { board, cell }: Grid) {
    let wall = canvas.thickness(wall(field) * cell);
    crate::frame::draw(canvas, field, board, wall);
    let lip = canvas.thickness(wall / 4.0);
    for row in 0..field.incoming.min(field.height.into()) {
        let row = if field.hangs { u16::from(field.height) - 1 - row } else { row };
        let foot = grid.point(0.0, row.into());
        let mark = Rect::from_two_pos(foot, foot - vec2(wall * 1.6, cell));
        canvas.fill(mark, canvas.palette.well);
        canvas.gradient(mark.shrink(lip), canvas.palette.accent, canvas.palette.warning);
    }
}

/// The tinted columns, and the line that the stack must keep under.
fn guides(canvas: &mut Canvas, field: &Field, grid: Grid) {
    let (width, height) = (f32::from(field.width), f32::from(field.height));
    for x in (0..field.width.min(32)).filter(|x| field.tinted >> x & 1 == 1).map(f32::from) {
        let column = Rect::from_two_pos(grid.point(x, 0.0), grid.point(x + 1.0, height));
        canvas.fill(column, canvas.palette.heading.gamma_multiply(0.16));
    }
    if let Some(y) = field.limit.map(f32::from) {
        let thickness = vec2(0.0, canvas.thickness(2.5 * canvas.unit));
        canvas.fill(
            Rect::from_two_pos(grid.point(0.0, y), grid.point(width, y) - thickness),
            canvas.palette.warning,
        );
    }
}

fn message(canvas: &mut Canvas, field: &Field, grid @ Grid { board, .. }: Grid) {
    let Some(message) = &field.message else { return };
    let (opacity, margin) = ((10.0 - 10.0 * message.age).clamp(0.0, 1.0), 8.0 * canvas.unit);
    let width = (board.width() - 2.0 * margin).max(150.0 * canvas.unit);
    let text = canvas.layout(&message.text, 18.0, width, 16, Align::Center);
    let at = pos2(board.center().x, grid.point(0.0, message.y).y);
    let band = Align2::CENTER_TOP.anchor_size(at, vec2(width, text.size().y)).expand(margin);
    canvas.fill(band, canvas.palette.well.gamma_multiply(0.7 * opacity));
    canvas.place(text, at, Align2::CENTER_TOP, canvas.palette.tone(message.tone).gamma_multiply(opacity));
}

fn credits(canvas: &mut Canvas, field: &Field, grid: Grid) {
    for line in &field.credits {
        let at = grid.point(f32::from(field.width) / 2.0, line.y);
        let color =
            canvas.palette.tone(line.tone).gamma_multiply((line.age.min(1.0 - line.age) * 10.0).min(0.6));
        canvas.letter(&line.text, 14.0, grid.board.width() * 0.92, at, Align2::CENTER_CENTER, color);
    }
}

fn art(canvas: &mut Canvas, field: &Field, board: Rect) {
    let Some(art) = &field.art else { return };
    for (y, row) in art.rows.iter().enumerate() {
        let corner = |x: usize, y: usize| {
            board.lerp_inside(vec2(x as f32 / row.len() as f32, 1.0 - y as f32 / art.rows.len() as f32))
        };
        for (x, dot) in row.iter().enumerate() {
            if let Some(color) = dot {
                canvas.fill(Rect::from_two_pos(corner(x, y), corner(x + 1, y + 1)), palette::rgb(*color));
            }
        }
    }
}

fn contents(canvas: &mut Canvas, field: &Field, grid @ Grid { board, cell }: Grid, drawn: fn(Role) -> bool) {
    let top = f32::from(field.height) + f32::from(field.headroom);
    for each in field.blocks.iter().filter(|each| drawn(each.role)) {
        let y = f32::from(each.y) + each.lift + field.risen();
        if y >= top || y < -0.5 || each.size <= 0.0 {
            continue;
        }
        let centre = grid.point(f32::from(each.x) + each.slide + 0.5, y + 0.5);
        let mut square = Rect::from_center_size(centre, Vec2::splat(cell * each.size));
        let glow = each.glow.max(if each.role == Role::Active { 0.1 } else { 0.0 });
        if let Some(emblem) = each.tile.emblem.filter(|_| field.hangs) {
            colour::draw(canvas, square, Rangef::new(board.top(), board.bottom()), &each.tile, emblem, glow);
        } else {
            square.max.y = square.max.y.min(board.bottom());
            block::draw(canvas, square, &each.tile, glow);
        }
    }
}

fn sparks(canvas: &mut Canvas, field: &Field, grid @ Grid { cell, .. }: Grid) {
    for spark in &field.sparks {
        let area =
            Rect::from_center_size(grid.point(spark.at[0], spark.at[1]), Vec2::from(spark.size) * cell);
        canvas.fill(area, palette::rgb(spark.color).gamma_multiply(spark.opacity.clamp(0.0, 1.0)));
    }
}

fn words(canvas: &mut Canvas, field: &Field, grid @ Grid { board, .. }: Grid) {
    let width = (board.width() * 0.9).max(110.0 * canvas.unit);
    let well = canvas.palette.well;
    let shadowed = |canvas: &mut Canvas, text: &str, size: f32, at: Pos2, color: Color32, opacity: f32| {
        let shadow = Vec2::splat(canvas.thickness(size * canvas.unit * 0.09));
        // Over bright blocks a shadow is not enough, and words get a line all round.
        let around = [-shadow, shadow.rot90(), -shadow.rot90()].into_iter().filter(|_| field.by_colour);
        let dark = around.chain([shadow]).map(|by| (at + by, well));
        for (at, color) in dark.chain([(at, color)]) {
            canvas.letter(text, size, width, at, Align2::CENTER_CENTER, color.gamma_multiply(opacity));
        }
    };
    for callout in &field.callouts {
        let at = pos2(board.center().x, grid.point(0.0, callout.y).y);
        let size = if field.by_colour && callout.tone == Tone::Bright { 27.0 } else { 18.0 };
        let size = size + 5.0 * (1.0 - callout.age * 8.0).max(0.0);
        shadowed(
            canvas,
            &callout.text,
            size,
            at,
            canvas.palette.tone(callout.tone),
            (4.0 - 4.0 * callout.age).clamp(0.0, 1.0),
        );
    }
    if let Some(banner) = &field.banner {
        let at = board.lerp_inside(vec2(0.5, 0.42));
        let size = if banner.text.chars().count() <= 3 { 72.0 } else { 30.0 };
        let band =
            Rect::from_center_size(at, vec2(board.width(), (size + 36.0) * canvas.unit)).intersect(board);
        canvas.fill(band, canvas.palette.well.gamma_multiply(0.78));
        shadowed(
            canvas,
            &banner.text,
            size * (1.0 + 0.4 * (1.0 - banner.age).powi(3)),
            at,
            canvas.palette.accent,
            1.0,
        );
    }
}
