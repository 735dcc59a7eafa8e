//! Whether the well can still be emptied, and how.

use std::task::Poll;

use stackwell_engine::View;
use stackwell_solve::{Hand, Search, Solver, Step};

use super::SLICE;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Verdict {
    #[default]
    Thinking,
    /// There is a clear, which begins so.
    Possible(Step),
    Lost,
}

#[derive(Default)]
pub(super) struct Coach {
    /// The stack and the pieces that the verdict is, or will be, about.
    about: Option<(Vec<u32>, Hand)>,
    search: Option<Search>,
    pub(super) verdict: Verdict,
}

impl Coach {
    /// Thinks for one slice, and starts again if the position has changed. Between pieces the last verdict stands.
    pub(super) fn follow(&mut self, solver: &Solver, view: &View) {
        let Some(active) = view.active() else {
            // An undo may come back to the position, which would then need its search.
            self.about.take_if(|_| self.search.take().is_some());
            return;
        };
        let queue = [active.kind].into_iter().chain(view.coming().map(|dealt| dealt.kind)).collect();
        let seen =
            (view.board().rows().to_vec(), Hand { queue, held: view.hold(), may_hold: view.can_hold() });
        if self.about.as_ref() != Some(&seen) {
            self.search = Some(solver.search(view.board(), &seen.1));
            self.verdict = Verdict::Thinking;
            self.about = Some(seen);
        }
        if let Some(Poll::Ready(solution)) = self.search.as_mut().map(|search| search.advance(SLICE)) {
            self.verdict =
                solution.and_then(|it| it.steps.first().copied()).map_or(Verdict::Lost, Verdict::Possible);
            self.search = None;
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.search.is_some()
    }
}
