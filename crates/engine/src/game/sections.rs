//! Section times, with their COOLs and REGRETs.

use super::Step;
use super::score::DIFFICULT_LINES;
use crate::limits::MAX_SECTIONS;
use crate::spec::{Grades, Levels, Reading, entry};
use crate::{Event, Rules, Section};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sections {
    /// Levels in each section; 0 in rules without sections.
    length: u32,
    /// The section in which the game began, and the one being played.
    first: u32,
    current: u32,
    all_done: bool,
    /// The clock when the current section began.
    began: u32,
    /// The time of the last COOL, if the last section to be judged earned one.
    last_cool: Option<u32>,
    pub records: [Record; MAX_SECTIONS],
    /// Levels that COOLs have added to the speed.
    pub speed_bonus: u32,
    /// REGRETs that came at the lowest grade, in rules where those cost nothing.
    forgiven: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    /// The section's time, once it is finished.
    pub frames: Option<u32>,
    pub fours: u8,
    pub cool: bool,
    pub regret: bool,
}

impl Sections {
    pub fn new(rules: &Rules, level: u32, clock: u32) -> Self {
        let Levels::Pieces { section, .. } = rules.spec().progress.levels else { return Self::default() };
        let first = level / u32::from(section);
        Self { length: section.into(), first, current: first, began: clock, ..Self::default() }
    }

    pub fn list(&self, clock: u32) -> impl Iterator<Item = Section> + '_ {
        let played = (0..)
            .zip(&self.records)
            .filter(|(index, _)| self.length > 0 && (self.first..=self.current).contains(index));
        played.map(move |(index, record)| Section {
            first_level: index * self.length,
            frames: record.frames.unwrap_or(clock.saturating_sub(self.began)),
            finished: record.frames.is_some(),
            cool: record.cool,
            regret: record.regret,
        })
    }

    pub fn count_clear(&mut self, lines: u8) {
        let counts = lines >= DIFFICULT_LINES && !self.all_done;
        if let Some(record) = self.records.get_mut(self.current as usize).filter(|_| counts) {
            record.fours = record.fours.saturating_add(1);
        }
    }

    /// COOLs that count, which is once their section is finished.
    pub fn cools(&self) -> u32 {
        self.records.iter().filter(|record| record.cool && record.frames.is_some()).count() as u32
    }

    pub fn regrets(&self) -> u32 {
        self.records.iter().filter(|record| record.regret).count() as u32 - self.forgiven
    }

    /// `level`, less the sections that earned a REGRET.
    pub fn levels_in_time(&self, level: u32) -> u32 {
        level.saturating_sub(self.regrets() * self.length)
    }
}

impl Step<'_> {
    pub(super) fn time_sections(&mut self, before: u32) {
        let Levels::Pieces { last, .. } = self.spec.progress.levels else { return };
        let level = self.game.totals.level;
        while !self.game.sections.all_done {
            let sections = &self.game.sections;
            let (index, start) = (sections.current, sections.current * sections.length);
            let (frames, end) =
                (self.game.clock() - sections.began, start.saturating_add(sections.length).min(last));
            if let Grades::Points(grades) = &self.spec.progress.grades
                && (before + 1..=level).contains(&start.saturating_add(grades.cool_level.into()))
                && let Some(&seconds) = grades.cool.get(index as usize)
            {
                self.judge_cool(frames, seconds, grades.slack);
            }
            if level < end {
                return;
            }
            self.finish_section(frames, end == last);
        }
    }

    fn judge_cool(&mut self, frames: u32, seconds: u32, slack: u32) {
        let sections = &mut self.game.sections;
        let keeps_pace =
            sections.last_cool.is_none_or(|last| frames <= last.saturating_add(self.rules.frames_in(slack)));
        let cool = keeps_pace && frames <= self.rules.frames_in(seconds);
        sections.last_cool = cool.then_some(frames);
        sections.records[sections.current as usize].cool = cool;
        if cool {
            self.emit(Event::Cool);
        }
    }

    fn finish_section(&mut self, frames: u32, is_last: bool) {
        let section = self.game.sections.current;
        let (limit, is_no_debt) = match &self.spec.progress.grades {
            Grades::Points(grades) => {
                (grades.regret.get(section as usize).copied(), grades.regret_is_no_debt)
            }
            Grades::Ladder { section_seconds: most, .. } if !most.is_empty() => {
                (Some(entry(most, section)), false)
            }
            _ => (None, false),
        };
        let regret = limit.is_some_and(|seconds| frames > self.rules.frames_in(seconds));
        if let Some(record) = self.game.sections.records.get_mut(section as usize) {
            record.frames = Some(frames);
            self.game.sections.speed_bonus += if record.cool { self.game.sections.length } else { 0 };
            self.game.sections.forgiven += u32::from(regret && is_no_debt && self.earned_grade() == Some(0));
            self.game.sections.records[section as usize].regret = regret;
        }
        self.game.tally.add(Reading::Sections, 1);
        let sections = &mut self.game.sections;
        sections.began += frames;
        sections.all_done = is_last;
        sections.current += u32::from(!is_last);
        self.emit(Event::SectionPassed { section });
        if regret {
            self.emit(Event::Regret);
        }
    }
}
