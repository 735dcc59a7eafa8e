//! Theme files, and the pictures and songs that they name.
#![no_main]

use std::rc::Rc;

use stackwell_fuzz::assert_harmless;
use stackwell_records::{MemoryStore, Store};
use stackwell_theme::{Folder, faint_colours, is_theme};

const NAMES_MEDIA: &[u8] = b"background.picture = 'input'\nsongs.play = ['input.ogg', 'input.txt']";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let store = Rc::new(MemoryStore::default());
    for name in ["input.toml", "input", "input.ogg", "input.txt"] {
        store.write(name, input).unwrap();
    }
    store.write("media.toml", NAMES_MEDIA).unwrap();
    is_theme(input);
    for file in ["input.toml", "media.toml"] {
        match Folder::whole(store.clone()).load(file) {
            Ok(theme) => {
                [&theme.name, &theme.description].into_iter().for_each(|text| assert_harmless(text));
                faint_colours(&theme.palette);
                let background = &theme.background;
                let mut inks = background.layers.iter().flat_map(|layer| &layer.colours);
                assert!(inks.all(|ink| background.colour(ink, background.stage_at(u32::MAX)).is_some()));
            }
            Err(mistake) => assert_harmless(&mistake.to_string()),
        }
    }
});
