//! The terminal front end.

use std::{env, process::Command, rc::Rc};

use rustix::process::{Signal, WaitOptions, waitpid};
use stackwell_app::{App, Platform};

use crate::{
    home::{Home, PROGRAM},
    narrow::{self, FrontEnd},
    pty::{ALL_KEYS, Keyboard, RELEASES, SHIFTED_KEYS, Terminal},
    wait,
};

const LIMITED: &str = "No key releases";
const TITLE_ROW: &str = "Choose game";

fn clears_a_line(keyboard: Keyboard) -> Terminal {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, keyboard, &["play", &narrow::install(&home), "--terminal"]);
    terminal.wait_for("Narrow");
    narrow::clear_a_line(&mut terminal);
    terminal
}

/// With no display, the terminal needs no asking for.
fn title(home: &Home, keyboard: Keyboard) -> Terminal {
    let terminal = Terminal::start(home, keyboard, &[]);
    terminal.wait_for(TITLE_ROW);
    terminal
}

/// A game in which the well is too wide for one step to reach a wall.
fn wide_game(home: &Home) -> Terminal {
    let rules = std::fs::read_to_string(narrow::install(home)).unwrap().replace("width = 4", "width = 12");
    let terminal = Terminal::start(home, Keyboard::Kitty, &["play", &home.write("wide.toml", &rules)]);
    terminal.wait_for("Narrow");
    terminal
}

#[test]
fn eight_wells_fit_80_by_24_and_are_a_list_in_less() {
    let home = Home::new();
    let arguments = [&["play", "modern", "--first-to=2"][..], &["--cpu=beginner"; 7]].concat();
    let mut terminal = Terminal::start(&home, Keyboard::Kitty, &arguments);
    let names_a_line = |text: &str| text.lines().map(|line| line.matches("Beginn").count()).max();
    terminal.resize(80, 24);
    wait::until(|| match terminal.text() {
        text if names_a_line(&text) == Some(4) && text.contains("8/8") => Ok(()),
        text => Err(text),
    });
    terminal.resize(50, 24);
    wait::until(|| match terminal.text() {
        text if text.matches("Beginn").count() >= 7 && names_a_line(&text) <= Some(2) => Ok(()),
        text => Err(text),
    });
}

#[test]
fn a_line_clears_with_key_releases() {
    assert!(!clears_a_line(Keyboard::Kitty).text().contains(LIMITED));
}

#[test]
fn with_the_kitty_protocol_a_text_field_gets_text_and_shift_changes_no_key_in_play() {
    let home = Home::new();
    let mut terminal = title(&home, Keyboard::Kitty);
    terminal.click("Records");
    terminal.wait_for("Profile");
    terminal.click("Open");
    terminal.wait_for("Link or path");
    assert!(!terminal.has_flag(ALL_KEYS), "what AltGr types would be lost");
    assert!(!terminal.has_flag(RELEASES), "an older kitty would erase twice for each Backspace");
    // Backspace comes with no release, and must work each time all the same.
    terminal.send(":#@éxy\x7f\x7f/");
    terminal.wait_for(":#@é/");
    let playing = wide_game(&home);
    wait::until(|| if playing.has_flag(SHIFTED_KEYS) { Err(playing.text()) } else { Ok(()) });
    assert!(playing.has_flag(ALL_KEYS));
}

#[test]
fn a_line_clears_without_key_releases_and_the_limit_is_told() {
    clears_a_line(Keyboard::Plain).wait_for(LIMITED);
}

#[test]
fn a_terminal_that_answers_nothing_is_playable() {
    clears_a_line(Keyboard::Silent).wait_for(LIMITED);
}

#[test]
fn a_held_key_carries_the_piece_to_the_wall_with_no_repeats_from_the_terminal() {
    let home = Home::new();
    let mut terminal = wide_game(&home);
    terminal.tap("x");
    terminal.hold("Left");
    wait::until(|| match terminal.text() {
        screen if screen.contains("▐▁") => Ok(()),
        screen => {
            // A stall on a busy machine pauses the game.
            if screen.contains("Paused") {
                terminal.tap("r");
                terminal.tap("Left");
                terminal.hold("Left");
            }
            Err(screen)
        }
    });
}

#[test]
fn losing_focus_pauses() {
    let home = Home::new();
    let mut terminal = wide_game(&home);
    terminal.send("\x1b[O");
    terminal.wait_for("Resume");
}

#[test]
fn a_terminal_made_too_small_says_so_and_pauses() {
    let home = Home::new();
    let mut terminal = wide_game(&home);
    terminal.resize(28, 8);
    terminal.wait_for("too small");
    terminal.resize(100, 30);
    terminal.wait_for("Resume");
}

#[test]
fn quitting_with_the_mouse_restores_the_terminal() {
    let home = Home::new();
    let mut terminal = title(&home, Keyboard::Kitty);
    assert_eq!(terminal.changes().len(), 6, "only {:?}", terminal.changes());
    terminal.click("Quit");
    assert!(terminal.wait_for_exit().success());
    terminal.wait_until_restored();
}

#[test]
fn control_c_quits_and_restores_the_terminal() {
    for (keyboard, control_c) in [(Keyboard::Kitty, "\x1b[99;5u"), (Keyboard::Plain, "\x03")] {
        let home = Home::new();
        let mut terminal = title(&home, keyboard);
        terminal.send(control_c);
        assert!(terminal.wait_for_exit().success());
        terminal.wait_until_restored();
    }
}

#[test]
fn a_signal_restores_the_terminal_and_is_the_cause_of_death() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let home = Home::new();
        let mut terminal = title(&home, Keyboard::Kitty);
        terminal.signal(signal);
        assert!(terminal.wait_for_exit().signal().is_some(), "{signal:?}");
        terminal.wait_until_restored();
    }
}

#[test]
fn a_suspended_game_gives_the_terminal_back_and_returns_paused() {
    let home = Home::new();
    let mut terminal = wide_game(&home);
    terminal.send("\x1b[122;5u");
    wait::until(|| {
        let news = waitpid(Some(terminal.pid()), WaitOptions::UNTRACED | WaitOptions::NOHANG).unwrap();
        news.filter(|(_, status)| status.stopped()).ok_or_else(|| "it has not stopped".into())
    });
    terminal.wait_until_restored();
    terminal.signal(Signal::CONT);
    terminal.wait_for("Resume");
    terminal.signal(Signal::TERM);
    terminal.wait_for_exit();
    terminal.wait_until_restored();
}

/// The test runs itself again in the terminal, as a game whose calendar panics.
#[test]
fn a_panic_restores_the_terminal_and_can_be_read() {
    const AS_GAME: &str = "as-the-game";
    if env::args().any(|argument| argument == AS_GAME) {
        let mut platform = Platform::in_memory();
        platform.calendar = Rc::new(|| panic!("the calendar is broken"));
        return stackwell_terminal::run(App::new(platform)).unwrap();
    }
    let arguments = ["a_panic_restores_the_terminal", AS_GAME, "--nocapture"];
    let home = Home::new();
    let mut terminal =
        Terminal::start_other(&env::current_exe().unwrap(), &home, Keyboard::Kitty, &arguments);
    terminal.wait_for(TITLE_ROW);
    terminal.click("Play");
    assert!(!terminal.wait_for_exit().success());
    terminal.wait_until_restored();
    terminal.wait_for("the calendar is broken");
}

#[test]
fn a_pipe_is_refused_in_words() {
    let home = Home::new();
    let output = Command::new(PROGRAM).arg("--terminal").env_clear().envs(home.variables()).output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b""[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs a terminal"));
}

#[test]
fn a_rematch_does_not_wait_for_an_outside_bot_to_start_again() {
    // It dies once it has a game, and when started again it says nothing.
    const BOT: &str = r#"
        [ -e "$0.ran" ] && { cat >"$0.heard"; exit; }
        touch "$0.ran"
        echo '{"type":"info","name":"Mayfly","version":"1","author":"","features":[]}'
        read -r rules
        echo '{"type":"ready"}'
        read -r start
    "#;
    let home = Home::new();
    let bot = format!("sh '{}'", home.write("bot.sh", BOT));
    let mut terminal = Terminal::start(&home, Keyboard::Kitty, &["play", "modern", "--bot", &bot]);
    wait::until(|| match terminal.text() {
        screen if screen.contains("Mayfly forfeits") => Ok(()),
        screen => {
            // A stall on a busy machine pauses the game.
            if screen.contains("Paused") {
                terminal.tap("Return");
            }
            Err(screen)
        }
    });
    terminal.click("Play again");
    wait::until(|| std::fs::metadata(home.path("bot.sh.heard")).map_err(|error| error.to_string()));
    // Losing the focus pauses, and unlike Escape does not undo a pause for a stall.
    terminal.send("\x1b[O");
    terminal.wait_for("Paused");
    assert_eq!(std::fs::read_to_string(home.path("bot.sh.heard")).unwrap(), "", "it was told to quit");
}
