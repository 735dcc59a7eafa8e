//! Whether a theme's words can be read.

use stackwell_scene::theme::{Palette, contrast};

/// WCAG's least contrast for text, and for large text.
const TEXT: f32 = 4.5;
const LARGE_TEXT: f32 = 3.0;

/// A sentence for each colour of words that is too like what they are written on.
pub fn faint_colours(palette: &Palette) -> Vec<String> {
    let Palette { background, panel, border, well, text, muted, accent, heading, green, warning, .. } =
        *palette;
    let inks = [("text", text), ("muted", muted), ("accent", accent), ("heading", heading)];
    let inks = inks
        .map(|ink| (ink, TEXT))
        .into_iter()
        .chain([("green", green), ("warning", warning)].map(|ink| (ink, LARGE_TEXT)));
    let faint = |((name, ink), least): ((&str, _), f32)| {
        // The names of keys are written on the border's colour.
        let cap = ("border", if name == "text" { border } else { panel });
        let grounds = [("panel", panel), ("well", well), ("background", background), cap];
        let (ground, ratio) =
            grounds.map(|(name, it)| (name, contrast(ink, it))).into_iter().find(|it| it.1 < least)?;
        Some(format!(
            "`{name}` is hard to read on `{ground}`: their contrast is {ratio:.1}, and should be {least} or more"
        ))
    };
    inks.filter_map(faint).collect()
}
