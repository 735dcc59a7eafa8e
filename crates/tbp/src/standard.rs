//! The game that the protocol takes for granted, and how other rules depart from it.
//!
//! # What a bot cannot be told
//!
//! The protocol takes for granted SRS, hold, T-spins, and all the time that a move needs. Where the rules
//! differ, each command says so at the start, on standard error. A match against a person
//! says it in the pause menu.
//!
//! ```text
//! $ stackwell bot nes --level 18 --bot cold-clear-2
//! The protocol cannot tell a bot that this game has no hold, only 1 preview, no kicks, gravity of 20 rows a second, no lock delay, a lower entry, another randomizer and other scoring.
//! ```

use std::collections::BTreeSet;
use std::sync::LazyLock;

use stackwell_bot::{Aim, Bot, Position};
use stackwell_engine::spec::{
    CentreColumn, ClearGravity, ClearScore, Entry, Fall, LevelFactor, Lock, Picker, RuleSpec, SoftDrop,
    Stage, TestedRows,
};
use stackwell_engine::{Buttons, Goal, Piece, Rules, Turn, View};
use stackwell_rules::RuleFile;

use crate::dialect::{Dialect, protocol_rules};
use crate::message::Move;

/// Rows a second from which gravity begins to put moves out of reach.
const FAST: f64 = 5.0;
/// How far into a game its speed is followed.
const LINES_AHEAD: u32 = 300;
/// Bots are made for five previews, and play much worse with fewer than this.
const FEW_PREVIEWS: u8 = 3;

/// SRS, hold, T-spins and a well of 10 × 40, all of which this preset writes down.
static STANDARD: LazyLock<Dialect> = LazyLock::new(|| {
    let file = RuleFile::preset("modern").expect("it is built in");
    Dialect { rules: protocol_rules(file.rules()).expect("a preset passes the check") }
});

/// Whether the protocol's own game would allow this move, given all the time that it needs.
pub(crate) fn allows(rows: &[u32], chosen: Move) -> bool {
    STANDARD.place(chosen).is_some_and(|(at, spin)| {
        let mut analysis =
            Bot::new(&STANDARD.rules, Aim::Versus).analyse(&Position::new(rows, &[at.kind]), 1);
        analysis.advance(u64::MAX);
        analysis.judge(at, spin).is_some()
    })
}

/// A sentence on what the protocol cannot tell a bot about the game that `start` begins. `None` if there is
/// nothing, or if the protocol cannot describe the game at all.
pub fn caveat(start: &View, aim: Aim) -> Option<String> {
    Dialect::new(start.rules()).ok()?;
    let mut departures = departures(start, aim);
    let last = departures.pop()?;
    let list = if departures.is_empty() { last } else { format!("{} and {last}", departures.join(", ")) };
    Some(format!("The protocol cannot tell a bot that this game has {list}."))
}

fn departures(start: &View, aim: Aim) -> Vec<String> {
    let (rules, standard) = (start.rules(), &STANDARD.rules);
    let (spec, usual) = (rules.spec(), standard.spec());
    let mut found = Vec::new();
    let mut note = |is_so: bool, words: &str| found.extend(is_so.then(|| words.to_owned()));
    let pieces = || {
        let usual = |own: &Piece| standard.kind_named(own.name()).map(|kind| standard.piece(kind));
        rules.pieces().iter().filter_map(move |own| Some((own, usual(own)?)))
    };

    note(!spec.controls.hold, "no hold");
    match spec.sight.previews {
        0 => note(true, "no preview"),
        1 => note(true, "only 1 preview"),
        count => note(count < FEW_PREVIEWS, &format!("only {count} previews")),
    }
    let has_kicks = rules.pieces().iter().flat_map(turns).any(|(_, _, tries)| tries.len() > 1);
    let limits_kicks = spec.rotation.floor_kicks.is_some() || spec.rotation.kick_headroom.is_some();
    let turns_otherwise = spec.rotation.anticlockwise_only
        || pieces()
            .any(|(own, usual)| turns(own) != turns(usual) || own.centre_column() != CentreColumn::Off);
    note(limits_kicks || turns_otherwise, if has_kicks { "other kicks than SRS" } else { "no kicks" });

    let (first, fastest) = speeds(start);
    let grows = matches!(&spec.timing.fall, Fall::Height { growth, .. } if !growth.is_empty());
    match first >= FAST {
        true => note(true, &format!("gravity of {first:.0} rows a second")),
        false => note(grows || fastest >= FAST, "rising gravity"),
    }
    note(matches!(spec.timing.lock, Lock::BlockedFall {}), "no lock delay");
    note(matches!(spec.controls.down.speed, SoftDrop::Rows(rows) if rows.numerator() == 0), "no soft drop");
    match spec.well.height {
        rows if rows != usual.well.height => note(true, &format!("a well {rows} high")),
        _ => note(spec.well.entry == Entry::Inside, "a lower entry"),
    }

    match spec.clearing.gravity {
        _ if spec.clearing.tested == TestedRows::None => note(true, "no line clears"),
        ClearGravity::Rows => {}
        ClearGravity::Sticky => note(true, "sticky gravity"),
        _ => note(true, "cascade gravity"),
    }
    note(spec.garbage.tide != usual.garbage.tide, "rising rows");
    note(randomizer(rules) == UNKNOWN, "another randomizer");
    let spins_otherwise = spec.pieces.iter().any(|own| {
        usual.pieces.iter().any(|usual| usual.name.eq_ignore_ascii_case(&own.name) && usual.spin != own.spin)
    });
    match aim {
        Aim::Versus => note(spins_otherwise || spec.garbage.attack != usual.garbage.attack, "other attacks"),
        _ => note(spins_otherwise || points(spec) != points(usual), "other scoring"),
    }
    let is_eventful = |stage: &Stage| {
        stage.dig
            || !(stage.win.is_empty()
                && stage.lose.is_empty()
                && stage.triggers.is_empty()
                && stage.set.0.is_empty())
    };
    note(spec.progress.stages.iter().any(is_eventful), "goals or events of its own");
    found
}

pub(crate) const SEVEN_BAG: &str = "seven_bag";
const UNKNOWN: &str = "unknown";

/// The protocol's word for the order of the pieces.
pub(crate) fn randomizer(rules: &Rules) -> &'static str {
    let own = &rules.spec().randomizer;
    match own.picker {
        _ if rules.pieces().len() != 7 || own.redeal.is_some() || own.loops_after.is_some() => UNKNOWN,
        Picker::Bag { copies: 1 } => SEVEN_BAG,
        Picker::Uniform {} => "uniform",
        _ => UNKNOWN,
    }
}

/// The points of clears, less the level's factor, which makes no move better than another.
fn points(spec: &RuleSpec) -> ClearScore {
    let mut clears = spec.scoring.clears.clone();
    if let ClearScore::Table(table) = &mut clears {
        table.times = LevelFactor::One;
    }
    clears
}

/// Rows a second at the start, and the most before the goal or within [`LINES_AHEAD`].
fn speeds(start: &View) -> (f64, f64) {
    let speed = |view: View| {
        let [gravity, rate] = [view.gravity(), view.rules().spec().timing.frame_rate]
            .map(|ratio| f64::from(ratio.numerator()) / f64::from(ratio.denominator()));
        gravity * rate
    };
    let mut game = start.foresee();
    game.step(Buttons::NONE, &mut |_| {});
    let first = speed(game.view());
    let lines = match start.goal() {
        Goal::LinesLeft(lines) if start.rules().spec().progress.stages.len() == 1 => lines.min(LINES_AHEAD),
        _ => LINES_AHEAD,
    };
    let later = (0..lines / 10).map(|_| {
        game.skip_lines(10);
        speed(game.view())
    });
    (first, later.fold(first, f64::max))
}

type Cells = Vec<(i32, i32)>;
type Tries = Vec<(Cells, bool)>;

/// Each quarter turn as the cells before it, whether it is clockwise, and the cells that it tries in order, each
/// with whether the piece must have landed. Cells count from the piece's corner, so that two ways of writing one
/// rotation system come out the same.
fn turns(piece: &Piece) -> BTreeSet<(Cells, bool, Tries)> {
    let mut turns = BTreeSet::new();
    for from in &piece.facings()[..piece.turns().into()] {
        let (left, bottom) = from.corner();
        let moved = |cells: &[(i8, i8)], right: i8, up: i8| -> Cells {
            let (right, up) = (i32::from(right) - i32::from(left), i32::from(up) - i32::from(bottom));
            cells.iter().map(|&(x, y)| (i32::from(x) + right, i32::from(y) + up)).collect()
        };
        for turn in [Turn::Clockwise, Turn::Anticlockwise] {
            // A turn that changes no cell never needs a kick, and is as good as none.
            let Some((to, kicks)) = from.exit(turn) else { continue };
            let to = piece.facings()[usize::from(to)].cells();
            if to != from.cells() {
                let kicked = kicks.iter().map(|kick| (moved(to, kick.x, kick.y), kick.if_landed));
                let tries = [(moved(to, 0, 0), false)].into_iter().chain(kicked).collect();
                turns.insert((moved(from.cells(), 0, 0), turn == Turn::Clockwise, tries));
            }
        }
    }
    turns
}
