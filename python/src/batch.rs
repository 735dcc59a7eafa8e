//! The games behind both Gymnasium environments, stepped together.

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyMemoryError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use stackwell_engine::Buttons;

use crate::convert::{self, Any, array, value_error, within, word};
use crate::game::Game;
use crate::observe::{COUNTERS, Cells, Layout, NO_MOVE, PLANES};
use crate::placements::Placement;
use crate::seat::{REWARDS, Report, Seat, TOTALS, Terms};
use crate::threads::{self, Crew};

const MAX_GAMES: i64 = 65_536;
const MAX_FRAME_SKIP: i64 = 1000;
/// The least work that is worth waking a thread for, in frames, and what a placement counts as.
const JOB_FRAMES: usize = 256;
const PLACEMENT_FRAMES: usize = 64;

/// A seat as a pickle has it: the game, the state of its seeds, its steps, and whether its episode has ended.
type Stored<G> = (G, u64, u64, bool);

#[pyclass(module = "stackwell._native")]
pub struct Batch {
    terms: Terms,
    seats: Vec<Seat>,
    crew: Crew,
    /// With frame actions, the last observations.
    planes: [Vec<u8>; PLANES],
    /// It stands for one environment, so its arrays have no axis for the games.
    is_single: bool,
    /// The keys of the planes, and of each total with its mask.
    plane_keys: [Py<PyString>; PLANES],
    total_keys: [[Py<PyString>; 2]; TOTALS.len()],
}

impl Batch {
    /// Acts on every seat without the GIL, and returns the observations.
    fn each<'py>(
        &mut self,
        py: Python<'py>,
        act: impl Fn(&Terms, usize, &mut Seat) + Sync,
    ) -> PyResult<Any<'py>> {
        let Self { terms, seats, crew, is_single, planes, .. } = self;
        let (terms, layout, count) = (&*terms, &terms.layout, seats.len());
        let mut fresh: [Vec<u8>; PLANES] = Default::default();
        for (cells, plane) in fresh.iter_mut().zip(&layout.planes) {
            let too_large = |_| PyMemoryError::new_err(format!("there is no room for {count} observations"));
            cells.try_reserve_exact(count * plane.size).map_err(too_large)?;
        }
        let work = |(first, seats, mut cells): (usize, &mut [Seat], Cells)| {
            for (game, seat) in seats.iter_mut().enumerate() {
                act(terms, first + game, seat);
                seat.observe(terms, &mut cells, game);
            }
        };
        let mut run = || {
            let by_placement = layout.actions > 0;
            let written = if by_placement { &mut fresh } else { &mut *planes };
            written
                .iter_mut()
                .zip(&layout.planes)
                .for_each(|(cells, plane)| cells.resize(count * plane.size, 0));
            let mut cells = written.each_mut().map(Vec::as_mut_slice);
            let frames = if by_placement { PLACEMENT_FRAMES } else { 1 + terms.frame_skip as usize / 4 };
            let share = JOB_FRAMES.div_ceil(frames).max(count / (4 * crew.threads));
            if crew.threads == 1 || count < 2 * share {
                work((0, seats, cells));
            } else {
                let jobs = seats.chunks_mut(share).enumerate().map(|(job, seats)| {
                    let cells = layout.take(&mut cells, seats.len());
                    (job * share, seats, cells)
                });
                crew.share(jobs.collect(), work);
            }
            fresh.iter_mut().zip(&*planes).for_each(|(fresh, kept)| fresh.extend_from_slice(kept));
        };
        if *is_single {
            run()
        } else {
            py.detach(run)
        }
        self.observations(py, fresh)
    }

    fn observations<'py>(&self, py: Python<'py>, planes: [Vec<u8>; PLANES]) -> PyResult<Any<'py>> {
        let all = PyDict::new(py);
        let shape = |own: &[usize]| [&[self.seats.len()][usize::from(self.is_single)..], own].concat();
        for ((cells, plane), key) in planes.into_iter().zip(&self.terms.layout.planes).zip(&self.plane_keys) {
            match plane.name {
                _ if plane.size == 0 => {}
                // Gymnasium takes no other type for a mask.
                "action_mask" => {
                    all.set_item(
                        key,
                        array(py, &shape(&plane.shape), cells.into_iter().map(u8::cast_signed).collect())?,
                    )?;
                }
                _ => all.set_item(key, array(py, &shape(&plane.shape), cells)?)?,
            }
        }
        let counters: Vec<_> = self.seats.iter().map(|seat| seat.report.counters).collect();
        all.set_item(intern!(py, "counters"), array(py, &shape(&[COUNTERS]), counters.into_flattened())?)?;
        Ok(all.into_any())
    }

    fn gather<'py, T: numpy::Element>(&self, py: Python<'py>, read: impl Fn(&Report) -> T) -> Any<'py> {
        numpy::PyArray1::from_vec(py, self.seats.iter().map(|seat| read(&seat.report)).collect()).into_any()
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let info = PyDict::new(py);
        for (total, [key, mask]) in self.total_keys.iter().enumerate() {
            if self.is_single {
                info.set_item(key, self.seats[0].report.totals[total])?;
            } else {
                info.set_item(key, self.gather(py, |report| report.totals[total]))?;
                info.set_item(mask, self.gather(py, |_| true))?;
            }
        }
        Ok(info.into_any())
    }

    fn action(&self, action: i64) -> PyResult<usize> {
        within("action", action, 0..=self.actions() as i64 - 1)
    }

    fn seat(&self, index: i64) -> PyResult<&Seat> {
        Ok(&self.seats[within::<usize>("index", index, 0..=self.seats.len() as i64 - 1)?])
    }
}

#[pymethods]
impl Batch {
    /// `count` is None for a single environment. Each game begins as `game` did, but for its seed.
    #[new]
    #[pyo3(signature = (game, count, *, actions, buttons, frame_skip, reward, afterstates, max_steps, threads))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        game: &Bound<Game>,
        count: Option<i64>,
        actions: &str,
        buttons: Option<Vec<Any>>,
        frame_skip: i64,
        reward: &str,
        afterstates: bool,
        max_steps: Option<i64>,
        threads: Option<i64>,
    ) -> PyResult<Self> {
        let (py, session) = (game.py(), game.try_borrow()?.0.clone());
        let by_placement = word("actions", actions, &[("frame", false), ("placement", true)])?;
        let buttons = match buttons {
            None if by_placement && frame_skip == 1 => session.rules.need_pieces().map(|()| Vec::new())?,
            _ if by_placement => {
                return Err(value_error("`buttons` and `frame_skip` need actions=\"frame\""));
            }
            None => [vec![Buttons::NONE], session.rules.buttons()].concat(),
            Some(buttons) if buttons.is_empty() => return Err(value_error("`buttons` must not be empty")),
            Some(buttons) => buttons.iter().map(convert::buttons).collect::<PyResult<_>>()?,
        };
        let rules = &session.rules.rules;
        let terms = Terms {
            layout: Layout::new(rules, by_placement, afterstates),
            buttons,
            frame_skip: within("frame_skip", frame_skip, 1..=MAX_FRAME_SKIP)?,
            reward: word("reward", reward, &REWARDS)?,
            is_restless: rules.spec().progress.stages.iter().any(|stage| !stage.triggers.is_empty()),
            max_steps: max_steps
                .map_or(Ok(u64::MAX), |most| within("max_episode_steps", most, 1..=i64::MAX))?,
        };
        let mut seat = Seat::new(session, 0);
        seat.reset(&terms, None);
        let key = |name: &str| PyString::intern(py, name).unbind();
        Ok(Self {
            seats: vec![seat; within("num_envs", count.unwrap_or(1), 1..=MAX_GAMES)?],
            crew: Crew::new(threads::count(threads)?),
            planes: Default::default(),
            is_single: count.is_none(),
            plane_keys: terms.layout.planes.each_ref().map(|plane| key(plane.name)),
            total_keys: TOTALS.map(|name| [key(name), key(&format!("_{name}"))]),
            terms,
        })
    }

    #[getter]
    fn actions(&self) -> usize {
        self.terms.layout.actions + self.terms.buttons.len()
    }

    #[getter]
    fn buttons(&self) -> Vec<u16> {
        self.terms.buttons.iter().map(|held| held.bits()).collect()
    }

    /// The name, shape and highest value of each array of one game's observation.
    #[getter]
    fn arrays(&self) -> Vec<(&'static str, Vec<usize>, i32)> {
        let planes = self.terms.layout.planes.iter().filter(|plane| plane.size > 0);
        let planes = planes.map(|plane| (plane.name, plane.shape.clone(), plane.highest.into()));
        planes.chain([("counters", vec![COUNTERS], i32::MAX)]).collect()
    }

    /// Restarts the games that `chosen` marks. One with no seed takes the next of its own.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<Option<u32>>,
        chosen: Vec<bool>,
    ) -> PyResult<(Any<'py>, Any<'py>)> {
        if [seeds.len(), chosen.len()] != [self.seats.len(); 2] {
            return Err(value_error(format!("`seed` and `reset_mask` need {} entries", self.seats.len())));
        }
        let reset = |terms: &Terms, index: usize, seat: &mut Seat| {
            if chosen[index] {
                seat.reset(terms, seeds[index]);
            }
        };
        Ok((self.each(py, reset)?, self.info(py)?))
    }

    /// Steps every game. One that ended on the last step is restarted instead.
    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<i64>) -> PyResult<Any<'py>> {
        let (actions, count) = (actions.as_array().to_vec(), self.actions() as i64);
        if actions.len() != self.seats.len() {
            return Err(value_error(format!(
                "there are {} actions for {} games",
                actions.len(),
                self.seats.len()
            )));
        }
        if let Some(&wrong) = actions.iter().find(|action| !(0..count).contains(action)) {
            self.action(wrong)?;
        }
        let observations = self.each(py, |terms, index, seat| match seat.has_ended() {
            true => seat.reset(terms, None),
            false => seat.step(terms, actions[index] as usize),
        })?;
        let (rewards, info) = (self.gather(py, |it| it.reward), self.info(py)?);
        let (terminated, truncated) =
            (self.gather(py, |it| it.is_terminated), self.gather(py, |it| it.is_truncated));
        Ok((observations, rewards, terminated, truncated, info).into_pyobject(py)?.into_any())
    }

    /// Steps a single environment, which does not restart by itself.
    fn step_one<'py>(&mut self, py: Python<'py>, action: i64) -> PyResult<Any<'py>> {
        let action = self.action(action)?;
        let observation = self.each(py, |terms, _, seat| seat.step(terms, action))?;
        let Report { reward, is_terminated, is_truncated, .. } = self.seats[0].report;
        Ok((observation, reward, is_terminated, is_truncated, self.info(py)?).into_pyobject(py)?.into_any())
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let is_legal = |seat: &Seat, action| seat.moves.get(action) != Some(&NO_MOVE);
        let masks =
            self.seats.iter().flat_map(|seat| (0..self.actions()).map(move |action| is_legal(seat, action)));
        array(py, &[self.seats.len(), self.actions()][usize::from(self.is_single)..], masks.collect())
    }

    fn game(&self, index: i64) -> PyResult<Game> {
        Ok(Game(self.seat(index)?.session.clone()))
    }

    fn action_for(&self, index: i64, placement: &Placement) -> PyResult<usize> {
        let seat = self.seat(index)?;
        let listing = seat.listing.as_ref().ok_or_else(|| value_error("this needs actions=\"placement\""))?;
        let found = placement
            .index_in(listing)
            .and_then(|index| seat.moves.iter().position(|&it| usize::from(it) == index));
        found.ok_or_else(|| placement.not_legal())
    }

    fn save(&self) -> Vec<Stored<Game>> {
        let store = |it: &Seat| (Game(it.session.clone()), it.seeds.get_seed(), it.steps, it.has_ended());
        self.seats.iter().map(store).collect()
    }

    fn load(&mut self, stored: Vec<Stored<Bound<Game>>>) -> PyResult<()> {
        for (seat, (game, seeds, steps, has_ended)) in self.seats.iter_mut().zip(stored) {
            *seat = Seat::new(game.try_borrow()?.0.clone(), seeds);
            (seat.steps, seat.report.is_terminated) = (steps, has_ended);
            seat.list(&self.terms);
        }
        Ok(())
    }
}
