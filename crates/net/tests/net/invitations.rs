//! Codes, links and addresses as people type them.

use std::collections::HashSet;

use stackwell_net::{Fault, Invitation, Server};

#[test]
fn a_code_or_link_reads_however_it_was_pasted() {
    let local = "http://127.0.0.1:7878/#join=4F7K0-M2XW1";
    for (typed, link) in [
        ("4F7K0-M2XW1", local),
        ("\u{feff} 4f7ko m2xwl\r\n", local),
        (local, local),
        ("127.0.0.1/4F7K0M2XW1", local),
        (
            "<HTTPS://Example.org/play/index.html#JOIN=4F7K0-M2XW1>.",
            "https://example.org/play/#join=4F7K0-M2XW1",
        ),
        ("my_host:080//a%20b/?from=a chat#4F7K0-M2XW1", "http://my_host:80//a%20b/#join=4F7K0-M2XW1"),
        ("ws://[::1]:9000/4F7K0-M2XW1", "http://[::1]:9000/#join=4F7K0-M2XW1"),
    ] {
        assert_eq!(Invitation::parse(typed, &Server::default()).unwrap().to_string(), link, "{typed}");
    }
}

#[test]
fn nonsense_is_refused() {
    for typed in ["", "4F7K0", "4F7K0-M2XW11", "4F7K0-M2XWÜ", "http://example.org/"] {
        assert_eq!(Invitation::parse(typed, &Server::default()), Err(Fault::NotACode), "{typed}");
    }
    for typed in [
        "",
        "ftp://example.org",
        "a b",
        "host:99999",
        "host:",
        "user@host",
        "user@host:80",
        "[host]",
        "[::1]x:80",
        "host/\u{202e}",
        "ws://",
        "host/\u{1b}",
    ] {
        assert_eq!(typed.parse::<Server>(), Err(Fault::NotAServer), "{typed}");
    }
}

#[test]
fn fresh_codes_use_the_whole_alphabet_and_do_not_repeat() {
    let codes: HashSet<_> = (0..500).map(|_| Invitation::fresh(Server::default()).unwrap().code).collect();
    assert_eq!(codes.len(), 500);
    let firsts: HashSet<_> = codes.iter().map(|code| code.to_string().remove(0)).collect();
    assert!(firsts.len() >= 30);
}

#[test]
fn a_server_on_this_computer_is_known_for_one() {
    let is_here = |typed: &str| typed.parse::<Server>().unwrap().is_this_computer();
    assert_eq!(["127.0.0.1", "http://LocalHost/play", "[::1]:9000", "ws://[::1]"].map(is_here), [true; 4]);
    assert_eq!(["192.0.2.7", "localhost.example.org", "example.org/localhost"].map(is_here), [false; 3]);
}

fn found(message: &str) -> Option<String> {
    Invitation::parse(message, &Server::default()).ok().map(|it| it.to_string())
}

#[test]
fn a_link_is_found_among_words() {
    let link = "https://example.org/play/#join=4F7KQ-M2XW9";
    for message in [
        "LINK",
        "Come and play! LINK See you at 8.",
        "game #2 (LINK), ok?",
        "[my room](LINK)",
        "here:LINK.",
        "“LINK”",
        "ここ：LINKです",
        "[12:30] ANN-FROM-WORK: <LINK>\r\n",
        "**LINK**",
    ] {
        assert_eq!(found(&message.replace("LINK", link)).as_deref(), Some(link), "{message}");
    }
    assert_eq!(found("try [::1]:80/4f7kq-m2xw9!").unwrap(), "http://[::1]:80/#join=4F7KQ-M2XW9");
}

#[test]
fn a_code_is_found_among_words_that_could_be_codes() {
    for message in
        ["4f7kq m2xw9", "a third-party room, everything set: 4F7KQ–M2XW9?", "code:4f7kqm2xw9", "#4F7KQ-M2XW9"]
    {
        assert_eq!(found(message).unwrap(), "http://127.0.0.1:7878/#join=4F7KQ-M2XW9", "{message}");
    }
}

#[test]
fn a_message_with_no_whole_code_names_no_room() {
    for message in ["", "is everything ready?", "see https://example.org/#join=4F7KQ-M2 now"] {
        assert_eq!(found(message), None, "{message}");
    }
}
