//! Laying out a whole scene.

mod bench;
mod canvas;
mod card;
mod colour;
mod colour_well;
mod count;
mod crowd;
mod gallery;
mod grid;
mod headline;
mod marks;
mod menu;
mod motion;
mod pane;
mod plot;
mod reading;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod tile;
mod timeline;
mod well;

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    crossterm::event::{MouseButton, MouseEvent, MouseEventKind},
    layout::{Margin, Position, Rect, Size},
    text::Line,
};
use stackwell_scene::{
    Dialog, Echo, Element, Heading, Hint, Input, Item, Meaning, MenuKind, Scene, Scroll, Shape, Tone, Well,
    layout::{self, Medium},
};

use self::{
    canvas::{Canvas, below, middle, size, width, wrap},
    card::Packing,
    grid::{Grid, Scale},
};
use crate::{
    look::Look,
    pointer::{self, Target},
};

/// The least room for any scene.
const SMALLEST: Size = Size::new(30, 12);
const CARD_WIDTH: u16 = 28;
const MENU_WIDTH: u16 = 48;
const NARROWEST_MENU: u16 = 42;
const GAP: u16 = 2;

/// Draws scenes, and remembers how far their menus are scrolled and what can be clicked.
pub(crate) struct Painter {
    look: Look,
    targets: Vec<(Rect, Target)>,
    scroll: Scroll,
    echo: Echo,
    /// Whether the wheel has moved a card since the last picture.
    pub(crate) has_scrolled: bool,
}

impl Painter {
    pub(crate) fn new(look: Look) -> Self {
        Self {
            look,
            targets: Vec::new(),
            scroll: Scroll::default(),
            echo: Echo::default(),
            has_scrolled: false,
        }
    }

    #[cfg(test)]
    pub(crate) fn targets(&self) -> &[(Rect, Target)] {
        &self.targets
    }

    /// What the mouse does to `scene`, as that was last drawn.
    pub(crate) fn point(&mut self, mouse: MouseEvent, scene: &Scene, now: Duration) -> Option<Input> {
        let target = pointer::target(mouse, &self.targets);
        match (mouse.kind, target) {
            (kind @ (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown), Some(Target::Pane)) => {
                self.scroll.pane.scroll(if kind == MouseEventKind::ScrollUp { -1.0 } else { 1.0 });
                self.has_scrolled = true;
                None
            }
            (MouseEventKind::Down(MouseButton::Left), _)
                if self.echo.repeats(
                    now,
                    [mouse.column, mouse.row].map(f32::from),
                    0.0,
                    Meaning::of(target, scene),
                ) =>
            {
                None
            }
            _ => pointer::input(mouse, &self.targets),
        }
    }

    /// Where the selected row of `scene` was last drawn.
    pub(crate) fn selection(&self, scene: &Scene) -> Option<Position> {
        let selected = scene.menu()?.selected;
        let row = self.targets.iter().find(|it| matches!(it.1, Target::Row(row, _) if row == selected));
        row.map(|(place, _)| place.as_position())
    }

    /// Returns whether the scene fits. If not, the screen says how large it has to be.
    pub(crate) fn draw(&mut self, scene: &Scene, buffer: &mut Buffer) -> bool {
        let (screen, needed) = (buffer.area, needs(scene));
        self.targets.clear();
        self.has_scrolled = false;
        self.scroll.pane.follow(scene);
        let theme = &*scene.theme;
        let canvas = &mut Canvas {
            buffer,
            look: self.look.themed(theme),
            theme,
            targets: &mut self.targets,
            seats: Vec::new(),
        };
        canvas.clear(screen);
        let fits = needed.width <= screen.width && needed.height <= screen.height;
        if fits {
            let room = Rect { height: screen.height - 1, ..screen };
            let mut under_heading = below(room, heading(canvas, scene, room));
            if let Some(each) = &scene.timeline {
                under_heading.height -= 1;
                timeline::draw(canvas, each, below(room, room.height - 1));
            }
            if let Some(each) = &scene.demo {
                under_heading.width -= demo(canvas, each, under_heading);
            }
            body(canvas, scene, under_heading, &mut self.scroll);
            motion::shots(canvas, scene);
            if let Some(each) = &scene.dialog {
                canvas.targets.clear();
                dialog(canvas, each, room, &mut self.scroll);
            }
            hints(canvas, &scene.hints, below(screen, room.height));
            notices(canvas, &scene.notices, room);
        } else {
            too_small(canvas, needed);
        }
        canvas.finish();
        fits
    }
}

fn needs(scene: &Scene) -> Size {
    let each = scene.wells().map(|each| well::needs(each, Scale::Half));
    let most =
        each.fold(Size::ZERO, |most, it| Size::new(most.width.max(it.width), most.height.max(it.height)));
    let titled = if scene.heading == Heading::None { 0 } else { 3 };
    let beside = if scene.crowd().is_empty() { 0 } else { crowd::LEAST_WIDTH };
    let width = most.width.saturating_mul(size(scene.wells().count())).saturating_add(beside);
    Size::new(
        width.max(SMALLEST.width),
        (most.height + 1 + titled + u16::from(scene.timeline.is_some())).max(SMALLEST.height),
    )
}

fn too_small(canvas: &mut Canvas, needed: Size) {
    let screen = canvas.buffer.area;
    let text = format!(
        "The terminal is too small. This needs {}×{}, and it is {}×{}. Enlarge it, or press Ctrl-C to quit.",
        needed.width, needed.height, screen.width, screen.height
    );
    let lines = wrap(&text, screen.width.min(40), canvas.look.tone(Tone::Plain));
    let place = middle(screen, 40, size(lines.len()));
    canvas.lines(lines, place);
}

/// Draws the heading at the top of `room`, and returns its height.
fn heading(canvas: &mut Canvas, scene: &Scene, room: Rect) -> u16 {
    let has_well = scene.wells().next().is_some();
    let above = if has_well { 0 } else { room.height.saturating_sub(23) / 4 };
    let title = match &scene.heading {
        Heading::None => return 0,
        Heading::Title(title) => title,
        Heading::Logo => {
            let logo = Shape::logo();
            let for_menu = scene.menu().map_or(0, |each| menu::preferred_height(each, 48));
            let fits = |&scale: &Scale| {
                let rows = scale.rows(logo.height);
                let leaves_room = scale == Scale::Half || rows + 2 + for_menu <= room.height;
                scale.columns(logo.width) <= room.width && rows * 4 <= room.height && leaves_room
            };
            if let Some(scale) =
                [Scale::Rows(2), Scale::NORMAL, Scale::Half].into_iter().find(fits).filter(|_| !has_well)
            {
                let spare = room.height.saturating_sub(above + scale.rows(logo.height) + for_menu);
                let margin = (room.height.min(22) / 10).min(spare / 2).max(1);
                let lines = Grid::of(&logo).lines(canvas.look, scale).into_iter().map(Line::centered);
                canvas.lines(lines, below(room, above + margin));
                return above + scale.rows(logo.height) + 2 * margin;
            }
            "Stackwell"
        }
    };
    canvas.centre(&format!("■ {title} ■"), canvas.look.tone(Tone::Bright), below(room, above + 1));
    above + 3
}

/// Draws a well at the right of `room` if that leaves enough for a menu, and returns the columns taken.
fn demo(canvas: &mut Canvas, demo: &Well, room: Rect) -> u16 {
    let spare = Size::new(room.width.saturating_sub(MENU_WIDTH + GAP), room.height);
    let Some(scale) = well::scale(demo, spare).map(|scale| scale.min(Scale::NORMAL)) else { return 0 };
    let width = well::needs(demo, scale).width;
    let taken = spare.width.midpoint(width);
    well::draw(canvas, demo, Rect { x: room.right() - taken, width, ..room }, scale);
    taken
}

fn body(canvas: &mut Canvas, scene: &Scene, room: Rect, scroll: &mut Scroll) {
    match &scene.body[..] {
        [Element::Menu(each), rest @ ..] if each.kind() == MenuKind::Gallery => {
            return gallery::draw(canvas, each, rest.first().and_then(Element::card), room, scroll);
        }
        [Element::Menu(each), Element::Card(under)] if room.width < NARROWEST_MENU + CARD_WIDTH + 2 * GAP => {
            let room = room.inner(Margin::new(GAP / 2, 0));
            let height = menu::preferred_height(each, room.width).min(room.height * 5 / 8);
            menu::draw(canvas, each, Rect { height, ..room }, &mut scroll.body);
            return card::scrolling(canvas, under, below(room, height), &mut scroll.pane);
        }
        _ => {}
    }
    let least_well = scene.wells().map(|each| well::needs(each, Scale::Half).width).max().unwrap_or(0);
    let left_by = |scale| {
        let widest = scene.wells().map(|each| well::needs(each, scale).width).max().unwrap_or(0);
        room.width.saturating_sub(widest.saturating_mul(size(scene.wells().count())))
    };
    // A well that is being played keeps its size, even if the crowd then has to be a list.
    let is_full_size = scene.wells().all(|each| well::needs(each, Scale::NORMAL).height <= room.height)
        && left_by(Scale::NORMAL) >= crowd::LEAST_WIDTH;
    let for_crowd = left_by(if is_full_size { Scale::NORMAL } else { Scale::Half });
    let preferred = |element: &Element| match element {
        Element::Menu(each) => menu::preferred_width(each).max(MENU_WIDTH) + GAP,
        Element::Card(_) => CARD_WIDTH + GAP,
        Element::Sheet(_) => sheet::WIDTH.min(room.width),
        Element::Bench(..) => room
            .width
            .saturating_sub(60)
            .clamp(bench::LEAST_WIDTH, bench::WIDEST)
            .min(room.width.saturating_sub(30)),
        Element::Well(_) => least_well,
        Element::Crowd(each) => {
            crowd::columns(each, Size::new(for_crowd, room.height), left_by(Scale::Rows(2)))
        }
    };
    let widths = |element: &Element| {
        let least = if let Element::Menu(_) = element { NARROWEST_MENU + GAP } else { preferred(element) };
        [least, preferred(element)].map(f32::from)
    };
    let span = room.left().into()..room.right().into();
    for (element, left, columns) in layout::columns(&scene.body, span, Medium::Cells, widths) {
        let area = Rect { x: left as u16, width: columns as u16, ..room };
        let spaced = area.inner(Margin::new(GAP / 2, 0));
        match element {
            Element::Menu(each) => menu::draw(canvas, each, spaced, &mut scroll.body),
            Element::Card(each) => card::scrolling(canvas, each, spaced, &mut scroll.pane),
            Element::Crowd(each) => crowd::draw(canvas, each, area),
            Element::Sheet(each) => sheet::draw(canvas, each, area, &mut scroll.pane),
            Element::Bench(well, card) => bench::draw(canvas, well, card, area, &mut scroll.pane),
            Element::Well(each) => {
                // The wells have equal room, and share one scale.
                let scale = scene.wells().filter_map(|each| well::scale(each, area.as_size())).min();
                well::draw(canvas, each, area, scale.unwrap_or(Scale::Half));
            }
        }
    }
}

fn dialog(canvas: &mut Canvas, Dialog { card, menu }: &Dialog, room: Rect, scroll: &mut Scroll) {
    let look = canvas.look;
    let least =
        card.items.iter().map(|item| if let Item::Table(_) = item { 60 } else { 36 }).max().unwrap_or(0);
    let columns = menu::preferred_width(menu).max(width(&card.title)).max(least).min(room.width - 4);
    let lines = card::lines(look, &card.items, columns, Packing::TIGHTEST);
    let (height, most) = (size(lines.len()), room.height - 2);
    let gap = u16::from(height > 0 && !menu.rows.is_empty());
    // A card that does not fit keeps half of the room, and then both scroll.
    let for_menu = menu::preferred_height(menu, columns).min(most - (height + gap).min(most / 2));
    let for_card = height.min(most - for_menu - gap);
    let padding = u16::from(for_card + gap + for_menu + 2 <= most);
    let frame = middle(room, columns + 4, for_card + gap + for_menu + 2 + 2 * padding);
    let inside = canvas.frame(frame, "", look.wall(0.0)).inner(Margin::new(0, padding));
    if !card.title.is_empty() {
        canvas.centre(&format!(" {} ", card.title), look.tone(Tone::Bright), frame.inner(Margin::new(1, 0)));
    }
    let view = Rect { height: for_card, ..inside };
    pane::draw(canvas, &mut scroll.pane, view, height, None, |canvas, area| canvas.lines(lines, area));
    menu::draw(canvas, menu, below(inside, for_card + gap), &mut scroll.dialog);
}

/// Draws those of `hints` that fit. One with no keys is a remark, and is cut short sooner than left out.
fn hints(canvas: &mut Canvas, hints: &[Hint], area: Rect) {
    let mut shown = Vec::new();
    let mut used = 0;
    for hint in hints {
        let room = area.width.saturating_sub(used);
        let label = if hint.keys.is_empty() && room > 12 {
            canvas::fit(&hint.label, room)
        } else {
            hint.label.clone()
        };
        let line = card::hint(canvas.look, &Hint { label, ..hint.clone() });
        if size(line.width()) <= room {
            let columns = size(line.width());
            shown.push((Rect { x: used, width: columns, ..area }, line, hint.nav));
            used += columns + GAP;
        }
    }
    let left = area.x + (area.width + GAP - used.max(GAP)) / 2;
    for (place, line, nav) in shown {
        let place = Rect { x: left + place.x, ..place };
        canvas.line(line, place);
        canvas.targets.extend(nav.map(|nav| (place, Target::Nav(nav))));
    }
}

fn notices(canvas: &mut Canvas, notices: &[String], mut room: Rect) {
    for notice in notices {
        let columns = width(notice).min(72).min(room.width - 4);
        let lines = wrap(notice, columns, canvas.look.tone(Tone::Plain));
        let frame = Rect { y: room.y, ..middle(room, columns + 4, size(lines.len()) + 2) };
        if frame.height > 2 {
            let inside = canvas.frame(frame, "", canvas.look.heading());
            canvas.lines(lines, inside);
        }
        room = below(room, frame.height);
    }
}
