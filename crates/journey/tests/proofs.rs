//! Every built-in challenge, as the engine plays it.

use std::{collections::BTreeSet, fs, path::Path};

use stackwell_engine::Buttons;
use stackwell_journey::{CHAPTERS, Challenge, Entry, MOST_STARS, Solution, Verdict};

/// The lessons of earlier releases, whose passes are stored under these ids.
const LESSONS: [&str; 12] = [
    "first-steps",
    "kick",
    "t-spin",
    "auto-shift",
    "initial-rotation",
    "flip",
    "chain",
    "stairs",
    "germs",
    "diagonal",
    "swap-chain",
    "grab-chain",
];

fn entries() -> impl Iterator<Item = &'static Entry> {
    CHAPTERS.iter().flat_map(|chapter| chapter.entries)
}

fn named(id: &str) -> Challenge {
    entries().find(|entry| entry.id == id).expect(id).challenge()
}

fn stars(challenge: &Challenge, buttons: Vec<Buttons>) -> u8 {
    challenge.judge(&Solution(buttons)).map_or(0, |verdict| verdict.stars())
}

#[test]
fn each_solution_earns_every_star_and_waiting_or_dropping_earns_none() {
    let mut faults = Vec::new();
    for entry in entries() {
        let challenge = entry.challenge();
        if stars(&challenge, challenge.solution.0.clone()) != MOST_STARS {
            faults.push(format!(
                "{}: its solution gets {:?}",
                entry.id,
                challenge.judge(&challenge.solution)
            ));
        }
        let taps = |button| [[button; 10], [Buttons::NONE; 10]].concat().repeat(300);
        let idle = [
            ("waiting", vec![Buttons::NONE; 12_000]),
            ("hard drops", taps(Buttons::UP)),
            ("soft drops", taps(Buttons::DOWN)),
            ("a held soft drop", vec![Buttons::DOWN; 6000]),
        ];
        for (how, buttons) in idle {
            // The very first step teaches only to drop.
            if (stars(&challenge, buttons) > 0) != (entry.id == "first-drop") {
                faults.push(format!("{}: {how}", entry.id));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_file_is_listed_once_and_has_its_own_name_words_and_start() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("challenges");
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = list(&folder).flat_map(|chapter| list(&chapter)).collect();
    files.sort_by_key(|path| path.file_stem().unwrap().to_owned());
    let ids: BTreeSet<_> = entries().map(|entry| entry.id).collect();
    assert!(files.iter().map(|path| path.file_stem().unwrap()).eq(ids), "{files:?}");
    assert!(files.len() >= 100 && files.len() == entries().count());

    let mut seen = BTreeSet::new();
    for challenge in entries().map(Entry::challenge) {
        let name = challenge.name();
        // What fits in a row, a panel and a dialog of a terminal of 80 × 24.
        for (words, most) in [(name, 24), (challenge.goal(), 64), (&challenge.guide.text, 280)] {
            assert!((1..=most).contains(&words.chars().count()), "{name}: {words:?}");
        }
        let spec = challenge.rules().spec();
        let position = format!("{:?}", (&spec.family, spec.hangs(), &spec.start.board, &spec.start.queue));
        for own in [name, &challenge.guide.text, &position, &challenge.guide.solution] {
            assert!(seen.insert(own.to_owned()), "{name}: another has {own:?}");
        }
    }
}

#[test]
fn each_lesson_passes_with_any_press_or_pause_a_fifth_longer_or_shorter() {
    let mut random = fastrand::Rng::with_seed(1);
    for lesson in LESSONS.map(named) {
        for _ in 0..40 {
            let loosen = |run: &[Buttons]| {
                let slack = (run.len() / 5).max(3);
                vec![run[0]; random.usize(run.len() - slack..=run.len() + slack)]
            };
            let loose: Vec<_> = lesson.solution.0.chunk_by(|a, b| a == b).flat_map(loosen).collect();
            assert!(stars(&lesson, loose.clone()) > 0, "{}: {}", lesson.name(), Solution(loose));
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
    for (id, inputs, expected) in misses {
        let verdict = named(id).judge(&inputs.parse().unwrap());
        assert!(
            matches!(&verdict, Some(Verdict::Missed(why)) if why.contains(expected)),
            "{id}: {verdict:?}"
        );
    }
}

fn with_stars(stars: &str) -> Result<Challenge, String> {
    let text = "extends = 'modern'\nstart = { board = '######....', queue = 'IO' }\n\
        progress.stage = [{ win.lines = 1 }]\n[look.guide]\nstars = ";
    Challenge::read("mine.toml", &format!("{text}{stars}"))
}

#[test]
fn each_star_is_judged_by_itself_and_is_put_into_words() {
    let challenge = with_stars("[{ seconds.max = 2 }, { faults.max = 0, holds.max = 0 }]").unwrap();
    let words: Vec<_> = challenge.stars.iter().map(|star| &star.words).collect();
    assert_eq!(words, ["Take 2 seconds or less", "Waste no presses, and never use the hold"]);
    let tries = [
        ("5:- 30:R 1:U", [true, true]),
        ("200:- 30:R 1:U", [false, true]),
        ("5:- 1:L 1:- 30:R 1:U", [true, false]),
    ];
    for (inputs, met) in tries {
        assert_eq!(challenge.judge(&inputs.parse().unwrap()), Some(Verdict::Passed(met.into())), "{inputs}");
    }
}

#[test]
fn a_star_that_cannot_be_judged_is_refused() {
    for (stars, cause) in [("[{ peices.max = 2 }]", "peices"), ("[{ lines = 1 }, {}]", "number 2")] {
        let error = with_stars(stars).err().unwrap();
        assert!(error.contains("mine.toml") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_fault_in_the_guide_names_its_own_line() {
    let error = with_stars("[\n{ lines = 1 },\n{},\n]").err().unwrap();
    assert!(error.starts_with("mine.toml:7: look.guide.stars, number 2: it has no condition"), "{error}");
    let error = with_stars("[]\nsolution = '4:Q'").err().unwrap();
    assert!(error.starts_with("mine.toml:6: look.guide.solution: "), "{error}");
}
