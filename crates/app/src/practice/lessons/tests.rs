//! Every lesson's file, as the engine plays it.

use stackwell_engine::{Buttons, Game};

use super::{lesson::Lesson, solution::Solution, verdict::Verdict};

fn verdict(lesson: &Lesson, buttons: &[Buttons]) -> Verdict {
    let setup = &lesson.drill.plan().start.setups()[0];
    let mut game = Game::new(setup);
    let mut frames = buttons.iter().copied().chain([Buttons::NONE; 5000]);
    let play = |held| {
        game.step(setup, held, &mut |_| {});
        Verdict::of(&game.view(setup))
    };
    frames.find_map(play).expect("a verdict")
}

#[test]
fn each_solution_passes_with_any_press_or_pause_a_fifth_longer_or_shorter() {
    let mut random = fastrand::Rng::with_seed(1);
    for lesson in Lesson::all() {
        let solution = &lesson.solution.0;
        assert_eq!(verdict(&lesson, solution), Verdict::Passed, "{}", lesson.name());
        for _ in 0..100 {
            let loosen = |run: &[Buttons]| {
                let slack = (run.len() / 5).max(3);
                vec![run[0]; random.usize(run.len() - slack..=run.len() + slack)]
            };
            let loose: Vec<_> = solution.chunk_by(|a, b| a == b).flat_map(loosen).collect();
            assert_eq!(verdict(&lesson, &loose), Verdict::Passed, "{}: {loose:?}", lesson.name());
        }
    }
}

#[test]
fn no_lesson_is_passed_by_waiting_or_by_dropping() {
    // With a cursor and no rows to come, these buttons end nothing.
    for lesson in Lesson::all().into_iter().filter(|lesson| !lesson.drill.rules().has_cursor()) {
        for button in [Buttons::NONE, Buttons::UP, Buttons::DOWN] {
            let taps = [[button; 10], [Buttons::NONE; 10]].concat().repeat(50);
            assert_ne!(verdict(&lesson, &taps), Verdict::Passed, "{}: {button}", lesson.name());
        }
    }
}

#[test]
fn a_near_miss_is_told_what_it_lacks() {
    let misses = [
        ("first-steps", "10:- 1:U", "belongs in its white outline"),
        ("first-steps", "10:- 30:L 1:U 30:- 30:R 1:U", "still has a gap"),
        ("kick", "10:- 1:A 10:- 1:U", "did not kick"),
        ("kick", "10:- 1:A 40:L 1:B 1:- 1:U", "not into the gap"),
        ("t-spin", "10:- 1:B 5:- 1:R 5:- 1:R 5:- 1:U", "no T-spin"),
        ("auto-shift", "4:- 60:R", "belongs in its white outline"),
        ("auto-shift", "4:- 30:L 77:- 100:L", "not charged"),
        ("initial-rotation", "160:- 10:B 40:R", "entered flat"),
        ("initial-rotation", "170:A", "Now slide it"),
        ("flip", "10:- 1:A 5:- 1:A 5:- 1:R 5:- 1:U", "never flipped"),
        ("flip", "10:- 1:F 5:- 1:U", "missed the gap"),
        ("chain", "10:- 1:U", "begins with a clear"),
        ("stairs", "10:- 200:D", "No four of a colour"),
        ("stairs", "10:- 1:R 5:- 1:R 5:- 1:R 30:D 60:- 1:L 5:- 1:L 60:D", "stopped short"),
        ("germs", "10:- 1:R 5:- 1:R 60:D", "own colour"),
        ("diagonal", "10:- 1:R 60:D", "red block on top"),
        ("swap-chain", "10:- 1:A", "did not land in a three"),
        ("grab-chain", "10:- 1:R 1:- 1:D 1:- 1:U", "three in a column"),
    ];
    let lessons = Lesson::all();
    for (id, inputs, expected) in misses {
        let lesson = lessons.iter().find(|lesson| lesson.id == Some(id)).unwrap();
        let verdict = verdict(lesson, &inputs.parse::<Solution>().unwrap().0);
        assert!(matches!(&verdict, Verdict::Missed(why) if why.contains(expected)), "{id}: {verdict:?}");
    }
}
