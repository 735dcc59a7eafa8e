//! Follows the console from power-on through its menus, since their timing decides the pieces.

use super::Error;
use super::movie::{Frame, Pad};

/// How the console stands as it makes a game's opening deals.
pub(super) struct Opening {
    pub level: u32,
    /// The height of the starting garbage, which only B-type has.
    pub height: Option<u32>,
    pub register: u16,
    /// The frame counter on frame 0.
    pub counter: u32,
    pub held: Pad,
}

#[derive(Clone, Copy)]
enum Screen {
    Copyright { frames: u32 },
    Title { demo_at: u32 },
    Type,
    Level { on_height: bool },
    Game,
}

struct Console {
    screen: Screen,
    register: u16,
    counter: u32,
    /// Frames for which the console is busy drawing.
    wait: u32,
    b_type: bool,
    level: u32,
    height: u32,
}

/// Takes the frames up to the first game's frame 0.
pub(super) fn play<'a>(frames: impl Iterator<Item = &'a Frame>) -> Result<Opening, Error> {
    let screen = Screen::Copyright { frames: 0 };
    let mut console =
        Console { screen, register: 0x8988, counter: 2, wait: 267, b_type: false, level: 0, height: 0 };
    console.step(262);
    for frame in frames {
        if let Some(left) = console.wait.checked_sub(1) {
            console.wait = left;
            continue;
        }
        console.counter += 1;
        console.step(1);
        if let Screen::Game = console.screen {
            console.step(1);
            let Console { level, register, .. } = console;
            let height = console.b_type.then_some(console.height);
            return Ok(Opening { level, height, register, counter: console.counter, held: frame.held });
        }
        console.act(frame)?;
    }
    Err(Error::whole("the movie ends before a game begins"))
}

/// Moves a cursor in a grid of two rows.
fn steer(value: &mut u32, columns: u32, pressed: Pad) {
    let moved = match pressed {
        Pad::RIGHT => value.checked_add(1),
        Pad::LEFT => value.checked_sub(1),
        Pad::DOWN => value.checked_add(columns),
        Pad::UP => value.checked_sub(columns),
        _ => None,
    };
    *value = moved.filter(|&it| it < 2 * columns).unwrap_or(*value);
}

impl Console {
    fn step(&mut self, times: u32) {
        for _ in 0..times {
            self.register = self.register >> 1 | (self.register >> 1 ^ self.register >> 9) << 15;
        }
    }

    fn change(&mut self, screen: Screen, counted: u32, steps: u32, wait: u32) {
        self.step(steps);
        (self.screen, self.counter, self.wait) = (screen, self.counter + counted, wait);
    }

    /// Left alone, the title gives way to a demonstration once the counter has wrapped five times.
    fn title(&self) -> Screen {
        Screen::Title { demo_at: (self.counter / 256 + 5) * 256 }
    }

    fn act(&mut self, frame: &Frame) -> Result<(), Error> {
        match (self.screen, frame.pressed) {
            (Screen::Copyright { .. }, Pad::START) | (Screen::Copyright { frames: 255 }, _) => {
                self.change(self.title(), 0, 4, 4);
            }
            (Screen::Copyright { frames }, _) => self.screen = Screen::Copyright { frames: frames + 1 },
            (Screen::Title { .. }, Pad::START) => self.change(Screen::Type, 3, 3, 3),
            (Screen::Title { demo_at }, _) if self.counter >= demo_at => {
                return Err(Error::unsupported(frame, "the title screen gives way to the demonstration"));
            }
            (Screen::Type, Pad::START) => self.change(Screen::Level { on_height: false }, 3, 3, 4),
            (Screen::Type, Pad::B) => self.change(self.title(), 1, 5, 5),
            (Screen::Type, Pad::LEFT | Pad::RIGHT) => self.b_type = frame.pressed == Pad::RIGHT,
            (Screen::Level { .. }, Pad::B) => self.change(Screen::Type, 3, 3, 3),
            (Screen::Level { .. }, Pad::START) => {
                self.level += if frame.held == Pad::A_AND_START { 10 } else { 0 };
                self.change(Screen::Game, 3, 2, if self.b_type { 15 } else { 3 });
            }
            (Screen::Level { on_height }, pressed) => {
                let (cursor, columns) = if on_height { (&mut self.height, 3) } else { (&mut self.level, 5) };
                steer(cursor, columns, pressed);
                self.screen = Screen::Level { on_height: on_height != (self.b_type && pressed == Pad::A) };
                // The menu draws two random digits on every frame.
                for _ in 0..2 {
                    self.step(1);
                    while self.register >> 8 & 15 >= 10 {
                        self.step(1);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}
