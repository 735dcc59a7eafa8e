use ::fumen::{CellColor, Fumen, PieceType, RotationState};
use stackwell_engine::{Block, Start};
use stackwell_records::{Playback, fm2, fumen};

use crate::play::setup;

#[test]
fn a_start_goes_out_and_in_as_a_string_or_a_link() {
    let game = setup("modern", "marathon", 1);
    let mut start = Start::chosen(game.rules(), None);
    start.board =
        vec![(0..7).map(|kind| Some(Block::Piece(kind))).collect(), vec![None, Some(Block::Garbage(0))]];
    (start.queue, start.hold) = (vec![3, 1, 4], Some(2));
    let string = fumen::encode(game.rules(), &start).unwrap();
    let link = format!("https://example.org/?d={}&lng=ja", string.replace('@', "%40"));
    for text in [format!(" {}?\r\n{} ", &string[..9], &string[9..]), link, string] {
        assert_eq!(fumen::decode(&text).unwrap()[0].start(game.rules()).unwrap(), start);
    }
    start.board = vec![vec![Some(Block::Garbage(0)); 11]];
    assert!(fumen::encode(game.rules(), &start).is_err());
}

#[test]
fn pages_agree_with_the_fumen_crate() {
    use {PieceType::*, RotationState::*};
    let mut written = Fumen::default();
    for kind in [I, L, O, Z, T, J, S] {
        for rotation in [North, East, South, West] {
            let count = written.pages.len() as u32;
            let page = written.add_page();
            page.piece = Some(::fumen::Piece { kind, rotation, x: 2 + count % 6, y: 2 + count % 9 });
            (page.rise, page.mirror) = (count % 5 == 1, count % 7 == 2);
            page.garbage_row = [CellColor::Grey; 10];
            page.comment = Some(format!("{count}% é🎉"));
        }
    }
    let pages = fumen::decode(&written.encode()).unwrap();
    assert_eq!(pages.len(), 28);
    for (page, written) in pages.iter().zip(&written.pages) {
        let rows = written
            .field
            .iter()
            .rev()
            .map(|row| row.iter().map(|&it| char::from(b".ILOZTJS#"[it as usize])).collect());
        assert_eq!(page.board(), rows.skip_while(|row| row == "..........").collect::<Vec<String>>());
        assert_eq!(Some(&page.comment), written.comment.as_ref());
    }
}

#[test]
fn a_quiz_moves_on_as_its_pieces_lock() {
    let mut written = Fumen::default();
    for (kind, y) in [(PieceType::T, 2), (PieceType::S, 6), (PieceType::I, 10)] {
        written.add_page().piece = Some(::fumen::Piece { kind, rotation: RotationState::North, x: 4, y });
    }
    written.pages[0].comment = Some("#Q=[](I)TS".into());
    let comments: Vec<String> =
        fumen::decode(&written.encode()).unwrap().into_iter().map(|it| it.comment).collect();
    assert_eq!(comments, ["#Q=[](I)TS", "#Q=[I](S)", "#Q=[](I)"]);
}

#[test]
fn a_bad_fumen_names_its_fault() {
    for (text, cause) in [
        ("", "not a fumen"),
        ("v105@AA", "version 105"),
        ("v115@vhBAgHA", "page 2 of the fumen is cut off"),
        ("v115@v!", "'!'"),
    ] {
        assert!(fumen::decode(text).unwrap_err().to_string().contains(cause), "{text}");
    }
    let mut random = fastrand::Rng::with_seed(1);
    let noise = |_| format!("v115@vhA{}", String::from_iter((0..3).map(|_| random.alphanumeric())));
    let pieces = (0..3000).map(noise).filter_map(|text| fumen::decode(&text).ok()?.remove(0).piece);
    assert!(pieces.flat_map(|piece| piece.cells).all(|(x, y)| (0..10).contains(&x) && y >= 0));
}

/// A movie that goes to the type menu, and then holds each of `presses` for a line, 20 lines apart.
fn movie(presses: &str, idle: usize) -> String {
    let line = |held: &str| {
        format!(
            "|0|{}|||\n",
            String::from_iter("RLDUTSBA".chars().map(|it| if held.contains(it) { it } else { '.' }))
        )
    };
    let presses: String =
        format!("T T {presses}").split(' ').map(|held| line(held) + &line("").repeat(19)).collect();
    format!(
        "version 3\npalFlag 0\ncomment author Ada\n{}{presses}{}",
        line("").repeat(267),
        line("").repeat(idle)
    )
}

#[test]
fn a_movie_follows_the_menus_into_its_game() {
    let text = movie("T D R R TA", 2000).replace("|0|....T..A", "|0|.......A|||\n|0|....T..A");
    let replay = fm2::import(text.as_bytes(), 0).unwrap();
    let figures = &replay.summary().unwrap().players[0];
    assert_eq!((figures.level, figures.outcome(), &replay.about.name(0)[..]), (17, "topped out", "Ada"));
    let saved_on_windows = format!("\u{feff}{}", text.replace('\n', " \r\n").replace('.', " "));
    assert_eq!(fm2::import(saved_on_windows.as_bytes(), 0).unwrap().to_bytes(), replay.to_bytes());
    assert_eq!(Playback::new(replay).divergence(), None);

    let b_type = fm2::import(movie("R T R A D R T", 10).as_bytes(), 0).unwrap();
    assert_eq!(b_type.title(), "NES, height=4, type=b");
    let playback = Playback::new(b_type);
    assert_eq!((playback.games().view(0).level(), playback.games().view(0).board().stack_height()), (1, 10));
}

#[test]
fn a_movie_that_cannot_be_followed_names_its_line_and_cause() {
    let plain = movie("T T", 0);
    for (text, line, cause) in [
        (movie("T T T", 0), Some(351), "pauses"),
        (movie("T T RLD", 0), Some(351), "skip a frame"),
        (plain.clone() + "|1|........|||", Some(351), "reset"),
        (plain.clone() + "|0|...", Some(351), "eight buttons"),
        (plain.replace("palFlag 0", "palFlag 1"), Some(2), "PAL"),
        (movie("T", 0), None, "ends before a game begins"),
        ("hello".to_owned(), None, "not an FCEUX movie"),
    ] {
        let error = fm2::import(text.as_bytes(), 0).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error}");
    }
}
