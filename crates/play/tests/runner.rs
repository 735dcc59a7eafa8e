//! The frame loop, with no screen.

use std::time::Duration;

use stackwell_engine::{Buttons, Contest, Match, PlayerId, Setup, Tick, View};
use stackwell_play::{Moment, Phase, Runner, Source, pace};
use stackwell_records::{About, Playback, Recorder};
use stackwell_rules::RuleFile;

/// Steers each piece to a column of its own, and drops it every `period` frames.
struct Dropper {
    period: u32,
}

impl Source for Dropper {
    fn buttons(&mut self, view: &View) -> Buttons {
        let (frame, piece) = (view.frame() % self.period, view.pieces());
        match frame {
            0 => Buttons::UP,
            _ if frame % 2 == 0 && frame / 2 <= piece % 5 => {
                [Buttons::LEFT, Buttons::RIGHT][piece as usize % 2]
            }
            _ => Buttons::NONE,
        }
    }
}

/// A match of one player for each period.
fn runner(periods: &[u32]) -> Runner<Recorder> {
    let setup = Setup::plain(RuleFile::preset("modern").unwrap().rules().clone(), 5);
    let start = Match::new(vec![setup; periods.len()], Contest::Garbage { travel: 0 }).unwrap();
    Runner::new(Recorder::new(start, About::default()), |player| {
        Some(Box::new(Dropper { period: periods[player] }))
    })
}

fn step(runner: &mut Runner<Recorder>, ticks: u32) {
    (0..ticks).for_each(|_| runner.step(&mut |_, _| {}));
}

/// The game, and the figures that only a listener to its events can know.
fn state(runner: &Runner<impl stackwell_play::Course>) -> (u32, Vec<u32>) {
    let (view, statistics) = (runner.view(PlayerId::FIRST), runner.statistics(PlayerId::FIRST));
    (runner.game().digest(), view.rules().kinds().map(|kind| statistics.count(&view, kind)).collect())
}

#[test]
fn the_moments_are_the_same_however_seldom_the_runner_is_advanced() {
    let heard = |milliseconds: usize| {
        let (mut runner, mut moments) = (runner(&[12]), Vec::new());
        runner.enter(Phase::Countdown { beats: 3, since: Duration::ZERO }, Duration::ZERO);
        for now in (0..=60_000).step_by(milliseconds) {
            runner.advance(Duration::from_millis(now), &mut |_, moment| moments.push(moment));
        }
        assert_eq!((runner.phase(), runner.wake()), (Phase::Done, None));
        moments
    };
    let mut moments = heard(1);
    assert_eq!(moments, heard(20_000));
    moments.dedup();
    assert_eq!(moments, [Moment::Beat, Moment::Go, Moment::Tick, Moment::Over, Moment::Tick, Moment::Done]);
}

#[test]
fn a_second_is_sixty_ticks_and_a_pause_is_none() {
    let mut runner = runner(&[100]);
    runner.go(Duration::ZERO);
    runner.advance(pace::duration(60, runner.game().rate()) + Duration::from_millis(1), &mut |_, _| {});
    runner.pause();
    runner.advance(Duration::from_secs(9), &mut |_, _| {});
    assert_eq!(runner.game().tick(), Tick(60));
}

#[test]
fn a_rewind_a_resume_and_a_seek_all_have_the_statistics_of_their_tick() {
    let mut whole = runner(&[200]);
    step(&mut whole, 2300);
    assert_eq!(whole.game().tick(), Tick(2300));
    let mut playback = Runner::new(Playback::new(whole.course.replay()), |_| None);
    for tick in [2299, 2048, 1500, 1023, 0] {
        let mut played = runner(&[200]);
        step(&mut played, tick);
        whole.rewind(Tick(tick));
        playback.seek(Tick(tick));
        let resumed = Runner::resume(&played.course, |_| None);
        assert_eq!(
            [state(&whole), state(&playback), state(&resumed)],
            [(); 3].map(|()| state(&played)),
            "{tick}"
        );
    }
}

#[test]
fn four_players_are_placed_in_the_order_that_they_last() {
    let mut runner = runner(&[30, 12, 90, 20]);
    step(&mut runner, 5000);
    assert_eq!(runner.game().placings(), [2, 4, 1, 3].map(Some));
    let mut playback = Runner::new(Playback::new(runner.course.replay()), |_| None);
    playback.seek(Tick(5000));
    assert_eq!(playback.game().placings(), runner.game().placings());
}
