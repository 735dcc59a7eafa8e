use stackwell_engine::Kind;
use stackwell_engine::spec::{Curve, Fall, Lock, Picker};
use stackwell_rules::{NoFiles, RuleFile, diff, starter_file};

use crate::{load_among, rules};

const GAPS: &str = r####"extends = "extreme"
name = "Gaps é"

[[piece]]
name = "gap"
cells = [[-1, 0], [1, 0]]

[[piece]]
name = "hook"
shape = """
##.
.#.
.##
"""

[[piece]]
name = "dôt"
shape = "#"
"####;

#[test]
fn a_few_lines_make_a_game_with_sensible_defaults() {
    let rules = rules(GAPS);
    let entry = |kind| rules.cells(rules.piece(Kind::new(kind)).entry()).collect::<Vec<_>>();
    assert_eq!(rules.pieces().iter().map(|piece| piece.name()).collect::<Vec<_>>(), ["gap", "hook", "dôt"]);
    assert_eq!(entry(0), [(3, 19), (5, 19)]);
    assert_eq!(rules.piece(Kind::new(1)).facings()[0].cells(), [(-1, 1), (0, -1), (0, 0), (0, 1), (1, -1)]);
    assert_eq!(entry(2), [(4, 19)]);
    assert_ne!(rules.piece(Kind::new(0)).colour(), rules.piece(Kind::new(1)).colour());
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let wide = GAPS.encode_utf16();
    for saved in [
        format!("\u{feff}{}", GAPS.replace('\n', "\r\n")).into_bytes(),
        GAPS.replace('\n', "  \n\t").into_bytes(),
        GAPS.replace("extends = \"extreme\"", "EXTENDS = \" Extreme \"")
            .replace("[[piece]]", "[[Piece]]")
            .into_bytes(),
        [0xfeff].into_iter().chain(wide.clone()).flat_map(u16::to_le_bytes).collect(),
        [0xfeff].into_iter().chain(wide).flat_map(u16::to_be_bytes).collect(),
        GAPS.chars().map(|letter| letter as u8).collect(),
    ] {
        assert_eq!(*RuleFile::parse("game.toml", &saved, &NoFiles).unwrap().rules(), rules(GAPS));
    }
    let spelt = rules("extends = 'LJ65_centre'\nrotation.kicks.default.center-column = 'First Blocked'");
    assert_eq!(
        spelt,
        rules("extends = 'lj65-center'\nrotation.kicks.default.centre_column = 'first-blocked'")
    );
}

#[test]
fn any_latin_1_is_read_wherever_it_stands() {
    for letter in '\u{80}'..='\u{ff}' {
        for text in [format!("a{letter}"), format!("{letter}b"), format!("é{letter}\n")] {
            let saved: Vec<_> = text.chars().map(|letter| letter as u8).collect();
            assert_eq!(stackwell_rules::text::decoded(&saved), text);
        }
    }
}

#[test]
fn tables_merge_but_lists_curves_and_changed_mechanisms_are_replaced() {
    let spec = |keys: &str| rules(&format!("extends = 'tap'\n{keys}")).spec().clone();
    let merged = spec("timing.fall.gravity = { base = 7 }");
    let Fall::Accumulator { gravity: Curve::Sum(terms), unit: 256 } = merged.timing.fall else { panic!() };
    assert_eq!((terms.base, terms.from_level.len()), (7, 0));
    assert_eq!(spec("randomizer.picker = 'bag'").randomizer.picker, Picker::Bag { copies: 1 });
    assert_eq!(spec("timing.lock.kind = 'blocked-fall'").timing.lock, Lock::BlockedFall {});
    assert_eq!(spec("randomizer.never_first = ['I']").randomizer.never_first, ["I"]);
    assert_eq!(spec("sight.ghost_until = 'none'").sight.ghost_until, None);
}

#[test]
fn a_parent_is_found_beside_its_child() {
    let files = [
        ("games/child.toml", "extends = 'base/parent'\nwell.height = 12"),
        ("games/base/parent.toml", "extends = 'nes'\nname = 'Parent'\nwell.width = 6"),
    ];
    let file = load_among(&files).unwrap();
    let spec = file.rules().spec();
    assert_eq!(
        (spec.name.as_str(), spec.family.as_str(), spec.well.width, spec.well.height),
        ("child", "NES", 6, 12)
    );
    assert_eq!(file.paths().len(), 2);
}

#[test]
fn wells_run_from_4_by_4_to_32_by_64() {
    for preset in stackwell_rules::presets().filter(|name| !["extreme", "swap", "grab"].contains(name)) {
        let board = |size: &str| rules(&format!("extends = '{preset}'\nwell = {size}")).empty_board();
        let (least, most) = (board("{ width = 4, height = 4 }"), board("{ width = 32, height = 64 }"));
        assert_eq!((least.width(), most.width(), most.height()), (4, 32, 64));
    }
}

#[test]
fn only_what_affects_play_changes_the_digest() {
    let digest = |keys: &str| rules(&format!("extends = 'modern'\n{keys}")).digest();
    assert_eq!(
        digest("name = 'Mine'\nlook.ghost = 'dotted'\nwell.width = 10\nprogress.highest_start = 5"),
        digest("")
    );
    assert_ne!(digest("sight.previews = 4"), digest(""));
    let piece = |keys| digest(&format!("piece = [{{ name = 'a', shape = '##', {keys} }}]"));
    assert_eq!(piece("colour = 'red'"), piece("tile = 2"));
}

#[test]
fn a_diff_lists_each_changed_key() {
    let (before, after) =
        (rules("extends = 'nes'"), rules("extends = 'nes'\nwell.width = 8\nscoring.cap = 'none'"));
    let lines: Vec<_> = diff(&before, &after).iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["- well.width = 10\n+ well.width = 8", "- scoring.cap = 999999"]);
}

#[test]
fn a_starter_file_plays_as_its_parent_and_its_suggestions_work() {
    let parent = RuleFile::preset("tgm1").unwrap();
    let text = starter_file("My \"game\"", &parent);
    assert_eq!(rules(&text).digest(), parent.rules().digest());
    let (head, suggestions) = text.split_once("to try it.").unwrap();
    let tried = format!("{head}{}", suggestions.replace("\n# Pieces", "\n## Pieces").replace("\n# ", "\n"));
    assert_eq!(rules(&tried).piece(Kind::new(0)).facings()[0].cells().len(), 3);
}
