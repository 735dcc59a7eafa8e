//! A piece's facings, kicks and place of entry, compiled from its description.

use super::shape::{self, Cells, Shape};
use super::{Facing, Fault, Kick, Placement, Turn};
use crate::spec::{CentreColumn, Colour, Entry, KickSet, KickSpec, Lean, RuleSpec, SpinTest, Well};
use crate::{Board, Kind};

/// One kind of piece.
#[derive(Clone, Debug)]
pub struct Piece {
    name: String,
    colour: Colour,
    tile: u8,
    entry: Placement,
    facings: Vec<Facing>,
    turns: u8,
    centre_column: CentreColumn,
    pub(crate) spin: SpinTest,
    /// How far below its origin any facing reaches.
    pub(crate) depth: i8,
}

impl Piece {
    /// Its name in queues and statistics.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The colour that it was given, or else the next of the named ones.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// Its block style, 1 to 3, for rules with level colours.
    pub fn tile(&self) -> u8 {
        self.tile
    }

    /// Where it enters the well.
    pub fn entry(&self) -> Placement {
        self.entry
    }

    /// Its facings clockwise from the one in which it enters; then, if the rules have a flip, the same for
    /// its mirror image.
    #[inline]
    pub fn facings(&self) -> &[Facing] {
        &self.facings
    }

    /// Facings before a turn comes full circle: 1 to 4.
    pub fn turns(&self) -> u8 {
        self.turns
    }

    /// When blocks in its origin's column forbid every kick.
    pub fn centre_column(&self) -> CentreColumn {
        self.centre_column
    }

    pub(super) fn compile(rules: &RuleSpec, kind: usize, well: &Well, board: &Board) -> Result<Self, Fault> {
        let spec = &rules.pieces[kind];
        let fault = |key: &str, problem: String| Fault::at(&format!("piece.{kind}.{key}"), problem);
        let Shape { key: source, facings: mut lies, pivot } =
            shape::read(spec).map_err(|(key, problem)| fault(&key, problem))?;
        let turns = lies.len();
        if rules.rotation.flips {
            let mirrored =
                |turn: usize| lies[(turns - turn) % turns].iter().map(|&(x, y)| (pivot.0 - x, y)).collect();
            lies.extend((0..turns).map(mirrored).collect::<Vec<Cells>>());
        }
        let origin = (pivot.0.div_euclid(2), pivot.1.div_euclid(2));
        let from_origin =
            |cells: Cells| Facing::new(cells.iter().map(|(x, y)| (x - origin.0, y - origin.1)).collect());
        let facings: Result<Vec<_>, _> = lies.into_iter().map(from_origin).collect();
        let mut facings = facings.map_err(|problem| fault(source, problem))?;
        if facings.iter().any(|facing| facing.cells().len() != facings[0].cells().len()) {
            return Err(fault(
                source,
                "the facings differ in their number of blocks: make them equal".to_owned(),
            ));
        }

        let no_kicks = KickSet::default();
        let sets = &rules.rotation.kicks;
        let kicks = match &spec.kicks {
            None => sets.get("default").unwrap_or(&no_kicks),
            Some(name) => sets.get(name).ok_or_else(|| {
                let known = sets.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
                fault(
                    "kicks",
                    format!("there is no kick set {name:?}: add it to [rotation.kicks], which has [{known}]"),
                )
            })?,
        };
        for (index, facing) in facings.iter_mut().enumerate() {
            facing.exits = Turn::ALL.map(|turn| exit(rules, kicks, turns, index, turn));
        }

        let entry_key = if spec.entry == [0, 0] { source } else { "entry" };
        let entry =
            entry(rules, kind, well, &facings[0], board).map_err(|problem| fault(entry_key, problem))?;
        Ok(Self {
            name: spec.name.clone(),
            colour: spec.colour.unwrap_or(Colour::NAMED[kind % Colour::NAMED.len()].1),
            tile: spec.tile.unwrap_or(kind as u8 % 3 + 1),
            entry,
            depth: facings.iter().map(|facing| -facing.outline.bottom).max().unwrap_or(0),
            facings,
            turns: turns as u8,
            centre_column: kicks.centre_column,
            spin: spec.spin,
        })
    }
}

fn exit(rules: &RuleSpec, set: &KickSet, turns: usize, facing: usize, turn: Turn) -> Option<(u8, Vec<Kick>)> {
    let (from, side) = (facing % turns, facing - facing % turns);
    let (to, side, general) = match turn {
        Turn::Clockwise if !rules.rotation.anticlockwise_only => ((from + 1) % turns, side, &set.quarter),
        Turn::Clockwise | Turn::Anticlockwise => ((from + turns - 1) % turns, side, &set.quarter),
        Turn::Half if rules.rotation.half_turns => ((from + 2) % turns, side, &set.half),
        Turn::Flip if rules.rotation.flips => ((turns - from) % turns, turns - side, &set.flip),
        Turn::Half | Turn::Flip => return None,
    };
    let listed = set.between.get(&format!("{from}>{to}")).filter(|_| turn != Turn::Flip);
    let kick = |spec: &KickSpec| match *spec {
        KickSpec::Always([x, y]) => Kick { x, y, if_landed: false },
        KickSpec::Landed { if_landed: [x, y] } => Kick { x, y, if_landed: true },
    };
    Some(((side + to) as u8, listed.unwrap_or(general).iter().map(kick).collect()))
}

fn entry(
    rules: &RuleSpec,
    kind: usize,
    well: &Well,
    facing: &Facing,
    board: &Board,
) -> Result<Placement, String> {
    let [right, up] = rules.pieces[kind].entry;
    let spare = i32::from(well.width) - i32::from(facing.outline.width);
    let left = (spare + i32::from(well.entry_lean == Lean::Right)).div_euclid(2);
    let bottom =
        i32::from(well.height) - if well.entry == Entry::Inside { facing.outline.height.into() } else { 0 };
    let (x, y) = (
        left + i32::from(right) - i32::from(facing.outline.left),
        bottom + i32::from(up) - i32::from(facing.outline.bottom),
    );
    if !board.fits(&facing.outline, x, y) {
        let cure = if board.holds(&facing.outline, x, y) {
            "its fixed cells are in the way"
        } else if [right, up] == [0, 0] {
            "make the well larger or the piece smaller"
        } else {
            "change `entry`"
        };
        return Err(format!(
            "this piece of {} × {} cells cannot enter a well of {} × {}: {cure}",
            facing.outline.width, facing.outline.height, well.width, well.height
        ));
    }
    Ok(Placement { kind: Kind::new(kind), facing: 0, x: x as i8, y: y as i8 })
}
