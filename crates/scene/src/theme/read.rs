//! Values as a theme file writes them.

use serde::{Deserialize, Deserializer, de::Error};

use super::Rgb;

/// The most colours in one list.
pub(super) const MAX_COLOURS: usize = 8;

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Colour(pub(super) Rgb);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits: Option<Vec<u8>> =
            text.trim().trim_start_matches('#').chars().map(|it| Some(it.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|digit| digit * 17))),
            Some(six @ [_, _, _, _, _, _]) => Ok(Self([0, 2, 4].map(|at| six[at] * 16 + six[at + 1]))),
            _ => Err(format!("{text:.40} is not a colour: write one as \"#ff8800\"")),
        }
    }
}

pub(super) fn colour<'de, D: Deserializer<'de>>(reader: D) -> Result<Rgb, D::Error> {
    Ok(Colour::deserialize(reader)?.0)
}

pub(super) fn colours<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Rgb>, D::Error> {
    Ok(list::<D, Colour, MAX_COLOURS>(reader)?.into_iter().map(|colour| colour.0).collect())
}

pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(
    reader: D,
) -> Result<Vec<T>, D::Error> {
    match Vec::deserialize(reader)? {
        list if list.len() <= MOST => Ok(list),
        list => Err(D::Error::custom(format!("there are {} of these, and the limit is {MOST}", list.len()))),
    }
}

/// A whole number between two others.
pub(super) fn whole<'de, D: Deserializer<'de>, const LEAST: u16, const MOST: u16>(
    reader: D,
) -> Result<u16, D::Error> {
    let number = i64::deserialize(reader)?;
    let within = u16::try_from(number).ok().filter(|number| (LEAST..=MOST).contains(number));
    within.ok_or_else(|| {
        D::Error::custom(format!("{number} is out of range: it must be from {LEAST} to {MOST}"))
    })
}

/// A number between two others, which are given in hundredths.
pub(super) fn within<'de, D: Deserializer<'de>, const LEAST: i32, const MOST: i32>(
    reader: D,
) -> Result<f32, D::Error> {
    let (number, least, most) = (f32::deserialize(reader)?, LEAST as f32 / 100.0, MOST as f32 / 100.0);
    if (least..=most).contains(&number) {
        Ok(number)
    } else {
        Err(D::Error::custom(format!("{number} is out of range: it must be from {least} to {most}")))
    }
}
