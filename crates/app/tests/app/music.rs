//! Which song plays, in menus and in games.

use stackwell_app::scene::Input;
use stackwell_records::{MemoryStore, Store};
use stackwell_sound::Cue;

use crate::rig::Rig;

/// What the music has been told since the last call.
fn heard(rig: &Rig) -> Vec<String> {
    let word = |cue| match cue {
        Cue::Play(song) => Some(song.id().to_owned()),
        Cue::Stop | Cue::Pause | Cue::Resume | Cue::DieAway => Some(format!("{cue:?}")),
        _ => None,
    };
    rig.cues.try_iter().filter_map(word).collect()
}

#[test]
fn the_title_has_a_song_until_a_game_opens_and_again_after_it() {
    let mut rig = Rig::new();
    assert_eq!(heard(&rig), ["overture"]);
    rig.tap("Down Enter Escape");
    assert_eq!(heard(&rig), [""; 0]);
    let mut rig = rig.launch("gameboy").begun();
    assert_eq!(heard(&rig), ["Stop", "pocket"]);
    rig.tap("Escape");
    rig.click("Settings");
    rig.tap("Escape");
    assert_eq!(heard(&rig), ["Pause"]);
    rig.click("Leave game");
    assert_eq!(heard(&rig), ["Stop", "overture"]);
}

#[test]
fn the_menus_song_waits_for_a_player_who_is_elsewhere_and_can_be_turned_off() {
    let mut rig = Rig::new();
    rig.send(Input::FocusLost);
    rig.tap("Down");
    assert_eq!(heard(&rig), ["overture", "Pause", "Resume"]);
    let quiet = Rig::with_settings("sound.menu_music = false").launch("gameboy").begun();
    assert_eq!(heard(&quiet), ["pocket"]);
}

#[test]
fn an_arcade_game_goes_quiet_before_a_section_and_then_changes_song() {
    // Four sections of six levels. Each piece is a level, and each fifth one clears two lines.
    let rules = "extends = 'modern'\nlook.songs = ['overdrive', 'ember']\nstart.queue = 'OOOOOOOOOOOOOOO'\n\
        progress.levels = { kind = 'pieces', section = 6, last = 24, per_clear = [1, 2, 3, 4] }";
    let mut rig = crate::looks::playing(rules, "sound.menu_music = false");
    let mut changes = Vec::new();
    for shift in [-4_i32, -2, 0, 2, 4].repeat(3) {
        changes.extend(heard(&rig).into_iter().map(|cue| (rig.figure("Level"), cue)));
        for _ in 0..shift.abs() {
            rig.tap(if shift < 0 { "Left" } else { "Right" });
            rig.frames(2);
        }
        rig.tap("Space");
        rig.frames(60);
    }
    let levels: Vec<u32> =
        changes.iter().map(|it| it.0.split([' ', '/']).next().unwrap().parse().unwrap()).collect();
    assert_eq!(changes.iter().map(|it| &*it.1).collect::<Vec<_>>(), ["overdrive", "DieAway", "ember"]);
    assert!(levels[1] == 9 && levels[2] >= 12, "{levels:?}");
}

#[test]
fn a_chosen_theme_brings_its_songs_and_a_chosen_song_comes_before_them() {
    let songs = |settings: &str| {
        let store = std::rc::Rc::new(MemoryStore::default());
        let tune = "\u{feff}tempo 90 beat 1 bar 1\r\ninstrument lead pulse\r\nsection a\r\nchords C\r\nlead 1\r\norder a";
        let theme = "extends = 'dusk'\nsongs = { menus = ['prism'], play = ['tune.txt'] }";
        for (path, text) in
            [("themes/tune.txt", tune), ("themes/mine.toml", theme), ("settings.toml", settings)]
        {
            store.write(path, text.as_bytes()).unwrap();
        }
        let mut rig = Rig::on(store);
        rig.tap("Enter");
        heard(&rig.begun())
    };
    assert_eq!(songs(""), ["overture", "Stop", "lantern"]);
    assert_eq!(songs("display.theme = 'mine'"), ["prism", "Stop", "tune.txt"]);
    assert_eq!(
        songs("display.theme = 'mine'\nseats.solo.games.lj65-center.song = 'ember'"),
        ["prism", "Stop", "ember"]
    );
}
