//! The rule editor.

use stackwell_app::{
    Input, Pick, Touch,
    scene::{Card, Element, Item, Role, Value, Well},
};
use stackwell_engine::keys::{Key, Type};
use stackwell_records::Store;
use stackwell_rules::{NoFiles, RuleFile};

use crate::rig::{Rig, ms};

const MINE: &str = "# Mine.\nextends = \"modern\"\nname = \"Mine\"\nwell.width = 8 # narrow\n";

impl Rig {
    fn editing(mut self, game: &str) -> Self {
        self.click("Invent a game");
        self.click(game);
        self
    }

    fn write(&mut self, text: &str) {
        text.chars().for_each(|character| self.send(Input::Text(character)));
    }

    /// The row for a key of a rule file, changed or not.
    fn row_of(&self, key: &str) -> usize {
        let words = key.replace(['_', '-'], " ").to_lowercase();
        let rows = self.app.scene().menu().unwrap().rows.clone();
        let is_it = |label: &str| {
            [words.clone(), format!("{words}s")].contains(&label.trim_end_matches(" •").to_lowercase())
        };
        let row = rows.iter().rposition(|row| is_it(&row.label) && row.value != Value::Heading);
        row.unwrap_or_else(|| panic!("no {key} in {rows:#?}"))
    }

    fn open(&mut self, keys: &str) {
        keys.split('.').for_each(|key| self.send(Input::Pick(self.row_of(key), Pick::Click)));
    }

    fn fill_in(&mut self, keys: &str, text: &str) {
        self.open(keys);
        self.write(text);
        self.tap("Enter");
    }

    fn bench(&self) -> (Well, Card) {
        let Some(Element::Bench(well, card)) = self.app.scene().body.pop() else { panic!("no bench") };
        (well, card)
    }

    fn drawn(&self) -> Vec<(u8, u8)> {
        self.bench().0.field.blocks.iter().map(|block| (block.x, block.y)).collect()
    }

    fn file(&self, name: &str) -> String {
        String::from_utf8(self.store.read(&format!("rules/{name}")).unwrap().expect(name)).unwrap()
    }

    fn reach_keys(&mut self, keys: &[Key]) {
        for key in keys {
            if ["cells", "facings"].contains(&&*key.name) {
                self.pick("Drawn as", Pick::Next);
            }
            self.row_of(&key.name);
            if has_page(&key.kind) {
                self.open(&key.name);
                self.reach(&key.kind);
                self.tap("Escape");
            }
        }
    }

    /// Visits everything that the open page, which is of this type, can hold.
    fn reach(&mut self, kind: &Type) {
        match kind {
            Type::Table(keys) => self.reach_keys(keys),
            Type::Mechanism(variants) => variants.iter().for_each(|variant| {
                self.click("Kind");
                self.open(&variant.name);
                self.reach_keys(&variant.keys);
            }),
            Type::Forms { forms, .. } => forms.iter().enumerate().for_each(|(place, form)| {
                self.click("Form");
                self.send(Input::Pick(place, Pick::Click));
                self.reach(form);
            }),
            Type::List { item, .. } | Type::Map { item, .. } if has_page(item) => {
                let rows = self.app.scene().menu().unwrap().rows.clone();
                let add = rows.iter().position(|row| row.label.starts_with("Add a"));
                self.send(Input::Pick(add.unwrap_or(0), Pick::Click));
                if self.dialog().as_deref() == Some("Which counter?") {
                    self.tap("Enter Enter");
                } else if self.dialog().is_some() {
                    self.write("new");
                    self.tap("Enter");
                }
                self.reach(item);
                self.tap("Escape");
            }
            _ => {}
        }
    }
}

fn has_page(kind: &Type) -> bool {
    matches!(
        kind,
        Type::Table(_) | Type::Mechanism(_) | Type::Forms { .. } | Type::List { .. } | Type::Map { .. }
    )
}

#[test]
fn every_key_has_a_row() {
    let mut rig = Rig::new().editing("Extreme");
    rig.reach(Type::root());
    rig.tap("S");
    // All that was changed on the way is in a file that opens again.
    rig.tap("Escape");
    rig.click("my-extreme.toml");
    rig.row_of("well");
}

#[test]
fn a_painted_piece_is_tried_and_saved() {
    let mut rig = Rig::new().editing("Modern");
    rig.open("piece");
    rig.click("Start a new set");
    assert_eq!(rig.drawn(), [(3, 4)]);
    rig.send(Input::Cell(3, 3, Touch::Press));
    rig.send(Input::Cell(6, 3, Touch::Drag));
    rig.tap("U");
    assert_eq!(rig.drawn(), [(3, 4)], "one undo takes back a whole stroke");
    rig.tap("R");
    rig.tap("Backspace");
    assert_eq!(rig.drawn(), [(3, 3), (3, 4), (4, 3), (5, 3)]);
    assert!(matches!(&rig.bench().1.items[..], [Item::Pieces(facings)] if facings.len() == 4));

    rig.tap("Tab");
    let column = rig.column(0);
    rig.tap("Left");
    rig.frames(2);
    assert_eq!((rig.cells(0, Role::Active).len(), rig.column(0)), (4, column - 1));
    rig.tap("Tab");
    assert_eq!(rig.app.wake(), None);

    rig.tap("S");
    let piece = "[[piece]]\nname = \"A\"\nshape = \"\"\"\n#..\n###\n\"\"\"\n";
    assert_eq!(rig.file("my-modern.toml"), format!("extends = \"modern\"\nname = \"My Modern\"\n\n{piece}"));
}

#[test]
fn a_piece_turns_the_same_however_it_is_written() {
    let mut rig = Rig::new().editing("Extreme");
    rig.open("piece.F");
    rig.click("Place the pivot");
    rig.tap("Enter Escape");
    let [x, y] = rig.bench().0.field.pivot.unwrap();
    assert_eq!((x.fract(), y.fract()), (0.0, 0.0), "a corner");
    let facings = rig.bench().1;
    assert_eq!(facings.items.len(), 2, "turned, and flipped");
    for _ in 0..3 {
        rig.pick("Drawn as", Pick::Next);
        assert_eq!(rig.bench().1, facings);
    }
}

#[test]
fn a_fault_shows_at_once_and_a_bad_figure_is_refused() {
    let mut rig = Rig::new().editing("Extreme");
    rig.fill_in("well.width", "40");
    let refusal = rig.app.scene().dialog.unwrap().card.items.pop();
    assert!(matches!(refusal, Some(Item::Text(text, _)) if text == "40 is out of range: use 4 to 32."));
    rig.tap("Backspace Enter");
    assert!(
        matches!(&rig.bench().1.items[0], Item::Text(text, _) if text.contains("cannot enter a well of 4"))
    );
    rig.tap("Right");
    assert_eq!((rig.bench().0.field.width, rig.selected().0), (5, "Width •".into()));
    rig.tap("Backspace");
    assert_eq!(rig.selected().0, "Width");
}

#[test]
fn a_file_keeps_its_comments_and_is_never_overwritten_unasked() {
    let mut rig = Rig::with_rules(&[("mine.toml", MINE)]).editing("Mine");
    rig.fill_in("well.width", "6");
    rig.tap("S");
    assert_eq!(rig.file("mine.toml"), MINE.replace('8', "6"));

    rig.store.write("rules/mine.toml", MINE.as_bytes()).unwrap();
    rig.tap("Left");
    rig.tap("S");
    assert_eq!(rig.dialog().unwrap(), "Not saved");
    rig.click("Save a copy");
    assert_eq!((rig.file("mine.toml"), rig.file("mine-2.toml")), (MINE.into(), MINE.replace('8', "5")));
}

#[test]
fn unsaved_work_is_lost_only_when_it_is_discarded() {
    let mut rig = Rig::with_rules(&[("mine.toml", MINE)]).editing("Mine");
    rig.fill_in("well.width", "6");
    rig.tap("Escape Escape");
    rig.click("Discard");
    rig.wait(ms(10));
    assert_eq!(rig.store.list("rules").unwrap(), ["mine.toml"]);

    rig.click("Mine");
    rig.fill_in("well.width", "7");
    rig.app.quit();
    assert_eq!((rig.file("mine.toml"), rig.file("unsaved-mine.toml")), (MINE.into(), MINE.replace('8', "7")));
}

#[test]
fn typing_replaces_a_refused_figure_and_saving_keeps_the_selection() {
    let mut rig = Rig::new().editing("Modern");
    rig.fill_in("well.width", "2");
    rig.write("12");
    rig.tap("Enter Escape S");
    assert!(rig.file("my-modern.toml").contains("width = 12"));
    assert_eq!(rig.selected().0, "Well •");
}

#[test]
fn the_pivot_of_a_t_is_in_the_middle_of_its_bar() {
    let pivot = |rig: &Rig| rig.bench().0.field.pivot.unwrap();
    let mut rig = Rig::new().editing("Modern");
    rig.open("piece.T");
    assert_eq!((rig.drawn(), pivot(&rig)), (vec![(2, 3), (3, 3), (3, 4), (4, 3)], [3.5, 3.5]));

    rig.tap("Escape");
    rig.click("Start a new set");
    (2..=4).for_each(|x| rig.send(Input::Cell(x, 3, Touch::Press)));
    assert_eq!((rig.drawn(), pivot(&rig)), (vec![(2, 3), (3, 3), (3, 4), (4, 3)], [3.5, 3.5]));
    rig.tap("S");
    let file = RuleFile::parse("t.toml", rig.file("my-modern.toml").as_bytes(), &NoFiles).unwrap();
    assert_eq!(file.rules().piece(0.into()).facings()[0].cells(), [(-1, 0), (0, 0), (0, 1), (1, 0)]);
}

#[test]
fn filling_and_emptying_a_cell_leaves_every_piece_as_it_was() {
    for preset in ["modern", "nes", "tgm1", "lj65-center", "extreme"] {
        let rules = RuleFile::preset(preset).unwrap().rules().clone();
        let file = format!("extends = '{preset}'\nname = 'Mine'\n");
        let mut rig = Rig::with_rules(&[("mine.toml", &file)]).editing("Mine");
        rig.open("piece");
        for piece in rules.pieces() {
            rig.open(piece.name());
            let pivot = rig.bench().0.field.pivot;
            for _ in 0..2 {
                rig.send(Input::Cell(1, 6, Touch::Press));
                assert_eq!(rig.bench().0.field.pivot, pivot, "{preset} {}", piece.name());
            }
            rig.tap("Escape Escape");
        }
        rig.tap("S");
        assert_eq!(rig.file("mine.toml"), file);
    }
}

#[test]
fn a_typed_shape_may_have_spaces_for_gaps() {
    let mut rig = Rig::new().editing("Modern");
    rig.fill_in("piece.T.shape", " ##/##");
    assert_eq!(rig.drawn(), [(2, 3), (3, 3), (3, 4), (4, 4)]);
}

#[test]
fn a_value_that_would_be_cut_down_is_shown_until_it_is_mended() {
    let file = "extends = 'modern'\nname = 'Mine'\ngarbage.start = { kind = 'holes', rows = 18 }";
    let mut rig = Rig::with_rules(&[("mine.toml", file)]).editing("Mine");
    let says_so = |rig: &Rig| {
        rig.bench()
            .1
            .items
            .iter()
            .any(|it| matches!(it, Item::Text(text, _) if text.contains("only 10 of these 18")))
    };
    assert!(says_so(&rig));
    rig.fill_in("well.height", "36");
    assert!(!says_so(&rig));
}

#[test]
fn a_new_game_does_not_take_the_name_that_another_copy_is_saving_under() {
    let mut first = Rig::new().editing("Modern");
    let mut second = Rig::on(first.store.clone()).editing("Modern");
    first.fill_in("well.width", "6");
    second.fill_in("well.width", "7");
    let claim = first.store.claim("drafts/my-modern.new").unwrap();
    second.tap("S");
    drop(claim);
    first.tap("S");
    assert!(
        first.file("my-modern.toml").contains("width = 6")
            && first.file("my-modern-2.toml").contains("width = 7")
    );
}

fn rescue_notices(rig: &Rig) -> Vec<String> {
    rig.app.scene().notices.into_iter().filter(|notice| notice.contains("Unsaved work")).collect()
}

#[test]
fn rescued_work_is_announced_once_however_the_program_ended() {
    for quits in [true, false] {
        let mut rig = Rig::with_rules(&[("mine.toml", MINE)]).editing("Mine");
        rig.fill_in("well.width", "7");
        assert_eq!(
            rescue_notices(&Rig::on(rig.store.clone())),
            [""; 0],
            "a running copy's draft is left alone"
        );
        if quits {
            rig.app.quit();
        }
        let rig = rig.relaunch();
        assert!(rescue_notices(&rig)[0].contains("rules/unsaved-mine.toml"));
        assert_eq!(rig.store.list("rules").unwrap(), ["mine.toml", "unsaved-mine.toml"]);
        assert_eq!(rig.file("unsaved-mine.toml"), MINE.replace('8', "7"));
        assert_eq!(rescue_notices(&rig.relaunch()), [""; 0]);
    }
}

#[test]
fn work_that_was_saved_undone_or_discarded_leaves_no_draft() {
    for keys in ["S", "U", "Escape Escape"] {
        let mut rig = Rig::with_rules(&[("mine.toml", MINE)]).editing("Mine");
        rig.fill_in("well.width", "7");
        assert_eq!(rig.store.list("drafts").unwrap().len(), 1);
        rig.tap(keys);
        if rig.dialog().is_some() {
            rig.click("Discard");
        }
        assert_eq!(rig.store.list("drafts").unwrap(), [""; 0], "{keys}");
    }
}

#[test]
fn a_puzzle_is_made_with_the_forms_and_the_grid() {
    let mut rig = Rig::new().editing("Modern");
    rig.fill_in("author", "Ada");
    rig.open("start.board");
    for y in [0, 1] {
        rig.send(Input::Cell(0, y, Touch::Press));
        rig.send(Input::Cell(5, y, Touch::Drag));
    }
    rig.tap("Up");
    rig.write("=");
    assert_eq!([Role::Stack, Role::Fixed].map(|role| rig.cells(0, role).len()), [12, 1]);
    rig.tap("U Escape");
    rig.fill_in("queue", "OO");
    rig.tap("Escape");
    rig.open("progress.stage.1");
    for (condition, reading, least) in [("win", "Perfect clears", "1"), ("lose", "Pieces", "2")] {
        rig.open(condition);
        rig.click("Add a reading");
        rig.click(reading);
        rig.write(least);
        rig.tap("Enter Escape");
    }
    rig.fill_in("set", "sight.previews = 9000");
    assert!(format!("{:?}", rig.app.scene().dialog).contains("out of range"));
    rig.tap("Escape");
    rig.fill_in("set", "sight.previews = 1, timing.entry = 3");
    rig.tap("S");
    let file = rig.file("my-modern.toml");
    let lines = [
        "author = \"Ada\"\n",
        "[start]\nboard = \"\"\"\n######....\n######....\n\"\"\"\nqueue = \"OO\"\n",
        "win = { perfect_clears = 1 }\nlose = { pieces = 2 }\n",
        "set = { sight.previews = 1, timing.entry = 3 }\n",
    ];
    assert!(lines.iter().all(|line| file.contains(line)), "{file}");
    RuleFile::parse("mine.toml", file.as_bytes(), &NoFiles).unwrap();
}

#[test]
fn a_files_own_counters_are_offered_in_its_conditions() {
    let rig = Rig::new();
    let file = "extends = 'modern'\n[[progress.counter]]\nname = 'doubles'\n[[progress.stage]]\n";
    rig.store.write("rules/mine.toml", file.as_bytes()).unwrap();
    let mut rig = rig.relaunch().editing("mine");
    rig.open("progress.stage.1.win");
    rig.click("Add a reading");
    rig.click("Doubles");
    rig.tap("S");
    assert_eq!(rig.file("mine.toml"), format!("{file}win = {{ doubles = 1 }}\n"));
}
