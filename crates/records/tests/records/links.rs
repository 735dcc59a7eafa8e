//! Rules, positions and replays in links.

use std::io;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use stackwell_records::{Link, LinkError, Playback, Position};
use stackwell_rules::{Choices, Files, MAX_FILE_BYTES, RuleFile, presets};

use crate::play;

const PAGE: &str = "https://games.example/stackwell/";

fn holding(kind: &str, file: &[u8]) -> String {
    format!("#{kind}=1.{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(file, 1)))
}

fn sent(link: Link) -> Link {
    Link::read(&link.address(PAGE).unwrap()).unwrap()
}

fn rules(link: Link) -> RuleFile {
    let Link::Rules(file) = link else { panic!("{link:?}") };
    *file
}

#[test]
fn a_preset_makes_a_short_link_and_keeps_its_options() {
    for preset in presets().map(|name| RuleFile::preset(name).unwrap()) {
        let address = Link::Rules(preset.clone().into()).address(PAGE).unwrap();
        assert!(address.starts_with(&format!("{PAGE}#rules=1.")) && address.len() < 400, "{address}");
        let read = rules(Link::read(&address).unwrap());
        assert_eq!(read.rules().spec(), preset.rules().spec());
        assert_eq!(read.options().len(), preset.options().len());
    }
}

#[test]
fn rules_that_extend_a_file_travel_without_it() {
    struct Parent;
    impl Files for Parent {
        fn read(&self, _: &str) -> io::Result<Vec<u8>> {
            Ok(b"extends = 'modern'\n[well]\nwidth = 12".into())
        }
    }
    let file = RuleFile::parse("child.toml", b"extends = 'parent.toml'\nname = 'Child'", &Parent).unwrap();
    assert_eq!(rules(sent(Link::Rules(file.clone().into()))).rules().spec(), file.rules().spec());
}

#[test]
fn a_position_and_a_replay_arrive_whole() {
    let position = Position::new("Drill", "nes", Choices::default(), play::setup("nes", "sprint", 7));
    let Link::Position(read) = sent(Link::Position(position.into())) else { panic!("no position") };
    assert_eq!((&*read.name, read.setup.seed()), ("Drill", 7));

    let replay = play::zen(3, 3 * 3600).replay();
    let Link::Replay(read) = sent(Link::Replay(replay.clone().into())) else { panic!("no replay") };
    assert_eq!(read.to_bytes(), replay.to_bytes());
    assert_eq!(Playback::new(*read).divergence(), None);
}

#[test]
fn version_1_is_read_as_people_paste_it() {
    let sample = "#rules=1.eJxLrShJzUspVrBVUMrNT0ktylPiykvMTQXxwzNTUpW4ostTc3JiucozU0oygKKGRlwAss0PwQ";
    let (head, tail) = sample.split_at(30);
    for text in [sample.into(), format!("<{PAGE}{sample}>."), format!("\u{feff} {head}\r\n  {tail}\n")] {
        assert_eq!(rules(Link::read(&text).unwrap()).rules().spec().name, "Wide", "{text}");
    }
}

#[test]
fn a_link_cut_anywhere_is_refused() {
    let address = holding("rules", b"extends = 'modern'\nname = 'Wide'\n[well]\nwidth = 12");
    for end in "#rules=".len()..address.len() {
        assert_eq!(Link::read(&address[..end]).unwrap_err(), LinkError::Damaged, "{end}");
    }
}

#[test]
fn what_is_wrong_with_a_link_is_named() {
    let fault = |address: &str| Link::read(address).unwrap_err();
    assert_eq!(fault(PAGE), LinkError::NotALink);
    assert_eq!(fault("#rules=2.AAAA"), LinkError::Newer(2));
    assert_eq!(fault(&holding("rules", &vec![b' '; MAX_FILE_BYTES + 1])), LinkError::TooLong);
    assert_eq!(fault(&format!("#replay=1.{}", "A".repeat(40_000))), LinkError::TooLong);
    let wide = fault(&holding("rules", b"extends = 'modern'\n[well]\nwidth = 99")).to_string();
    assert!(wide.contains("shared.toml:3") && wide.contains("width"), "{wide}");
    assert!(matches!(fault(&holding("rules", b"extends = 'mine.toml'")), LinkError::Unplayable(_)));
    assert!(matches!(fault(&holding("position", b"{}")), LinkError::Unplayable(_)));
}

#[test]
fn a_long_replay_is_neither_sent_nor_taken() {
    let replay = play::zen(1, 110_000).replay();
    assert_eq!(Link::read(&holding("replay", &replay.to_bytes())).unwrap_err(), LinkError::TooLong);
    assert_eq!(Link::Replay(replay.into()).address(PAGE).unwrap_err(), LinkError::TooLong);
}
