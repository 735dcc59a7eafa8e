//! The rows that choose a CPU.

use stackwell_bot::Strength;
use stackwell_play::Cpu;
use stackwell_scene::{Row, Value};

use crate::ui::Change;

/// Who plays a game: a person, or a CPU of some strength.
pub(crate) fn strength_row(label: &str, cpu: Option<Cpu>) -> Row {
    let help = match cpu.map(|cpu| cpu.strength) {
        None => "Someone at this keyboard, or with a gamepad. Change this to play the CPU.",
        Some(Strength::Beginner) => "Slow and careless. It seldom attacks, and tops out.",
        Some(Strength::Casual) => "Unhurried, with a slip now and then.",
        Some(Strength::Skilled) => "Steady and tidy.",
        Some(Strength::Expert) => "Quick, and plans with every preview.",
        Some(Strength::Master) => "Faster than nearly anyone, and it makes no slips.",
        Some(other) => other.name(),
    };
    let name = cpu.map_or("A person".into(), |cpu| format!("CPU: {}", cpu.strength.name()));
    Row::new(label, Value::Choice(name)).help(help)
}

pub(crate) fn step_strength(cpu: Option<Cpu>, change: Change) -> Option<Cpu> {
    let place = change.cycle(cpu.map_or(0, |cpu| cpu.strength as usize + 1), Strength::ALL.len() + 1);
    Some(Cpu { strength: Strength::ALL[place.checked_sub(1)?], speed: cpu.and_then(|cpu| cpu.speed) })
}

/// The dial's lowest notch stands for the strength's own speed.
fn notches() -> [i64; 2] {
    [i64::from(*Cpu::SPEEDS.start()) - 1, (*Cpu::SPEEDS.end()).into()]
}

pub(crate) fn speed_row(cpu: Cpu) -> Row {
    let [own, most] = notches();
    let mut row = Row::number("Pieces a second", cpu.speed.map_or(own, i64::from), own, most);
    if let Value::Number { text, .. } = &mut row.value {
        *text = cpu.speed.map_or("Usual".into(), |tenths| format!("{:.1}", f32::from(tenths) / 10.0));
    }
    row.help("The CPU keeps to this speed, as far as the game's gravity and delays allow.")
}

pub(crate) fn step_speed(cpu: &mut Cpu, change: Change) {
    let [own, most] = notches();
    let notch = change.number(cpu.speed.map_or(own, i64::from), own, most);
    cpu.speed = (notch > own).then_some(notch as u8);
}
