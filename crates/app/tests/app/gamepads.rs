use stackwell_app::{
    PadAxis, PadButton,
    PadEvent::{Axis, Button, Connected, Disconnected},
    scene::Role,
};

use crate::rig::{Rig, ms};

fn with_pad(settings: &str) -> Rig {
    let mut rig = Rig::with_settings(settings).launch("modern").begun();
    rig.pad(7, Connected("Pad".into()));
    rig
}

#[test]
fn an_idle_stick_does_not_cancel_the_d_pad() {
    for press in [Button(PadButton::Left, 1.0), Axis(PadAxis::HatX, -1.0)] {
        let mut rig = with_pad("");
        rig.pad(7, press);
        rig.frames(1);
        rig.pad(7, Axis(PadAxis::StickX, 0.02));
        rig.frames(30);
        assert_eq!(rig.column(0), 0);
    }
}

#[test]
fn a_trembling_pull_drops_one_piece() {
    let mut rig = with_pad("");
    for value in [0.55, 0.65, 0.55, 0.65, 0.45, 0.7] {
        rig.pad(7, Axis(PadAxis::StickY, value));
        rig.frames(10);
    }
    assert_eq!(rig.cells(0, Role::Stack).len(), 4);
}

#[test]
fn the_four_way_filter_ignores_a_brushed_up() {
    for (four_way, blocks) in [(false, 4), (true, 0)] {
        let mut rig = with_pad(&format!("gamepads.four_way = {four_way}"));
        for (button, value) in [(PadButton::Left, 1.0), (PadButton::Up, 1.0), (PadButton::Left, 0.0)] {
            rig.pad(7, Button(button, value));
            rig.frames(3);
        }
        assert_eq!(rig.cells(0, Role::Stack).len(), blocks);
    }
}

#[test]
fn losing_a_pad_pauses_and_it_works_again_when_it_returns() {
    let mut rig = with_pad("");
    let column = rig.column(0);
    rig.pad(7, Button(PadButton::Left, 1.0));
    rig.frames(1);
    rig.pad(7, Disconnected);
    assert_eq!(rig.dialog().as_deref(), Some("Paused"));
    rig.pad(8, Connected("Pad".into()));
    rig.pad(8, Button(PadButton::Start, 1.0));
    rig.wait(ms(2000));
    assert_eq!(rig.column(0), column - 1);
    rig.pad(8, Button(PadButton::Right, 1.0));
    rig.frames(1);
    assert_eq!(rig.column(0), column);
}

#[test]
fn in_versus_each_pad_keeps_its_player() {
    let mut rig = Rig::new();
    rig.pad(0, Connected("One".into()));
    rig.pad(1, Connected("Two".into()));
    rig.pad(0, Disconnected);
    rig.pad(1, Disconnected);
    rig.pad(2, Connected("Two".into()));
    rig.click("Versus");
    rig.tap("Enter");
    let mut rig = rig.begun();
    let columns = [rig.column(0), rig.column(1)];
    rig.pad(2, Button(PadButton::Left, 1.0));
    rig.frames(1);
    assert_eq!([rig.column(0), rig.column(1) + 1], columns);
}
