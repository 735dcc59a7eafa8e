//! `settings.toml`.
#![no_main]

use stackwell_fuzz::assert_harmless;
use stackwell_records::{MemoryStore, SettingsFile, Store};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let store = MemoryStore::default();
    store.write("settings.toml", input).unwrap();
    let (mut file, mut settings, message) = SettingsFile::open(&store);
    assert_harmless(&message.unwrap_or_default());

    settings.display.fullscreen ^= true;
    assert_harmless(&file.save(&store, &settings).unwrap_or_default());
    let is_left_alone = store.read("settings.toml").unwrap().as_deref() == Some(input);
    assert!(is_left_alone || SettingsFile::open(&store).1 == settings, "a change was lost");
});
