//! `cargo bench -p stackwell-rules`: the engine's speed over recorded play. Any allocation would be listed.

#[path = "../tests/games/player.rs"]
mod player;

use divan::counter::ItemsCount;
use divan::{AllocProfiler, Bencher, black_box};
use stackwell_engine::colour::Stack;
use stackwell_engine::{Block, Buttons, Event, Game, Handling, Match, Placement, Setup, Start};
use stackwell_rules::{NoFiles, RuleFile, presets};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

/// An item is a frame.
#[divan::bench(args = presets())]
fn step(bencher: Bencher, preset: &str) {
    let setup = Setup::plain(RuleFile::preset(preset).unwrap().rules().clone(), 1);
    let buttons = player::record(&setup, 20_000);
    bencher.counter(ItemsCount::new(buttons.len())).with_inputs(|| Game::new(&setup)).bench_refs(|game| {
        for &held in &buttons {
            game.step(black_box(&setup), held, &mut |_| {});
        }
    });
}

/// An item is a frame of unhurried play, which is stepped frame by frame or skipped through.
#[divan::bench(args = ["modern", "nes"], consts = [false, true])]
fn skipping<const SKIPS: bool>(bencher: Bencher, preset: &str) {
    let setup = Setup::plain(RuleFile::preset(preset).unwrap().rules().clone(), 1);
    let buttons = player::record_with_thought(&setup, 20_000, 30);
    bencher.counter(ItemsCount::new(buttons.len())).with_inputs(|| Game::new(&setup)).bench_refs(|game| {
        if SKIPS {
            game.step_through(black_box(&setup), &buttons, None);
        } else {
            buttons.iter().for_each(|&held| game.step(black_box(&setup), held, &mut |_| {}));
        }
    });
}

/// The same frames as `step`, through a match of one.
#[divan::bench(args = ["modern", "nes"])]
fn solo_match(bencher: Bencher, preset: &str) {
    let setup = Setup::plain(RuleFile::preset(preset).unwrap().rules().clone(), 1);
    let buttons = player::record(&setup, 20_000);
    let start = Match::solo(setup);
    bencher.counter(ItemsCount::new(buttons.len())).with_inputs(|| start.clone()).bench_refs(|game| {
        for &held in &buttons {
            black_box(&mut *game).step(&[held], &mut |_, _| {});
        }
    });
}

#[divan::bench]
fn copy(bencher: Bencher) {
    let game = Game::new(&Setup::plain(RuleFile::preset("modern").unwrap().rules().clone(), 1));
    let mut copy = game;
    bencher.bench_local(|| *black_box(&mut copy) = *black_box(&game));
}

/// A whole chain in the largest well, with no delays, so that it resolves within one step.
#[divan::bench]
fn longest_chain(bencher: Bencher) {
    let text = "extends = 'sticky'
        well = { width = 32, height = 64, entry = 'inside' }
        timing = { after_lock = 0, clear = 0, settle = 0 }
        piece = [{ name = 'dot', shape = '#' }]";
    let rules = RuleFile::parse("chain.toml", text.as_bytes(), &NoFiles).unwrap().rules().clone();
    // Alternate rows fill each other's gaps, so every block falls alone and every link moves the whole well.
    let mut start = Start::default();
    let filled = |x: usize, y: usize| if y == 0 { x > 0 } else { (x + y).is_multiple_of(2) };
    start.board =
        (0..64).map(|y| (0..32).map(|x| filled(x, y).then_some(Block::Garbage(0))).collect()).collect();
    start.active = Some(Placement::default());
    let setup = Setup::new(rules, Handling::default(), 1, start).unwrap();
    bencher.with_inputs(|| Game::new(&setup)).bench_refs(|game| {
        let mut lines = 0;
        game.step(&setup, Buttons::UP, &mut |event| {
            if let Event::Counted(outcome) = event {
                lines += outcome.lines;
            }
        });
        assert_eq!(lines, 32);
    });
}

/// The longest chain that fits the well of `pairs`. One cell is left for a block to land in.
fn nineteen_links() -> Setup {
    let text = "extends = 'pairs'
        piece = [{ name = 'dot', shape = '#' }]
        controls.up = { drops = 'on-press', locks = 'landed' }
        timing = { split = [0], after_lock = 0, clear = 0, settle = 0, bounce = 0 }
        start.board = '''
            BB.BG./PRRGPG/YPBPRP/PPRGPR/BYBGGP/BYPRPG/GBPBGY
            RYGGBB/GGBRGP/GRPGPY/RPRPPY/RGPBBB/PGGBGY'''";
    let rules = RuleFile::parse("chain.toml", text.as_bytes(), &NoFiles).unwrap().rules().clone();
    let mut start = Start::default();
    start.active = Some(Placement { x: 2, y: 12, ..Placement::default() });
    start.active_hues = "O".parse().unwrap();
    Setup::new(rules, Handling::default(), 1, start).unwrap()
}

/// As a bot resolves it, in a [`Stack`].
#[divan::bench]
fn chain_of_19_resolved(bencher: Bencher) {
    let setup = nineteen_links();
    let board = *Game::new(&setup).view(&setup).board();
    bencher.bench(|| {
        assert_eq!(Stack::<1>::of(black_box(&board), setup.rules()).resolve(setup.rules()).links, 19)
    });
}

/// As the game plays it, with no delays, so that it takes one step.
#[divan::bench]
fn chain_of_19_played(bencher: Bencher) {
    let setup = nineteen_links();
    bencher.with_inputs(|| Game::new(&setup)).bench_refs(|game| {
        game.step(&setup, Buttons::UP, &mut |_| {});
        assert_eq!(game.view(&setup).longest_chain(), 19);
    });
}
