use super::{Curve, Ratio, RuleSpec};

table! {
    /// After a lock come `after_lock`, any `clear` and `settle`, any garbage, and `entry`, in that order.
    /// The next piece enters when their sum has passed, and never on the frame of the lock.
    Timing {
        /// Frames a second.
        #[schemars(range(min = 10, max = 240))]
        frame_rate: Ratio = Ratio::whole(60),
        /// Frames that the game's clocks count as a second, if that is not `frame_rate`.
        #[schemars(range(min = 10, max = 240))]
        clock_rate: Option<Ratio> = None,
        /// How a piece falls.
        fall: Fall = Fall::Accumulator { gravity: Curve::Fixed(1), unit: 60 },
        /// Frames for which the game's first piece hangs, unless Down is pressed.
        first_wait: u16 = 0,
        /// When a piece locks by itself.
        lock: Lock = Lock::Delay(LockDelay::default()),
        /// Frames from a lock until rows are tested.
        after_lock: Curve = Curve::Fixed(0),
        /// The line clear delay: frames for which full rows are shown.
        clear: Curve = Curve::Fixed(20),
        /// A clear first waits for the frame counter to be a multiple of this.
        #[schemars(range(min = 1))]
        clear_beat: u8 = 1,
        /// Frames that loose blocks take to fall each row, as does falling garbage.
        settle: u8 = 2,
        /// In place of `settle` as a piece splits: the frames for its first, second, third… row.
        #[schemars(length(max = 64))]
        split: Vec<u8> = Vec::new(),
        /// Frames from the landing of what fell after a clear by colour until matches are sought again.
        bounce: u8 = 0,
        /// The entry delay (ARE): frames before the next piece enters.
        entry: Curve = Curve::Fixed(1),
        /// The line ARE, which takes the place of `entry` after a clear.
        entry_after_clear: Option<Curve> = None,
    }
}

mechanism! {
    /// How a piece falls.
    Fall {
        /// A timer that any drop restarts.
        Timer {
            /// Frames between falls. 0 stops the fall.
            frames: Curve,
            /// Rows in each fall.
            #[serde(default = "one_row")]
            rows: Curve,
        },
        /// Gravity is added up on each frame, and the remainder carries.
        Accumulator {
            /// How far a piece falls in a frame, in the parts that `unit` divides a row into.
            gravity: Curve,
            /// How many parts a row is divided into. A `gravity` of this much is 1G.
            #[schemars(range(min = 1))]
            unit: u32,
        },
        /// A row at fixed intervals of time, and the remainder carries.
        Interval {
            /// Milliseconds a row, at least 1.
            milliseconds: Curve,
        },
        /// The piece has a height within its row, in 256ths, and lands when that runs out.
        Height {
            /// 65536ths of a row a frame.
            gravity: Curve,
            /// How gravity grows as each piece enters: by the first band that it is below.
            #[serde(default)]
            #[schemars(length(max = 16))]
            growth: Vec<Growth>,
        },
    }
}

fn one_row() -> Curve {
    Curve::Fixed(1)
}

table! {
    /// How gravity grows with each piece, within one band.
    Growth {
        /// The band ends at this gravity. The last band's end is never passed.
        below: u32 = 0,
        /// Added for each piece.
        add: u32 = 0,
        /// Added for each piece and each whole 256 of gravity.
        per_256: u16 = 0,
    }
}

mechanism! {
    /// When a piece locks by itself.
    Lock {
        /// When its next fall is blocked.
        BlockedFall {},
        /// After resting for a time. Falling a row restarts the timer.
        Delay(LockDelay),
    }
}

table! {
    /// How long a piece may rest, and what restarts that time.
    LockDelay {
        /// The lock delay: frames of rest before the lock.
        frames: Curve = Curve::Fixed(30),
        /// A shift or turn restarts the timer too.
        moves_restart: bool = false,
        /// After this many shifts begun at rest, the piece locks as soon as it rests.
        max_shifts: Option<u16> = None,
        /// After this many turns begun at rest, the piece locks as soon as it rests.
        max_turns: Option<u16> = None,
        /// The same limit, on shifts and turns together.
        max_moves: Option<u16> = None,
        /// Once the piece has landed this many times, it locks at once.
        #[schemars(range(min = 1))]
        max_landings: Option<u8> = None,
        /// Reaching a new lowest row gives the piece its shifts and turns back.
        new_low_refills: bool = false,
    }
}

impl RuleSpec {
    /// Replaces the gravity curve with a constant number of rows a frame, keeping the way that pieces
    /// land and lock. A timer takes the nearest whole number of frames or rows.
    pub fn fix_gravity(&mut self, rows_a_frame: Ratio) {
        let (rows, frames) = rows_a_frame.terms();
        let fixed = |figure: u64| Curve::Fixed(figure.try_into().unwrap_or(u32::MAX));
        for stage in &mut self.progress.stages {
            let sets = stage.triggers.iter_mut().map(|trigger| &mut trigger.set).chain([&mut stage.set]);
            for timing in sets.filter_map(|set| set.0.get_mut("timing")?.as_object_mut()) {
                timing.shift_remove("fall");
            }
        }
        self.timing.fall = match self.timing.fall {
            Fall::Timer { .. } => Fall::Timer {
                frames: fixed((frames + rows / 2).checked_div(rows).map_or(0, |frames| frames.max(1))),
                rows: fixed(((rows + frames / 2) / frames).max(1)),
            },
            Fall::Height { .. } => {
                Fall::Height { gravity: fixed(rows_a_frame.of(1 << 16)), growth: Vec::new() }
            }
            Fall::Accumulator { .. } | Fall::Interval { .. } => {
                Fall::Accumulator { gravity: fixed(rows), unit: rows_a_frame.denominator() }
            }
        };
    }
}
