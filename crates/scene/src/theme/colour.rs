//! Colours, and sums on them.

/// A colour, in sRGB.
pub type Rgb = [u8; 3];

pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];

/// `from`, moved `amount` of the way to `to`.
pub fn mix(from: Rgb, to: Rgb, amount: f32) -> Rgb {
    let amount = amount.clamp(0.0, 1.0);
    [0, 1, 2].map(|at| (f32::from(from[at]) * (1.0 - amount) + f32::from(to[at]) * amount).round() as u8)
}

/// A colour's place on the colour wheel, in degrees from red.
pub fn hue(color: Rgb) -> f32 {
    let [red, green, blue] = color.map(f32::from);
    (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0)
}

/// How much light a colour gives, from 0 to 1, as WCAG reckons it.
pub fn luminance(color: Rgb) -> f32 {
    let [red, green, blue] = color.map(|channel| match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// WCAG's ratio of contrast, from 1 for the same colour to 21 for black and white.
pub fn contrast(one: Rgb, other: Rgb) -> f32 {
    let [one, other] = [one, other].map(|color| luminance(color) + 0.05);
    one.max(other) / one.min(other)
}
