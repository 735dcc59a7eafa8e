//! Times perft. With no arguments it prints a table of ratios; `PRESET QUEUE [THREADS]` times one count.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Instant;

use stackwell_engine::{Kind, Rules};
use stackwell_movegen::{Generator, Instructions, Options, Perft, Stack};
use stackwell_rules::{NoFiles, RuleFile};

const RUNS: usize = 5;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [name, queue, threads @ ..] = arguments.as_slice() {
        let threads = threads.first().map_or(1, |threads| threads.parse().expect("a number of threads"));
        let (count, seconds) = timed(perft(&preset(name), queue, Options::default(), threads));
        println!("{count} in {seconds:.3} s");
    } else {
        compare_counts();
        compare_methods();
    }
}

fn preset(name: &str) -> Rules {
    RuleFile::preset(name).expect("a preset").rules().clone()
}

fn kinds(rules: &Rules, queue: &str) -> Vec<Kind> {
    let names = queue.split_inclusive(|letter| letter == ',' || !queue.contains(','));
    names.map(|name| rules.kind_named(name.trim_end_matches(',')).expect("a piece")).collect()
}

fn perft(rules: &Rules, queue: &str, options: Options, threads: usize) -> impl Fn() -> u64 + use<> {
    let (generator, stack, queue) =
        (Generator::new(rules, options), Stack::empty(rules), kinds(rules, queue));
    let threads = NonZeroUsize::new(threads).expect("at least one thread");
    move || Perft::new(&generator).threads(threads).count(&stack, &queue)
}

fn timed(work: impl FnOnce() -> u64) -> (u64, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

/// The best rate of several runs, in millions a second.
fn rate(mut work: impl FnMut() -> u64) -> f64 {
    (0..RUNS)
        .map(|_| timed(&mut work))
        .map(|(count, seconds)| count as f64 / seconds / 1e6)
        .fold(0.0, f64::max)
}

fn compare_counts() {
    let (modern, fastest) = (preset("modern"), Options::default());
    let changed = |keys: &str| {
        let text = format!("extends = 'modern'\n{keys}");
        RuleFile::parse("bench.toml", text.as_bytes(), &NoFiles).expect("valid rules").rules().clone()
    };
    let queue = "IOLJSZ";
    let cases = [
        ("modern", perft(&modern, queue, fastest, 1)),
        ("modern, two threads", perft(&modern, queue, fastest, 2)),
        ("modern, portable", perft(&modern, queue, fastest.instructions(Instructions::Portable), 1)),
        ("modern, half turns", perft(&modern, queue, fastest.half_turns(true), 1)),
        ("modern, with flips", perft(&changed("rotation.flips = true"), queue, fastest, 1)),
        ("modern, 32 wide", perft(&changed("well.width = 32"), "IOLJS", fastest, 1)),
        ("nes", perft(&preset("nes"), queue, fastest, 1)),
        ("tgm1", perft(&preset("tgm1"), queue, fastest, 1)),
        ("tgm3, ending in T", perft(&preset("tgm3"), "IOLJT", fastest, 1)),
        ("lj65-center", perft(&preset("lj65-center"), queue, fastest, 1)),
    ];
    println!("perft, with {:?} instructions", Generator::new(&modern, fastest).instructions());
    print_ratios("sequences", cases.map(|(name, work)| (name, rate(work))));
}

/// Times a T on every stack that four pieces make.
fn compare_methods() {
    let rules = preset("modern");
    let generator = Generator::new(&rules, Options::default());
    let (mut stacks, mut placements, mut landings) = (vec![Stack::empty(&rules)], Vec::new(), Vec::new());
    for kind in kinds(&rules, "IOLS") {
        for stack in std::mem::take(&mut stacks) {
            generator.placements(&stack, generator.entry(kind), &mut placements);
            for &at in &placements {
                stacks.push(stack);
                generator.place(stacks.last_mut().expect("just added"), at);
            }
        }
    }
    let entry = generator.entry(kinds(&rules, "T")[0]);
    let on_each = |search: &mut dyn FnMut(&Stack)| rate(|| stacks.iter().map(&mut *search).count() as u64);
    println!("\none search for a T");
    print_ratios(
        "stacks",
        [
            ("count", on_each(&mut |stack| _ = black_box(generator.count(stack, entry)))),
            ("placements", on_each(&mut |stack| generator.placements(stack, entry, &mut placements))),
            ("landings", on_each(&mut |stack| generator.landings(stack, entry, &mut landings))),
            (
                "landings, in mid-fall",
                on_each(&mut |stack| generator.landings(stack, entry.moved(0, -1), &mut landings)),
            ),
        ],
    );
}

fn print_ratios<const N: usize>(unit: &str, rates: [(&str, f64); N]) {
    for (name, rate) in rates {
        println!("  {name:<24}{rate:8.1} million {unit} a second {:6.2} ×", rate / rates[0].1);
    }
}
