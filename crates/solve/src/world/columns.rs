//! Which pieces could bring each column the blocks that it lacks. However blocks fall, none leaves its column.

use std::sync::Arc;

use stackwell_engine::Kind;
use stackwell_engine::limits::{MAX_SPAN, MAX_WIDTH};

use crate::memo::{Memo, Room};
use crate::solver::Solver;
use crate::sums::Sums;

/// Past this many blocks nearly any pieces will do.
const MOST_BLOCKS: u32 = 24;
/// The most work for one test, which keeps a slice of the search short.
const FUEL: u32 = 1000;

/// A number of blocks for each column.
pub(super) type Lack = [u8; MAX_WIDTH];
type Profile = (Kind, [u8; MAX_SPAN]);

pub(super) struct Columns {
    profiles: Arc<[Profile]>,
    known: Memo<Lack, Sums>,
    fuel: u32,
}

impl Columns {
    pub fn new(solver: &Solver, room: Room) -> Self {
        let profile = |(kind, cells): &(Kind, Vec<(usize, usize)>)| {
            (*kind, std::array::from_fn(|x| cells.iter().filter(|cell| cell.0 == x).count() as u8))
        };
        let mut profiles: Vec<Profile> = solver.shapes().iter().map(profile).collect();
        profiles.sort_unstable();
        profiles.dedup();
        Self { profiles: profiles.into(), known: Memo::new(room), fuel: 0 }
    }

    pub fn fillings(&mut self, lack: &Lack, work: &mut u32) -> Sums {
        if lack.iter().map(|&blocks| u32::from(blocks)).sum::<u32>() > MOST_BLOCKS {
            return Sums::UNKNOWN;
        }
        self.fuel = FUEL;
        let sums = self.fill(&self.profiles.clone(), lack);
        *work += 4 * (FUEL - self.fuel);
        sums
    }

    fn fill(&mut self, profiles: &[Profile], lack: &Lack) -> Sums {
        let Some(first) = lack.iter().position(|&blocks| blocks > 0) else { return Sums::NO_PIECES };
        let lack: Lack = std::array::from_fn(|x| lack.get(first + x).copied().unwrap_or(0));
        if let Some(sums) = self.known.get(&lack) {
            return sums;
        } else if self.fuel == 0 {
            return Sums::UNKNOWN;
        }
        self.fuel -= 1;
        let mut sums = Sums::IMPOSSIBLE;
        for (kind, profile) in profiles {
            if profile.iter().zip(&lack).all(|(brought, lacking)| brought <= lacking) {
                let mut rest = lack;
                rest.iter_mut().zip(profile).for_each(|(lacking, brought)| *lacking -= brought);
                sums |= self.fill(profiles, &rest).with(*kind);
            }
        }
        if self.fuel > 0 {
            self.known.insert(lack, sums);
        }
        sums
    }
}
