use std::time::Duration;

use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind},
    style::{Color, Modifier},
};
use stackwell_app::{App, Platform};
use stackwell_scene::*;

use super::*;
use crate::{look::Depth, pointer};

pub(super) const RICH: Look = Look::plain(Depth::True, true);
const BARE: Look = Look::plain(Depth::Mono, false);

struct Picture {
    buffer: Buffer,
    painter: Painter,
    fits: bool,
}

impl Picture {
    fn new(scene: &Scene, look: Look, (width, height): (u16, u16)) -> Self {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let (mut painter, mut fits) = (Painter::new(look), false);
        terminal.draw(|frame| fits = painter.draw(scene, frame.buffer_mut())).unwrap();
        Self { buffer: terminal.backend().buffer().clone(), painter, fits }
    }

    /// One character a column.
    fn text(&self) -> String {
        let rows = self.buffer.content.chunks(self.buffer.area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).chain(["\n"]).collect::<String>()).collect()
    }

    fn find(&self, wanted: &str) -> (u16, u16) {
        let text = self.text();
        let found =
            text.lines().zip(0..).find_map(|(line, y)| Some((line.split_once(wanted)?.0.chars().count(), y)));
        found.map(|(x, y)| (x as u16, y)).unwrap_or_else(|| panic!("no {wanted:?} in\n{text}"))
    }

    fn click(&self, (column, row): (u16, u16)) -> Option<Input> {
        let kind = MouseEventKind::Down(MouseButton::Left);
        pointer::input(
            MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE },
            self.painter.targets(),
        )
    }
}

fn tile(letter: char) -> Tile {
    Tile { color: [234, 67, 75], letter: Some(letter), ..Tile::default() }
}

/// A well with a block in each corner, a held piece, five previews and four figures.
fn well(width: u8, height: u8) -> Element {
    let corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)];
    let blocks = corners.map(|(x, y)| Block::new(x, y, tile('Q'), Role::Stack)).into();
    let shape = Shape { width: 4, height: 1, tiles: (0..4).map(|x| (x, 0, tile('I'))).collect() };
    let piece = Item::Piece { shape, room: (4, 2) };
    let figure =
        |label: &str| Item::Figure { label: label.into(), value: "1,234,567".into(), tone: Tone::Plain };
    let card = |title: &str, items| Card { title: title.into(), items };
    Element::Well(Well {
        title: "Mine".into(),
        field: Field { width, height, headroom: 2, blocks, ..Field::default() },
        left: vec![
            card("Hold", vec![piece.clone()]),
            card("", ["Score", "Lines", "Level", "Time"].map(figure).into()),
        ],
        right: vec![card("Next", vec![piece; 5])],
        rival: false,
    })
}

fn scene(body: Vec<Element>) -> Scene {
    Scene { body, ..Scene::default() }
}

fn menu(rows: impl IntoIterator<Item = (String, Value)>, selected: usize) -> Menu {
    Menu { caret: 0, rows: rows.into_iter().map(|(label, value)| Row::new(label, value)).collect(), selected }
}

/// The app's own screens: the title, what each of its rows opens, and what the first row there opens.
fn real_scenes() -> Vec<Scene> {
    let mut scenes = vec![App::new(Platform::in_memory()).scene()];
    for row in 0..scenes[0].menu().unwrap().rows.len() - 1 {
        let mut app = App::new(Platform::in_memory());
        for input in [Input::Pick(row, Pick::Click), Input::Nav(Nav::Confirm), Input::Nav(Nav::Back)] {
            app.input(Duration::ZERO, input);
            app.advance(Duration::ZERO);
            scenes.push(app.scene());
        }
    }
    scenes.dedup();
    scenes
}

/// A table of these names with its last row selected, over a rising line.
fn sheet(names: &[&str]) -> Scene {
    let columns = [("Name", ColumnKind::Text), ("Score", ColumnKind::Figure), ("Date", ColumnKind::Extra)];
    let row = |name: &&str| (vec![name.to_string(), "777".into(), "2026-12-25".into()], Tone::Plain);
    let table = Table {
        columns: columns.map(|(title, kind)| Column { title: title.into(), kind }).into(),
        rows: names.iter().map(row).collect(),
        selected: Some(names.len() - 1),
    };
    let line =
        Series { name: "Best".into(), tone: Tone::Bright, joined: true, points: vec![[0.0; 2], [1.0; 2]] };
    let plot = Plot { up: ["low".into(), "high".into()], series: vec![line], ..Plot::default() };
    scene(vec![Element::Sheet(Card {
        title: "Board".into(),
        items: vec![Item::Table(table), Item::Plot(plot)],
    })])
}

#[test]
fn a_tables_columns_line_up_for_any_name_at_any_width() {
    let long = "山田".repeat(40);
    let names = ["Ada", "Rene\u{301}e", "山田太郎", "👨‍👩‍👧 🎮", "❤️🇯🇵", &long, &long[3..], "\u{1b}[2J", ""];
    for width in 30..130 {
        let text = Picture::new(&sheet(&names), RICH, (width, 24)).buffer;
        let rows = text.content.chunks(width.into());
        let ends: Vec<_> = rows.filter_map(|row| row.iter().position(|cell| cell.symbol() == "7")).collect();
        assert_eq!(ends, vec![ends[0]; names.len()], "at {width}");
    }
}

#[test]
fn a_tables_selected_row_stays_in_sight_and_takes_a_click() {
    let names = [["Ada"; 14].as_slice(), &["Zed"]].concat();
    for height in 12..30 {
        let picture = Picture::new(&sheet(&names), BARE, (40, height));
        assert_eq!(picture.click(picture.find("> Zed")), Some(Input::Pick(14, Pick::Click)));
    }
}

#[test]
fn a_plot_runs_from_corner_to_corner_in_plain_marks() {
    let picture = Picture::new(&sheet(&["Ada"]), BARE, (80, 24));
    let ((_, top), (_, bottom)) = (picture.find("high|"), picture.find("low|*"));
    assert!(top < bottom && picture.find("** |").1 == top, "{}", picture.text());
}

#[test]
fn solo_and_versus_fit_80_by_24_with_full_cells_and_every_panel() {
    for players in [1, 2] {
        let text = Picture::new(&scene(vec![well(10, 20); players]), BARE, (80, 24)).text();
        let count = |wanted| text.matches(wanted).count();
        assert_eq!(count("|QQ . . . . . . . .QQ|"), 2 * players, "{text}");
        assert_eq!(count("1,234,567"), 4 * players, "{text}");
        assert_eq!(count("IIIIIIII") + count("oooo"), 6 * players, "{text}");
    }
}

#[test]
fn small_wells_of_colours_show_emblems_where_colour_will_not_do() {
    let emblem = Emblem::Star;
    let shown = |opponents: usize, look: Look, mark: Option<Mark>| {
        let tile = Tile { emblem: Some(emblem), mark, ..Tile::default() };
        let blocks = (0..4).map(|y| Block::new(0, y, tile, Role::Stack)).collect();
        let field = Field { width: 6, height: 12, by_colour: true, blocks, ..Field::default() };
        let crowd = Element::Crowd(vec![SmallWell { field, ..SmallWell::default() }; opponents]);
        let text = Picture::new(&scene(vec![well(10, 20), crowd]), look, (80, 24)).text();
        let (letter, symbol) = (emblem.letter(), emblem.symbol());
        let by_the_wall = [format!("|{letter}"), format!("│{letter}"), format!("│{symbol}")];
        by_the_wall.iter().map(|sign| text.matches(sign).count()).sum::<usize>() / opponents
    };
    assert_eq!(shown(4, RICH, None), 4);
    assert_eq!([shown(7, BARE, None), shown(7, RICH, Some(Mark::Letter('?')))], [2, 2]);
}

#[test]
fn cells_grow_with_the_terminal() {
    let text = Picture::new(&scene(vec![well(10, 20)]), BARE, (120, 50)).text();
    assert_eq!((text.matches("|QQQQ ").count(), text.matches('Q').count()), (4, 32), "{text}");
}

#[test]
fn the_largest_well_takes_half_blocks_and_says_what_room_it_needs() {
    let scene = scene(vec![well(32, 64)]);
    let small = Picture::new(&scene, RICH, (80, 24));
    assert!(!small.fits && small.text().contains("45×34"), "{}", small.text());
    let picture = Picture::new(&scene, RICH, (45, 34));
    let gap = " ".repeat(30);
    assert_eq!(picture.find(&format!("▐▄{gap}▄▌")).1 - picture.find(&format!("▐▀{gap}▀▌")).1, 31);
}

#[test]
fn a_scene_is_drawn_at_any_size_or_says_that_it_does_not_fit() {
    let mut scenes = real_scenes();
    for (width, height) in [(4, 4), (32, 4), (4, 64), (7, 21)] {
        let Element::Well(mut well) = well(width, height) else { unreachable!() };
        well.field.banner = Some(Banner { text: "Game over".repeat(height.into()), age: 0.0 });
        well.field.incoming = u16::MAX;
        scenes.push(Scene { notices: vec!["word ".repeat(99); 3], ..scene(vec![Element::Well(well); 2]) });
    }
    for scene in &scenes {
        let needed = needs(scene);
        for size in
            [(0, 0), (1, 1), (needed.width - 1, 24), (needed.width, needed.height), (79, 35), (47, 13)]
        {
            let fits = size.0 >= needed.width && size.1 >= needed.height;
            assert_eq!(Picture::new(scene, RICH, size).fits, fits, "{size:?} {scene:?}");
        }
    }
}

#[test]
fn the_apps_screens_show_their_selected_row_in_plain_ascii_without_colour() {
    for scene in real_scenes() {
        let picture = Picture::new(&scene, BARE, (80, 24));
        assert!(picture.fits && picture.text().is_ascii(), "{}", picture.text());
        assert!(picture.buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
        if let Some(row) = scene.menu().and_then(|menu| menu.rows.get(menu.selected)) {
            picture.find(&format!("> {}", row.label));
        }
    }
}

#[test]
fn sixteen_colours_use_neither_black_nor_white_so_any_theme_reads() {
    for scene in real_scenes() {
        let picture = Picture::new(&scene, Look { depth: Depth::Sixteen, ..RICH }, (80, 24));
        for color in picture.buffer.content.iter().flat_map(|cell| [cell.fg, cell.bg]) {
            assert!(!matches!(
                color,
                Color::Black | Color::White | Color::Gray | Color::Rgb(..) | Color::Indexed(_)
            ));
        }
    }
}

#[test]
fn styles_joins_and_clearing_blocks_all_look_different() {
    use BlockStyle::*;

    let plain = Block::new(0, 0, tile('T'), Role::Stack);
    let styled = |style| Block { tile: Tile { style, ..plain.tile }, ..plain };
    let mut blocks: Vec<_> = [Bevel, Flat, Glint, Rimmed, Outline, Dotted, Faint].map(styled).into();
    let joined = Tile { joins: Joins { right: true, ..Joins::default() }, ..plain.tile };
    blocks.extend(
        [joined, Tile { mark: Some(Mark::Letter('T')), ..plain.tile }].map(|tile| Block { tile, ..plain }),
    );
    blocks.extend([Block { glow: 0.8, ..plain }, Block { size: 0.5, ..plain }, Block { size: 0.2, ..plain }]);
    for scale in [Scale::NORMAL, Scale::Rows(2)] {
        let draw = |&block| {
            let mut grid = Grid::new(1, 1);
            grid.set(block);
            grid.lines(RICH, scale)
        };
        assert_eq!(blocks.iter().map(draw).collect::<std::collections::HashSet<_>>().len(), blocks.len());
    }
}

#[test]
fn hostile_and_wide_names_stay_text_and_keep_the_columns() {
    let names = ["plain", "落ち物パズル", "a\x1b[2J\x07\u{9b}\u{202e}b", &"長".repeat(90)];
    let rows = names.map(|name| (name.to_owned(), Value::Choice("value".into())));
    let picture = Picture::new(&scene(vec![Element::Menu(menu(rows, 0))]), RICH, (80, 24));
    assert!(!picture.text().contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']));
    let (x, y) = picture.find("◄ value ►");
    for row in [0, 1, 3] {
        assert_eq!(picture.buffer[(x, y + row)].symbol(), "◄", "{}", picture.text());
    }
}

#[test]
fn clicks_find_their_row_in_a_scrolled_menu_but_not_behind_a_dialog() {
    let rows = (0..50).map(|row| (format!("Row {row}"), Value::Number { text: "7".into(), fraction: 0.0 }));
    let mut scene = scene(vec![Element::Menu(menu(rows, 40))]);
    let picture = Picture::new(&scene, RICH, (80, 24));
    let (label, y) = picture.find("Row 40");
    let (slider, arrow) = (picture.find("───").0, picture.find("7 ►").0 + 2);
    for (x, pick) in [
        (label, Pick::Click),
        (arrow, Pick::Next),
        (slider, Pick::Slide(0.0)),
        (slider + 10, Pick::Slide(1.0)),
    ] {
        assert_eq!(picture.click((x, y)), Some(Input::Pick(40, pick)));
    }
    scene.dialog =
        Some(Dialog { menu: menu([("Yes".into(), Value::Action(String::new()))], 0), ..Dialog::default() });
    let picture = Picture::new(&scene, RICH, (80, 24));
    assert_eq!(picture.click((label, y)), None);
    assert_eq!(picture.click(picture.find("Yes")), Some(Input::Pick(0, Pick::Click)));
}

#[test]
fn the_text_cursor_is_in_sight_anywhere_in_a_long_link() {
    let link = format!("S{0}田{0}E", "x".repeat(15_000));
    for (caret, under) in [(1, "E"), (15_002, "田"), (30_003, "S")] {
        let menu = Menu { caret, ..menu([("Link".into(), Value::Text(link.clone()))], 0) };
        for (look, mark) in
            [(RICH, Modifier::REVERSED), (Look { unicode: true, ..BARE }, Modifier::UNDERLINED)]
        {
            let picture = Picture::new(&scene(vec![Element::Menu(menu.clone())]), look, (80, 24));
            let marked = picture.buffer.content.iter().filter(|cell| cell.modifier.contains(mark));
            assert_eq!(marked.map(|cell| cell.symbol()).collect::<Vec<_>>(), [under]);
        }
    }
}

#[test]
fn colours_germs_and_nuisance_differ_without_colour_at_every_size() {
    let styles = [BlockStyle::Blob, BlockStyle::Pill, BlockStyle::Gem, BlockStyle::Panel];
    let scales = [Scale::Narrow, Scale::NORMAL, Scale::Rows(2), Scale::Rows(3)];
    for (style, look) in styles.into_iter().flat_map(|style| [(style, RICH), (style, BARE)]) {
        let coloured = Emblem::COLOURS.into_iter().flat_map(|it| [(it, style), (it, BlockStyle::Germ)]);
        let all = coloured.chain([(Emblem::Cross, BlockStyle::Stone), (Emblem::Sparkle, BlockStyle::Gem)]);
        for scale in scales {
            let draw = |(emblem, style)| {
                let mut grid = Grid::new(1, 1);
                grid.set(Block::new(
                    0,
                    0,
                    Tile { style, emblem: Some(emblem), ..Tile::default() },
                    Role::Stack,
                ));
                grid.lines(look, scale).iter().map(ToString::to_string).collect::<String>()
            };
            let texts: std::collections::HashSet<_> = all.clone().map(draw).collect();
            assert!(texts.len() == 14 && (look.unicode || texts.iter().all(|it| it.is_ascii())), "{texts:?}");
        }
    }
}

#[test]
fn a_cursor_hides_neither_block_and_the_next_row_and_nuisance_are_shown() {
    let block = |x: u8| {
        let emblem = Some(Emblem::COLOURS[usize::from(x)]);
        Block::new(x, 0, Tile { style: BlockStyle::Panel, emblem, ..Tile::default() }, Role::Stack)
    };
    let field = Field {
        blocks: (0..3).map(block).collect(),
        next_row: (0..6).map(block).collect(),
        hand: Some(Hand::Swap { x: 1, y: 0 }),
        nuisance: 44,
        ..Field { width: 6, height: 12, headroom: 1, by_colour: true, ..Field::default() }
    };
    let scene = scene(vec![Element::Well(Well { field, ..Well::default() })]);
    let picture = Picture::new(&scene, BARE, (80, 24));
    let (x, y) = picture.find("R|[GB]");
    assert_eq!([picture.find("R G B Y P O"), picture.find("@OOoo 44")], [(x, y + 1), (x, y - 12)]);
}

#[test]
fn the_gallery_shows_every_family_and_who_it_is_for_in_80_by_24() {
    let scene = real_scenes().into_iter().find(|scene| scene.name() == "Choose game").unwrap();
    let (menu, picture) = (scene.menu().unwrap(), Picture::new(&scene, RICH, (80, 24)));
    for shelf in menu.shelves() {
        let click = picture.click(picture.find(&menu.rows[shelf.start - 1].help));
        assert_eq!(click, Some(Input::Pick(shelf.start, Pick::Hover)));
    }
    assert_eq!(picture.click(picture.find("LJ65 Bottom")), Some(Input::Pick(2, Pick::Click)));
}

#[test]
fn every_line_of_a_long_card_can_be_read_by_key_or_wheel_at_any_size() {
    let lines: Vec<_> = (10..50).map(|line| format!("Line {line}")).collect();
    let card = Card::new("Long", lines.iter().map(Item::text).collect());
    let rows = menu((0..9).map(|row| (format!("Row {row}"), Value::Switch(true))), 0);
    let scenes = [
        scene(vec![Element::Menu(rows.clone()), Element::Card(card.clone())]),
        scene(vec![Element::Sheet(card.clone())]),
        Scene { dialog: Some(Dialog { card, menu: rows }), ..Scene::default() },
    ];
    for (size, by_wheel) in
        [(80, 24), (60, 20), (30, 12)].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        for mut scene in scenes.clone() {
            let (mut picture, mut unread) = (Picture::new(&scene, RICH, size), lines.clone());
            let (column, row) = picture.find("Line 10");
            for _ in 0..80 {
                let text = picture.text();
                unread.retain(|line| !text.contains(line));
                if by_wheel {
                    let wheel = MouseEvent {
                        kind: MouseEventKind::ScrollDown,
                        column,
                        row,
                        modifiers: KeyModifiers::NONE,
                    };
                    assert_eq!(picture.painter.point(wheel, &scene, Duration::ZERO), None);
                } else {
                    scene.read_on.presses += 1;
                }
                picture.painter.draw(&scene, &mut picture.buffer);
            }
            assert!(unread.is_empty(), "{unread:?} in\n{}", picture.text());
        }
    }
}
