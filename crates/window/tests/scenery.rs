//! When the theme's scenery moves, and what it costs.

use std::{cell::Cell, rc::Rc, time::Duration};

use eframe::egui::{Context, Pos2, RawInput, Rect, Shape, Vec2, ViewportId, epaint::Mesh, vec2};
use stackwell_app::{App, Platform};
use stackwell_records::{MemoryStore, Store};
use stackwell_window::Window;

/// The title screen after a few seconds without input: how soon it wants another picture, and its scenery at
/// two moments.
fn title(display: &str, own: &str, size: Vec2, focused: bool) -> (Duration, [Mesh; 2]) {
    let (mut platform, store) = (Platform::in_memory(), Rc::new(MemoryStore::default()));
    store.write("settings.toml", format!("[display]\n{display}").as_bytes()).unwrap();
    store.write("themes/own.toml", own.as_bytes()).unwrap();
    platform.store = store;
    let (clock, context) = (Rc::new(Cell::new(Duration::ZERO)), Context::default());
    let reader = clock.clone();
    let mut window = Window::new(App::new(platform), move || reader.get());
    let mut pass = || {
        clock.set(clock.get() + Duration::from_secs(1));
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
        let input =
            RawInput { screen_rect, focused, time: Some(clock.get().as_secs_f64()), ..RawInput::default() };
        let mut output = context.run_ui(input, |ui| window.show(ui));
        output.textures_delta.clear();
        let mesh =
            output.shapes.iter().find_map(|it| if let Shape::Mesh(it) = &it.shape { Some(it) } else { None });
        (output.viewport_output[&ViewportId::ROOT].repaint_delay, Mesh::clone(mesh.unwrap()))
    };
    (0..4).for_each(|_| drop(pass()));
    let [(_, before), .., (delay, after)] = [(); 8].map(|()| pass());
    (delay, [before, after])
}

const SIZE: Vec2 = vec2(1120.0, 700.0);

#[test]
fn a_menu_at_rest_draws_nothing_with_motion_off_or_no_focus() {
    for (display, focused) in
        [("shake = false", true), ("moving_background = false", true), ("theme = 'plain'", true), ("", false)]
    {
        let (delay, [before, after]) = title(display, "", SIZE, focused);
        assert!(delay == Duration::MAX && before == after, "{display}: {delay:?}");
    }
}

#[test]
fn every_themes_scenery_moves_at_a_modest_rate_with_few_vertices() {
    for (id, _) in stackwell_theme::built_in().iter().filter(|(id, _)| *id != "plain") {
        let (delay, [before, after]) = title(&format!("theme = '{id}'"), "", vec2(1920.0, 1080.0), true);
        // egui takes a frame's usual length off the delay.
        assert!((15..=33).contains(&delay.as_millis()) && before != after, "{id}: {delay:?}");
        assert!(after.vertices.len() < 16_000, "{id}: {}", after.vertices.len());
    }
}

#[test]
fn every_kind_of_layer_can_be_drawn_at_the_ends_of_its_ranges() {
    let kinds = "sky glow sun moon stars clouds aurora rays shafts vignette hills mountains waves city pines kelp \
        floor paper tunnel gear dial pieces embers bubbles snow petals fish birds";
    for keys in
        ["size = 0.1, count = 0, x = -1, y = 2", "size = 10, count = 200, speed = -10", "count = 1, y = -1"]
    {
        for (pixels, size) in [(false, vec2(320.0, 900.0)), (true, vec2(1600.0, 340.0))] {
            let layer = |kind| {
                format!(
                    "{{ kind = '{kind}', colours = ['#123', '#456', '#789'], pixels = {pixels}, {keys} }}"
                )
            };
            let layers: Vec<_> = kinds.split_whitespace().map(layer).collect();
            let (_, [_, mesh]) =
                title("theme = 'own'", &format!("background.layer = [{}]", layers.join(",")), size, true);
            assert!(mesh.is_valid() && mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()), "{keys}");
            assert!((1000..1_000_000).contains(&mesh.vertices.len()), "{keys}: {}", mesh.vertices.len());
        }
    }
}
