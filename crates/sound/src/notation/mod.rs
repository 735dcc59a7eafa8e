//! Reads the text of `scores/` into scores. `docs/sound.md` describes the notation.

mod harmony;
mod instrument;
mod section;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::str::FromStr;

use self::instrument::Instrument;
use self::section::{Arranger, Instruments, Part};
use crate::score::{Note, Score};

/// The drum kit, which every sheet may use or redefine.
const KIT: &str = include_str!("../../scores/kit.txt");
const EFFECT_STEP_SECONDS: f32 = 0.01;

type Parsed<T> = Result<T, String>;

/// What one file holds.
pub(crate) struct Sheet {
    pub song: Score,
    pub effects: BTreeMap<&'static str, Score>,
}

impl Sheet {
    /// A fault names its line and cause.
    pub(crate) fn parse(text: &'static str) -> Parsed<Self> {
        let mut draft = Draft::default();
        for (line, text) in (1..).zip(KIT.lines()).chain((1..).zip(text.lines())) {
            let words: Vec<_> = text.split_whitespace().collect();
            draft.read(line, &words).map_err(|fault| format!("line {line}: {fault}"))?;
        }
        Ok(Self { song: draft.song()?, effects: draft.effects()? })
    }
}

struct Passage {
    name: &'static str,
    is_effect: bool,
    parts: Vec<Part<'static>>,
}

#[derive(Default)]
struct Draft {
    step_seconds: f32,
    bar: u32,
    instruments: Instruments<'static>,
    passages: Vec<Passage>,
    /// The part of the last passage that a line starting with `|` continues.
    last_part: usize,
    /// Indexes into `passages`, each with the semitones to move it by.
    order: Vec<(usize, i32)>,
}

impl Draft {
    fn read(&mut self, line: usize, words: &[&'static str]) -> Parsed<()> {
        match *words {
            [] | ["#", ..] => {}
            ["tempo", tempo, "beat", beat, "bar", bar] => {
                self.step_seconds = 60.0 / (number::<f32>(tempo)? * number::<f32>(beat)?);
                self.bar = number(bar)?;
            }
            ["instrument", name, wave, ref settings @ ..] => {
                self.instruments.insert(name, Instrument::parse(wave, settings)?);
            }
            [kind @ ("section" | "effect"), name] => {
                self.passages.push(Passage { name, is_effect: kind == "effect", parts: Vec::new() });
            }
            ["section", name, "like", model] => {
                let parts = self.passages[self.find(model)?].parts.clone();
                self.passages.push(Passage { name, is_effect: false, parts });
            }
            ["order", ref names @ ..] => {
                for word in names {
                    let (name, transpose) = word.split_once('+').unwrap_or((word, "0"));
                    self.order.push((self.find(name)?, number(transpose)?));
                }
            }
            [voice, ref rest @ ..] => {
                let parts = &mut self.passages.last_mut().ok_or("notes need a section or an effect")?.parts;
                if voice == "|" {
                    parts.get_mut(self.last_part).ok_or("there is no line to continue")?.words.extend(words);
                } else {
                    // A line replaces the one that its voice took from a model.
                    self.last_part = parts.iter().position(|part| part.voice == voice).unwrap_or(parts.len());
                    let replaced = self.last_part..parts.len().min(self.last_part + 1);
                    parts.splice(replaced, [Part { line, voice, words: rest.to_vec() }]);
                }
            }
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Parsed<usize> {
        let index = self.passages.iter().position(|passage| passage.name == name);
        index.ok_or_else(|| format!("there is no section `{name}` above"))
    }

    fn song(&self) -> Parsed<Score> {
        let mut song = Score { step_seconds: self.step_seconds, ..Score::default() };
        for &(index, transpose) in &self.order {
            let (notes, steps) =
                Arranger::arrange(&self.instruments, &self.passages[index].parts, Some(self.bar))?;
            song.notes.extend(notes.into_iter().map(|note| Note {
                start: song.steps + note.start,
                glide: note.glide.map(|pitch| pitch + transpose),
                ..note
            }));
            song.steps += steps;
        }
        Ok(song)
    }

    fn effects(&self) -> Parsed<BTreeMap<&'static str, Score>> {
        let effects = self.passages.iter().filter(|passage| passage.is_effect).map(|effect| {
            let (notes, steps) = Arranger::arrange(&self.instruments, &effect.parts, None)?;
            Ok((effect.name, Score { notes, steps, step_seconds: EFFECT_STEP_SECONDS }))
        });
        effects.collect()
    }
}

fn number<T: FromStr>(text: &str) -> Parsed<T> {
    text.parse().map_err(|_| format!("`{text}` is not a number"))
}

/// One pitch, or two joined by `>`.
fn glide(text: &str, pitch: impl Fn(&str) -> Parsed<i32>) -> Parsed<[i32; 2]> {
    let (from, to) = text.split_once('>').unwrap_or((text, text));
    Ok([pitch(from)?, pitch(to)?])
}
