//! Sharing links from the menus, and opening them in another copy of the game.

use stackwell_app::{
    Clipboard, Launch,
    scene::{Heading, Purpose, Role},
};
use stackwell_rules::RuleFile;

use crate::rig::Rig;

/// Another player, who has opened the link that `rig` copied.
fn sent(rig: &mut Rig) -> Rig {
    let Some(Clipboard::Copy(link)) = rig.app.take_clipboard() else { panic!("nothing was copied") };
    assert!(link.starts_with("http://127.0.0.1:7878/#"), "{link}");
    let mut other = Rig::new();
    other.app.open_link(&link).unwrap();
    other
}

#[test]
fn shared_rules_open_ready_to_start() {
    let (mut rig, name) = (Rig::new(), RuleFile::preset("tgm3").unwrap().rules().spec().name.clone());
    ["Choose game", &name, "Share link"].into_iter().for_each(|label| rig.click(label));
    let other = sent(&mut rig);
    assert_eq!((other.app.scene().heading, &*other.selected().0), (Heading::Title(name), "Start"));
}

#[test]
fn a_shared_position_opens_in_practice() {
    let (mut rig, mut launch) = (Rig::new(), Launch::new(RuleFile::preset("modern").unwrap()));
    (launch.practice, launch.fumen) = (true, Some("v115@9gI8AeI8AeI8AeI8KeAgH".into()));
    rig.app.play(launch).unwrap();
    rig.tap("Escape");
    rig.click("Share link");
    assert_eq!(sent(&mut rig).cells(0, Role::Stack).len(), 36);
}

#[test]
fn a_shared_replay_ends_as_the_game_did() {
    let mut rig = Rig::playing("modern");
    rig.play_to_the_end("Space", "Down");
    rig.click("Watch replay");
    rig.tap("End S");
    let mut other = sent(&mut rig);
    other.tap("End");
    assert_ne!(rig.figure("Score"), "0");
    assert_eq!(other.figure("Score"), rig.figure("Score"));
}

#[test]
fn a_touch_screen_gets_only_the_buttons_that_the_rules_use() {
    let has =
        |preset, purpose| Rig::playing(preset).app.scene().buttons.iter().any(|it| it.purpose == purpose);
    for purpose in [Purpose::Drop, Purpose::Hold, Purpose::HalfTurn] {
        assert!(has("modern", purpose) && !has("nes", purpose), "{purpose:?}");
    }
    assert!(has("nes", Purpose::TurnLeft) && Rig::new().app.scene().buttons.is_empty());
}
