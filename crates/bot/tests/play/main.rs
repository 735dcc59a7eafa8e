//! The bot as its callers see it.

mod colours;
mod cursor;
mod rows;
mod tactics;

use stackwell_bot::{Aim, Bot, Strength};
use stackwell_engine::{Buttons, Contest, Match, PlayerId, Rules, Setup, Tick, Verdict};
use stackwell_rules::{NoFiles, RuleFile};

fn rules(text: &str) -> Rules {
    let file = RuleFile::parse("test.toml", text.as_bytes(), &NoFiles);
    file.unwrap_or_else(|error| panic!("{error}")).rules().clone()
}

/// A preset with some keys changed.
fn variant(preset: &str, changes: &str) -> Rules {
    rules(&format!("extends = '{preset}'\n{changes}"))
}

fn preset(name: &str) -> Rules {
    RuleFile::preset(name).unwrap().rules().clone()
}

/// The frames from each press of Left or Right to the next, and likewise for the turn buttons.
fn gaps_between_presses(frames: &[Buttons]) -> [Vec<usize>; 2] {
    [Buttons::LEFT | Buttons::RIGHT, Buttons::CW | Buttons::CCW | Buttons::HALF].map(|finger| {
        let presses: Vec<_> =
            (1..frames.len()).filter(|&at| (frames[at] - frames[at - 1]).has(finger)).collect();
        presses.windows(2).map(|pair| pair[1] - pair[0]).collect()
    })
}

#[test]
fn a_stronger_opponent_wins() {
    for (name, seed, stronger) in [
        ("modern", 1, Strength::Casual),
        ("lj65-center", 1, Strength::Skilled),
        ("pairs", 2, Strength::Skilled),
        ("capsules", 2, Strength::Skilled),
        ("triples", 2, Strength::Skilled),
    ] {
        let setup = Setup::plain(preset(name), seed);
        let bot = Bot::new(setup.rules(), Aim::Versus);
        let mut players = [Strength::Beginner, stronger].map(|strength| bot.player(strength.skill()));
        let mut contest = Match::new(vec![setup; 2], Contest::Garbage { travel: 20 }).unwrap();
        while !contest.is_over() && contest.tick() < Tick(100_000) {
            let held: Vec<_> =
                contest.players().map(|id| players[id].play(&contest.view(id), 3000)).collect();
            contest.step(&held, &mut |_, _| {});
        }
        assert_eq!(contest.verdict(), Some(Verdict::Winner(PlayerId::new(1))), "{name}");
    }
}
