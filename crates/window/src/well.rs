//! A well of any size, with its panels.

use eframe::egui::{Align, Align2, Pos2, Rangef, Rect, Vec2, pos2, vec2};
use stackwell_scene::{Block, Card, Field, Item, Role, Well};

use crate::{block, canvas::Canvas, card, colour, glance, motion, palette, reading};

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

/// The height of any previews over the well, in the field's own cells.
fn strip(canvas: &Canvas, well: &Well) -> f32 {
    let above = well.next_above(&canvas.theme.layout);
    above.map_or(0.0, |above| reading::next_height(&above) / f32::from(well.field.scale()))
}

/// The room that the field takes under a `strip` of previews, in cells.
fn span(field: &Field, strip: f32) -> Vec2 {
    let (wall, rows) = (wall(field), f32::from(field.height) + f32::from(field.headroom));
    vec2(f32::from(field.width) + 2.0 * wall, strip + rows + wall)
}

/// The largest cell of whole pixels that is at most `cell`.
fn whole_cell(canvas: &Canvas, field: &Field, cell: f32) -> f32 {
    let scale = f32::from(field.scale());
    canvas.thickness(cell / scale - canvas.pixel * 0.499) * scale
}

fn tallest_cell(canvas: &Canvas, well: &Well, height: f32) -> f32 {
    let largest = LARGEST_CELL * canvas.unit * f32::from(well.field.scale());
    ((height - TITLE_HEIGHT * canvas.unit) / span(&well.field, strip(canvas, well)).y).min(largest)
}

fn panels_width(canvas: &Canvas, well: &Well) -> f32 {
    let sides = [&well.left, &well.right].iter().filter(|cards| !cards.is_empty()).count();
    sides as f32 * (PANEL_WIDTH + PANEL_GAP) * canvas.unit * canvas.enlargement
}

/// The width that the well prefers, given this height.
pub(crate) fn width(canvas: &Canvas, well: &Well, height: f32) -> f32 {
    tallest_cell(canvas, well, height) * span(&well.field, 0.0).x + panels_width(canvas, well)
}

pub(crate) fn draw(canvas: &mut Canvas, well: &Well, area: Rect) {
    let field = &well.field;
    // Short of width, the panels give way first.
    let squeeze = (area.width() / width(canvas, well, area.height())).min(1.0);
    let most = area.width() * 0.5 / panels_width(canvas, well).max(1.0);
    let share = squeeze.powi(2).max(0.62 / canvas.enlargement.max(1.0)).min(most);
    let (panels, panel_scale) = (panels_width(canvas, well) * share, share * canvas.enlargement);
    let (strip, above) = (strip(canvas, well), well.next_above(&canvas.theme.layout));
    let cell = tallest_cell(canvas, well, area.height()).min((area.width() - panels) / span(field, strip).x);
    let cell = whole_cell(canvas, field, cell);

    let size = span(field, strip) * cell + vec2(panels, TITLE_HEIGHT * canvas.unit);
    let whole = Rect::from_center_size(area.center(), size);
    let side = (PANEL_WIDTH + PANEL_GAP) * canvas.unit * panel_scale;
    let left = whole.left() + if well.left.is_empty() { 0.0 } else { side } + wall(field) * cell;
    let corner = canvas.snap_point(pos2(left, whole.top() + (strip + f32::from(field.headroom)) * cell));
    let board = Rect::from_min_size(corner, vec2(field.width.into(), field.height.into()) * cell);

    let under = pos2(board.center().x, whole.bottom() - TITLE_HEIGHT * canvas.unit * 0.4);
    canvas.letter(&well.title, 11.0, size.x, under, Align2::CENTER_CENTER, canvas.palette.muted);
    if let Some(above) = &above {
        let room =
            board.expand(wall(field) * cell).with_min_y(whole.top()).with_max_y(whole.top() + strip * cell);
        reading::next(canvas, above, room, cell / f32::from(field.scale()));
    }
    let beside = canvas.scaled(panel_scale, |canvas| {
        let (width, outside) = (PANEL_WIDTH * canvas.unit, wall(field) * cell + PANEL_GAP * canvas.unit);
        let top = if above.is_some() { whole.top() } else { board.top() };
        let right = well.right_of(above.as_ref());
        let sides = [
            (&well.left, &well.left[..], board.left() - outside - width),
            (&well.right, &right, board.right() + outside),
        ];
        let free = sides.map(|(all, cards, x)| {
            let room = Rect::from_min_max(pos2(x, top), pos2(x + width, area.bottom()));
            let rest = room.with_min_y(column(canvas, cards, room));
            (!all.is_empty()).then_some(rest)
        });
        motion::callouts::room(canvas, free)
    });
    inside(canvas, field, Grid { board, cell }, if well.rival { Sight::Rival } else { Sight::Own });
    let said = message(canvas, field, Grid { board, cell }, beside.map(|(room, _)| room));
    if let Some((room, side)) = beside.filter(|_| !said) {
        canvas.scaled(panel_scale, |canvas| motion::callouts::draw(canvas, field, room, side));
    }
}

/// Draws a field alone, as large as fits in `area`.
pub(crate) fn draw_bare(canvas: &mut Canvas, field: &Field, area: Rect) {
    let cell = whole_cell(canvas, field, (area.size() / span(field, 0.0)).min_elem());
    let whole = Rect::from_center_size(area.center(), span(field, 0.0) * cell);
    let corner = canvas.snap_point(whole.min + vec2(wall(field), field.headroom.into()) * cell);
    let board = Rect::from_min_size(corner, vec2(field.width.into(), field.height.into()) * cell);
    inside(canvas, field, Grid { board, cell }, Sight::Glance);
}

/// How closely a well is watched.
#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Own,
    Rival,
    /// It is one of a crowd.
    Glance,
}

/// Draws the walls, and all that is between them.
fn inside(canvas: &mut Canvas, field: &Field, Grid { board, cell }: Grid, sight: Sight) {
    let shake = vec2(canvas.snap(field.shake[0] * cell), canvas.snap(-field.shake[1] * cell));
    let grid = Grid { board: board.translate(shake), cell };
    let hides_clear = motion::bursts::shows_clear(canvas, field);
    walls(canvas, field, grid);
    motion::bursts::behind(canvas, field, grid);
    credits(canvas, field, grid);
    guides(canvas, field, grid);
    colour::well::behind(canvas, field, grid);
    let is_at_rest = |it: &Block| it.role != Role::Active && !(hides_clear && field.is_clearing(it));
    if sight == Sight::Glance {
        squares(field, grid).filter(|it| is_at_rest(it.0)).for_each(|(block, square)| {
            let top = if field.hangs { square.top().max(grid.board.top()) } else { square.top() };
            glance::draw(
                canvas,
                square.with_min_y(top).with_max_y(square.bottom().min(grid.board.bottom())),
                block,
            );
        });
    } else {
        contents(canvas, field, grid, is_at_rest);
    }
    reading::shade_stack(canvas, field, grid);
    colour::well::over(canvas, field, grid);
    motion::bursts::over(canvas, field, grid, sight == Sight::Glance);
    contents(canvas, field, grid, |it| it.role == Role::Active);
    crate::marks::draw(canvas, field, grid.board);
    art(canvas, field, grid.board);
    banner(canvas, field, grid.board);
    motion::enter(canvas, field, Grid { board, cell }, sight != Sight::Own);
}

/// Stacks cards in `area`. To make them fit it shrinks them somewhat, then gives each short figure only a
/// line, and then leaves out the last. Returns where another would go.
fn column(canvas: &mut Canvas, all: &[Card], area: Rect) -> f32 {
    let (closed_up, mut cards) = (std::cell::OnceCell::new(), all);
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
        } else if closed_up.get().is_none() {
            cards = closed_up.get_or_init(|| all.iter().map(close_up).collect::<Vec<_>>());
            scale = legible.max(1.0);
        } else if let Some((_, rest)) = cards.split_last() {
            cards = rest;
            scale = legible.max(1.0);
        } else {
            return area.top();
        }
    }
    canvas.scaled(scale, |canvas| stack(canvas, cards))
}

fn close_up(card: &Card) -> Card {
    let line = |(nth, item): (usize, &Item)| match item {
        Item::Figure { label, value, .. } if nth > 0 && label.len() + value.len() <= 9 => {
            Item::pair(label, value)
        }
        item => item.clone(),
    };
    Card::new(&card.title, card.items.iter().enumerate().map(line).collect())
}

/// Where the cells are on the canvas.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// The visible rows.
    pub(crate) board: Rect,
    pub(crate) cell: f32,
}

impl Grid {
    pub(crate) fn point(self, x: f32, y: f32) -> Pos2 {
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

/// Draws a sentence in the well where the stack and the piece leave room, or else `beside` it. Returns whether it
/// went there.
fn message(
    canvas: &mut Canvas,
    field: &Field,
    grid @ Grid { board, .. }: Grid,
    beside: Option<Rect>,
) -> bool {
    let Some(message) = &field.message else { return false };
    let (opacity, margin) = ((10.0 - 10.0 * message.age).clamp(0.0, 1.0), 8.0 * canvas.unit);
    let set = |size: f32, width: f32, top: Pos2| {
        let text = canvas.layout(&message.text, size, width - 2.0 * margin, 16, Align::Center);
        (Align2::CENTER_TOP.anchor_size(top, vec2(width, text.size().y + 2.0 * margin)), text)
    };
    let within = set(
        18.0,
        board.width().max(166.0 * canvas.unit),
        pos2(board.center().x, grid.point(0.0, message.y).y),
    );
    let is_covered =
        |it: &Block| it.role == Role::Stack && grid.square(it.x.into(), it.y.into()).intersects(within.0);
    let beside = beside.filter(|_| field.blocks.iter().any(is_covered));
    let (mut band, text) = beside.map_or(within, |room| set(14.0, room.width(), room.center_top()));
    band = band.translate(vec2(0.0, beside.map_or(0.0, |room| (room.bottom() - band.bottom()).min(0.0))));
    canvas.fill(band, canvas.palette.well.gamma_multiply(if beside.is_some() { 1.0 } else { 0.7 } * opacity));
    canvas.place(
        text,
        band.center(),
        Align2::CENTER_CENTER,
        canvas.tone(message.tone).gamma_multiply(opacity),
    );
    contents(canvas, field, grid, |it| {
        it.role == Role::Active && grid.square(it.x.into(), it.y.into()).intersects(band)
    });
    beside.is_some()
}

fn credits(canvas: &mut Canvas, field: &Field, grid: Grid) {
    for line in &field.credits {
        let at = grid.point(f32::from(field.width) / 2.0, line.y);
        let color = canvas.tone(line.tone).gamma_multiply((line.age.min(1.0 - line.age) * 10.0).min(0.6));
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

/// Each block that is in sight, and where it is.
fn squares(field: &Field, grid: Grid) -> impl Iterator<Item = (&Block, Rect)> {
    let top = f32::from(field.height) + f32::from(field.headroom);
    field.blocks.iter().filter_map(move |each| {
        let y = f32::from(each.y) + each.lift + field.risen();
        let centre = grid.point(f32::from(each.x) + each.slide + 0.5, y + 0.5);
        let square = Rect::from_center_size(centre, Vec2::splat(grid.cell * each.size));
        ((-0.5..top).contains(&y) && each.size > 0.0).then_some((each, square))
    })
}

fn contents(
    canvas: &mut Canvas,
    field: &Field,
    grid @ Grid { board, .. }: Grid,
    drawn: impl Fn(&Block) -> bool,
) {
    for (each, mut square) in squares(field, grid).filter(|it| drawn(it.0)) {
        let glow = each.glow.max(if each.role == Role::Active { 0.1 } else { 0.0 });
        if let Some(emblem) = each.tile.emblem.filter(|_| field.hangs) {
            colour::draw(canvas, square, Rangef::new(board.top(), board.bottom()), &each.tile, emblem, glow);
        } else {
            square.max.y = square.max.y.min(board.bottom());
            block::draw(canvas, square, &each.tile, glow);
        }
    }
}

/// A ceremony takes the banner's place.
fn banner(canvas: &mut Canvas, field: &Field, board: Rect) {
    let Some(banner) = field.banner.as_ref().filter(|_| field.ceremony.is_none()) else { return };
    let (at, width) = (board.lerp_inside(vec2(0.5, 0.42)), (board.width() * 0.9).max(110.0 * canvas.unit));
    let size = if banner.text.chars().count() <= 3 { 72.0 } else { 30.0 };
    let band = Rect::from_center_size(at, vec2(board.width(), (size + 36.0) * canvas.unit)).intersect(board);
    canvas.fill(band, canvas.palette.well.gamma_multiply(0.78));
    let size = size * if field.calm.no_motion { 1.0 } else { 1.0 + 0.4 * (1.0 - banner.age).powi(3) };
    let shadow = Vec2::splat(canvas.thickness(size * canvas.unit * 0.09));
    for (at, color) in [(at + shadow, canvas.palette.well), (at, canvas.palette.accent)] {
        canvas.letter(&banner.text, size, width, at, Align2::CENTER_CENTER, color);
    }
}
