//! Times building one frame of a match of eight in each theme: the scene, its shapes, and their triangles.
//! The players' own thinking and the graphics card's work are not counted.
//!
//!     cargo bench -p stackwell-window --bench frame [-- PRESET [THEME]]

use std::{
    cell::Cell,
    env,
    hint::black_box,
    rc::Rc,
    time::{Duration, Instant},
};

use eframe::egui::{Context, Pos2, RawInput, Rect, epaint::Primitive, vec2};
use stackwell_app::{App, Launch, Lineup, Opponent, Platform};
use stackwell_rules::RuleFile;
use stackwell_window::Window;

const FRAME: Duration = Duration::from_micros(16_667);
/// Frames that are played first, so that the wells have stacks in them, and then those that are timed.
const FRAMES: [usize; 2] = [900, 1200];

/// The time of each frame, and the most vertices in one.
fn play(preset: &str, theme: &str) -> (Vec<Duration>, usize) {
    let (mut app, mut launch) =
        (App::new(Platform::in_memory()), Launch::new(RuleFile::preset(preset).unwrap()));
    let players = vec![Some(Opponent::Cpu("skilled".parse().unwrap())); 8];
    launch.lineup = Some(Lineup { players, ..Lineup::against([]) });
    launch.seed = Some(1);
    app.themes().insist(theme).unwrap();
    app.play(launch).unwrap();
    let (clock, context) = (Rc::new(Cell::new(Duration::ZERO)), Context::default());
    let reader = clock.clone();
    let mut window = Window::new(app, move || reader.get());
    let (mut times, mut most) = (Vec::new(), 0);
    for frame in 0..FRAMES[0] + FRAMES[1] {
        clock.set(clock.get() + FRAME);
        window.app_mut().advance(clock.get());
        if frame + 10 < FRAMES[0] {
            continue;
        }
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let start = Instant::now();
        let mut output =
            context.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| window.show(ui));
        let meshes = black_box(context.tessellate(output.shapes, output.pixels_per_point));
        times.extend((frame >= FRAMES[0]).then(|| start.elapsed()));
        output.textures_delta.clear();
        let count = |primitive: &Primitive| {
            if let Primitive::Mesh(mesh) = primitive { mesh.vertices.len() } else { 0 }
        };
        most = most.max(meshes.iter().map(|each| count(&each.primitive)).sum());
        assert_eq!(window.scene().wells().count() + window.scene().crowd().len(), 8);
    }
    (times, most)
}

fn main() {
    let mut names = env::args().skip(1).filter(|it| !it.starts_with('-'));
    let (preset, only) = (names.next().unwrap_or("modern".into()), names.next());
    println!("Eight wells of {preset} at 1920 × 1080, in milliseconds a frame");
    println!("{:10} {:>7} {:>7} {:>9}", "theme", "median", "99th", "vertices");
    for (theme, _) in
        stackwell_theme::built_in().iter().filter(|it| only.as_ref().is_none_or(|only| only == it.0))
    {
        let (mut times, vertices) = play(&preset, theme);
        times.sort();
        let [median, slow] =
            [50, 99].map(|percentile| times[times.len() * percentile / 100].as_secs_f64() * 1000.0);
        println!("{theme:10} {median:7.2} {slow:7.2} {vertices:9}");
    }
}
