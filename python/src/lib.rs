//! `stackwell._native`, the compiled part of the Python package. `stackwell/_native.pyi` has its types.

mod batch;
mod bot;
mod convert;
mod draw;
mod driver;
mod game;
mod grid;
mod moves;
mod observe;
mod placements;
mod replay;
mod rules;
mod seat;
mod session;
mod solver;
mod start;
mod threads;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::bot::Bot;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::placements::{Outcome, Placement, Placements};
    #[pymodule_export]
    use crate::replay::{Replay, ReplayError};
    #[pymodule_export]
    use crate::rules::{Rules, RulesError, modes, presets};
    #[pymodule_export]
    use crate::solver::{Count, Solution, Solver};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
