mod answers;
mod patterns;
mod player;
mod puzzles;
mod twin;

use std::task::Poll;

use stackwell_engine::{Kind, Rules};
use stackwell_rules::{Disk, RuleFile};

fn preset(name: &str) -> Rules {
    RuleFile::preset(name).unwrap().rules().clone()
}

fn example(name: &str) -> Rules {
    let path = format!("{}/../../examples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    RuleFile::load_among(&path, &[], &Disk).unwrap().rules().clone()
}

fn names(rules: &Rules, queue: &[Kind]) -> String {
    queue.iter().map(|&kind| rules.piece(kind).name()).collect()
}

fn finish<T>(mut advance: impl FnMut() -> Poll<T>) -> T {
    loop {
        if let Poll::Ready(answer) = advance() {
            return answer;
        }
    }
}

/// How many seeds a test tries: `STACKWELL_SEEDS`, or else `usual`.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("STACKWELL_SEEDS").map_or(usual, |it| it.parse().unwrap())
}
