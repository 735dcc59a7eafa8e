//! Rules that have passed the check, with their shapes and kicks compiled.

mod check;
mod drawing;
mod facing;
mod finesse;
mod flaws;
mod goals;
mod identity;
mod ignored;
mod layout;
mod pace;
mod piece;
mod ranges;
mod shape;
mod turn;
mod variants;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use check::{Fault, Faults};
pub(crate) use facing::Outline;
pub use facing::{Facing, Kick};
pub use finesse::{Finesse, Stroke};
pub(crate) use goals::{Gauge, Goals, StageGoals, Test, reads_clock};
pub(crate) use layout::Drawings;
pub use piece::Piece;
pub use turn::{Footing, Turn, Turned};
pub(crate) use variants::Owner;

use crate::random::Dealing;
use crate::spec::{ClearScore, Ratio, RuleSpec, TopOut, Well};
use crate::{Board, Kind};

/// A piece somewhere in the well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placement {
    /// Which piece it is.
    pub kind: Kind,
    /// Its index in [`Piece::facings`].
    pub facing: u8,
    /// The column of its origin.
    pub x: i8,
    /// The row of its origin.
    pub y: i8,
}

impl Placement {
    /// The same piece, this far away.
    #[must_use]
    pub fn moved(self, right: i8, up: i8) -> Self {
        Self { x: self.x.saturating_add(right), y: self.y.saturating_add(up), ..self }
    }
}

/// A playable rule set. Only [`Rules::check`] makes one, and a clone is a shared reference.
#[derive(Clone, Debug)]
pub struct Rules(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    spec: RuleSpec,
    pieces: Vec<Piece>,
    mirror_images: Vec<Kind>,
    dealing: Dealing,
    digest: u64,
    well: Well,
    empty_board: Board,
    /// `well.top_out`, a bit each.
    top_outs: u16,
    goals: Arc<Goals>,
    /// The rules under each `set`. Those have none of their own.
    variants: Vec<(Owner, Rules)>,
}

impl Compiled {
    /// `base` is the rules of which these are a variant.
    fn new(spec: RuleSpec, digest: u64, base: Option<&Self>) -> Result<Self, Faults> {
        let (well, empty_board) = layout::well(&spec).map_err(|fault| Faults(vec![fault]))?;
        let mut faults = Vec::new();
        let pieces = check::compile(&spec, &well, &empty_board, &mut faults);
        let goals = base.map_or_else(
            || Goals::compile(&spec, &pieces, &empty_board, &mut faults).into(),
            |it| it.goals.clone(),
        );
        Faults::unless_empty(faults)?;
        let (dealing, mirror_images) = (Dealing::new(&spec), layout::mirror_images(&pieces));
        Ok(Self {
            top_outs: spec.well.top_out.iter().fold(0, |all, &way| all | 1 << way as u8),
            spec,
            pieces,
            mirror_images,
            dealing,
            digest,
            well,
            empty_board,
            goals,
            variants: Vec::new(),
        })
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.spec() == other.spec()
    }
}

impl Rules {
    /// Checks every key and compiles the pieces. The error lists each fault with its key.
    pub fn check(spec: RuleSpec) -> Result<Self, Faults> {
        let written = serde_json::to_value(&spec).unwrap_or_default();
        Faults::unless_empty(ranges::faults(&written))?;
        let mut rules = Compiled::new(spec, 0, None)?;
        let digest = identity::play_digest(written.clone());
        let vary = |(owner, key, patch): (Owner, String, _)| {
            let varied =
                variants::patched(&written, patch).and_then(|spec| Compiled::new(spec, digest, Some(&rules)));
            Ok((owner, Self(Arc::new(varied.map_err(|faults| faults.under(&key))?))))
        };
        rules.variants = variants::sets(&rules.spec)?.into_iter().map(vary).collect::<Result<_, _>>()?;
        rules.digest = digest;
        Ok(Self(Arc::new(rules)))
    }

    /// Whether both are the very same rules, which is quicker to tell than whether they are equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The well as it is played: its size is in blocks, whatever its `scale`.
    #[inline]
    pub fn well(&self) -> &Well {
        &self.0.well
    }

    /// Whether a back-to-back earns anything.
    pub fn has_back_to_back(&self) -> bool {
        let attack = &self.spec().garbage.attack;
        let scores = matches!(&self.spec().scoring.clears, ClearScore::Table(it) if it.back_to_back != Ratio::whole(1));
        scores || attack.back_to_back > 0 || !attack.chaining.is_empty() || attack.surge.is_some()
    }

    /// Why the game cannot be played as it is meant: a piece that never lands, a wait without end, a goal that
    /// is met at once or never. Such rules still pass the check, since replays hold them.
    pub fn flaws(&self) -> Vec<Fault> {
        flaws::find(self)
    }

    /// The keys whose values are cut down, rounded or passed over in play.
    pub fn ignored_values(&self) -> Vec<Fault> {
        ignored::find(self.spec())
    }

    /// The rules as they were written.
    #[inline]
    pub fn spec(&self) -> &RuleSpec {
        &self.0.spec
    }

    /// Identifies how the rules play. Names of games, colours, `look` and keys at their defaults are left
    /// out, so it stays the same when a release adds a key.
    pub fn digest(&self) -> u64 {
        self.0.digest
    }

    /// Every piece, by kind.
    pub fn pieces(&self) -> &[Piece] {
        &self.0.pieces
    }

    /// Every kind, in order.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Kind> + Clone + use<> {
        (0..self.pieces().len()).map(Kind::new)
    }

    /// The piece of this kind.
    ///
    /// # Panics
    /// If the rules have no such piece.
    #[inline]
    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.0.pieces[kind]
    }

    /// The piece with this name; failing that, with this name in another letter case.
    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        kind_named(self.spec(), name)
    }

    /// The piece whose name `text` begins with, and the text after it. Where several match, it is the longest.
    pub fn kind_at_start<'t>(&self, text: &'t str) -> Option<(Kind, &'t str)> {
        let begins = |name: &&str| text.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        let (name, rest) =
            text.split_at(self.pieces().iter().map(Piece::name).filter(begins).map(str::len).max()?);
        Some((self.kind_named(name)?, rest))
    }

    /// The way that a placed piece lies.
    ///
    /// # Panics
    /// If the rules have no such piece or facing.
    #[inline]
    pub fn facing(&self, at: Placement) -> &Facing {
        &self.piece(at.kind).facings()[usize::from(at.facing)]
    }

    /// The cells that a piece covers, by rising x and then y.
    pub fn cells(&self, at: Placement) -> impl Iterator<Item = (i32, i32)> + '_ {
        let place =
            move |&(x, y): &(i8, i8)| (i32::from(at.x) + i32::from(x), i32::from(at.y) + i32::from(y));
        self.facing(at).cells().iter().map(place)
    }

    /// This game's well, with nothing in it but its fixed cells.
    pub fn empty_board(&self) -> Board {
        self.0.empty_board
    }

    /// Whether the piece is within the well and clear of every block.
    #[inline(always)]
    pub fn fits(&self, board: &Board, at: Placement) -> bool {
        board.fits(&self.facing(at).outline, at.x.into(), at.y.into())
    }

    /// Where the piece stops if it falls straight down.
    pub fn dropped(&self, board: &Board, at: Placement) -> Placement {
        let (facing, x, y) = (&self.facing(at).outline, at.x.into(), at.y.into());
        let rows = if board.holds(facing, x, y) { board.room_below(facing, x, y, u32::MAX) } else { 0 };
        at.moved(0, -(rows as i8))
    }

    /// Frames that the game's clocks count as a second.
    pub fn clock_rate(&self) -> Ratio {
        self.spec().timing.clock_rate.unwrap_or(self.spec().timing.frame_rate)
    }

    pub(crate) fn frames_in(&self, seconds: u32) -> u32 {
        self.clock_rate().of(seconds.into()).try_into().unwrap_or(u32::MAX)
    }

    #[inline]
    pub(crate) fn tops_out(&self, way: TopOut) -> bool {
        self.0.top_outs >> way as u8 & 1 == 1
    }

    pub(crate) fn dealing(&self) -> &Dealing {
        &self.0.dealing
    }

    #[inline]
    pub(crate) fn goals(&self) -> &Goals {
        &self.0.goals
    }

    pub(crate) fn mirror_images(&self) -> &[Kind] {
        &self.0.mirror_images
    }

    /// The number of the variant that a stage or trigger puts in force; 0 is the rules as written.
    pub(crate) fn variant_of(&self, owner: Owner) -> u8 {
        self.0.variants.iter().position(|(own, _)| *own == owner).map_or(0, |index| index as u8 + 1)
    }

    #[inline]
    pub(crate) fn variant(&self, number: u8) -> &Self {
        if number == 0 { self } else { self.later_variant(number) }
    }

    #[cold]
    #[inline(never)]
    fn later_variant(&self, number: u8) -> &Self {
        &self.0.variants[usize::from(number) - 1].1
    }

    pub(crate) fn has_well_of(&self, other: &Self) -> bool {
        let (own, other) = (&self.0.empty_board, &other.0.empty_board);
        (own.width(), own.top(), own.falling_rows(), own.rows())
            == (other.width(), other.top(), other.falling_rows(), other.rows())
    }
}

pub(crate) fn kind_named(spec: &RuleSpec, name: &str) -> Option<Kind> {
    let exact = spec.pieces.iter().position(|piece| piece.name == name);
    exact
        .or_else(|| spec.pieces.iter().position(|piece| piece.name.eq_ignore_ascii_case(name)))
        .map(Kind::new)
}
