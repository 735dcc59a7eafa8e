//! Counts that other move generators agree on.

use stackwell_engine::Kind;
use stackwell_movegen::{Generator, Instructions, Options, Perft, Stack};
use stackwell_rules::RuleFile;

fn modern(queue: &str, options: Options, set_up: impl Fn(Perft) -> Perft) -> u64 {
    let file = RuleFile::preset("modern").unwrap();
    let rules = file.rules();
    let queue: Vec<Kind> = queue.chars().map(|name| rules.kind_named(&name.to_string()).unwrap()).collect();
    set_up(Perft::new(&Generator::new(rules, options))).count(&Stack::empty(rules), &queue)
}

fn plain(queue: &str) -> u64 {
    modern(queue, Options::default(), |perft| perft)
}

const COUNTS: [(&str, &[u64]); 5] = [
    ("IOLJSZT", &[17, 153, 5266, 188374, 3497187, 67002200, 2647076135]),
    ("TIOLJSZ", &[34, 600, 5578, 201082, 7451934, 142203595, 2785677550]),
    ("SZTIOLJ", &[17, 296, 10620, 193780, 1863501, 70614295, 2740055656]),
    ("LJSZTIO", &[34, 1176, 21200, 391681, 14907945, 283406612, 2852978763]),
    ("IIIIII", &[17, 289, 5069, 92025, 1725571, 33325433]),
];

fn check_counts(depths: std::ops::RangeInclusive<usize>, options: Options) {
    for (queue, counts) in COUNTS {
        for (depth, &count) in (1..).zip(counts).filter(|(depth, _)| depths.contains(depth)) {
            assert_eq!(modern(&queue[..depth], options, |perft| perft), count, "{}", &queue[..depth]);
        }
    }
}

#[test]
fn shallow_counts_are_the_published_ones() {
    for instructions in Instructions::available() {
        check_counts(1..=4, Options::default().instructions(instructions));
    }
}

#[test]
#[ignore = "takes half a minute with --release"]
fn deep_counts_are_the_published_ones() {
    check_counts(5..=7, Options::default());
}

#[test]
fn full_rows_are_removed() {
    assert_eq!(plain("LJIIS"), 7159165);
}

#[test]
fn a_tall_stack_is_searched_from_the_entry() {
    assert_eq!(plain("IIIIII"), 33325433);
}

#[test]
fn threads_share_the_same_count() {
    for (queue, threads) in [("I", 2), ("IO", 2), ("IOLJ", 2), ("IOLJS", 7)] {
        assert_eq!(
            modern(queue, Options::default(), |perft| perft.threads(threads.try_into().unwrap())),
            plain(queue)
        );
    }
}

#[test]
fn hold_adds_the_orders_that_it_allows() {
    let held = |queue| modern(queue, Options::default(), |perft| perft.hold(true));
    assert_eq!(held("TIO"), ["TIO", "TOI", "ITO", "IOT"].map(plain).iter().sum::<u64>());
    assert_eq!(held("SSZ"), plain("SSZ") + plain("SZS"));
}

#[test]
fn half_turns_reach_more() {
    assert!(modern("IOLJ", Options::default().half_turns(true), |perft| perft) > plain("IOLJ"));
}
