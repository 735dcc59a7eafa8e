//! The places at one machine.

use stackwell_engine::{Match, PlayerId};

/// A set of controls. A player alone has the whole keyboard and every pad. In versus the first two share the
/// keyboard, and the others have only gamepads until they are given keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Solo,
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

/// The seats of versus that come with keys.
const AT_KEYBOARD: usize = 2;

impl Seat {
    pub const VERSUS: [Self; Match::MAX_PLAYERS] = [
        Self::First,
        Self::Second,
        Self::Third,
        Self::Fourth,
        Self::Fifth,
        Self::Sixth,
        Self::Seventh,
        Self::Eighth,
    ];

    /// Its name in the settings file.
    pub fn name(self) -> &'static str {
        ["solo", "player1", "player2", "player3", "player4", "player5", "player6", "player7", "player8"]
            [self as usize]
    }

    pub fn label(self) -> &'static str {
        [
            "Solo", "Player 1", "Player 2", "Player 3", "Player 4", "Player 5", "Player 6", "Player 7",
            "Player 8",
        ][self as usize]
    }

    /// The seat of the `nth` of so many people, from 0.
    pub fn of_person(nth: usize, people: usize) -> Self {
        if people == 1 { Self::Solo } else { Self::VERSUS[nth] }
    }

    /// What a player with no name is called.
    pub fn player_name(player: PlayerId) -> String {
        format!("Player {}", player.number())
    }

    /// The seats that share the keyboard with this one.
    pub fn rivals(self) -> impl Iterator<Item = Self> {
        Self::VERSUS.into_iter().filter(move |&other| self != Self::Solo && other != self)
    }

    /// The seat that the gamepad in `slot` belongs to, among so many people. Those with no keys are served first.
    pub fn of_pad(slot: usize, is_swapped: bool, people: usize) -> Self {
        let people = people.clamp(AT_KEYBOARD, Self::VERSUS.len());
        let nth = (slot + AT_KEYBOARD) % people;
        Self::VERSUS[if nth < AT_KEYBOARD { nth ^ usize::from(is_swapped) } else { nth }]
    }
}
