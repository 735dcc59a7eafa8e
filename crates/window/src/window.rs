//! One pass of the window: read the events, advance the app, paint its scene, say when to come back.

use std::time::Duration;

use eframe::egui::{self, CursorIcon, Ui, ViewportCommand};
use stackwell_app::App;

use crate::{canvas::Canvas, events::Events, fonts, menu::Scroll, palette, scene};

/// An [`App`] as an egui program.
pub struct Window {
    app: App,
    clock: Box<dyn Fn() -> Duration>,
    events: Events,
    scroll: Scroll,
    /// What was last asked of the window system.
    fullscreen: bool,
    has_fonts: bool,
}

impl Window {
    /// `clock` is monotonic, and may start anywhere.
    pub fn new(mut app: App, clock: impl Fn() -> Duration + 'static) -> Self {
        app.set_windowed();
        Self {
            app,
            clock: Box::new(clock),
            events: Events::default(),
            scroll: Scroll::default(),
            fullscreen: false,
            has_fonts: false,
        }
    }

    /// The app that it shows.
    pub fn app(&self) -> &App {
        &self.app
    }

    /// Runs one pass, filling `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if !std::mem::replace(&mut self.has_fonts, true) {
            fonts::add_fallbacks(&context);
        }
        // Ctrl with + or - may be someone's controls, and everything scales with the window anyway.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let now = (self.clock)();
        ui.input(|input| self.events.read(&input.events, now, &mut self.app));
        // A browser gives no path to read from, and hands the bytes over by itself.
        #[cfg(not(target_arch = "wasm32"))]
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            self.app.input(now, stackwell_app::Input::Dropped(file.path().to_string_lossy().into(), None));
        }
        self.app.advance(now);
        crate::clipboard::serve(&mut self.app, &context);
        if self.app.is_finished() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        if self.fullscreen != self.app.fullscreen() {
            self.fullscreen ^= true;
            context.send_viewport_cmd(ViewportCommand::Fullscreen(self.fullscreen));
        }

        let mut canvas = Canvas::new(ui.painter().clone(), ui.max_rect());
        scene::draw(&mut canvas, &self.app.scene(), &mut self.scroll);
        self.events.targets = canvas.finish();
        if self.events.typing {
            context.set_cursor_icon(CursorIcon::None);
        }
        if let Some(wake) = self.app.wake() {
            context.request_repaint_after(wake.saturating_sub((self.clock)()));
        }
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Quitting from the macOS menu ends the process without dropping anything.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.app.quit();
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        palette::NIGHT.to_normalized_gamma_f32()
    }
}
