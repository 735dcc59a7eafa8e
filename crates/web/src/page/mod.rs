//! Starting the game, and each pass of it.

mod dom;
mod exchange;
mod keyboard;
mod listeners;
mod seat;
mod socket;
mod store;
mod typing;
mod words;

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
    time::Duration,
};

use eframe::egui;
use stackwell_app::{App, Platform};
use stackwell_records::{Playback, Replay};
use stackwell_scene::Input;
use stackwell_sound::Speaker;
use stackwell_window::Window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use seat::KeptSeat;
use socket::PageDialer;
use store::PageStore;
use words::Words;

/// What the passes and the page's listeners share.
struct Game {
    window: Window,
    speaker: Speaker,
    context: egui::Context,
    /// `None` if the browser lets the page store nothing.
    store: Option<Rc<PageStore>>,
    /// Touches that the next pass has yet to see.
    touches: Vec<egui::Event>,
    /// Whether the browser was last asked for full screen.
    fullscreen: bool,
    words: Words,
    seat: KeptSeat,
}

#[derive(Clone)]
struct Shared(Rc<RefCell<Game>>);

impl Shared {
    /// Changes the game from outside a pass, and has it painted again.
    fn change(&self, change: impl FnOnce(&mut Game)) {
        // A browser may send an event from within a call that a pass makes.
        if let Ok(mut game) = self.0.try_borrow_mut() {
            change(&mut game);
            game.context.request_repaint();
        }
    }
}

impl Game {
    fn app(&mut self) -> &mut App {
        self.window.app_mut()
    }

    /// Lets go of every key, and pauses a game that can be paused.
    fn interrupt(&mut self) {
        self.app().input(now(), Input::FocusLost);
        self.advance_unseen();
    }

    fn advance_if_hidden(&mut self) {
        if dom::document().hidden() {
            self.advance_unseen();
        }
    }

    /// Advances the app without painting, for a hidden tab.
    fn advance_unseen(&mut self) {
        self.app().advance(now());
        self.serve();
    }

    /// Does what follows each advance.
    fn serve(&mut self) {
        self.speaker.serve();
        self.seat.follow(self.window.app());
        self.store.iter().for_each(|store| store.advanced());
        if let Some(transfer) = self.app().take_transfer() {
            spawn_local(exchange::transfer(transfer));
        }
    }
}

impl eframe::App for Shared {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let game = &mut *self.0.borrow_mut();
        game.window.show(ui);
        game.serve();
        if game.fullscreen != game.app().fullscreen() {
            game.fullscreen ^= true;
            dom::fill_screen(game.fullscreen);
        }
        game.words.tell(game.window.scene());
    }

    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        input.events.append(&mut self.0.borrow_mut().touches);
        let dropped: Vec<_> = input.dropped_files.drain(..).filter_map(|it| it.web_file().cloned()).collect();
        if !dropped.is_empty() {
            spawn_local(exchange::open_files(self.clone(), dropped));
        }
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        output.platform_output.commands.retain(|command| {
            let egui::OutputCommand::CopyText(text) = command else { return true };
            spawn_local(exchange::copy(text.clone()));
            false
        });
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.0.borrow().window.clear_color(visuals)
    }
}

fn now() -> Duration {
    Duration::from_secs_f64(dom::window().performance().map_or(0.0, |clock| clock.now()) / 1000.0)
}

/// egui's own set has a second face that the game never uses, and that would be a twentieth of the download.
fn text_face() -> egui::FontDefinitions {
    const NAME: &str = "Ubuntu-Light";
    let mut fonts = egui::FontDefinitions::empty();
    fonts
        .font_data
        .insert(NAME.into(), egui::FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT).into());
    fonts.families.values_mut().for_each(|family| family.push(NAME.into()));
    fonts
}

fn open(context: egui::Context, store: Result<Rc<PageStore>, String>, game: Weak<RefCell<Game>>) -> Game {
    context.set_fonts(text_face());
    let (sound, speaker) = Speaker::new();
    let mut platform = Platform::in_memory();
    platform.sound = sound;
    platform.entropy = (js_sys::Math::random() * u64::MAX as f64) as u64;
    platform.calendar = Rc::new(|| (js_sys::Date::now() / 1000.0) as u64);
    platform.page = Some(dom::address());
    // A hidden tab's timers are slowed, but its messages are not.
    let wake = move || {
        if let Some(game) = game.upgrade() {
            Shared(game).change(Game::advance_if_hidden);
        }
    };
    platform.network.dialer = Rc::new(PageDialer(Rc::new(wake.clone())));
    if let Ok(server) = dom::address().parse() {
        platform.network.server = server;
    }
    platform.store = match &store {
        Ok(store) => {
            store.on_news(wake);
            store.clone()
        }
        Err(_) => store::in_memory(),
    };
    let mut app = App::new(platform);
    if dom::matches("(prefers-reduced-motion: reduce)") {
        app.prefer_calm();
    }
    app.allow_demo();
    if let Err(cause) = &store {
        app.notify(format!(
            "This browser lets the page store nothing, so scores and settings last until it closes. ({cause})"
        ));
    }
    let seat = KeptSeat::take_up(&mut app);
    // A page may not fill the screen until it is asked to, whatever the last visit did.
    app.set_fullscreen(false);
    let mut window = Window::new(app, now);
    window.expect_touch(dom::matches("(pointer: coarse)"), typing::ask);
    let store = store.ok();
    Game {
        window,
        speaker,
        context,
        store,
        touches: Vec::new(),
        fullscreen: false,
        words: Words::default(),
        seat,
    }
}

pub(crate) async fn start() {
    // The panic hook is set first, since eframe's own hook calls the one before it.
    std::panic::set_hook(Box::new(|panic| {
        dom::write("status", &format!("Stackwell has stopped. Reload the page to go on. ({panic})"));
    }));
    let canvas = dom::canvas();
    let store = PageStore::open().await;
    let create = Box::new(|creation: &eframe::CreationContext| {
        let game =
            Shared(Rc::new_cyclic(|game| RefCell::new(open(creation.egui_ctx.clone(), store, game.clone()))));
        game.change(exchange::follow_link);
        listeners::install(&game);
        Ok(Box::new(game) as Box<dyn eframe::App>)
    });
    let runner = eframe::WebRunner::new();
    if let Err(error) = runner.start(canvas.clone(), eframe::WebOptions::default(), create).await {
        let cause = dom::explain(&error);
        return dom::write(
            "status",
            &format!("Stackwell needs WebGL, which this browser refused. ({cause})"),
        );
    }
    dom::write("status", "");
    let _ = canvas.focus();
    dom::keep_offline().await;
}

/// Takes the bot's weights, which the page fetches once the game has started.
#[wasm_bindgen(js_name = supplyWeights)]
pub fn supply_weights(json: &str) -> Result<(), JsError> {
    Ok(stackwell_bot::supply_weights(json)?)
}

/// Plays a replay file through, and returns where its games end as JSON, with their digest.
#[wasm_bindgen(js_name = replaySummary)]
pub fn replay_summary(file: &[u8]) -> Result<String, JsError> {
    let (replay, _) = Replay::read(file)?;
    Ok(serde_json::to_string(Playback::new(replay).summary())?)
}
