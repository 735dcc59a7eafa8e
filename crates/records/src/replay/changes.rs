//! One player's buttons over a run of ticks, as a byte for each press and each release.
//!
//! # Changes of buttons
//!
//! Changes begin at the chunk's first tick, with nothing held. Each byte has a wait `w` in its high four
//! bits, and a button `b` in its low four. If `b` is at most 12, `w` ticks pass and then the button is
//! pressed or released. If `b` is 15, 16 × (`w` + 1) ticks pass. No byte may pass the chunk's last tick.
//!
//! The buttons from 0 to 10 are left, right, down, up, clockwise, anticlockwise, half turn, hold, flip,
//! second clockwise and second anticlockwise. 11 is a paused frame and 12 a skipped frame. Those two come
//! from imported movies, and only rules with `controls.stalls` heed them.

use stackwell_engine::Buttons;

/// In place of a button: only time passes, in units of 16 ticks.
const REST: u8 = 15;

pub(super) fn encode(held: impl Iterator<Item = Buttons>) -> Vec<u8> {
    let (mut bytes, mut before, mut waited) = (Vec::new(), 0, 0usize);
    for now in held.map(Buttons::bits) {
        for button in (0..REST).filter(|button| (now ^ before) >> button & 1 == 1) {
            while waited >= 16 {
                let rests = (waited / 16).min(16);
                bytes.push((rests as u8 - 1) << 4 | REST);
                waited -= rests * 16;
            }
            bytes.push((std::mem::take(&mut waited) as u8) << 4 | button);
        }
        before = now;
        waited += 1;
    }
    bytes
}

/// `None` if a change names no button, or falls after the last tick.
pub(super) fn decode(bytes: &[u8], ticks: usize) -> Option<Vec<Buttons>> {
    let (mut held, mut now) = (Vec::with_capacity(ticks), Buttons::NONE);
    for &byte in bytes {
        let (wait, button) = (usize::from(byte >> 4), byte & 15);
        let tick = held.len() + if button == REST { (wait + 1) * 16 } else { wait };
        let toggled = Buttons::from_bits(1 << button);
        if tick >= ticks || toggled.is_empty() && button != REST {
            return None;
        }
        held.resize(tick, now);
        now = Buttons::from_bits(now.bits() ^ toggled.bits());
    }
    held.resize(ticks, now);
    Some(held)
}
