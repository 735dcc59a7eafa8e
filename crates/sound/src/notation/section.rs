//! The lines of a section or an effect, as notes.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::harmony::{self, Chord};
use super::instrument::Instrument;
use super::{MOST_NOTES, Parsed, glide, number};
use crate::score::Note;

pub(super) type Instruments<'a> = BTreeMap<&'a str, Instrument>;

const MOST_BARS: usize = 256;
/// Repeats multiply, so a short text could otherwise take minutes to write out.
const MOST_NOTES_AND_RESTS: usize = 1_000_000;
const DRUMS: [(char, &str); 6] =
    [('k', "kick"), ('s', "snare"), ('h', "hat"), ('o', "open"), ('t', "tom"), ('c', "crash")];

/// One voice's line, with its continuations.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub line: usize,
    pub voice: &'a str,
    pub words: Vec<&'a str>,
}

impl<'a> Part<'a> {
    /// Its bars, with each `%` spelled out as the bar before.
    fn bars(&self) -> Vec<&[&'a str]> {
        let mut previous: &[&str] = &[];
        let bars = self.words.split(|&word| word == "|").map(|bar| {
            if bar != ["%"] {
                previous = bar;
            }
            previous
        });
        bars.collect()
    }

    fn locate(&self, fault: String) -> String {
        format!("line {}: {fault}", self.line)
    }
}

pub(super) struct Arranger<'a> {
    instruments: &'a Instruments<'a>,
    /// The notes and rests of the whole sheet so far.
    written: &'a Cell<usize>,
    parts: &'a [Part<'a>],
    /// The steps in a bar. An effect has no bars.
    bar: Option<u32>,
    /// For each bar, the chords that share it equally.
    chords: Vec<Vec<Chord>>,
}

impl<'a> Arranger<'a> {
    /// The notes of every part in order of their start, and the steps that they fill.
    pub(super) fn arrange(
        instruments: &'a Instruments<'a>,
        written: &'a Cell<usize>,
        parts: &'a [Part<'a>],
        bar: Option<u32>,
    ) -> Parsed<(Vec<Note>, u32)> {
        let mut arranger = Self { instruments, written, parts, bar, chords: Vec::new() };
        let mut notes = Vec::new();
        for part in parts {
            let read = match (part.voice, part.words.as_slice()) {
                ("chords", _) => arranger.read_chords(part).map(|()| Vec::new()),
                (_, ["under", melody]) => arranger.harmonize(part, melody),
                _ => arranger.notes(part),
            };
            notes.extend(read.map_err(|fault| part.locate(fault))?);
            if notes.len() > MOST_NOTES {
                return Err(part.locate(format!("a song has at most {MOST_NOTES} notes")));
            }
        }
        notes.sort_by_key(|note| note.start);
        let last_end = notes.iter().map(|note| note.start + note.steps).max().unwrap_or(0);
        Ok((notes, bar.map_or(last_end, |steps| steps * arranger.chords.len() as u32)))
    }

    fn read_chords(&mut self, part: &Part) -> Parsed<()> {
        let bars = part.bars().into_iter().map(|bar| bar.iter().map(|word| Chord::parse(word)).collect());
        self.chords = bars.collect::<Parsed<_>>()?;
        if self.chords.len() > MOST_BARS {
            return Err(format!("a section has at most {MOST_BARS} bars"));
        }
        if self.chords.iter().any(Vec::is_empty) { Err("a bar has no chord".into()) } else { Ok(()) }
    }

    fn chord_at(&self, step: u32) -> Option<Chord> {
        let bar = self.bar?;
        let chords = self.chords.get((step / bar) as usize)?;
        chords.get((step % bar) as usize * chords.len() / bar as usize).copied()
    }

    fn instrument(&self, name: &str) -> Parsed<Instrument> {
        self.instruments.get(name).copied().ok_or_else(|| format!("`{name}` is not an instrument"))
    }

    fn harmonize(&self, part: &Part, melody: &str) -> Parsed<Vec<Note>> {
        let patch = self.instrument(part.voice)?.patch;
        let melody =
            self.parts.iter().find(|part| part.voice == melody).ok_or("that voice has no line here")?;
        let harmony = self.notes(melody)?.into_iter().map(|note| {
            let chord = self.chord_at(note.start).ok_or("`under` needs chords")?;
            Ok(Note { glide: [chord.under(note.glide[1]); 2], patch, ..note })
        });
        harmony.collect()
    }

    /// A line shorter than its section repeats, and must come out even.
    fn notes(&self, part: &Part) -> Parsed<Vec<Note>> {
        let written = part.bars();
        let bars = if self.bar.is_some() { self.chords.len() } else { written.len() };
        if bars == 0 || !bars.is_multiple_of(written.len()) {
            return Err(format!("{} bars do not fit the {bars} bars of chords above", written.len()));
        }
        let mut pen = Pen { notes: Vec::new(), at: 0, steps: 1 };
        for (index, bar) in written.iter().cycle().take(bars).enumerate() {
            if pen.notes.len() > MOST_NOTES {
                break;
            }
            let start = pen.at;
            for word in *bar {
                self.written.update(|count| count + if part.voice == "drums" { word.len() } else { 1 });
                if self.written.get() > MOST_NOTES_AND_RESTS {
                    return Err(format!("a song has at most {MOST_NOTES_AND_RESTS} notes and rests"));
                }
                match part.voice {
                    "drums" => self.write_drums(&mut pen, word)?,
                    voice => self.write_note(&mut pen, self.instrument(voice)?, word)?,
                }
            }
            if let Some(steps) = self.bar.filter(|&steps| steps != pen.at - start) {
                return Err(format!("bar {} has {} steps, not {steps}", index + 1, pen.at - start));
            }
        }
        Ok(pen.notes)
    }

    fn write_drums(&self, pen: &mut Pen, word: &str) -> Parsed<()> {
        for letter in word.chars() {
            if letter != '.' {
                let drum = DRUMS.iter().find(|drum| drum.0 == letter);
                let drum = self.instrument(drum.ok_or_else(|| format!("`{letter}` is not a drum"))?.1)?;
                pen.notes.push(Note { start: pen.at, steps: 1, glide: drum.hit, patch: drum.patch });
            }
            pen.at += 1;
        }
        Ok(())
    }

    fn write_note(&self, pen: &mut Pen, instrument: Instrument, word: &str) -> Parsed<()> {
        let (name, steps) = word.split_once(':').map_or((word, None), |(name, steps)| (name, Some(steps)));
        pen.steps = steps.map_or(Ok(pen.steps), |steps| number(steps, 1..=999))?;
        let Pen { at, steps, .. } = *pen;
        match name {
            "." => {}
            "-" => {
                let tied = pen.notes.last_mut().filter(|note| note.start + note.steps == at);
                tied.ok_or("`-` must follow a note")?.steps += steps;
            }
            _ => {
                let member = |name: &str| self.chord_at(at)?.member(name, instrument.floor);
                let glide = glide(name, |name| member(name).map_or_else(|| harmony::pitch(name), Ok))?;
                pen.notes.push(Note { start: at, steps, glide, patch: instrument.patch });
            }
        }
        pen.at += steps;
        Ok(())
    }
}

struct Pen {
    notes: Vec<Note>,
    at: u32,
    /// The length of the last word, which the next keeps unless it gives its own.
    steps: u32,
}
