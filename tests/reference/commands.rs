//! `commands.md`: what the program's own `--help` prints.

use std::process::Command;

use crate::page::{Page, code};
use crate::source::Source;

pub fn write(page: &mut Page) {
    let source = Source::of(&["src"]);
    command(page, &source, &[]);
    page.sections(&source, &["Environment variables", "Files that commands write", "Ctrl-C"]);
}

fn command(page: &mut Page, source: &Source, words: &[&str]) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_stackwell"));
    let output =
        program.args(words).arg("--help").env("COLUMNS", "110").env("NO_COLOR", "1").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let help = String::from_utf8(output.stdout).unwrap().replace("stackwell.exe", "stackwell");
    let help: Vec<_> = help.lines().map(str::trim_end).collect();

    let title = code([&["stackwell"], words].concat().join(" "));
    page.heading(2, title.trim_matches('`'));
    page.text(&format!("```text\n{}\n```", help.join("\n")));
    page.text(&source.find_section(&title).unwrap_or_default());
    match words {
        ["bot"] => page.members("key", &Source::of(&["crates/tbp/src"]), "Played"),
        ["duel"] => {
            let tbp = Source::of(&["crates/tbp/src"]);
            page.members("key", &tbp, "MatchResult");
            page.inner_members("key of `players`", &tbp, "MatchResult", "players");
        }
        ["fumen"] => page.text(&Source::of(&["crates/records/src/fumen"]).section("Fumen")),
        _ => {}
    }

    let listed = help.iter().skip_while(|line| **line != "Commands:").take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !["", "help"].contains(name)) {
        command(page, source, &[words, &[name]].concat());
    }
}
