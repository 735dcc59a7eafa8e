//! A press does what it was meant for, and nothing else.

use super::*;

const PHONE: Vec2 = vec2(390.0, 844.0);

impl Rig {
    /// A tap that begins this many milliseconds after the last pass.
    fn touch(&mut self, after: u64, at: Pos2) {
        self.pass(after, [finger(1, TouchPhase::Start, at)]);
        self.pass(50, [finger(1, TouchPhase::End, at)]);
    }

    pub(crate) fn swipe(&mut self, from: Pos2, by: Vec2) {
        self.pass(17, [finger(1, TouchPhase::Start, from)]);
        (1..=4).for_each(|step| self.pass(17, [finger(1, TouchPhase::Move, from + by * step as f32 / 4.0)]));
        self.pass(17, [finger(1, TouchPhase::End, from + by)]);
    }

    fn value(&self, label: &str) -> String {
        self.scene().menu().unwrap().rows.iter().find(|row| row.label == label).unwrap().value.words().into()
    }
}

#[test]
fn a_double_tap_or_click_on_cancel_clears_nothing_and_a_later_one_on_clear_does() {
    for by_finger in [true, false] {
        let press = |rig: &mut Rig, after, at| match by_finger {
            true => rig.touch(after, at),
            false => {
                rig.pass(after, []);
                rig.click(at);
            }
        };
        let mut rig = Rig::sized(PHONE, 100, by_finger);
        rig.go(&["Settings", "Controls"]);
        rig.pick("Turn left", Pick::Hover);
        let (keys, clear) = (rig.value("Turn left"), rig.find("Clear"));
        rig.go(&["Turn left"]);
        press(&mut rig, 17, clear);
        assert_eq!(rig.scene().dialog, None, "Cancel is where Clear was");
        (0..2).for_each(|_| press(&mut rig, 200, clear));
        assert_eq!(rig.value("Turn left"), keys);
        press(&mut rig, 600, clear);
        assert_ne!(rig.value("Turn left"), keys);
    }
}

#[test]
fn quick_taps_on_one_arrow_all_count() {
    let mut rig = Rig::sized(PHONE, 100, true);
    rig.go(&["Settings"]);
    let row = rig.harness.get_by_label("Music: 7").rect();
    (0..3).for_each(|_| rig.touch(60, row.right_center() - vec2(16.0, 0.0)));
    assert_eq!(rig.value("Music"), "10");
}

#[test]
fn late_taps_on_the_games_buttons_do_not_hit_the_results() {
    let mut rig = Rig::sized(vec2(320.0, 568.0), 100, true);
    rig.go(&["Play"]);
    rig.drop_until_the_results();
    let (name, again) =
        (rig.scene().name().to_owned(), rig.harness.get_by_label("Play again").rect().center());
    (0..4).for_each(|_| rig.touch(250, again));
    assert_eq!(rig.scene().name(), name);
    rig.touch(600, again);
    assert_eq!(rig.scene().dialog, None);
}

#[test]
fn a_slider_moves_under_a_sideways_drag_but_not_under_a_swipe() {
    let mut rig = Rig::sized(PHONE, 100, true);
    rig.go(&["Settings"]);
    let on_slider = |rig: &Rig| rig.harness.get_by_label("Music: 7").rect().lerp_inside(vec2(0.65, 0.5));
    rig.swipe(on_slider(&rig), vec2(20.0, -90.0));
    assert_eq!(rig.value("Music"), "7");
    assert_ne!(rig.scene().menu().unwrap().selected, 0);
    rig.pick("Accessibility", Pick::Hover);
    rig.go(&[]);
    rig.swipe(on_slider(&rig), vec2(-100.0, 8.0));
    assert_eq!(rig.value("Music"), "0");
}

#[test]
fn a_tap_opens_a_shelf_of_the_gallery_a_swipe_goes_along_it_and_a_tap_chooses() {
    let mut rig = Rig::sized(PHONE, 100, true);
    rig.go(&["Choose game"]);
    rig.touch(17, rig.find("For speed seekers"));
    rig.go(&[]);
    rig.swipe(rig.find("TAP"), vec2(-1000.0, 0.0));
    rig.go(&[]);
    rig.touch(17, rig.find("Ace ARS2"));
    assert_eq!(rig.scene().name(), "Ace ARS2");
}
