//! A short game that any front end can play, judged by nothing but its picture.

use crate::{home::Home, wait};

const WIDTH: usize = 4;
/// A restart takes some frames to show a piece, and another in that time would put it off for ever.
const LOOKS_BEFORE_RESTART: u32 = 25;
const ENTERED: &str = ".#../.##.";
/// Each key, and the rows that hold blocks after it.
const CLEAR_A_LINE: [(&str, &str); 4] = [
    ("Left", "#.../##.."),
    ("Up", ".#../.##./#.../##.."),
    ("Right", "..#./..##/#.../##.."),
    ("Up", ".#../.##./#.#."),
];

/// A running game.
pub trait FrontEnd {
    /// Presses and releases the key with this X11 name.
    fn tap(&mut self, key: &str);
    /// The colours on the screen, in rows of equal, roughly square dots.
    fn picture(&self) -> Vec<Vec<[u8; 3]>>;
}

/// Prepares `home` for the game, and returns the path of its rules.
pub fn install(home: &Home) -> String {
    home.write("settings.toml", "version = 1\n[display]\ncountdown = false\nflash = false\nshake = false\n");
    home.write("narrow.toml", include_str!("narrow.toml"))
}

pub fn clear_a_line(game: &mut impl FrontEnd) {
    play(game, &CLEAR_A_LINE);
}

/// A game that stalls on a busy machine pauses itself and hides its blocks. Only then is it started again.
fn play(game: &mut impl FrontEnd, steps: &[(&str, &str)]) {
    let mut ruler = None;
    let (mut done, mut empty_looks) = (0_usize, 0);
    wait::until(|| {
        let green = green(game);
        if !green.iter().flatten().any(|&dot| dot) {
            empty_looks += 1;
            if empty_looks == LOOKS_BEFORE_RESTART {
                game.tap("r");
                (ruler, done, empty_looks) = (None, 0, 0);
            }
            return Err("no blocks are in sight".into());
        }
        empty_looks = 0;
        ruler = if done == 0 { Ruler::of_first_piece(&green) } else { ruler };
        let seen = ruler.map(|ruler| ruler.read(&green)).unwrap_or_default();
        let expected = done.checked_sub(1).map_or(ENTERED, |last| steps[last].1);
        if seen == expected {
            let Some((key, _)) = steps.get(done) else { return Ok(()) };
            game.tap(key);
            done += 1;
        }
        Err(format!("after {done} keys the well shows {seen}, not {expected}"))
    });
}

fn green(game: &impl FrontEnd) -> Vec<Vec<bool>> {
    let is_green = |[red, green, blue]: [u8; 3]| green.saturating_sub(red) > 70 && red.abs_diff(blue) < 20;
    game.picture().into_iter().map(|row| row.into_iter().map(is_green).collect()).collect()
}

/// Where the cells are in a picture.
#[derive(Clone, Copy)]
struct Ruler {
    left: usize,
    top: usize,
    cell: usize,
}

impl Ruler {
    /// That piece is two cells wide, one cell from the left wall.
    fn of_first_piece(green: &[Vec<bool>]) -> Option<Self> {
        let top = green.iter().position(|row| row.contains(&true))?;
        let left = green.iter().filter_map(|row| row.iter().position(|&dot| dot)).min()?;
        let right = green.iter().filter_map(|row| row.iter().rposition(|&dot| dot)).max()?;
        let cell = (right + 1 - left).div_ceil(2);
        Some(Self { left: left.checked_sub(cell)?, top, cell })
    }

    fn read(self, green: &[Vec<bool>]) -> String {
        let cells = |row: &Vec<bool>| -> String {
            let dots = row.iter().skip(self.left + self.cell / 2).step_by(self.cell).take(WIDTH);
            dots.map(|&dot| if dot { '#' } else { '.' }).collect()
        };
        let rows = green.iter().skip(self.top + self.cell / 2).step_by(self.cell).map(cells);
        rows.filter(|row| row.contains('#')).collect::<Vec<_>>().join("/")
    }
}
