//! Sharing links from the menus, and opening them in another copy of the game.

use stackwell_app::{
    Clipboard, Input, Launch, Pick, Transfer,
    scene::{Heading, Purpose, Role},
};
use stackwell_rules::{Choices, NoFiles, RuleFile};

use crate::rig::Rig;

/// Another player, who has opened the link that `rig` copied.
fn sent(rig: &mut Rig) -> Rig {
    let Some(Clipboard::Copy(link)) = rig.app.take_clipboard() else { panic!("nothing was copied") };
    assert!(link.starts_with("stackwell:#"), "{link}");
    assert!(rig.app.scene().message().concat().contains("they choose Open, and paste the link"));
    let mut other = Rig::new();
    other.click("Open");
    other.pick("Link", Pick::Hover);
    link.chars().for_each(|character| other.send(Input::Text(character)));
    other.tap("Enter");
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
fn a_shared_game_has_its_mode_level_and_options_and_is_offered_as_a_file() {
    let chosen = "[seats.solo.games.nes]\nmode = 'sprint'\nlevel = 9\noptions.codes = 'TEKEOPAO'";
    let mut rig = Rig::with_settings(chosen);
    let name = RuleFile::preset("nes").unwrap().rules().spec().name.clone();
    ["Choose game", &name].into_iter().for_each(|label| rig.click(label));
    let page = rig.app.scene().menu().unwrap().rows.clone();
    rig.click("Share link");
    let mut opened = sent(&mut rig).app.scene().menu().unwrap().rows.clone();
    assert_eq!(opened.remove(1).label, "Keep this game");
    assert_eq!(opened, page);

    rig.click("Save as a file");
    let Some(Transfer::Download(name, file)) = rig.app.take_transfer() else { panic!("no file") };
    let choices = Choices::default().with_mode("sprint").with_option("codes", "TEKEOPAO");
    let wanted = RuleFile::preset("nes").unwrap().resolve(&choices).unwrap().digest();
    assert_eq!(RuleFile::parse(&name, &file, &NoFiles).unwrap().rules().digest(), wanted);
}

#[test]
fn a_link_leads_to_the_player_s_server_if_there_is_one() {
    let mut rig = Rig::with_settings("[online]\nserver = 'wss://blocks.example'");
    ["Choose game", "Modern", "Share link"].into_iter().for_each(|label| rig.click(label));
    let Some(Clipboard::Copy(link)) = rig.app.take_clipboard() else { panic!("nothing was copied") };
    assert!(link.starts_with("https://blocks.example/#rules=1.") && rig.dialog().is_none(), "{link}");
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
    rig.click("Done");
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
