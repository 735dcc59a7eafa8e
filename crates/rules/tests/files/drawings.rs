use stackwell_engine::spec::{PieceSpec, RuleSpec};
use stackwell_engine::{Kind, Rules};
use stackwell_rules::to_toml;

use crate::{fault, review, rules};

fn game(keys: &str) -> String {
    format!("extends = 'modern'\n[[piece]]\nname = 'a'\n{keys}\n")
}

fn facings(rules: &Rules) -> Vec<Vec<(i8, i8)>> {
    rules.piece(Kind::new(0)).facings().iter().map(|facing| facing.cells().to_vec()).collect()
}

#[test]
fn spaces_for_gaps_are_read_as_drawn() {
    for (spaced, dotted) in [
        ("shape = '##/ ##'", "shape = '##./.##'"),
        ("shape = ' ##/##'", "shape = '.##/##.'"),
        ("shape = ' # /###/   '", "shape = '.#./###/...'"),
        ("shape = '# #/###'", "shape = '#.#/###'"),
        ("shape = '##./ ##'", "shape = '##./.##'"),
        (r###"shape = "##\n ##""###, "shape = '##./.##'"),
        ("shape = QQQ\n##\n ##\nQQQ", "shape = '##./.##'"),
        ("shape = QQQ\r\n ##  \r\n##\r\nQQQ", "shape = '.##/##.'"),
        ("shape = QQQ\n\t  #\n\t###\n\tQQQ", "shape = '..#/###'"),
        ("shape = QQQ##\n ##QQQ", "shape = '##./.##'"),
        ("shape = QQQ###\n            #QQQ", "shape = '###/.#.'"),
        ("shape = QQQ #\n           ###QQQ", "shape = '.#./###'"),
        ("facings = ['   /###/   ', ' # / # / # ']", "facings = ['.../###/...', '.#./.#./.#.']"),
        ("facings = [QQQ\n  ###\n  QQQ, QQQ\n   #\n   #\n   #QQQ]", "facings = ['###', '.#/.#/.#']"),
    ] {
        let spaced = game(&spaced.replace("QQQ", "\"\"\""));
        assert_eq!(facings(&rules(&spaced)), facings(&rules(&game(dotted))), "{spaced}");
        assert_eq!(review(&spaced), "");
    }
}

#[test]
fn spaces_that_are_only_layout_change_nothing() {
    for (written, kept) in [
        ("\n    ##\n    ##\n  ", "##\n##"),
        ("\n\t##.  \n\t.##\n", "##.\n.##"),
        ("##. / .##", "##. / .##"),
        (" ##./ .## ", "##./ .##"),
        ("# / # / ##", "# / # / ##"),
        (" ### ", "###"),
    ] {
        let text = game(&format!("shape = {written:?}"));
        assert_eq!(rules(&text).spec().pieces[0].shape.as_deref(), Some(kept));
        assert_eq!(review(&text), "", "{written}");
    }
}

#[test]
fn spaces_that_could_be_either_are_reported() {
    for written in ["## / ##", "##.\n .#.", "\t##\n    ##", "##\n\t##", "#\n\n#"] {
        let text = game(&format!("shape = {written:?}"));
        assert!(
            review(&text).starts_with("game.toml:4: the spaces in this drawing may or may not"),
            "{written}"
        );
    }
    assert!(fault(&game("shape = '# . #'")).contains("' ' cannot be in a drawing"));
}

#[test]
fn the_rules_of_a_replay_go_on_ignoring_spaces() {
    let mut spec = RuleSpec::default();
    spec.pieces = vec![PieceSpec::drawn("z", "##/ ##")];
    assert_eq!(spec.pieces[0].shape.as_deref(), Some("##/.##"));
    spec.pieces[0].shape = Some("##/ ##".into());
    let recorded = Rules::check(spec).unwrap();
    assert_eq!(recorded.piece(Kind::new(0)).facings()[0].size(), (2, 2));
    assert_eq!(facings(&rules(&to_toml(&recorded))), facings(&recorded));
}
