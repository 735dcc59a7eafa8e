//! The keyboard's layout, from the X server. A Wayland desktop nearly always runs one too, with the same layout.

use stackwell_scene::Key;
use x11rb::protocol::xproto::ConnectionExt;

/// The key code of the first key in each row, and what a US keyboard has along that row.
const ROWS: [(u8, &str); 4] =
    [(10, "1234567890-="), (24, "qwertyuiop[]"), (38, "asdfghjkl;'`"), (51, "\\zxcvbnm,./")];

/// What each key types with no modifier, for those that type a Latin-1 character.
pub(crate) fn typed() -> Option<Vec<(Key, char)>> {
    let (connection, _) = x11rb::connect(None).ok()?;
    let mut typed = Vec::new();
    for (first, row) in ROWS {
        let map = connection.get_keyboard_mapping(first, row.len() as u8).ok()?.reply().ok()?;
        let plain = map.keysyms.iter().step_by(usize::from(map.keysyms_per_keycode).max(1));
        // Keysyms below 256 are their own characters. The other keys are learnt as they are pressed.
        let pair = |(place, &keysym)| Some((Key::typing(place)?, char::from(u8::try_from(keysym).ok()?)));
        typed.extend(row.chars().zip(plain).filter_map(pair));
    }
    Some(typed)
}
