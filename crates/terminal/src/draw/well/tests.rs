use std::time::Duration;

use ratatui::{buffer::Buffer, layout::Rect};
use stackwell_app::{App, Launch, Platform};
use stackwell_rules::{NoFiles, RuleFile};
use stackwell_scene::{Element, Mark, Role, Scene, Tone, motion::Callout};

use crate::draw::{Painter, tests::RICH};

/// The picture in which a game's first piece has just entered, with a `$` on each of its blocks.
fn first_piece(rules: &str) -> Scene {
    let mut app = App::new(Platform::in_memory());
    app.play(Launch::new(RuleFile::parse("test.toml", rules.as_bytes(), &NoFiles).unwrap())).unwrap();
    app.advance(Duration::ZERO);
    loop {
        app.advance(app.wake().expect("a game is running"));
        let mut scene = app.scene();
        let Some(Element::Well(well)) = scene.body.first_mut() else { panic!("no well") };
        let mut piece = well.field.blocks.iter_mut().filter(|it| it.role == Role::Active).peekable();
        if well.field.banner.is_none() && piece.peek().is_some() {
            piece.for_each(|block| block.tile.mark = Some(Mark::Letter('$')));
            return scene;
        }
    }
}

fn lines(scene: &Scene, width: u16, height: u16) -> Vec<String> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    assert!(Painter::new(RICH).draw(scene, &mut buffer));
    buffer.content.chunks(width.into()).map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
}

#[test]
fn a_new_piece_is_drawn_whole_however_few_rows_there_are_over_the_well() {
    let tower = format!("start = {{ queue = 'T', board = \"{}\" }}", ["...###...."; 20].join("\\n"));
    for (rules, least) in [
        ("extends = 'modern'\nstart.queue = 'T'", 22),
        ("extends = 'modern'\nstart.queue = 'I'", 22),
        ("extends = 'lj65-center'", 22),
        (&format!("extends = 'modern'\n{tower}"), 22),
        ("extends = 'modern'\nwell.height = 12", 14),
    ] {
        let scene = first_piece(rules);
        for height in least..least + 5 {
            let lines = lines(&scene, 80, height).join("\n");
            assert_eq!(lines.matches('$').count(), 4, "{rules} in {height} rows:\n{lines}");
        }
    }
}

#[test]
fn callouts_leave_the_well_as_it_was_and_have_a_line_each() {
    let plain = first_piece("extends = 'modern'");
    let mut scene = plain.clone();
    let Some(Element::Well(well)) = scene.body.first_mut() else { panic!("no well") };
    let callout = |text: &str| Callout {
        text: text.into(),
        tone: Tone::Plain,
        is_main: text != "+1,800",
        age: 0.1,
        left: 1.0,
    };
    well.field.callouts = ["T-spin", "Double", "+1,800"].map(callout).into();
    for (width, height) in [(80, 24), (80, 22), (40, 24), (34, 14), (140, 50)] {
        let (before, after) = (lines(&plain, width, height), lines(&scene, width, height));
        let floor = before.iter().find(|line| line.contains('▝')).expect("a floor");
        let [left, right] = ['▝', '▘'].map(|corner| floor.chars().position(|it| it == corner).unwrap());
        let inside = |lines: &[String]| -> Vec<String> {
            lines.iter().map(|line| line.chars().take(right + 1).skip(left).collect()).collect()
        };
        assert_eq!(inside(&before), inside(&after));
        let rows =
            ["T-SPIN", "DOUBLE", "+1,800"].map(|text| after.iter().position(|line| line.contains(text)));
        assert!(rows[0].is_some() && rows.is_sorted_by(|one, next| one < next), "{}", after.join("\n"));
    }
}
