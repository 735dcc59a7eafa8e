//! Theme files, as a player writes them.

use std::{collections::HashSet, rc::Rc, sync::Arc};

use stackwell_records::{MemoryStore, Store};
use stackwell_scene::{
    Theme,
    theme::{Image, Ink, Setting, Skin},
};
use stackwell_theme::{Folder, Library, MAX_FILE_BYTES, built_in, faint_colours, is_theme};

const EXAMPLE: &str = include_str!("../../../examples/themes/harbour.toml");
const MANUAL: &str = include_str!("../../../docs/themes.md");
const PNG: &[u8] = include_bytes!("samples/halves.png");

fn store(files: &[(&str, &[u8])]) -> Rc<MemoryStore> {
    let store = Rc::new(MemoryStore::default());
    files.iter().for_each(|(name, bytes)| store.write(&format!("themes/{name}"), bytes).unwrap());
    store
}

fn load(files: &[(&str, &[u8])]) -> Result<Arc<Theme>, String> {
    Folder::of_player(store(files)).load(files[0].0).map_err(|mistake| mistake.to_string())
}

fn read(text: &str) -> Result<Arc<Theme>, String> {
    load(&[("mine.toml", text.as_bytes())])
}

fn picture(bytes: &[u8]) -> Result<Arc<Image>, String> {
    let theme = load(&[("mine.toml", b"[background]\npicture = 'it.png'"), ("it.png", bytes)])?;
    Ok(theme.background.picture.clone().unwrap().image.unwrap())
}

#[test]
fn every_built_in_theme_is_legible_and_unlike_the_others() {
    let themes = built_in().iter().map(|(_, theme)| theme);
    for theme in themes.clone() {
        assert_eq!(faint_colours(&theme.palette), [""; 0], "{}", theme.name);
    }
    let looks = themes.map(|it| format!("{:?}", (it.blocks.skin, it.frame.walls)));
    assert_eq!(looks.collect::<HashSet<_>>().len(), built_in().len());
    let murky = read("palette.text = '#222'").unwrap();
    assert!(faint_colours(&murky.palette)[0].starts_with("`text` is hard to read on `panel`"));
}

#[test]
fn the_manuals_examples_are_the_example_file_and_load() {
    let examples: Vec<_> =
        MANUAL.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(EXAMPLE.ends_with(examples[0]));
    assert_eq!(faint_colours(&read(EXAMPLE).unwrap().palette), [""; 0]);
    for example in examples.into_iter().filter(|it| !it.contains(".ogg")) {
        load(&[("mine.toml", example.as_bytes()), ("holiday.jpg", PNG)]).unwrap();
    }
}

#[test]
fn a_theme_takes_what_it_does_not_say_from_its_parents() {
    let child = b"extends = 'parent'\n[palette]\ntext = '#fed'\n[[background.stage]]\nsun = '#00ff00'";
    let parent = b"extends = 'Neon'\nname = 'Parent'\nsuits = ['NES']\nblocks.skin = 'flat'";
    let theme = load(&[("child.toml", child), ("parent.toml", parent)]).unwrap();
    let neon = Library::new(store(&[])).get("neon").unwrap();
    assert_eq!((&*theme.name, theme.suits.len(), theme.blocks.skin), ("child", 0, Skin::Flat));
    assert_eq!((theme.palette.text, theme.palette.wall), ([255, 238, 221], neon.palette.wall));
    assert_eq!(theme.background.layers, neon.background.layers);
    let colour = |theme: &Theme, name: &str| theme.background.colour(&Ink::Named(name.into()), 0).unwrap();
    assert_eq!((colour(&theme, "sun"), colour(&theme, "rim")), ([0, 255, 0], colour(&neon, "rim")));
}

#[test]
fn a_file_reads_the_same_however_it_is_saved_or_spelled() {
    let clean = read(EXAMPLE).unwrap();
    let respelled =
        EXAMPLE.replace("colours", "Colors").replace("\"tile\"", "\" TILE \"").replace("high", "High");
    for text in
        [format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n")), respelled.replace("[palette]", "[ Palette ]")]
    {
        assert_eq!(read(&text).unwrap(), clean);
    }
    let wide: Vec<_> = format!("\u{feff}{EXAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(&[("mine.toml", &wide)]).unwrap(), clean);
}

#[test]
fn a_mistake_names_its_file_line_and_cause() {
    for (text, line, cause) in [
        ("\n[palette\n", 2, "unclosed table"),
        ("[palette]\n\ntxet = '#fff'", 3, "unknown key `txet`"),
        ("[palette]\ntext = 'white'", 2, "white is not a colour"),
        ("[palette]\ntext = '#fff'\nText = '#000'", 3, "`text` is given twice"),
        ("[blocks]\nskin = 'fur'", 2, "unknown word `fur`"),
        ("[frame]\nopacity = nan", 2, "from 0.6 to 1"),
        ("[background]\nevery = 0", 2, "from 1 to 100"),
        ("[background]\ndim = 'a lot'", 2, "expected a number"),
        ("\n[[background.layer]]\nkind = 'sky'", 2, "needs the key `colours`"),
        ("[[background.layer]]\nkind = 'sky'\ncolours = ['dawn']", 3, "`dawn` is no colour"),
        ("[[background.layer]]\nkind = 'snow'\ncolours = ['#fff']\ncount = 99999", 4, "from 0 to 200"),
        ("[songs]\nplay = [\n'lantern',\n'polka']", 4, "there is no song `polka`"),
        ("[songs]\nplay = ['gone.ogg']", 2, "gone.ogg: there is no such file"),
        ("[background]\npicture = '../settings.toml'", 2, "in the same folder"),
        ("[background]\npicture = 'mine.toml'", 2, "neither a PNG nor a JPEG"),
        ("\nextends = 'noen'", 2, "cannot extend `noen`"),
        ("\n\nextends = 'mine'", 3, "in a circle"),
    ] {
        let mistake = read(text).unwrap_err();
        assert!(
            mistake.starts_with(&format!("themes/mine.toml:{line}: ")) && mistake.contains(cause),
            "{mistake}"
        );
    }
    let in_parent = load(&[("a.toml", b"extends = 'b.toml'"), ("b.toml", b"\nframe = 3")]).unwrap_err();
    assert!(in_parent.starts_with("themes/b.toml:2: "), "{in_parent}");
    assert!(read(&"#".repeat(MAX_FILE_BYTES + 1)).unwrap_err().contains("the limit is 64 KB"));
    let layers = "[[background.layer]]\nkind = 'sky'\ncolours = ['#000']\n".repeat(33);
    assert!(read(&layers).unwrap_err().contains("the limit is 32"));
}

#[test]
fn a_picture_is_turned_upright_and_scaled_to_fit() {
    let png = picture(PNG).unwrap();
    assert_eq!((png.size, &png.rgba[..4]), ([8, 4], &[255, 0, 0, 255][..]));
    let jpeg = picture(include_bytes!("samples/sideways.jpg")).unwrap();
    let (first, last) = (&jpeg.rgba[..4], &jpeg.rgba[jpeg.rgba.len() - 4..]);
    assert!(jpeg.size == [16, 32] && first[0] > 200 && last[2] > 200, "{jpeg:?} {first:?} {last:?}");
    let grey = picture(include_bytes!("samples/grey.jpg")).unwrap();
    assert!(
        grey.rgba.as_chunks().0.iter().all(|&[r, g, b, a]| (r, r, a) == (g, b, 255) && r.abs_diff(127) < 3)
    );
    assert_eq!(picture(include_bytes!("samples/wide.png")).unwrap().size, [2048, 20]);
}

#[test]
fn a_damaged_or_huge_picture_is_refused() {
    assert!(picture(&PNG[..PNG.len() / 2]).unwrap_err().contains("damaged"));
    let mut huge = include_bytes!("samples/sideways.jpg").to_vec();
    let frame = huge.windows(2).position(|it| it == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].fill(0xf0);
    assert!(picture(&huge).unwrap_err().contains("the limit is 25 million"));
}

#[test]
fn the_closest_match_suits_a_game_and_the_players_own_come_first() {
    let setting = |names: [&str; 3]| Setting { names: names.map(Into::into), stage: 0 };
    let plain = Library::new(store(&[]));
    let games = [
        ["Sega", "Classic", "classic"],
        ["Mine", "Mine", "arcade"],
        ["Mine", "", ""],
        ["A", "nes", "classic"],
    ];
    assert_eq!(games.map(|it| plain.suited(Some(&setting(it)))), ["ink", "forge", "dusk", "cartridge"]);
    let own =
        Library::new(store(&[("mine.toml", b"suits = ['classic']"), ("forge.toml", b"name = 'Anvil'")]));
    assert_eq!(
        games.map(|it| own.theme(None, Some(&setting(it))).name.clone()),
        ["mine", "Anvil", "Dusk", "mine"]
    );
}

#[test]
fn files_that_are_kept_replace_nothing_and_a_broken_theme_leaves_nothing() {
    let store = store(&[("sea.toml", b"name = 'Old'")]);
    let mut library = Library::new(store.clone());
    let mut keep = |files: &[(&str, &[u8])]| {
        library.keep(&files.iter().map(|&(name, it)| (name.into(), it.into())).collect::<Vec<_>>(), "reef")
    };
    assert!(keep(&[("bad.toml", b"background.picture = 'b.png'"), ("a.png", PNG)]).is_err());
    assert_eq!(store.paths().unwrap(), ["themes/sea.toml"]);
    assert_eq!(keep(&[("a.png", PNG), ("sea.toml", b"background.picture = 'a.png'")]).unwrap(), "sea-2");
    assert!(keep(&[("a.png", include_bytes!("samples/wide.png"))]).unwrap_err().contains("Rename"));
    assert_eq!(keep(&[("Neon.png", PNG)]).unwrap(), "my-neon");
    let made = library.get("my-neon").unwrap();
    assert_eq!((made.blocks.skin, made.background.layers.len()), (Skin::Jelly, 0));
    assert_eq!(made.background.picture.clone().unwrap().image.unwrap().size, [8, 4]);
    assert_eq!(library.get("sea").unwrap().name, "Old");
}

#[test]
fn a_copy_of_a_built_in_theme_is_a_theme_of_its_own() {
    let library = Library::new(store(&[]));
    for (id, original) in built_in() {
        let (name, file) = library.file_of(id).unwrap();
        let expected =
            Theme { name: format!("My {}", original.name), suits: Vec::new(), ..Theme::clone(original) };
        assert_eq!(*load(&[(&name, &file)]).unwrap(), expected);
        assert!(is_theme(&file));
    }
    assert!(!is_theme(b"extends = 'nes'\nsongs = ['lantern']"));
    assert!(!is_theme(include_bytes!("../../rules/presets/modern.toml")));
}

#[test]
fn a_deleted_theme_takes_only_the_media_that_no_other_names() {
    let store = store(&[
        (
            "mine.toml",
            b"background.picture = './own.png'\nsongs.play = ['shared.txt', 'wanted.txt', 'ember']",
        ),
        ("other.toml", b"songs.menus = ['shared.txt']"),
        ("broken.toml", b"songs.menus = ['Wanted.txt'"),
        ("own.png", PNG),
        ("shared.txt", b""),
        ("wanted.txt", b""),
        ("unnamed.png", PNG),
    ]);
    let mut library = Library::new(store.clone());
    assert_eq!(library.media_only_of("mine.toml"), ["own.png"]);
    library.remove("mine.toml").unwrap();
    let left = ["broken.toml", "other.toml", "shared.txt", "unnamed.png", "wanted.txt"];
    assert_eq!(store.list("themes").unwrap(), left);
}

#[test]
fn a_theme_past_the_limit_says_so_and_is_read_once_there_is_room() {
    let store = store(&[]);
    (0..=200).for_each(|number| store.write(&format!("themes/{number:03}.toml"), b"").unwrap());
    let mut library = Library::new(store);
    let last = library.list().pop().unwrap();
    assert_eq!((&*last.id, last.mistake.is_some()), ("200", true));
    assert!(library.insist("200").unwrap_err().contains("the limit is 200 themes"));
    assert!(library.keep(&[("new.toml".into(), Vec::new())], "").unwrap_err().contains("the limit is 200"));

    library.remove("000.toml").unwrap();
    library.refresh(true);
    assert_eq!(library.insist("200"), Ok(()));
}

#[test]
fn a_song_in_text_may_have_any_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let song = include_str!("../../sound/scores/meadow.txt").lines().collect::<Vec<_>>().join(ending);
        let theme = load(&[("mine.toml", b"songs.play = ['it.txt']"), ("it.txt", song.as_bytes())]).unwrap();
        assert_eq!(stackwell_theme::songs(&theme.songs.play).len(), 1);
    }
}
