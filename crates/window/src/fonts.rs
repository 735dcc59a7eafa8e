//! Fonts for the characters that the text face lacks, as a player's name may have. They are looked for only
//! when such a character is drawn. One that no font has is drawn as a box.

use std::sync::Arc;

use eframe::egui::{Context, FallbackRequest, FontData, FontInsert};
use skrifa::{FontRef, MetadataProvider};

/// Stars and turning arrows of our own, which `signs/make.py` draws.
const SIGNS: &[u8] = include_bytes!("../signs/signs.ttf");

pub(crate) fn add_fallbacks(context: &Context) {
    context.add_font_provider(Arc::new(|request: &FallbackRequest<'_>| {
        let (character, emoji) = (request.cluster.chars().next()?, emoji_font::NOTO_EMOJI_REGULAR);
        if has(SIGNS, 0, character) {
            return Some(FontInsert::new("Signs", FontData::from_static(SIGNS), Vec::new()));
        }
        // In a browser, this font would be a tenth of the download.
        if cfg!(not(target_arch = "wasm32")) && has(emoji, 0, character) {
            return Some(FontInsert::new("Noto Emoji", FontData::from_static(emoji), Vec::new()));
        }
        installed(character)
    }));
}

/// Whether the font has an outline for `character`. egui cannot draw bitmap glyphs.
fn has(font: &[u8], index: u32, character: char) -> bool {
    FontRef::from_index(font, index).is_ok_and(|font| {
        font.charmap().map(character).is_some_and(|it| font.outline_glyphs().get(it).is_some())
    })
}

/// The plainest of the system's fonts that has `character`.
#[cfg(not(target_arch = "wasm32"))]
fn installed(character: char) -> Option<FontInsert> {
    static FONTS: std::sync::LazyLock<fontdb::Database> = std::sync::LazyLock::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        fonts
    });
    let mut faces: Vec<_> = FONTS.faces().collect();
    faces.sort_by_key(|face| {
        let (slanted, sans) = (face.style != fontdb::Style::Normal, face.post_script_name.contains("Sans"));
        (slanted, face.weight.0.abs_diff(400), face.monospaced, !sans, face.post_script_name.len())
    });
    faces.into_iter().find_map(|face| {
        let load = |font: &[u8], index| {
            has(font, index, character).then(|| FontData::from_blob(Arc::new(font.to_vec()), index))
        };
        Some(FontInsert::new(&face.post_script_name, FONTS.with_face_data(face.id, load)??, Vec::new()))
    })
}

#[cfg(target_arch = "wasm32")]
fn installed(_: char) -> Option<FontInsert> {
    None
}
