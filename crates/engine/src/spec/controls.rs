use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Curve, Ratio};
use crate::limits::{MAX_ROWS, SKY_ROWS};

table! {
    /// What the buttons do, apart from turns.
    Controls {
        /// On a frame with both, the shift comes before the turn.
        shift_first: bool = false,
        /// The piece falls before it shifts and turns, not after.
        falls_first: bool = false,
        /// What a piece does on the frame on which it enters.
        entry_frame: EntryFrame = EntryFrame::Plays,
        /// The hold button swaps the piece, once for each piece dealt.
        hold: bool = false,
        /// Initial hold (IHS): hold works if it is already down as a piece enters.
        initial_hold: bool = false,
        /// Players may choose their own handling without the game being marked as modified.
        free_handling: bool = false,
        /// Paused and skipped frames are part of the game, as in an imported movie. The randomizer and the frame
        /// counter run on through them, and the delays after a lock also wait for the well to be redrawn.
        stalls: bool = false,
        /// A piece that took more shifts and turns than it needed (a finesse fault) does not lock, but enters again.
        redo_faults: bool = false,
        /// Left and Right.
        shift: Shift = Shift::default(),
        /// The soft drop.
        down: Down = Down::default(),
        /// The hard or firm drop.
        up: Up = Up::default(),
    }
}

words! {
    /// What a piece does on the frame on which it enters.
    EntryFrame {
        /// It obeys the buttons and gravity, as on any frame.
        Plays,
        /// It falls gravity's whole rows, and nothing else.
        Falls,
        /// Nothing.
        Waits,
    }
}

table! {
    /// A press shifts at once. Holding fills a counter, which shifts again when it reaches `delay`.
    Shift {
        /// The auto-shift delay (DAS): frames from a press to the first repeat.
        delay: Curve = Curve::Fixed(10),
        /// The auto-repeat rate (ARR): frames between repeats. 0 goes all the way at once.
        repeat: Curve = Curve::Fixed(2),
        /// What a press sets the DAS counter to.
        press_charge: u16 = 0,
        /// Holding fills the DAS counter. Without this, only a wall charge can repeat.
        charges: bool = true,
        /// A blocked shift fills the DAS counter.
        wall_charge: bool = false,
        /// Which direction wins while Left and Right are both held.
        opposed: Opposed = Opposed::Newer,
        /// What the DAS counter does while no piece is in play.
        between_pieces: BetweenPieces = BetweenPieces::Charges,
        /// While Down is held, nothing shifts and the DAS counter stands still.
        down_blocks: bool = false,
        /// A press does not shift within this many frames of the piece's last shift the same way, so that tapping
        /// is no faster than auto-shift.
        tap_gap: u8 = 0,
    }
}

words! {
    /// Which of Left and Right wins while both are held.
    Opposed {
        /// The newer; the older resumes when it is released.
        Newer,
        /// The newer; the older stays dead until it is pressed again.
        NewerOnly,
        /// Right.
        Right,
    }
}

words! {
    /// What the auto-shift counter does while no piece is in play.
    BetweenPieces {
        /// It counts as usual.
        Charges,
        /// It counts, except during a clear.
        RestsInClear,
        /// It keeps its value, whatever is pressed.
        Frozen,
    }
}

table! {
    /// The soft drop.
    Down {
        /// How fast the piece falls while Down is held (SDF), if gravity is not faster.
        speed: SoftDrop = SoftDrop::Times { times: 20 },
        /// Under a `timer` fall, the soft drop steps by the frame counter, not from its press.
        on_beat: bool = false,
        /// When Down locks the piece.
        locks: DropLock = DropLock::Never,
        /// Which other buttons stop it.
        stopped_by: StoppedBy = StoppedBy::Nothing,
        /// What a Down still held from the last piece may not do.
        carried_over: CarriedOver = CarriedOver::Works,
        /// The speed level from which `carried_over` applies.
        carried_over_from: u32 = 0,
    }
}

/// The speed of a soft drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[schemars(title = "speed")]
#[non_exhaustive]
pub enum SoftDrop {
    /// Rows a frame. 0 is no soft drop, and 72 is instant in any well.
    Rows(#[schemars(range(min = 0, max = SoftDrop::MAX_ROWS))] Ratio),
    /// A multiple of gravity.
    Times {
        /// What gravity is multiplied by.
        #[schemars(range(min = 1))]
        times: u16,
    },
}

impl SoftDrop {
    /// To the stack in one frame.
    pub const INSTANT: Self = Self::Rows(Ratio::whole(Self::MAX_ROWS));
    pub(crate) const MAX_ROWS: i16 = (MAX_ROWS + SKY_ROWS) as i16;
}

words! {
    /// When a drop button locks the piece.
    DropLock {
        /// Never.
        Never,
        /// As soon as the piece has landed.
        Landed,
        /// On a new press once the piece has landed.
        FreshPress,
    }
}

words! {
    /// The buttons that stop a soft drop.
    StoppedBy {
        /// None.
        Nothing,
        /// Left and Right, while they are held.
        Shift,
        /// Any other direction, and then until Down is pressed again.
        AnyDirection,
    }
}

words! {
    /// What a Down still held from the last piece does.
    CarriedOver {
        /// It works as usual.
        Works,
        /// It drops the piece but does not lock it.
        NoLock,
        /// It does nothing.
        Ignored,
    }
}

table! {
    /// The hard or firm drop.
    Up {
        /// When Up takes the piece to the stack.
        drops: UpDrop = UpDrop::OnPress,
        /// When Up locks the piece: `landed` makes a hard drop, the others a firm drop.
        locks: DropLock = DropLock::Landed,
        /// Up is ignored while Left or Right is held.
        stopped_by_shift: bool = false,
    }
}

words! {
    /// When Up takes the piece to the stack.
    UpDrop {
        /// Never.
        Never,
        /// On a new press.
        OnPress,
        /// On every frame that it is held.
        WhileHeld,
    }
}
