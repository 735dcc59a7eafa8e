//! The shapes that tell dealt colours apart. Each colour has the same one in every game.

/// The shape on a block of a game that deals colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Emblem {
    Heart,
    Triangle,
    Circle,
    Star,
    Diamond,
    Square,
    /// Nuisance, which has no colour.
    Cross,
    /// A wild block.
    Sparkle,
}

impl Emblem {
    /// Those of red, green, blue, yellow, purple and orange.
    pub const COLOURS: [Self; 6] =
        [Self::Heart, Self::Triangle, Self::Circle, Self::Star, Self::Diamond, Self::Square];

    /// What a block with this emblem is called.
    pub fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple", "orange", "nuisance", "wild"][self as usize]
    }

    /// The shape, as a character.
    pub fn symbol(self) -> char {
        ['♥', '▲', '●', '★', '◆', '■', '×', '?'][self as usize]
    }

    /// What stands for it in ASCII, as in a rule file's drawings.
    pub fn letter(self) -> char {
        b"RGBYPO#?"[self as usize].into()
    }
}
