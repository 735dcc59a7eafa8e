//! Plays the real game with buttons, knowing nothing of the solver.

use std::collections::HashSet;

use stackwell_engine::{
    Buttons, Ending, Footing, Game, Handling, Placement, Rules, Setup, Start, Turn, View,
};
use stackwell_solve::{Hand, Rows, Solution};

pub type Cells = Vec<(i32, i32)>;

/// A game in rules at leisure, which has a piece in play or is over.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    setup: &'a Setup,
    game: Game,
}

pub fn setup(rules: &Rules, stack: &Rows, hand: &Hand) -> Setup {
    let mut start = Start::default();
    (start.board, start.queue, start.hold) = (stack.clone(), hand.queue.clone(), hand.held);
    Setup::new(rules.clone(), Handling::default(), 0, start).unwrap()
}

impl<'a> Player<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let mut player = Self { setup, game: Game::new(setup) };
        player.wait();
        player
    }

    pub fn view(&self) -> View<'_> {
        self.game.view(self.setup)
    }

    fn step(&mut self, buttons: Buttons) {
        self.game.step(self.setup, buttons, &mut |_| {});
    }

    fn wait(&mut self) {
        self.step(Buttons::NONE);
        while self.view().active().is_none() && self.view().ending().is_none() {
            self.step(Buttons::NONE);
        }
    }

    pub fn press(&mut self, button: Buttons) {
        let before = self.view().active();
        self.step(button);
        while button == Buttons::DOWN && self.view().active() == before {
            self.step(button);
        }
        for _ in 0..self.setup.rules().spec().controls.shift.tap_gap.max(1) {
            self.wait();
        }
    }

    /// Makes these presses, and locks the piece.
    pub fn play(&mut self, presses: &[Buttons]) {
        let pieces = self.view().pieces();
        presses.iter().for_each(|&button| self.press(button));
        self.press(Buttons::UP);
        if self.view().pieces() == pieces {
            self.step(Buttons::DOWN);
            self.wait();
        }
        assert_eq!(self.view().pieces(), pieces + 1);
    }

    /// Each place where the piece in play can lock, with the presses that take it there.
    pub fn places(&self, half_turns: bool) -> Vec<(Cells, Vec<Buttons>)> {
        let view = self.view();
        let (rules, board, Some(entry)) = (view.rules(), view.board(), view.active()) else {
            return Vec::new();
        };
        let most = rules.spec().rotation.floor_kicks;
        let turns = Turn::ALL.into_iter().zip([Buttons::CW, Buttons::CCW, Buttons::HALF, Buttons::FLIP]);
        let turns = turns.filter(|&(turn, _)| half_turns || turn != Turn::Half);
        let (mut seen, mut places) = (HashSet::from([(entry, 0)]), Vec::<(Cells, Vec<Buttons>)>::new());
        let mut found: Vec<(Placement, u8, usize, Buttons)> = vec![(entry, 0, 0, Buttons::NONE)];
        let mut next = 0;
        while let Some(&(at, lifts, ..)) = found.get(next) {
            let has_landed = !rules.fits(board, at.moved(0, -1));
            if has_landed && places.iter().all(|(cells, _)| !rules.cells(at).eq(cells.iter().copied())) {
                let back =
                    std::iter::successors(Some(next), |&it| Some(found[it].2)).take_while(|&it| it > 0);
                let mut presses: Vec<_> = back.map(|it| found[it].3).collect();
                presses.reverse();
                while presses.pop_if(|last| *last == Buttons::DOWN).is_some() {}
                places.push((rules.cells(at).collect(), presses));
            }
            let footing = Footing::new(has_landed, most.is_none_or(|most| lifts < most));
            let turned = turns
                .clone()
                .filter_map(|(turn, button)| Some((rules.turn(board, at, turn, footing)?.at, button)));
            let moved = [(-1, 0, Buttons::LEFT), (1, 0, Buttons::RIGHT), (0, -1, Buttons::DOWN)];
            for (to, button) in turned.chain(moved.map(|(x, y, button)| (at.moved(x, y), button))) {
                let lifts = lifts + u8::from(most.is_some() && to.y > at.y);
                if rules.fits(board, to) && seen.insert((to, lifts)) {
                    found.push((to, lifts, next, button));
                }
            }
            next += 1;
        }
        places
    }

    pub fn has_won(&self) -> bool {
        self.view().ending() == Some(Ending::Finished) && self.view().board().block_count() == 0
    }

    /// Plays a solution, and returns the lines that it cleared.
    pub fn follow(&mut self, solution: &Solution) -> u32 {
        for step in &solution.steps {
            if step.hold {
                self.press(Buttons::HOLD);
            }
            assert_eq!(self.view().active().map(|at| at.kind), Some(step.at.kind), "{solution:?}");
            let cells: Cells = self.setup.rules().cells(step.at).collect();
            let place = self.places(true).into_iter().find(|place| place.0 == cells);
            self.play(&place.unwrap_or_else(|| panic!("{step:?} is out of reach")).1);
        }
        assert_eq!(self.view().board().block_count(), 0, "{solution:?}");
        self.view().lines()
    }
}
