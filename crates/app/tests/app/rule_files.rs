//! The player's own rule files: in the menu, dropped, and saved during play.

use std::{cell::RefCell, io, rc::Rc};

use stackwell_app::{App, Input, Pick, Platform, scene::Value};
use stackwell_records::{MemoryStore, Store};
use stackwell_rules::Files;

use crate::rig::{Rig, ms};

const NARROW: &str = "extends = 'modern'\nwell.width = 6";

impl Rig {
    pub fn with_rules(files: &[(&str, &str)]) -> Self {
        let rig = Self::new();
        files.iter().for_each(|(name, text)| rig.save(name, text));
        rig.relaunch()
    }

    fn save(&self, name: &str, text: &str) {
        self.store.write(&format!("rules/{name}"), text.as_bytes()).unwrap();
    }
}

#[test]
fn the_folder_is_listed_with_its_broken_files() {
    let mut rig = Rig::with_rules(&[("narrow.toml", NARROW), ("notes.txt", "")]);
    rig.save("wrong.toml", "extends = 'modern'\nwell.widht = 6");
    rig.click("Choose game");
    rig.pick("wrong.toml", Pick::Click);
    let menu = rig.app.scene().menu().unwrap().clone();
    assert_eq!(menu.help(), "wrong.toml, line 2: unknown key `widht`: did you mean `width`?");
    let last: Vec<_> =
        menu.rows.iter().skip_while(|row| row.label != "Your files").take(3).map(|row| &*row.label).collect();
    assert_eq!(last, ["Your files", "narrow", "wrong.toml"]);
    assert_eq!(rig.app.wake(), None);

    rig.click("narrow");
    let mut rig = rig.relaunch();
    rig.click("Play");
    assert_eq!(rig.well(0).field.width, 6);
}

#[test]
fn a_launch_reads_no_file_of_a_full_folder() {
    struct Reads(RefCell<Vec<String>>);
    impl Files for Reads {
        fn read(&self, path: &str) -> io::Result<Vec<u8>> {
            self.0.borrow_mut().push(path.into());
            Err(io::ErrorKind::NotFound.into())
        }
    }
    let (store, reads) = (Rc::new(MemoryStore::default()), Rc::new(Reads(RefCell::default())));
    (0..500).for_each(|number| store.write(&format!("rules/{number}.toml"), NARROW.as_bytes()).unwrap());
    let mut platform = Platform::in_memory();
    (platform.store, platform.files) = (store, reads.clone());
    assert!(App::new(platform).scene().menu().is_some());
    assert_eq!(reads.0.take(), Vec::<String>::new());
}

#[test]
fn a_dropped_file_is_offered_or_explained() {
    let mut rig = Rig::new();
    rig.send(Input::Dropped("odd.toml".into(), Some(b"extends = 'moden'".into())));
    assert!(rig.app.scene().notices[0].starts_with("odd.toml, line 1: there is no preset or file `moden`"));
    rig.send(Input::Dropped("narrow.toml".into(), Some(NARROW.into())));
    assert_eq!(rig.selected(), ("narrow".into(), Value::Action("narrow.toml".into())));
    rig.tap("Escape");
    rig.click("Play");
    assert_eq!(rig.well(0).field.width, 6);
}

#[test]
fn a_game_follows_its_files_and_outlives_a_mistake() {
    let mut rig = Rig::with_rules(&[("base.toml", NARROW), ("child.toml", "extends = 'base'")]);
    rig.send(Input::Dropped("rules/child.toml".into(), None));
    rig.tap("Escape");
    rig.click("Play");
    let mut rig = rig.begun();

    rig.tap("Left");
    rig.frames(2);
    let column = rig.column(0);
    rig.save("base.toml", "extends = 'modern'\nwell.width = 60");
    rig.wait(ms(600));
    assert!(
        rig.app.scene().notices[0].starts_with("Not reloaded. base.toml, line 2: `well.width`: 60 is out")
    );
    assert_eq!((rig.well(0).field.width, rig.column(0), rig.dialog()), (6, column, None));

    rig.save("base.toml", "extends = 'modern'\nwell.width = 12");
    rig.wait(ms(600));
    assert_eq!((rig.well(0).field.width, rig.app.scene().notices), (12, vec!["Reloaded child.".into()]));

    rig.send(Input::FocusLost);
    rig.save("child.toml", "extends = 'base'\nwell.width = 5");
    rig.wait(ms(600));
    assert_eq!((rig.well(0).field.width, rig.dialog()), (5, Some("Paused".into())));
}
