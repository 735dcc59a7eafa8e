//! What this terminal can show, and the colours to use in it.
//!
//! With 256 colours or more the game paints the theme's background. With fewer it keeps to the terminal's
//! text and background colours. Either way it reads the same on a light terminal.

use std::env;

use ratatui::{
    crossterm::style::{Colored, available_color_count},
    style::{Color, Style},
};
use stackwell_scene::{
    Rgb, Theme, Tone, hue,
    theme::{Blocks, Palette, Skin, mix},
};

/// Parts of `TERM` that name a terminal with true colour, which SSH passes on where it drops `COLORTERM`.
const TRUE_COLOR_TERMINALS: [&str; 6] = ["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Mono,
    Sixteen,
    Indexed,
    True,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) depth: Depth,
    pub(crate) unicode: bool,
    pub(crate) palette: Palette,
    pub(crate) blocks: Blocks,
}

impl Look {
    pub(crate) fn detect() -> Self {
        let colors = if Colored::ansi_color_disabled() { 0 } else { available_color_count() };
        Self::new(colors, |name| env::var(name).ok())
    }

    /// Corrects crossterm's count of `colors` by `TERM`, which it ignores whenever `COLORTERM` is set.
    fn new(colors: u16, variable: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = get("TERM").unwrap_or_default();
        let depth = if colors == 0 || term.starts_with("vt") || term.contains("mono") {
            Depth::Mono
        } else if colors > 256 || TRUE_COLOR_TERMINALS.iter().any(|name| term.contains(name)) {
            Depth::True
        } else if term.contains("256") {
            Depth::Indexed
        } else {
            Depth::Sixteen
        };
        let native_console = cfg!(windows) && term.is_empty();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get);
        Self::plain(depth, locale.map_or(native_console, |name| name.replace('-', "").contains("utf8")))
    }

    pub(crate) const fn plain(depth: Depth, unicode: bool) -> Self {
        Self { depth, unicode, palette: Palette::PLAIN, blocks: Blocks { skin: Skin::Bevel, colours: None } }
    }

    /// With the colours of `theme`. Sixteen cannot show them, and would lose the meaning of red and green.
    pub(crate) fn themed(self, theme: &Theme) -> Self {
        if self.rich() { Self { palette: theme.palette, blocks: theme.blocks, ..self } } else { self }
    }

    /// Whether there are colours enough to shade with.
    pub(crate) fn rich(self) -> bool {
        self.depth >= Depth::Indexed
    }

    pub(crate) fn color(self, rgb: Rgb) -> Color {
        match self.depth {
            Depth::True => Color::Rgb(rgb[0], rgb[1], rgb[2]),
            Depth::Indexed => Color::Indexed(nearest_indexed(rgb)),
            Depth::Sixteen => nearest_hue(rgb),
            Depth::Mono => Color::Reset,
        }
    }

    pub(crate) fn fg(self, rgb: Rgb) -> Style {
        Style::new().fg(self.color(rgb))
    }

    pub(crate) fn bg(self, rgb: Rgb) -> Style {
        Style::new().bg(if self.rich() { self.color(rgb) } else { Color::Reset })
    }

    /// A foreground colour that a terminal with few colours does without.
    fn shaded(self, rgb: Rgb) -> Style {
        if self.rich() { self.fg(rgb) } else { Style::new() }
    }

    pub(crate) fn tone(self, tone: Tone) -> Style {
        let color = self.palette.tone(tone);
        match tone {
            Tone::Plain | Tone::Quiet => self.shaded(color),
            Tone::Bright => self.shaded(color).bold(),
            Tone::Green => self.fg(color),
            Tone::Warning => self.fg(color).bold(),
        }
    }

    pub(crate) fn heading(self) -> Style {
        self.shaded(self.palette.heading).bold()
    }

    pub(crate) fn border(self) -> Style {
        self.shaded(mix(self.palette.border, self.palette.wall, 0.37))
    }

    pub(crate) fn wall(self, danger: f32) -> Style {
        if danger > 0.5 && !self.rich() {
            self.fg(self.palette.warning)
        } else {
            self.shaded(self.palette.wall_in(danger))
        }
    }

    /// The selected row, and banners.
    pub(crate) fn highlight(self) -> Style {
        if self.rich() {
            self.fg(self.palette.well).patch(self.bg(self.palette.accent)).bold()
        } else {
            Style::new().reversed()
        }
    }

    /// `style`, unless it is on the selected row.
    pub(crate) fn row(self, selected: bool, style: Style) -> Style {
        if selected { self.highlight() } else { style }
    }

    /// The character after the text cursor, which is the inverse of the selected row around it.
    pub(crate) fn caret(self) -> Style {
        if self.rich() { self.highlight().reversed() } else { Style::new().underlined() }
    }
}

/// The nearer of the closest in xterm's colour cube and the closest on its grey ramp.
fn nearest_indexed(rgb: Rgb) -> u8 {
    let distance = |other: Rgb| (0..3).map(|at| u32::from(rgb[at].abs_diff(other[at])).pow(2)).sum::<u32>();
    let steps = rgb.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    let cube = steps.map(|step| if step == 0 { 0 } else { 55 + 40 * step });
    let mean = (rgb.map(u16::from).iter().sum::<u16>() / 3) as u8;
    let grey = (mean.saturating_sub(3) / 10).min(23);
    if distance([8 + 10 * grey; 3]) < distance(cube) {
        232 + grey
    } else {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    }
}

/// The nearest of the 16 colours, but never black or white, one of which is the background.
fn nearest_hue(rgb: Rgb) -> Color {
    let [red, green, blue] = rgb.map(f32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    if most - least <= most * 0.25 {
        return if most > 190.0 { Color::Reset } else { Color::DarkGray };
    }
    match hue(rgb) as u16 {
        15..40 => Color::Yellow,
        40..72 => Color::LightYellow,
        72..160 => Color::Green,
        160..205 => Color::Cyan,
        205..255 => Color::LightBlue,
        255..300 => Color::Magenta,
        300..342 => Color::LightMagenta,
        _ => Color::LightRed,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_environment_decides() {
        for (colors, variables, depth, unicode) in [
            (u16::MAX, "TERM=xterm-256color LANG=en_GB.UTF-8", Depth::True, true),
            (8, "TERM=foot", Depth::True, false),
            (256, "TERM=tmux-256color LC_ALL= LANG=C.utf8", Depth::Indexed, true),
            (8, "TERM=xterm-256color COLORTERM=yes", Depth::Indexed, false),
            (8, "TERM=linux LC_ALL=C LANG=en_GB.UTF-8", Depth::Sixteen, false),
            (0, "TERM=xterm-kitty LC_CTYPE=UTF-8", Depth::Mono, true),
            (u16::MAX, "TERM=vt100", Depth::Mono, false),
        ] {
            let get = |name: &str| variables.split(' ').find_map(|it| it.strip_prefix(&format!("{name}=")));
            assert_eq!(
                Look::new(colors, |name| get(name).map(String::from)),
                Look::plain(depth, unicode),
                "{variables}"
            );
        }
    }

    #[test]
    fn xterms_own_colours_map_to_themselves() {
        let colours = [[255, 0, 0], [95, 135, 175], [0, 0, 0], [238, 238, 238], [8, 8, 8], [255, 255, 255]];
        assert_eq!(colours.map(nearest_indexed), [196, 67, 16, 255, 232, 231]);
    }

    #[test]
    fn seven_pieces_and_garbage_differ_in_sixteen_colours() {
        let colours = [0x2ec9e6_u32, 0xf58f2b, 0xa255e8, 0x4cc950, 0xea434b, 0x3d6cf0, 0xf5d033, 0x707488];
        let hues = colours.map(u32::to_be_bytes).map(|[_, rgb @ ..]| nearest_hue(rgb));
        assert_eq!(HashSet::from(hues).len(), 8);
    }
}
