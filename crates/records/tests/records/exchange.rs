use ::fumen::{CellColor, Fumen, PieceType, RotationState};
use stackwell_engine::{Block, Event, Kind, PlayerId, Start};
use stackwell_records::{Playback, Replay, fm2, fumen};

use crate::play::setup;

#[test]
fn a_start_goes_out_and_in_as_a_string_or_a_link() {
    let game = setup("modern", "marathon", 1);
    let mut start = Start::chosen(game.rules(), None);
    start.board = vec![
        (0..7).map(|kind| Some(Block::Piece(Kind::new(kind)))).collect(),
        vec![None, Some(Block::Garbage(0))],
    ];
    start.queue = [3, 1, 4].map(Kind::new).into();
    start.hold = Some(Kind::new(2));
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

/// A page for each of these pieces, of which the first has the comment.
fn fumen_of(pieces: &[PieceType], comment: &str) -> String {
    let mut written = Fumen::default();
    for (&kind, y) in pieces.iter().zip((2..).step_by(3)) {
        written.add_page().piece = Some(::fumen::Piece { kind, rotation: RotationState::North, x: 4, y });
    }
    written.pages[0].comment = Some(comment.into());
    written.encode()
}

#[test]
fn words_after_a_quiz_are_not_pieces() {
    let game = setup("modern", "marathon", 1);
    let queue = |page: &fumen::Page| -> String {
        page.start(game.rules()).unwrap().queue.iter().map(|&kind| game.rules().piece(kind).name()).collect()
    };
    for words in
        ["SZ opener", "SZ Opener", "SZopener", "S Z TSD first", "sz is it?", "SZ開幕", "SZ (easy) [1]"]
    {
        let pages =
            fumen::decode(&fumen_of(&[PieceType::T, PieceType::S], &format!("#Q=[](T){words}"))).unwrap();
        assert_eq!([queue(&pages[0]), queue(&pages[1])], ["TSZ", "SZ"], "{words}");
    }
    let pages = fumen::decode(&fumen_of(&[PieceType::T, PieceType::S, PieceType::O], "#Q=[](T)S an opener"));
    let comments: Vec<String> = pages.unwrap().into_iter().map(|it| it.comment).collect();
    assert_eq!(comments, ["#Q=[](T)S an opener", "#Q=[](S)anopener", "an opener"]);
}

#[test]
fn a_fumen_is_found_among_words_and_punctuation() {
    let string = fumen_of(&[PieceType::T, PieceType::S, PieceType::I], "three");
    let (pages, link) = (fumen::decode(&string).unwrap(), format!("https://example.org/?{string}"));
    for text in [
        "(LINK)",
        "See LINK.",
        "<LINK>, please",
        "[this one](LINK)",
        "[https://example.org/?v115@vh…](LINK)",
        "[url=LINK]Here[/url]",
        "<a href=\"LINK\">PCs</a>",
        "「LINK」です。",
        "**LINK**!",
        "Seen LINK? It is good",
        "ada123@example.org wrote LINK\nThanks",
        "LINK shows the whole thing",
        "LINK YouTube has more",
        "LINK TSD",
        "LINK v115@vhAAgH",
        "LINK#english.js",
    ] {
        assert_eq!(fumen::decode(&text.replace("LINK", &link)).as_ref(), Ok(&pages), "{text}");
    }
}

#[test]
fn a_fumen_that_is_broken_anywhere_keeps_every_page() {
    let string = format!("v115@{}", ["bhI8KeAgH", "RhI8UeVQJ", "vhBAgHAgH", "9gI8oeAgH"].concat());
    let pages = fumen::decode(&string).unwrap();
    assert_eq!(pages.len(), 5);
    for (at, gap) in (5..string.len()).flat_map(|at| ["?", "\r\n", " ", "?\n"].map(|gap| (at, gap))) {
        let text = format!("{}{gap}{}", &string[..at], &string[at..]);
        assert_eq!(fumen::decode(&text).as_ref(), Ok(&pages), "{text}");
    }
}

#[test]
fn a_last_run_may_pass_the_end_of_the_field() {
    assert_eq!(fumen::decode("v115@bhI8LeAgH"), fumen::decode("v115@bhI8KeAgH"));
}

#[test]
fn the_writer_agrees_with_the_fumen_crate() {
    let game = setup("modern", "marathon", 1);
    let (mut start, mut written) = (Start::chosen(game.rules(), None), Fumen::default());
    assert_eq!(fumen::encode(game.rules(), &start).unwrap(), "v115@vhAAgH");
    let kind = |name| game.rules().kind_named(name).unwrap();
    start.board = vec![vec![Some(Block::Garbage(0)), None, Some(Block::Piece(kind("J")))]; 23];
    (start.hold, start.queue) = (Some(kind("I")), vec![kind("T"), kind("S")]);
    let page = written.add_page();
    page.field.iter_mut().for_each(|row| (row[0], row[2]) = (CellColor::Grey, CellColor::J));
    page.comment = Some("#Q=[I](T)S".into());
    assert_eq!(fumen::encode(game.rules(), &start).unwrap(), written.encode().replace('?', ""));
}

#[test]
fn a_bad_fumen_names_its_fault() {
    for (text, cause) in [
        ("", "not a fumen"),
        ("v105@AA", "version 105"),
        ("v115@vhBAgHA", "page 2 of the fumen is cut off"),
        ("v115@v!", "'!'"),
        ("v115@vhAAgH!vhAAgH", "page 2 of the fumen is cut off by the character '!'"),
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
    assert_eq!(
        (figures.level, figures.outcome(), &replay.about.name(PlayerId::FIRST)[..]),
        (17, "topped out", "Ada")
    );
    let saved_on_windows = format!("\u{feff}{}", text.replace('\n', " \r\n").replace('.', " "));
    assert_eq!(fm2::import(saved_on_windows.as_bytes(), 0).unwrap().to_bytes(), replay.to_bytes());
    assert_eq!(Playback::new(replay).divergence(), None);

    let b_type = fm2::import(movie("R T R A D R T", 10).as_bytes(), 0).unwrap();
    assert_eq!(b_type.title(), "NES, height=4, type=b");
    let playback = Playback::new(b_type);
    assert_eq!(
        (
            playback.game().view(PlayerId::FIRST).level(),
            playback.game().view(PlayerId::FIRST).board().stack_height()
        ),
        (1, 10)
    );
}

fn import(movie: &str) -> Replay {
    fm2::import(movie.as_bytes(), 0).unwrap()
}

fn first_lock(replay: Replay) -> u32 {
    let (mut playback, mut has_locked) = (Playback::new(replay), false);
    assert_eq!(playback.divergence(), None);
    while !has_locked {
        assert!(playback.step(&mut |_, event| has_locked |= matches!(event, Event::Locked(_))));
    }
    playback.game().tick().0
}

#[test]
fn a_movie_pauses_and_skips_frames_as_the_console_does() {
    let lock = |presses: &str| first_lock(import(&movie(&format!("T T {presses}"), 1200)));
    let plain = lock("");
    for (presses, later) in
        [("S", 0), ("T T", 20), ("T TS TA T", 60), ("TS RLD T", 40), ("RLD", 1), ("RLDS", 0)]
    {
        // The first Down ends the first piece's wait, so these come once that is over.
        assert_eq!(lock(&format!("     {presses}")), plain + later, "{presses}");
    }
    assert_eq!(lock("T T"), plain + 20, "a pause holds up the first piece's wait");
}

#[test]
fn a_binary_movie_reads_as_its_text_does() {
    let text = movie("T D R T RA LB", 900);
    let frames: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("|0|")).collect();
    let pad =
        |frame: &str| frame.bytes().take(8).fold(0, |bits, letter| bits << 1 | u8::from(letter != b'.'));
    let header = format!("binary 1\nport0 1\nport1 1\ncomment author Ada\nlength {}\n|", frames.len());
    let body = frames.iter().flat_map(|frame| [0, pad(frame), b'\n']);
    let file: Vec<u8> = header.bytes().chain(body).chain(*b"an editor's notes").collect();
    assert_eq!(fm2::import(&file, 0).unwrap().to_bytes(), import(&text).to_bytes());
}

#[test]
fn a_reset_starts_the_console_again() {
    let plain = movie("T D T", 900);
    let frames = &plain[plain.find('|').unwrap()..];
    let (reset, power) = (frames.replacen("|0|", "|1|", 1), frames.replacen("|0|", "|2|", 1));
    let header = plain.replace(frames, "");
    for text in
        [header + &reset, movie("T", 7) + &power, movie("T T", 50) + &reset, plain.clone() + "|1|........|||"]
    {
        assert_eq!(import(&text).to_bytes(), import(&plain).to_bytes());
    }
    assert!(import(&movie("T T TSBA T", 900)).ticks() < 20, "these four buttons leave the game");
}

#[test]
fn a_movie_runs_on_to_the_points_that_its_last_press_earns() {
    let dropping = movie("T T", 0) + &"|0|..D.....|||\n".repeat(39);
    let replay = import(&dropping);
    assert!(replay.summary().unwrap().players[0].score > 0);
    assert_eq!(replay.ticks(), first_lock(replay.clone()) + 6);
}

#[test]
fn a_movie_that_cannot_be_followed_names_its_line_and_cause() {
    let plain = movie("T T", 0);
    for (text, line, cause) in [
        ("PK\x03\x04".to_owned(), None, "zip archive"),
        (plain.clone() + "|0|...", Some(351), "eight buttons"),
        (plain.replace("palFlag 0", "palFlag 1"), Some(2), "PAL"),
        (movie("T", 0), None, "ends before a game begins"),
        ("hello".to_owned(), None, "not an FCEUX movie"),
    ] {
        let error = fm2::import(text.as_bytes(), 0).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error}");
    }
}
