//! Pitches and chords.

use super::Parsed;

/// Splits a leading note name such as `F#` or `bb` off `text`, as semitones above C.
fn note_name(text: &str) -> Option<(i32, &str)> {
    let letter = text.chars().next()?.to_ascii_lowercase();
    let natural = "c d ef g a b".find(letter).filter(|_| letter != ' ')? as i32;
    let rest = &text[1..];
    let sharp = rest.strip_prefix('#').map(|rest| (natural + 1, rest));
    let flat = rest.strip_prefix('b').map(|rest| (natural - 1, rest));
    sharp.or(flat).or(Some((natural, rest)))
}

/// A written pitch as a MIDI number: `a4` is 69.
pub(super) fn pitch(text: &str) -> Parsed<i32> {
    note_name(text)
        .and_then(|(name, octave)| {
            Some(name + 12 * (i32::from(octave.parse::<u8>().ok().filter(|&it| it <= 9)?) + 1))
        })
        .ok_or_else(|| format!("`{text}` is not a note"))
}

#[derive(Clone, Copy)]
pub(super) struct Chord {
    root: i32,
    /// Semitones above the root: itself, the third, the fifth and perhaps the seventh.
    tones: &'static [i32],
}

impl Chord {
    pub(super) fn parse(text: &str) -> Parsed<Self> {
        let (root, tones): (i32, &[i32]) = match note_name(text) {
            Some((root, "")) => (root, &[0, 4, 7]),
            Some((root, "m")) => (root, &[0, 3, 7]),
            Some((root, "7")) => (root, &[0, 4, 7, 10]),
            Some((root, "m7")) => (root, &[0, 3, 7, 10]),
            Some((root, "maj7")) => (root, &[0, 4, 7, 11]),
            Some((root, "sus")) => (root, &[0, 5, 7]),
            Some((root, "dim")) => (root, &[0, 3, 6]),
            _ => return Err(format!("`{text}` is not a chord")),
        };
        Ok(Self { root, tones })
    }

    fn contains(self, pitch: i32) -> bool {
        self.tones.contains(&(pitch - self.root).rem_euclid(12))
    }

    /// A degree (`1`, `5`) above the lowest root from `floor` up, or the chord's nth note (`i`, `iv`) from there.
    pub(super) fn member(self, name: &str, floor: i32) -> Option<i32> {
        if let Some(nth) = ["i", "ii", "iii", "iv", "v", "vi"].iter().position(|&numeral| numeral == name) {
            return (floor..).filter(|&pitch| self.contains(pitch)).nth(nth);
        }
        let interval = match name {
            "1" => 0,
            "3" => self.tones[1],
            "5" => self.tones[2],
            "6" => 9,
            "7" => self.tones.get(3).copied().unwrap_or(10),
            "8" => 12,
            _ => return None,
        };
        Some(floor + (self.root - floor).rem_euclid(12) + interval)
    }

    /// The chord's sweetest note under a melody note: a third or a sixth if there is one.
    pub(super) fn under(self, melody: i32) -> i32 {
        let choices = [3, 4, 8, 9, 5, 7].map(|interval| melody - interval);
        choices.into_iter().find(|&pitch| self.contains(pitch)).unwrap_or(melody - 12)
    }
}
