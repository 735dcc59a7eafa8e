//! The window.

use stackwell_records::fumen;

use crate::{
    home::Home,
    narrow::{self, FrontEnd},
    wait,
    xvfb::Window,
};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_line_clears() {
    let home = Home::new();
    narrow::clear_a_line(&mut Window::open(&home, &["play", &narrow::install(&home)]));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_fumen_comes_in_and_goes_out_by_the_system_clipboard() {
    let home = Home::new();
    let mut window = Window::open(&home, &[]);
    // Practice, and then Paste a fumen.
    window.tap("Down Down Down Down Return Down Down Return");
    window.paste(&home.write("copied.txt", "Look (https://example.org/?v115@bhI8KeAgH).\n"), "ctrl+v");
    // Use the page; then, in the practice menu, Copy as a fumen and Copy the link.
    window.tap("Return Escape Down Down Down Down Down Down Down Return Return");
    let link = wait::until(|| window.clipboard());
    assert!(link.starts_with("https://fumen.zui.jp/?v115@"), "{link}");
    assert_eq!(fumen::decode(&link).unwrap()[0].board(), ["#########."]);
}

/// Plays with the clipboard's own shortcuts.
struct WithCtrl(Window);

impl FrontEnd for WithCtrl {
    fn tap(&mut self, key: &str) {
        self.0.tap(match key {
            "Left" => "ctrl+c",
            "Right" => "ctrl+v",
            "Up" => "ctrl+x",
            other => other,
        });
    }

    fn picture(&self) -> Vec<Vec<[u8; 3]>> {
        self.0.picture()
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_play_while_ctrl_is_held() {
    let home = Home::new();
    let rules = narrow::install(&home);
    let settings = std::fs::read_to_string(home.path("settings.toml")).unwrap();
    let keys =
        "left = ['C']\nright = ['V']\ndrop = ['X']\nturn_left = []\nturn_right = []\nhold = []\nflip = []\n";
    home.write("settings.toml", &format!("{settings}[controls.all.solo]\n{keys}"));
    narrow::clear_a_line(&mut WithCtrl(Window::open(&home, &["play", &rules])));
}
