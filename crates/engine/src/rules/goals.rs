//! Conditions, counters and triggers, with their names looked up.

use super::layout::{self, Drawings, Rows};
use super::{Fault, Piece, kind_named};
use crate::spec::{Bound, Condition, Reading, RuleSpec, Trigger};
use crate::{Board, Hues, Kind, Links};

/// A counter that a condition reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gauge {
    Reading(Reading),
    /// One of the rules' own, by its place in `progress.counter`.
    Own(usize),
}

impl Gauge {
    pub fn is_clock(self) -> bool {
        matches!(self, Self::Reading(reading) if reading.is_clock())
    }
}

/// One bound of a condition.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Test {
    Within {
        gauge: Gauge,
        min: u32,
        max: Option<u32>,
    },
    /// The kinds that the last piece may be, a bit each.
    Piece(u64),
}

#[derive(Debug)]
pub(crate) struct CounterGoals {
    pub when: Vec<Test>,
    pub of: Option<Gauge>,
    pub reset: Vec<Test>,
}

#[derive(Debug)]
pub(crate) struct TriggerGoals {
    pub when: Vec<Test>,
    pub every: Option<Gauge>,
    pub per: Option<Gauge>,
    pub drawings: Option<Drawings>,
}

#[derive(Debug)]
pub(crate) struct StageGoals {
    pub win: Vec<Test>,
    pub lose: Vec<Test>,
    pub triggers: Vec<TriggerGoals>,
    /// Something here must be judged on every frame.
    pub reads_clock: bool,
}

/// The start and the goals of a rule set. Its lists run beside those of the spec.
#[derive(Debug)]
pub(crate) struct Goals {
    pub board: Rows,
    pub links: Links,
    pub queue: Vec<Kind>,
    pub queue_hues: Vec<Hues>,
    pub hold: Option<Kind>,
    pub hold_hues: Hues,
    pub counters: Vec<CounterGoals>,
    pub stages: Vec<StageGoals>,
    /// Whether there is any condition, counter or trigger. Without one, nothing is tallied.
    pub are_judged: bool,
    pub read_faults: bool,
}

impl Goals {
    pub(super) fn compile(spec: &RuleSpec, pieces: &[Piece], board: &Board, faults: &mut Vec<Fault>) -> Self {
        let mut names = Names { spec, pieces, faults, read_faults: false };
        let (start, progress) = (&spec.start, &spec.progress);
        let board = names.or_fault("start.board", layout::whole_rows(spec, &start.board, board));
        let links = names.or_fault("start.links", layout::links(&start.links));
        let queue = names.or_fault("start.queue", layout::queue(spec, pieces, &start.queue));
        let (queue, queue_hues) = queue.into_iter().map(|dealt| (dealt.kind, dealt.hues)).unzip();
        let hold = names.or_fault(
            "start.hold",
            start.hold.as_ref().map(|it| layout::dealt(spec, pieces, it)).transpose(),
        );
        let (hold, hold_hues) = (hold.map(|it| it.kind), hold.unwrap_or_default().hues);
        let mut counters = Vec::new();
        for (index, counter) in progress.counters.iter().enumerate() {
            let key = format!("progress.counter.{index}");
            if !counter.name.is_empty() && names.find(&counter.name) != Some(Gauge::Own(index)) {
                let problem =
                    format!("there is already a counter {:?}: give this one another name", counter.name);
                names.faults.push(Fault::at(&format!("{key}.name"), problem));
            }
            counters.push(CounterGoals {
                when: names.condition(&format!("{key}.when"), &counter.when),
                of: counter.of.as_ref().and_then(|name| names.gauge(&format!("{key}.of"), None, name)),
                reset: names.condition(&format!("{key}.reset"), &counter.reset),
            });
        }
        let mut stages = Vec::new();
        for (index, stage) in progress.stages.iter().enumerate() {
            let key = format!("progress.stage.{index}");
            let win = names.condition(&format!("{key}.win"), &stage.win);
            let lose = names.condition(&format!("{key}.lose"), &stage.lose);
            let triggers = stage.triggers.iter().enumerate();
            let triggers: Vec<_> =
                triggers.map(|(index, it)| names.trigger(&format!("{key}.trigger.{index}"), it)).collect();
            let reads_clock = reads_clock(&win)
                || reads_clock(&lose)
                || triggers.iter().any(|it| it.every.is_some_and(Gauge::is_clock));
            stages.push(StageGoals { win, lose, triggers, reads_clock });
        }
        let is_judged = |it: &StageGoals| it.win.len() + it.lose.len() + it.triggers.len() > 0;
        let are_judged = !counters.is_empty() || stages.iter().any(is_judged);
        Self {
            board,
            links,
            queue,
            queue_hues,
            hold,
            hold_hues,
            counters,
            stages,
            are_judged,
            read_faults: names.read_faults,
        }
    }
}

pub(crate) fn reads_clock(condition: &[Test]) -> bool {
    condition.iter().any(|test| matches!(test, Test::Within { gauge, .. } if gauge.is_clock()))
}

struct Names<'a> {
    spec: &'a RuleSpec,
    pieces: &'a [Piece],
    faults: &'a mut Vec<Fault>,
    read_faults: bool,
}

impl Names<'_> {
    fn or_fault<T: Default>(&mut self, key: &str, read: Result<T, String>) -> T {
        read.map_err(|why| self.faults.push(Fault::at(key, why))).unwrap_or_default()
    }

    fn known(&self) -> impl Iterator<Item = (&str, Gauge)> {
        let own =
            self.spec.progress.counters.iter().enumerate().map(|(index, it)| (&*it.name, Gauge::Own(index)));
        Reading::ALL.into_iter().map(|it| (it.name(), Gauge::Reading(it))).chain(own)
    }

    fn find(&self, name: &str) -> Option<Gauge> {
        let folded = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
        let name = folded(name);
        self.known().find(|(known, _)| !known.is_empty() && folded(known) == name).map(|(_, gauge)| gauge)
    }

    /// `entry` is the name again, where it is a key of the table at `key`.
    fn gauge(&mut self, key: &str, entry: Option<&str>, name: &str) -> Option<Gauge> {
        let found = self.find(name);
        if found.is_none() {
            let mut fault = Fault::at(key, format!("there is no counter `{name}`"));
            fault.key.extend(entry.map(str::to_owned));
            fault.unknown =
                Some((name.to_owned(), self.known().map(|(known, _)| known.to_owned()).collect()));
            self.faults.push(fault);
        }
        self.read_faults |= found == Some(Gauge::Reading(Reading::Faults));
        found
    }

    fn condition(&mut self, key: &str, condition: &Condition) -> Vec<Test> {
        let test = |(name, bound): (&String, &Bound)| {
            let gauge = self.gauge(key, Some(name), name)?;
            let problem = match (bound, gauge == Gauge::Reading(Reading::Piece)) {
                (Bound::Pieces(names), true) => {
                    let kinds = names.iter().filter_map(|name| kind_named(self.spec, name));
                    match names.iter().find_map(|name| layout::piece(self.spec, name).err()) {
                        Some(problem) => problem,
                        None => return Some(Test::Piece(kinds.fold(0, |all, kind| all | 1 << kind.index()))),
                    }
                }
                (_, true) => "write a list of names, such as [\"T\"]".to_owned(),
                (Bound::Pieces(_), _) => "write a number, or limits such as { min = 1, max = 3 }".to_owned(),
                (Bound::Least(min), _) => return Some(Test::Within { gauge, min: *min, max: None }),
                (Bound::Between(it), _) => return Some(Test::Within { gauge, min: it.min, max: it.max }),
            };
            let mut fault = Fault::at(key, problem);
            fault.key.push(name.clone());
            self.faults.push(fault);
            None
        };
        condition.iter().filter_map(test).collect()
    }

    fn trigger(&mut self, key: &str, trigger: &Trigger) -> TriggerGoals {
        if trigger.every.len() > 1 {
            self.faults.push(Fault::at(&format!("{key}.every"), "name one counter, as in { lines = 10 }"));
        }
        let drawings = trigger
            .draw
            .as_ref()
            .map(|layout| Drawings::read(self.spec, self.pieces, layout, &format!("{key}.draw")));
        TriggerGoals {
            when: self.condition(&format!("{key}.when"), &trigger.when),
            every: trigger
                .every
                .keys()
                .next()
                .and_then(|name| self.gauge(&format!("{key}.every"), Some(name), name)),
            per: trigger.per.as_ref().and_then(|name| self.gauge(&format!("{key}.per"), None, name)),
            drawings: drawings.and_then(|read| read.map_err(|fault| self.faults.push(fault)).ok()),
        }
    }
}
