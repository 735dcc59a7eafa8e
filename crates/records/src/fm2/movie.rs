//! Reads the text of an `.fm2` file.

use stackwell_engine::Buttons;

use super::{Error, MAX_MOVIE_BYTES};
use crate::text;

/// The MD5 of the NTSC cartridge, as FCEUX writes it.
const CARTRIDGE: &str = "base64:Ww5XFVjIx5aTe5avRpVhxg==";

/// Bits of the number that begins a frame.
const RESET: u32 = 1;
const POWER: u32 = 2;

/// A controller's buttons, with bit 0 for the first letter of `RLDUTSBA`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pad(u8);

impl Pad {
    pub const RIGHT: Self = Self(1);
    pub const LEFT: Self = Self(1 << 1);
    pub const DOWN: Self = Self(1 << 2);
    pub const UP: Self = Self(1 << 3);
    pub const START: Self = Self(1 << 4);
    const SELECT: Self = Self(1 << 5);
    pub const B: Self = Self(1 << 6);
    pub const A: Self = Self(1 << 7);
    /// Held alone, these make the game's main loop stop short, and finish on the next frame.
    pub const SKIP: Self = Self(Self::LEFT.0 | Self::RIGHT.0 | Self::DOWN.0);
    /// Held alone, these leave a game for the copyright screen.
    pub const QUIT: Self = Self(Self::A.0 | Self::B.0 | Self::SELECT.0 | Self::START.0);
    pub const A_AND_START: Self = Self(Self::A.0 | Self::START.0);

    pub fn has(self, button: Self) -> bool {
        self.0 & button.0 != 0
    }

    pub fn buttons(self) -> Buttons {
        let pairs = [
            (Self::RIGHT, Buttons::RIGHT),
            (Self::LEFT, Buttons::LEFT),
            (Self::DOWN, Buttons::DOWN),
            (Self::UP, Buttons::UP),
            (Self::B, Buttons::CCW),
            (Self::A, Buttons::CW),
        ];
        pairs.into_iter().filter(|&(pad, _)| self.has(pad)).fold(Buttons::NONE, |all, (_, it)| all | it)
    }
}

pub(super) struct Frame {
    /// In the file, from 1.
    pub line: usize,
    /// Among the frames, from 0.
    pub number: usize,
    pub held: Pad,
    pub pressed: Pad,
    /// The console is reset or switched on as this frame begins. The game starts alike from both.
    pub resets: bool,
}

pub(super) struct Movie {
    pub author: Option<String>,
    pub frames: Vec<Frame>,
}

impl Movie {
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        if file.len() > MAX_MOVIE_BYTES {
            return Err(Error::whole(format!("it is too large: the limit is {} MB", MAX_MOVIE_BYTES >> 20)));
        }
        if file.starts_with(b"PK\x03\x04") {
            return Err(Error::whole("it is a zip archive: unpack it, and import the .fm2 file inside"));
        }
        let mut movie = Self { author: None, frames: Vec::new() };
        for (line, text) in (1..).zip(text::decoded(file).lines()) {
            let read = match text.trim().strip_prefix('|') {
                Some(fields) => movie.add_frame(line, fields),
                None => movie.note(text.trim()),
            };
            read.map_err(|cause| Error::at(line, cause))?;
        }
        if movie.frames.is_empty() {
            return Err(Error::whole("it is not an FCEUX movie: no line is a frame such as |0|........|||"));
        }
        Ok(movie)
    }

    fn add_frame(&mut self, line: usize, fields: &str) -> Result<(), &'static str> {
        const FORM: &str = "a frame is a number and eight buttons, as in |0|RLDUTSBA|||";
        let (command, rest) = fields.split_once('|').ok_or(FORM)?;
        let command: u32 = command.trim().parse().map_err(|_| FORM)?;
        let buttons = rest.split('|').next().filter(|it| it.len() == 8).ok_or(FORM)?;
        let held =
            buttons.bytes().rev().fold(0, |bits, letter| bits << 1 | u8::from(!b". ".contains(&letter)));
        let (before, number) = (self.frames.last().map_or(0, |frame| frame.held.0), self.frames.len());
        let resets = command & (RESET | POWER) != 0;
        self.frames.push(Frame { line, number, held: Pad(held), pressed: Pad(held & !before), resets });
        Ok(())
    }

    fn note(&mut self, line: &str) -> Result<(), &'static str> {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (key, value) = (key.to_ascii_lowercase(), value.trim());
        let is_on = value == "1" || value.eq_ignore_ascii_case("true");
        let is_other_game = value.starts_with("base64:") && !value.eq_ignore_ascii_case(CARTRIDGE);
        match key.as_str() {
            "palflag" if is_on => {
                Err("this is a PAL movie, and only the NTSC console's menus can be followed")
            }
            "binary" if is_on => Err("its frames are in binary: save it from FCEUX as text"),
            "savestate" if !value.is_empty() => Err("it begins from a saved state, not from power-on"),
            "romchecksum" if is_other_game => {
                Err("it was made with another cartridge than Nintendo's NTSC Tetris")
            }
            "comment" => {
                let author = value.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("author"));
                self.author = author
                    .map(|(_, name)| text::tidy_name(name))
                    .filter(|name| !name.is_empty())
                    .or(self.author.take());
                Ok(())
            }
            // A frame that has lost its first bar would otherwise shift every later one.
            _ if line.contains('|') && !self.frames.is_empty() && key != "subtitle" => {
                Err("a frame begins with |")
            }
            _ => Ok(()),
        }
    }
}
