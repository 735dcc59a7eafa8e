//! Reads an `.fm2` file: a header of text, and then frames as text or as bytes.

use stackwell_engine::Buttons;

use super::{Error, MAX_MOVIE_BYTES};
use crate::{MAX_TICKS, text};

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
    /// Its line in the file, from 1.
    pub line: usize,
    /// Its place among the frames, from 0.
    pub number: usize,
    pub held: Pad,
    pub pressed: Pad,
    /// The console is reset or switched on as this frame begins. The game starts alike from both.
    pub resets: bool,
}

#[derive(Default)]
pub(super) struct Movie {
    pub author: Option<String>,
    pub frames: Vec<Frame>,
    is_binary: bool,
    /// What is plugged into each port: 0 is nothing, and 1 a controller.
    ports: [u8; 2],
    has_four_score: bool,
    /// The frames that the header counts. What follows them is TAS Editor's own.
    length: Option<usize>,
}

impl Movie {
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        if file.len() > MAX_MOVIE_BYTES {
            return Err(Error::whole(format!("it is too large: the limit is {} MB", MAX_MOVIE_BYTES >> 20)));
        }
        if file.starts_with(b"PK\x03\x04") {
            return Err(Error::whole("it is a zip archive: unpack it, and import the .fm2 file inside"));
        }
        let mut movie = Self::default();
        for (line, text) in (1..).zip(text::decoded(file).lines()) {
            let read = match text.trim().strip_prefix('|') {
                Some(_) if movie.is_binary => {
                    movie.add_binary_frames(line, file).map_err(|cause| Error::at(line, cause))?;
                    break;
                }
                _ if !movie.frames.is_empty() && movie.length == Some(movie.frames.len()) => break,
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
        self.push(line, command, held);
        Ok(())
    }

    /// Reads binary frames, which follow one `|` that begins `line`. Each is a byte of commands, and a byte for
    /// each controller.
    fn add_binary_frames(&mut self, line: usize, file: &[u8]) -> Result<(), &'static str> {
        let start = file.windows(2).position(|pair| pair == b"\n|").map_or(file.len(), |at| at + 2);
        let pads = match (self.has_four_score, self.ports) {
            (true, _) => 4,
            (_, [1, second @ (0 | 1)]) => 1 + usize::from(second),
            _ => return Err("its frames are in binary, and are not those of one or two controllers"),
        };
        let frames = file[start..].chunks_exact(1 + pads).take(self.length.unwrap_or(usize::MAX));
        if frames.len() > MAX_TICKS as usize {
            return Err("it has more frames than a replay can hold");
        }
        frames.for_each(|frame| self.push(line, frame[0].into(), frame[1].reverse_bits()));
        Ok(())
    }

    fn push(&mut self, line: usize, command: u32, held: u8) {
        let (before, number) = (self.frames.last().map_or(0, |frame| frame.held.0), self.frames.len());
        let resets = command & (RESET | POWER) != 0;
        self.frames.push(Frame { line, number, held: Pad(held), pressed: Pad(held & !before), resets });
    }

    fn note(&mut self, line: &str) -> Result<(), &'static str> {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (key, value) = (key.to_ascii_lowercase(), value.trim());
        let is_on = value == "1" || value.eq_ignore_ascii_case("true");
        let is_other_game = value.starts_with("base64:") && !value.eq_ignore_ascii_case(CARTRIDGE);
        match key.as_str() {
            "palflag" if is_on => {
                return Err("this is a PAL movie, and only the NTSC console's menus can be followed");
            }
            "savestate" if !value.is_empty() => {
                return Err("it begins from a saved state, not from power-on");
            }
            "romchecksum" if is_other_game => {
                return Err("it was made with another cartridge than Nintendo's NTSC Tetris");
            }
            "binary" => self.is_binary = is_on,
            "fourscore" => self.has_four_score = is_on,
            "port0" => self.ports[0] = value.parse().unwrap_or(0),
            "port1" => self.ports[1] = value.parse().unwrap_or(0),
            "length" => self.length = value.parse().ok(),
            "comment" => {
                let author = value.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("author"));
                let name = author.map(|(_, name)| text::tidy_name(name)).filter(|name| !name.is_empty());
                self.author = name.or(self.author.take());
            }
            // A frame that has lost its first bar would otherwise shift every later one.
            _ if line.contains('|') && !self.frames.is_empty() && key != "subtitle" => {
                return Err("a frame begins with |");
            }
            _ => {}
        }
        Ok(())
    }
}
