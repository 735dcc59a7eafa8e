use stackwell_rules::{MAX_FILE_BYTES, RuleFile};

use crate::{fault, load_among};

#[test]
fn each_fault_names_its_line_and_its_cure() {
    for (keys, expected) in [
        ("[well]\nwidht = 8", "3: unknown key `widht`: did you mean `width`?"),
        ("width = 8", "2: `width` belongs under [well]"),
        ("[well]\nname = 'x'", "3: `name` belongs at the top of the file, before any [table]"),
        ("well.width = 33", "2: `well.width`: 33 is out of range: use 4 to 32"),
        (
            "well.width = 99999999999999999999999",
            "2: `well.width`: 99999999999999999999999 is out of range: use 4 to 32",
        ),
        ("well.width = 'wide'", "2: `well.width`: write a whole number from 4 to 32"),
        ("well.width = 8\nwell.Width = 9", "3: `width` is given twice: remove one"),
        ("timing.frame_rate = 0.5", "2: `timing.frame_rate`: 0.5 is out of range: use 10 to 240"),
        (
            "clearing.gravity = 'cascde'",
            "2: `clearing.gravity`: there is no \"cascde\": did you mean `cascade`?",
        ),
        (
            "timing.fall.frames = 3",
            "2: `frames` is not a key of kind \"interval\": remove it, or add kind = \"timer\"",
        ),
        ("timing.fall = 'timer'", "2: `timing.fall` needs `frames`. Frames between falls. 0 stops the fall."),
        (
            "timing.entry.from_level = [\n[5, 1],\n[2, 1]]",
            "4: `timing.entry.from_level.1`: put the steps in rising order",
        ),
        (
            "\nwell.width = 4",
            "3: piece \"I\": this piece of 5 × 1 cells cannot enter a well of 4 × 20: make the well larger",
        ),
        (
            "[[piece]]\nname = 'a'\nshape = '#'\nentry = [9, 0]",
            "5: piece \"a\": this piece of 1 × 1 cells cannot enter",
        ),
        (
            "[[piece]]\nname = 'a'\ncells = [[1, 0], [1, 0]]",
            "4: piece \"a\": the cell [1, 0] is listed twice: remove one",
        ),
        (
            "[[piece]]\nname = 'a'\nshape = '#########'",
            "4: piece \"a\": the piece spans 9 × 1 cells: the limit is 8 × 8",
        ),
        (
            "[[piece]]\nname = 'a'\nshape = '######/######/######'",
            "4: piece \"a\": the piece has 18 blocks: the limit is 16",
        ),
        (
            "[[piece]]\nname = 'a'\nshape = '#x'",
            "4: piece \"a\": 'x' cannot be in a drawing: use `#` for a block",
        ),
        ("[[piece]]\nname = 'a'\nshape = '..'", "4: piece \"a\": the drawing has no blocks"),
        (
            "[[piece]]\nname = 'a'",
            "3: piece \"a\": give the piece exactly one of `shape`, `cells` and `facings`",
        ),
        ("[[piece]]\nshape = '#'", "2: a piece: the piece needs a name"),
        ("[[piece]]\nname = 'a'\nshape = '#'\nkicks = 'srs'", "5: piece \"a\": there is no kick set \"srs\""),
        (
            "[[piece]]\nname = 'a'\nshape = '#'\npivot = [0.5, 1]",
            "5: piece \"a\": make both numbers whole, or both end in .5",
        ),
        ("[piece]\nname = 'a'", "3: head a piece with [[piece]], or with [piece.NAME]"),
        ("piece = []", "2: pieces: give at least 1"),
        ("name = \"\\u001b[2J\"", "2: `name`: write this on one line, without control characters"),
        ("name = 'unclosed", "2: this is not valid TOML"),
    ] {
        let message = fault(&format!("extends = 'extreme'\n{keys}"));
        assert!(message.starts_with(&format!("game.toml:{expected}")), "{keys}\n{message}");
    }
}

#[test]
fn a_key_is_sent_elsewhere_only_if_its_heading_is_missing() {
    let said = |keys: &str| fault(&format!("extends = 'modern'\n{keys}"));
    let cap = said("[sight]\ncap = 8");
    assert!(cap.starts_with("game.toml:3: `sight` has no key `cap`: use one of previews, ghost,"), "{cap}");
    assert!(
        cap.ends_with("There is one under [scoring] and [garbage].") && !cap.contains("belongs"),
        "{cap}"
    );
    for (keys, expected) in [
        ("[timing]\ngravity = 8", "`gravity` belongs under [timing.fall]"),
        ("[controls]\ndelay = 8", "`delay` belongs under [controls.shift]"),
        ("[progress]\ndig = true", "`dig` belongs under [[progress.stage]]"),
        ("gravity = 8", "`gravity` needs a heading: there is one under [timing.fall] and [clearing]"),
        ("[controls]\nrotation = true", "unknown key `rotation`"),
        ("[well]\nsight.previews = 1", "`sight` belongs at the top"),
    ] {
        assert!(said(keys).contains(expected), "{}", said(keys));
    }
}

#[test]
fn a_character_that_is_hidden_or_looks_like_another_is_named() {
    for (keys, expected) in [
        ("name = “My game”", "a curly quote, “ (U+201C): type \" in its place"),
        ("name = ‘Mine’", "a curly quote, ‘ (U+2018)"),
        ("name = \"It’s mine”", "a curly quote, ” (U+201D)"),
        ("piece = [{ name = 'é’', cells = [[−1, 0]] }]", "a Unicode minus sign, − (U+2212): type -"),
        ("piece = [{ name = 'a', cells = [['–1', 0]] }]", "a Unicode dash, – (U+2013)"),
        ("well.width\u{200b} = 8", "a zero-width space (U+200B)"),
        ("well.width = 8\u{200e}", "a direction mark (U+200E)"),
        ("\u{feff}well.width = 8", "a byte order mark (U+FEFF)"),
        ("well.width =\u{3000}8", "an unusual space (U+3000)"),
        ("well.width ＝ 8", "a full-width character, ＝ (U+FF1D): type ="),
        ("well.'w\u{456}dth' = 8", "the character \u{456} (U+0456)"),
        ("well.width = 8 # \u{7}", "a control character (U+0007)"),
        ("well.width = 8\rwell.height = 8", "a lone carriage return"),
        ("clearing.gravity = 'sti\u{ad}cky'", "a soft hyphen (U+00AD)"),
        ("well.top_out = ['enter‑overlapped']", "a Unicode dash, ‑ (U+2011)"),
        ("timing.frame_rate = '60⁄1'", "a Unicode slash"),
        ("piece = [{ name = 'a', shape = '#＃' }]", "a full-width character, ＃ (U+FF03)"),
        ("piece = [{ name = 'a', facings = ['#\u{2060}#'] }]", "(U+2060)"),
        ("piece = [{ name = 'a', shape = '#', kicks = 'i\u{200b}' }]", "a zero-width space"),
        ("rotation.kicks.i.between.'0＞1' = []", "a full-width character"),
        ("with.endless = 'on\u{200b}'", "a zero-width space"),
    ] {
        let message = fault(&format!("extends = 'modern'\n{keys}"));
        assert!(message.starts_with("game.toml:2:") && message.contains(expected), "{keys}\n{message}");
    }
    assert!(fault("extends = 'nes–pal'").contains("a Unicode dash"));
    assert!(fault("extends = 'base.toml\u{200b}'").contains("a zero-width space"));
    assert!(!fault("name = 'It’s é' x # “so”").contains("U+"));
}

#[test]
fn every_fault_of_a_file_is_listed_and_quoted() {
    let error =
        load_among(&[("game.toml", "extends = 'nes'\nwell.width = 1\nsight.previews = 9 # \u{202e}")])
            .unwrap_err();
    assert_eq!(error.problems().iter().map(|it| it.line().unwrap()).collect::<Vec<_>>(), [2, 3]);
    assert!(error.report().contains("2 | well.width = 1\n  |              ^"), "{}", error.report());
    assert!(!error.report().contains('\u{202e}'));
}

#[test]
fn a_file_cannot_send_control_characters_through_its_errors() {
    let error = load_among(&[("game.toml", "extends = 'nes'\n\"\\u001b[31m\" = 1")]).unwrap_err();
    assert!(!(error.to_string() + &error.report()).contains('\u{1b}'));
}

#[test]
fn a_mistyped_preset_gets_a_suggestion() {
    assert_eq!(
        RuleFile::preset("modren").unwrap_err().to_string(),
        "there is no preset or file `modren`: did you mean `modern`?"
    );
    assert_eq!(
        fault("\nextends = 'lj65'"),
        "game.toml:2: there is no preset or file `lj65`: did you mean `lj65-center`?"
    );
}

#[test]
fn a_loop_of_extends_is_named() {
    let error = load_among(&[("a.toml", "extends = 'b.toml'"), ("b.toml", "\nextends = 'a'")]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "b.toml:2: `extends` goes round in a loop, a.toml -> b.toml -> a.toml: extend a preset instead"
    );
}

#[test]
fn input_past_a_limit_is_refused() {
    assert!(fault(&"#".repeat(MAX_FILE_BYTES + 1)).ends_with("the limit is 256 KB"));
    let pieces: String = (0..65).map(|kind| format!("[[piece]]\nname = '{kind}'\nshape = '#'\n")).collect();
    assert!(fault(&pieces).ends_with("`piece` has 65 entries: the limit is 64"));
    assert!(fault(&format!("a = {}", "[".repeat(50_000))).contains("not valid TOML"));
    assert!(fault(&format!("{} = 1", ["a"; 50_000].join("."))).contains("not valid TOML"));
    let chain: Vec<_> =
        (0..20).map(|link| (format!("{link}.toml"), format!("extends = '{}'", link + 1))).collect();
    let chain: Vec<_> = chain.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    assert!(load_among(&chain).unwrap_err().to_string().ends_with("the limit is 16 files"));
}

#[test]
fn an_option_past_a_limit_is_refused_and_not_cut_short() {
    let option = |keys: &str| fault(&format!("extends = 'nes'\n[option.own]\n{keys}"));
    let switch = "set.well.width = 8\n";
    assert_eq!(
        option(&format!("{switch}needs = {{ type = 'b', height = 2 }}")),
        "game.toml:4: `needs` has 2 entries: the limit is 1"
    );
    assert!(option(&format!("{switch}needs.codes = '{}'", "a".repeat(301))).ends_with("300 characters"));
    assert!(option("choice.a.codes = [1, 2, 3, 4, 5, 6, 7, 8, 9]").ends_with("at most 8 codes"));
    assert!(option("many = 'maybe'\nchoice.a = {}").ends_with("write true or false"));
    let codes = format!("extends = 'nes'\nwith.codes = '{}'", "charged,".repeat(300));
    assert!(fault(&codes).ends_with("the limit is 2000 bytes"));
}

#[cfg(unix)]
#[test]
fn only_an_ordinary_file_can_be_extended() {
    let error = RuleFile::parse("game.toml", b"extends = '/dev/zero'", &stackwell_rules::Disk).unwrap_err();
    assert_eq!(error.to_string(), "game.toml:1: cannot read /dev/zero: it is not an ordinary file");
}

#[test]
fn an_invisible_character_is_named_wherever_it_does_harm() {
    let text = "extends = \"nes\" # so\n[well]\nentry = 'above'\ntop_out = [\"lock-overlapped\"]\n\
        [option.a]\nkey = 'well.width'\nmin = 4\ndefault = 4\nmax = 5\n\
        [[piece]]\nname = 'a'\nshape = '''\n#.\n##\n'''\npivot = [0.5, '1/2']\ncolour = '#102030'\nentry = [0, -1]";
    let said = |at: usize| {
        let marred = format!("{}\u{200b}{}", &text[..at], &text[at..]);
        load_among(&[("game.toml", &marred)]).err().map(|error| (at, error.to_string()))
    };
    assert!(load_among(&[("game.toml", text)]).is_ok());
    let errors: Vec<_> = (0..=text.len()).filter_map(said).collect();
    let unnamed: Vec<_> = errors.iter().filter(|(_, error)| !error.contains("a zero-width space")).collect();
    assert!(errors.len() > text.len() / 2 && unnamed.is_empty(), "{unnamed:?}");
}

#[test]
fn a_key_s_nickname_is_answered_with_a_key_that_works() {
    let parse = |text: &str| {
        stackwell_rules::RuleFile::parse("mine.toml", text.as_bytes(), &stackwell_rules::NoFiles)
    };
    for nickname in ["das", "ARR", "sdf", "timing.are", "lock-delay"] {
        let error = parse(&format!("extends = 'modern'\n{nickname} = 5")).unwrap_err().to_string();
        let parts: Vec<_> = error.split(['`', '[', ']']).collect();
        parse(&format!("extends = 'modern'\n[{}]\n{} = 5", parts[5], parts[3])).expect(&error);
    }
    assert!(
        parse("").unwrap_err().to_string().starts_with("mine.toml:1: the file has no pieces: add `extends")
    );
}
