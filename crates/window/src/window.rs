//! One pass of the window: read the events, advance the app, paint its scene, say when to come back.

use std::time::Duration;

use eframe::egui::{self, CursorIcon, Event, Ui, ViewportCommand};
use stackwell_app::App;
use stackwell_scene::{Input, Scene, Scroll};

use crate::{
    backdrop::Backdrop,
    canvas::Canvas,
    events::Events,
    fonts, labels, palette, scene,
    touch::{Screen, Touch},
};

/// The least time between two advances of a window that is not painted. eframe allows no less.
const UNSEEN_EVERY: Duration = Duration::from_millis(100);

/// An [`App`] as an egui program.
pub struct Window {
    app: App,
    clock: Box<dyn Fn() -> Duration>,
    events: Events,
    touch: Touch,
    scroll: Scroll,
    scene: Scene,
    backdrop: Backdrop,
    transitions: crate::motion::Transitions,
    /// Whether the window system was last asked for full screen.
    fullscreen: bool,
    /// Whether it last said that the window fills the screen.
    fills_screen: bool,
    has_fonts: bool,
    /// How often eframe has run the logic since it last asked for a picture.
    unpainted: u32,
}

impl Window {
    /// `clock` is monotonic, and may start anywhere.
    pub fn new(mut app: App, clock: impl Fn() -> Duration + 'static) -> Self {
        app.set_windowed();
        // glibc would give each frame's meshes back to the system, and fault them in again for the next, which
        // doubles a frame's time. Once it has seen a larger block freed, it keeps that much: see mallopt(3).
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
        Self {
            app,
            clock: Box::new(clock),
            events: Events::new(cfg!(target_arch = "wasm32")),
            touch: Touch::default(),
            scroll: Scroll::default(),
            scene: Scene::default(),
            backdrop: Backdrop::default(),
            transitions: Default::default(),
            fullscreen: false,
            fills_screen: false,
            has_fonts: false,
            unpainted: 0,
        }
    }

    /// The app that it shows.
    pub fn app(&self) -> &App {
        &self.app
    }

    /// The app, for what a front end learns outside a pass.
    pub fn app_mut(&mut self) -> &mut App {
        &mut self.app
    }

    /// What the last pass painted.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Says whether to show the touch controls before the first touch, and how to get a text from a player
    /// who has no keyboard: `ask` is given its label and its present value.
    pub fn expect_touch(&mut self, at_once: bool, ask: crate::touch::Ask) {
        self.touch.in_use = at_once;
        self.touch.ask = Some(ask);
    }

    /// Runs one pass, filling `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        self.unpainted = 0;
        let context = ui.ctx().clone();
        if !std::mem::replace(&mut self.has_fonts, true) {
            fonts::add_fallbacks(&context);
        }
        // Ctrl with + or - may be someone's controls, and everything scales with the window anyway.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let now = (self.clock)();
        // A browser gives no path to read from, and hands the bytes over by itself.
        #[cfg(not(target_arch = "wasm32"))]
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            crate::native::drop_file(file.path(), now, &mut self.app);
        }
        let events = ui.input(|input| input.events.clone());
        for event in &events {
            if let Event::AccessKitActionRequest(request) = event
                && let Some(input) = labels::input(request, &self.scene)
            {
                self.app.input(now, input);
            }
        }
        let screen = Screen { scene: &self.scene, mouse: &self.events, scroll: &mut self.scroll, now };
        let events = self.touch.read(events, screen, &mut self.app);
        self.app.set_touch(self.touch.in_use);
        self.events.read(&events, now, &mut self.app);
        self.app.advance(now);
        crate::clipboard::serve(&mut self.app, &context);
        if self.app.is_finished() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        // The window system has keys and buttons of its own for this. A page is told by its own listener.
        if let Some(fills) = context.input(|input| input.viewport().fullscreen)
            && !cfg!(target_arch = "wasm32")
            && std::mem::replace(&mut self.fills_screen, fills) != fills
            && self.fullscreen == self.app.fullscreen()
        {
            self.fullscreen = fills;
            self.app.set_fullscreen(fills);
        }
        if self.fullscreen != self.app.fullscreen() {
            self.fullscreen ^= true;
            context.send_viewport_cmd(ViewportCommand::Fullscreen(self.fullscreen));
        }

        let old = std::mem::replace(&mut self.scene, self.app.scene());
        self.transitions.follow(old, &self.scroll, &self.scene, self.app.depth(), self.app.allows_motion());
        let room = self.touch.arrange(&mut self.scene, ui.max_rect());
        let mut canvas = Canvas::new(ui.painter().clone(), room, self.scene.theme.clone());
        canvas.clock = self.scene.clock;
        self.touch.enlarge(&mut canvas, &self.scene);
        canvas.resize(self.app.interface_size());
        // This is asked for only by a pass that paints, so a hidden window's scenery rests.
        if let Some(soon) = self.backdrop.advance(&self.scene, ui.input(|input| input.focused)) {
            context.request_repaint_after(soon);
        }
        self.backdrop.draw(&canvas, &self.scene);
        scene::draw(&mut canvas, &self.scene, &mut self.scroll);
        self.transitions.draw(&mut canvas);
        self.touch.draw(&mut canvas);
        self.events.targets = canvas.finish();
        self.touch.watch(&self.events.targets, &self.scene, now);
        self.app.set_rows_a_column(crate::menu::rows_a_column(&self.events.targets));
        labels::publish(ui, &self.scene, &self.events.targets);
        if self.events.typing {
            context.set_cursor_icon(CursorIcon::None);
        }
        if let Some(wake) = self.app.wake() {
            context.request_repaint_after(wake.saturating_sub((self.clock)()));
        }
    }
}

impl eframe::App for Window {
    /// Keeps a covered or minimised window running, since others may be in its room.
    ///
    /// Wayland does not say that a window is covered, so the sign is a call that no picture followed. A window
    /// that is painted must not advance here, ahead of the keys that its pass has yet to read.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        let now = (self.clock)();
        if self.unpainted == 1 {
            self.app.input(now, Input::FocusLost);
        }
        if self.unpainted > 0 {
            self.app.advance(now);
        }
        self.unpainted = self.unpainted.saturating_add(1);
        if let Some(wake) = self.app.wake() {
            context.request_repaint_after(wake.saturating_sub(now).max(UNSEEN_EVERY));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Quitting from the macOS menu ends the process without dropping anything.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.app.quit();
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        palette::rgb(self.scene.theme.palette.background).to_normalized_gamma_f32()
    }
}
