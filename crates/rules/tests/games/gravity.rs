use crate::rig::{Plan, plan};

fn narrow(preset: &str) -> Plan {
    plan(preset)
        .keys("well.width = 6\npiece = [{ name = 'o', shape = '#' }, { name = 'i', shape = '#/#/#' }]")
}

#[test]
fn a_loose_group_falls_and_the_chain_builds_the_combo() {
    let game = |preset| {
        narrow(preset).board("#..... #####. .#####").active("o", 0, 5, 1).queue("o").play("1:U 90:-")
    };
    let rig = game("sticky");
    assert_eq!((rig.stack().as_str(), rig.points()), ("", vec![100, 200]));
    assert_eq!(rig.outcomes().iter().map(|outcome| outcome.link).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(game("lj65-center").stack(), "#..... .#####");
}

#[test]
fn touching_blocks_are_joined_under_sticky_but_not_under_cascade() {
    let joined = |preset| {
        narrow(preset).board("....#.").active("o", 0, 5, 5).play("1:U").view().cell(5, 0).unwrap().joins.left
    };
    assert_eq!(["sticky", "cascade", "lj65-center"].map(joined), [true, false, false]);
}

#[test]
fn a_piece_falls_apart_from_its_neighbour_only_under_cascade() {
    // The first block rests on the row that the second completes, beside a block with a pillar below.
    let stack = |preset| {
        narrow(preset)
            .board(".#.... .##### .#.##. ##.##.")
            .active("o", 0, 2, 3)
            .queue("io")
            .play("1:U 3:- 1:L 1:- 1:L 1:U 90:-")
            .stack()
    };
    assert_eq!(stack("sticky"), "###... ##.##. ##.##.");
    assert_eq!(stack("cascade"), "##.... ##.##. #####.");
}

#[test]
fn a_group_inside_another_falls_with_it_and_then_alone() {
    let hooked = "###... #.#.#. #...#. #.###. #..... #####.";
    let rig = narrow("sticky")
        .board(&format!("{hooked} ...... ...... .#####"))
        .active("o", 0, 0, 0)
        .queue("o")
        .play("1:U 90:-");
    assert_eq!(rig.view().board().block_count(), hooked.matches('#').count() as u32);
    assert_eq!(rig.stack(), "###... #.#... #...#. #...#. #.###. #####.");
}

#[test]
fn nothing_falls_without_a_clear() {
    assert_eq!(
        narrow("cascade").board("#..... ......").active("o", 0, 5, 0).queue("o").play("1:U 9:-").stack(),
        "#..... .....#"
    );
}
