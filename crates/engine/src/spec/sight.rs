table! {
    /// What the player is shown.
    Sight {
        /// Pieces shown in advance.
        #[schemars(range(max = 6))]
        previews: u8 = 1,
        /// A ghost shows where the piece would land.
        ghost: bool = true,
        /// The level from which the ghost is gone.
        ghost_until: Option<u32> = None,
        /// Frames after which a locked block turns invisible.
        #[schemars(range(max = 500))]
        fade: Option<u16> = None,
    }
}
