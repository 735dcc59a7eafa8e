//! The page's events that eframe does not pass on, or not as a game needs them.

use std::cell::Cell;

use eframe::egui::{self, TouchDeviceId, TouchId, TouchPhase, pos2};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, KeyboardEvent, PageTransitionEvent, PointerEvent};

use super::{
    Game, Shared,
    dom::{self, listen},
    exchange, keyboard, typing,
};

pub(super) fn install(game: &Shared) {
    let on = |name, change: fn(&mut Game)| {
        let game = game.clone();
        listen(name, move |_: Event| game.change(change));
    };
    for gesture in ["keydown", "pointerup", "touchend"] {
        on(gesture, |game| game.speaker.open());
    }
    on("visibilitychange", |game| {
        if dom::document().hidden() {
            game.interrupt();
        }
    });
    // The browser leaves full screen on Esc, and may refuse to enter it.
    for news in ["fullscreenchange", "fullscreenerror"] {
        on(news, |game| {
            let fills = dom::document().fullscreen_element().is_some();
            game.fullscreen = fills;
            game.app().set_fullscreen(fills);
        });
    }
    on("hashchange", |game| {
        game.interrupt();
        exchange::follow_link(game);
    });
    // Quitting saves the game in play, so a page that the browser brings back has to start afresh.
    on("pagehide", |game| {
        game.seat.follow(game.window.app());
        game.app().unload();
        game.store.iter().for_each(|store| store.close());
    });
    if let Some(store) = game.0.borrow().store.clone() {
        listen("beforeunload", move |event: Event| {
            if store.is_at_risk() {
                event.prevent_default();
            }
        });
    }
    listen("pageshow", |event: PageTransitionEvent| {
        if event.persisted() {
            let _ = dom::window().location().reload();
        }
    });
    listen("keydown", guard_key);
    listen("close", |_: Event| _ = dom::canvas().focus());
    exchange::listen_for_files(game.clone());
    typing::listen_for_answers(game.clone());
    touches(game);
    spawn_local(keyboard::label_keys(game.clone()));
    gamepads(game.clone());

    // A room must stay open while its host is in another tab, sending the link.
    let game = game.clone();
    dom::every(250, move || {
        if dom::document().hidden() {
            game.change(Game::advance_unseen);
        }
    });
}

/// Keeps the browser from acting on a key, unless it is one of its own shortcuts.
fn guard_key(event: KeyboardEvent) {
    if dom::is_in_dialog() {
        // The key that opened the dialog may still be down.
        if event.repeat() && event.key() == "Enter" {
            event.prevent_default();
        }
    } else if matches!(&*event.code(), "F5" | "F11" | "F12") {
        event.stop_propagation();
    } else if !event.ctrl_key() && !event.meta_key() {
        event.prevent_default();
    }
}

/// eframe reports a touch as two clicks, and follows a second finger only while the first is down.
fn touches(game: &Shared) {
    for name in ["touchstart", "touchmove", "touchend", "touchcancel"] {
        listen(name, |event: Event| {
            event.stop_propagation();
            if event.cancelable() && !dom::is_in_dialog() {
                event.prevent_default();
            }
        });
    }
    for (name, phase) in [
        ("pointerdown", TouchPhase::Start),
        ("pointermove", TouchPhase::Move),
        ("pointerup", TouchPhase::End),
        ("pointercancel", TouchPhase::Cancel),
    ] {
        let game = game.clone();
        listen(name, move |event: PointerEvent| {
            if event.pointer_type() == "mouse" {
                return;
            }
            event.stop_propagation();
            if phase == TouchPhase::Start && dom::is_in_dialog() {
                return;
            }
            let _ = dom::canvas().focus();
            let corner = dom::canvas().get_bounding_client_rect();
            let pos = pos2(
                event.client_x() as f32 - corner.left() as f32,
                event.client_y() as f32 - corner.top() as f32,
            );
            let (device_id, id) = (TouchDeviceId(0), TouchId::from(event.pointer_id().cast_unsigned()));
            game.change(|game| {
                game.touches.push(egui::Event::Touch { device_id, id, phase, pos, force: None })
            });
        });
    }
}

/// Pads have to be polled, which would keep a menu from resting, so that waits until there is one.
fn gamepads(game: Shared) {
    let watching = Cell::new(false);
    let watch = move || {
        if !watching.replace(true) {
            game.change(|game| game.app().watch_gamepads(|| {}));
        }
    };
    if dom::window().navigator().get_gamepads().is_ok_and(|pads| pads.iter().any(|pad| pad.is_object())) {
        watch();
    }
    listen("gamepadconnected", move |_: Event| watch());
}
