//! What everything is painted with: shapes that land on whole pixels, text, and the places that take a click.

use std::{ops::Range, sync::Arc, time::Duration};

use eframe::egui::{
    Align, Align2, Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use stackwell_scene::{Theme, Tone, theme::Corners};

use crate::{
    events::Target,
    palette::{self, Palette},
};

/// The window size at which [`Canvas::unit`] is one point.
const DESIGN_SIZE: Vec2 = vec2(900.0, 660.0);
/// In units: the least room that every screen has a layout for.
const LEAST_SIZE: Vec2 = vec2(350.0, 340.0);
/// More text than a row has room for. No more is laid out, since a text may be a whole link.
const MOST_BYTES_A_ROW: usize = 2000;

pub(crate) struct Canvas {
    pub(crate) painter: Painter,
    pub(crate) area: Rect,
    pub(crate) theme: Arc<Theme>,
    pub(crate) palette: Palette,
    /// The display's time.
    pub(crate) clock: Duration,
    /// Every size is a multiple of this, so that the picture scales with the window.
    pub(crate) unit: f32,
    /// The player's interface size, as a factor for menus, panels and text. It is 1 inside [`Self::enlarged`].
    pub(crate) enlargement: f32,
    /// The size of one pixel, in points.
    pub(crate) pixel: f32,
    /// The background is a key colour, which must not show through anything.
    pub(crate) is_keyed: bool,
    /// The player is using a touch screen, so that whatever takes a press has to be large enough for a finger.
    pub(crate) by_finger: bool,
    pub(crate) stage: crate::motion::Stage,
    /// Inside [`Self::measure`], where whatever is drawn is thrown away, and so need not be.
    pub(crate) is_measuring: bool,
    shapes: Vec<Shape>,
    /// Runs of `shapes` that show only inside a rectangle, in order.
    clips: Vec<(Range<usize>, Rect)>,
    targets: Vec<(Rect, Target)>,
}

impl Canvas {
    pub(crate) fn new(painter: Painter, area: Rect, theme: Arc<Theme>) -> Self {
        // A tall, narrow window has its own layouts, so its width counts for more.
        let fit =
            (area.size() / DESIGN_SIZE).min_elem().max((area.width() / 560.0).min(area.height() / 900.0));
        let pixel = 1.0 / painter.pixels_per_point();
        Self {
            painter,
            area,
            palette: Palette::of(&theme.palette),
            theme,
            clock: Duration::ZERO,
            unit: fit.max(0.55),
            enlargement: 1.0,
            pixel,
            is_keyed: false,
            by_finger: false,
            stage: Default::default(),
            is_measuring: false,
            shapes: Vec::new(),
            clips: Vec::new(),
            targets: Vec::new(),
        }
    }

    /// Makes menus, panels and text `factor` times their size, as far as there is room.
    pub(crate) fn resize(&mut self, factor: f32) {
        self.enlargement = factor.min(((self.area.size() / LEAST_SIZE).min_elem() / self.unit).max(1.0));
    }

    /// Runs `draw` with everything at the size that the player wants, up to `most` times the usual.
    pub(crate) fn enlarged<T>(&mut self, most: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let enlargement = std::mem::replace(&mut self.enlargement, 1.0);
        let result = self.scaled(enlargement.min(most), draw);
        self.enlargement = enlargement;
        result
    }

    /// Paints what was drawn, and returns the places that take a click.
    pub(crate) fn finish(self) -> Vec<(Rect, Target)> {
        let (mut shapes, mut painted) = (self.shapes.into_iter(), 0);
        for (run, view) in self.clips {
            self.painter.extend(shapes.by_ref().take(run.start - painted));
            self.painter.with_clip_rect(view).extend(shapes.by_ref().take(run.len()));
            painted = run.end;
        }
        self.painter.extend(shapes);
        self.targets
    }

    /// An empty canvas of the same size, for another scene.
    pub(crate) fn like(&self, scene: &stackwell_scene::Scene) -> Self {
        let new = Self::new(self.painter.clone(), self.area, scene.theme.clone());
        Self {
            unit: self.unit,
            enlargement: self.enlargement,
            clock: self.clock,
            by_finger: self.by_finger,
            ..new
        }
    }

    /// Marks a place among the shapes, for [`Self::take_from`].
    pub(crate) fn cut(&mut self) -> usize {
        self.add(Shape::Noop);
        self.shapes.len()
    }

    /// Takes back all that has been drawn since a [cut](Self::cut), each with the area in which it shows.
    pub(crate) fn take_from(&mut self, cut: usize) -> Vec<(Rect, Shape)> {
        let clips = self.clips.split_off(self.clips.partition_point(|(run, _)| run.start < cut));
        let view = |index| clips.iter().find(|(run, _)| run.contains(&index)).map_or(self.area, |it| it.1);
        (cut..).map(view).zip(self.shapes.split_off(cut)).collect()
    }

    /// Adds a shape that shows only inside `view`.
    pub(crate) fn add_within(&mut self, view: Rect, shape: Shape) {
        let index = self.shapes.len();
        self.shapes.push(shape);
        match self.clips.last_mut() {
            Some((run, last)) if run.end == index && *last == view => run.end += 1,
            _ => self.clips.push((index..index + 1, view)),
        }
    }

    /// Runs `draw` for its result alone: usually the room that it takes.
    pub(crate) fn measure<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let kept = (std::mem::take(&mut self.shapes), std::mem::take(&mut self.targets));
        let (clips, was_measuring) = (self.clips.len(), std::mem::replace(&mut self.is_measuring, true));
        let result = draw(self);
        self.is_measuring = was_measuring;
        (self.shapes, self.targets) = kept;
        self.clips.truncate(clips);
        result
    }

    /// The places that `draw` would have take a click.
    pub(crate) fn targets_of(&mut self, draw: impl FnOnce(&mut Self)) -> Vec<(Rect, Target)> {
        self.measure(|canvas| {
            draw(canvas);
            std::mem::take(&mut canvas.targets)
        })
    }

    /// Runs `draw` so that only what falls in `view` shows or takes a click. Calls do not nest.
    pub(crate) fn clipped(&mut self, view: Rect, draw: impl FnOnce(&mut Self)) {
        // An empty shape at each end keeps a mesh from running across the edge.
        self.add(Shape::Noop);
        let (start, outside) = (self.shapes.len(), std::mem::take(&mut self.targets));
        draw(self);
        self.clips.push((start..self.shapes.len(), view));
        self.add(Shape::Noop);
        let inside = std::mem::replace(&mut self.targets, outside).into_iter();
        let cut = inside.map(|(area, target)| (area.intersect(view), target));
        self.targets.extend(cut.filter(|(area, _)| area.is_positive()));
    }

    /// Runs `draw` as if `area` were the whole window, in another `theme`.
    pub(crate) fn inset(&mut self, area: Rect, theme: &Arc<Theme>, draw: impl FnOnce(&mut Self)) {
        let kept = (self.area, self.theme.clone(), self.palette);
        (self.area, self.theme, self.palette) = (area, theme.clone(), Palette::of(&theme.palette));
        draw(self);
        (self.area, self.theme, self.palette) = kept;
    }

    /// Runs `draw` with everything `factor` times its size.
    pub(crate) fn scaled<T>(&mut self, factor: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let unit = self.unit;
        self.unit *= factor;
        let result = draw(self);
        self.unit = unit;
        result
    }

    pub(crate) fn tone(&self, tone: Tone) -> Color32 {
        palette::rgb(self.theme.palette.tone(tone))
    }

    pub(crate) fn target(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

    /// Covers everything so far, so that it is dimmed and takes no clicks.
    pub(crate) fn dim(&mut self) {
        self.targets.clear();
        if !self.is_keyed {
            self.fill(self.area, self.palette.well.gamma_multiply(0.62));
        }
    }

    pub(crate) fn snap(&self, length: f32) -> f32 {
        // Adding and taking away this rounds a float. Most of a frame's corners come here, and `round` is a call.
        const ROUNDER: f32 = 12_582_912.0;
        // The nudge sends every half up, so that lengths which are alike stay alike wherever they are.
        (length / self.pixel + 0.002 + ROUNDER - ROUNDER) * self.pixel
    }

    /// `length` in whole pixels, and at least one.
    pub(crate) fn thickness(&self, length: f32) -> f32 {
        self.snap(length).max(self.pixel)
    }

    pub(crate) fn snap_point(&self, point: Pos2) -> Pos2 {
        pos2(self.snap(point.x), self.snap(point.y))
    }

    pub(crate) fn add(&mut self, shape: impl Into<Shape>) {
        self.shapes.push(shape.into());
    }

    /// Lets `draw` add triangles. Runs of them share one mesh.
    pub(crate) fn mesh(&mut self, draw: impl FnOnce(&mut Mesh)) {
        if self.is_measuring {
            return;
        }
        if !matches!(self.shapes.last(), Some(Shape::Mesh(_))) {
            self.add(Mesh::default());
        }
        if let Some(Shape::Mesh(mesh)) = self.shapes.last_mut() {
            draw(Arc::make_mut(mesh));
        }
    }

    /// A four-sided patch with hard edges and a colour at each corner.
    pub(crate) fn quad(&mut self, corners: [Pos2; 4], colors: [Color32; 4]) {
        let corners = corners.map(|corner| self.snap_point(corner));
        self.mesh(|mesh| {
            let first = mesh.vertices.len() as u32;
            corners.into_iter().zip(colors).for_each(|(corner, color)| mesh.colored_vertex(corner, color));
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        });
    }

    pub(crate) fn fill(&mut self, area: Rect, color: Color32) {
        self.gradient(area, color, color);
    }

    pub(crate) fn gradient(&mut self, area: Rect, top: Color32, bottom: Color32) {
        self.quad(corners(area), [top, top, bottom, bottom]);
    }

    /// A box with the theme's corners, as every panel and button is.
    pub(crate) fn plate(&mut self, area: Rect, fill: Color32, edge: Color32) {
        let style = self.theme.frame.corners;
        let line = self.thickness(self.unit * if style == Corners::Square { 1.7 } else { 1.0 });
        let area =
            Rect::from_min_max(self.snap_point(area.min), self.snap_point(area.max)).shrink(line / 2.0);
        let cut = self.snap((9.0 * self.unit).min(area.height() / 4.0));
        let [top_left, top_right, bottom_right, bottom_left] = corners(area);
        let (across, down) = (vec2(cut, 0.0), vec2(0.0, cut));
        let outline = match style {
            Corners::Cut => vec![
                top_left + down,
                top_left + across,
                top_right,
                bottom_right - down,
                bottom_right - across,
                bottom_left,
            ],
            Corners::Square => corners(area).into(),
            Corners::Round => {
                let radius = (1.3 * cut).min(area.size().min_elem() * 0.45);
                let way = |step: usize| Vec2::angled((2.0 + step as f32 / 4.0) * std::f32::consts::FRAC_PI_2);
                let centres = corners(area.shrink(radius)).into_iter().enumerate();
                centres
                    .flat_map(|(nth, centre)| (0..=4).map(move |step| centre + way(4 * nth + step) * radius))
                    .collect()
            }
        };
        self.add(Shape::convex_polygon(outline, fill, Stroke::new(line, edge)));
    }

    /// The box behind the selected row of a menu or a table.
    pub(crate) fn highlight(&mut self, row: Rect) {
        self.plate(row, self.palette.panel.lerp_to_gamma(self.palette.accent, 0.17), self.palette.accent);
    }

    /// A triangle that points along `toward`, whose length is half the triangle's.
    pub(crate) fn arrow(&mut self, centre: Pos2, toward: Vec2, color: Color32) {
        let side = toward.rot90() * 1.15;
        let points = vec![centre + toward, centre - toward * 0.8 - side, centre - toward * 0.8 + side];
        self.add(Shape::convex_polygon(points, color, Stroke::NONE));
    }

    /// Lays out text `size` units high in at most `rows` rows of `width`, cut short with an ellipsis.
    pub(crate) fn layout(&self, text: &str, size: f32, width: f32, rows: usize, align: Align) -> Arc<Galley> {
        let font = FontId::proportional(self.snap(size * self.unit).max(9.0));
        let text = &text[..text.floor_char_boundary(rows * MOST_BYTES_A_ROW)];
        let mut job = LayoutJob::simple(text.into(), font, Color32::PLACEHOLDER, width);
        job.wrap = TextWrapping { max_rows: rows, break_anywhere: rows == 1, ..job.wrap };
        job.halign = align;
        self.painter.layout_job(job)
    }

    /// The width of `text` on one line, `size` units high.
    pub(crate) fn text_width(&self, text: &str, size: f32) -> f32 {
        self.layout(text, size, f32::INFINITY, 1, Align::LEFT).size().x
    }

    /// Draws laid-out text, and returns where it went.
    pub(crate) fn place(&mut self, text: Arc<Galley>, at: Pos2, anchor: Align2, color: Color32) -> Rect {
        let area = anchor.anchor_size(at, text.size());
        if text.text().is_empty() {
            return area;
        }
        let origin = self.snap_point(area.min - text.rect.min.to_vec2());
        // egui's only font is thin, so text is drawn twice to be legible on a dark background.
        self.add(Shape::galley(origin, text.clone(), color));
        self.add(Shape::galley(origin, text, color));
        area
    }

    /// Draws one line of text, cut short at `width`.
    pub(crate) fn text(
        &mut self,
        text: &str,
        size: f32,
        width: f32,
        at: Pos2,
        anchor: Align2,
        color: Color32,
    ) -> Rect {
        self.place(self.layout(text, size, width, 1, Align::LEFT), at, anchor, color)
    }
}

/// Clockwise from the top left.
pub(crate) fn corners(area: Rect) -> [Pos2; 4] {
    [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()]
}
