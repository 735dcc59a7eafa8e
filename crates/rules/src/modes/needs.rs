//! What a mode may ask of the rules that it is laid over.
//!
//! # Needs
//!
//! Write `no-` before a need for its opposite, as in `no-sections`. `rows`, `groups` and `runs` are met only
//! by games with falling pieces, and `colours` also by games with a cursor. `pairs` and `triples` ask for a
//! game with just one piece, and `tetrominoes` for just the pieces I, J, L, O, S, T and Z, of four blocks
//! each. `fixed-handling` means that handling is not left to the player, and `fall-timer` that gravity is of
//! the kind `timer`.

use stackwell_engine::Rules;
use stackwell_engine::spec::{
    ClearBy, ClearGravity, ClearScore, Curve, DropLock, Fall, Grades, Levels, Lock, SpinTest, StartGarbage,
    UpDrop,
};

use crate::spelling;

/// Something that rules have or lack.
#[derive(Debug)]
struct Feature {
    name: &'static str,
    /// It follows "rules with" or "rules without".
    phrase: &'static str,
    test: fn(&Rules) -> bool,
}

const fn feature(name: &'static str, phrase: &'static str, test: fn(&Rules) -> bool) -> Feature {
    Feature { name, phrase, test }
}

const FEATURES: &[Feature] = &[
    feature("rows", "full rows that clear", has_rows),
    feature("colours", "clears by colour", |it| !has_rows(it)),
    feature("groups", "groups that clear", |it| matches!(it.spec().clearing.by, ClearBy::Groups { .. })),
    feature("runs", "straight runs that clear", |it| matches!(it.spec().clearing.by, ClearBy::Runs { .. })),
    feature("germs", "germs", |it| matches!(it.spec().garbage.start, StartGarbage::Germs(_))),
    feature("cursor", "a cursor", Rules::has_cursor),
    feature("pairs", "pieces of two blocks", |it| has_only_piece(it, 2)),
    feature("triples", "pieces of three blocks", |it| has_only_piece(it, 3)),
    feature("spins", "spins", |it| it.spec().pieces.iter().any(|piece| piece.spin != SpinTest::Never)),
    feature("attack", "an attack table", has_attack),
    feature("sections", "levels in sections", has_sections),
    feature("grades", "grades", |it| it.spec().progress.grades != Grades::None {}),
    feature("levels", "levels that rise", has_levels),
    feature("levels-by-lines", "levels that rise by lines", has_levels_by_lines),
    feature("row-gravity", "rows that fall whole", |it| it.spec().clearing.gravity == ClearGravity::Rows),
    feature("tetrominoes", "the seven tetrominoes", has_tetrominoes),
    feature("ten-wide", "a well ten wide", |it| it.spec().well.width == 10),
    feature("twenty-high", "a well at least twenty high", |it| it.spec().well.height >= 20),
    feature("auto-shift", "auto-shift", |it| it.spec().controls.shift.charges),
    feature("tide", "rows that rise by themselves", |it| it.spec().garbage.tide.pieces != Curve::Fixed(0)),
    feature("hold", "hold", |it| it.spec().controls.hold),
    feature("hard-drop", "a hard drop", has_hard_drop),
    feature("lock-delay", "a lock delay", |it| matches!(it.spec().timing.lock, Lock::Delay(_))),
    feature("fixed-handling", "handling of their own", |it| !it.spec().controls.free_handling),
    feature("points", "points for clears", has_points),
    feature("changing-well", "a well that changes by stage", has_changing_well),
    feature("medals", "medals", |it| it.spec().look.medals.is_some()),
    feature("swap", "a cursor that swaps", |it| it.has_cursor() && !it.hangs()),
    feature("grab", "a cursor that grabs", Rules::hangs),
    feature("fall-timer", "a fall timer", |it| matches!(it.spec().timing.fall, Fall::Timer { .. })),
];

fn has_rows(rules: &Rules) -> bool {
    !rules.has_cursor() && rules.spec().clearing.by == ClearBy::Rows {}
}

fn has_only_piece(rules: &Rules, blocks: usize) -> bool {
    matches!(rules.pieces(), [piece] if piece.facings()[0].cells().len() == blocks)
}

fn has_attack(rules: &Rules) -> bool {
    let attack = &rules.spec().garbage.attack;
    attack.by_points.is_some() || attack.lines.iter().chain(&attack.by_move).any(|&rows| rows > 0)
}

fn has_levels_by_lines(rules: &Rules) -> bool {
    !matches!(rules.spec().progress.levels, Levels::Fixed {} | Levels::Pieces { .. } | Levels::Blocks { .. })
}

fn has_sections(rules: &Rules) -> bool {
    matches!(rules.spec().progress.levels, Levels::Pieces { .. })
}

fn has_hard_drop(rules: &Rules) -> bool {
    let up = &rules.spec().controls.up;
    up.drops != UpDrop::Never && up.locks == DropLock::Landed
}

fn has_points(rules: &Rules) -> bool {
    !matches!(&rules.spec().scoring.clears, ClearScore::Table(table) if table.lines.iter().all(|&it| it == 0))
}

fn has_changing_well(rules: &Rules) -> bool {
    rules.spec().progress.stages.iter().any(|stage| stage.set.0.contains_key("well"))
}

fn has_levels(rules: &Rules) -> bool {
    rules.spec().progress.levels != Levels::Fixed {}
}

fn has_tetrominoes(rules: &Rules) -> bool {
    let has_four_blocks = |kind| rules.piece(kind).facings()[0].cells().len() == 4;
    let names = ["I", "J", "L", "O", "S", "T", "Z"];
    rules.pieces().len() == names.len()
        && names.iter().all(|name| rules.kind_named(name).is_some_and(has_four_blocks))
}

/// A feature that the rules must have, or must lack if its name was written after `no-`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Need {
    feature: &'static Feature,
    wanted: bool,
}

impl Need {
    pub fn named(written: &str) -> Result<Self, String> {
        let mut all =
            FEATURES.iter().flat_map(|feature| [true, false].map(|wanted| Self { feature, wanted }));
        all.find(|need| spelling::same(&need.name(), written)).ok_or_else(|| {
            let advice = spelling::advice(written, FEATURES.iter().map(|feature| feature.name));
            format!("there is no need {written:?}: {advice}")
        })
    }

    fn name(self) -> String {
        format!("{}{}", if self.wanted { "" } else { "no-" }, self.feature.name)
    }

    pub fn holds(self, rules: &Rules) -> bool {
        (self.feature.test)(rules) == self.wanted
    }

    /// As in "with spins".
    pub fn phrase(self) -> String {
        format!("{} {}", if self.wanted { "with" } else { "without" }, self.feature.phrase)
    }
}
