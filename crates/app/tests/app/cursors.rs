//! The games with a cursor, played with keys and the pointer.

use stackwell_app::{
    Input, Launch, Touch,
    scene::{Purpose, Role},
};
use stackwell_records::Store;
use stackwell_rules::{NoFiles, RuleFile};

use crate::rig::{Rig, ms};

/// A game on this drawing, to which no rows come.
fn still(preset: &str, board: &str) -> Rig {
    let text = format!("extends = '{preset}'\ncursor.rows.frames = 0\nstart.board = '{board}'");
    let mut rig = Rig::new();
    rig.app.play(Launch::new(RuleFile::parse("still.toml", text.as_bytes(), &NoFiles).unwrap())).unwrap();
    rig.begun()
}

impl Rig {
    /// Makes these touches in no time at all, and waits for what follows.
    fn point(&mut self, touches: &[(u8, u8, Touch)]) -> Vec<(u8, u8)> {
        assert!(self.well(0).field.takes_pointer);
        touches.iter().for_each(|&(x, y, touch)| self.send(Input::Cell(x, y, touch)));
        self.wait(ms(4000));
        let mut cells = self.cells(0, Role::Stack);
        cells.sort_unstable();
        cells
    }
}

#[test]
fn a_drag_takes_a_block_along_its_row_until_it_matches_or_falls() {
    let across = [(5, 0, Touch::Press), (4, 3, Touch::Drag), (0, 0, Touch::Drag)];
    assert_eq!(still("swap", "RRGB.R").point(&across), [(3, 0), (4, 0)]);
    let off_the_edge = [(0, 1, Touch::Press), (5, 1, Touch::Drag)];
    assert_eq!(still("swap", "R...../G.....").point(&off_the_edge), [(0, 0), (1, 0)]);
}

#[test]
fn two_clicks_swap_neighbours_and_nothing_else() {
    assert_eq!(still("swap", "R.....").point(&[(0, 0, Touch::Press), (1, 0, Touch::Press)]), [(1, 0)]);
    assert_eq!(still("swap", "R.....").point(&[(0, 0, Touch::Press), (2, 0, Touch::Press)]), [(0, 0)]);
}

#[test]
fn a_knock_of_the_mouse_leaves_the_cursor_to_the_keys_and_space_swaps() {
    let mut rig = still("swap", "..R...");
    rig.point(&[(5, 8, Touch::Hover)]);
    rig.tap("Space Right X");
    assert_eq!(rig.point(&[]), [(4, 0)]);
}

#[test]
fn a_click_pulls_or_throws_and_the_second_button_pulls_more() {
    let clicks = [(0, 4, Touch::Press), (6, 4, Touch::Erase), (2, 4, Touch::Press)];
    assert_eq!(still("grab", "R.R.G.R").point(&clicks).len(), 1);
}

#[test]
fn a_touch_screen_has_each_games_own_buttons() {
    use Purpose::{Hurry, Left, Menu, Pull, Right, SoftDrop, Swap, Throw, Up};
    let purposes =
        |preset| Rig::playing(preset).app.scene().buttons.iter().map(|it| it.purpose).collect::<Vec<_>>();
    assert_eq!(purposes("swap"), [Left, Right, SoftDrop, Up, Swap, Hurry, Menu]);
    assert_eq!(purposes("grab"), [Left, Right, Pull, Throw, Hurry, Menu]);
}

#[test]
fn a_game_played_with_the_pointer_is_resumed_and_ends_as_a_replay() {
    for preset in ["swap", "grab"] {
        let mut rig = Rig::playing(preset);
        rig.point(&[(0, 1, Touch::Press), (4, 1, Touch::Drag), (3, 0, Touch::Press), (2, 0, Touch::Press)]);
        let stack = |rig: &Rig| {
            rig.well(0).field.blocks.iter().map(|it| (it.x, it.y, it.tile.color)).collect::<Vec<_>>()
        };
        let before = stack(&rig);
        rig.tap("Escape");
        rig.click("Save for later");
        let mut rig = rig.relaunch();
        rig.tap("Enter");
        assert_eq!(stack(&rig), before, "{preset}");
        rig.wait(ms(1500));
        rig.key("C", true);
        rig.wait(ms(60_000));
        assert!(rig.dialog().is_some(), "{preset}");
        assert_eq!(rig.store.list("replays").unwrap().len(), 1, "{preset}");
    }
}
