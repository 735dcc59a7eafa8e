//! Teams, targets, knockouts, handicaps and pressure.

use stackwell_engine::{
    Buttons, Contest, Ending, Goal, Match, MatchError, PlayerId, Setup, Side, Targeting, Team, Terms, Tick,
    Verdict,
};

use super::{AT_ONCE, IDLE, pending, places, play, top_out_after, won_by};
use crate::player::record;
use crate::rig::{SLABS, plan};

/// Players whose first piece sends four rows, and whose later ones only stack up.
fn armed(count: usize) -> Vec<Setup> {
    vec![plan("modern").keys(SLABS).board("#...").queue("4").setup(); count]
}

fn aiming(targeting: Targeting) -> Terms {
    Terms { targeting, ..Terms::default() }
}

fn in_teams(teams: &[Team]) -> Terms {
    let sides = teams.iter().map(|&team| Side { team: Some(team), ..Side::default() }).collect();
    Terms { sides, ..Terms::default() }
}

fn played(setups: Vec<Setup>, terms: Terms, runs: &[&str]) -> Match {
    let mut game = Match::versus(setups, AT_ONCE, terms).unwrap();
    play(&mut game, runs);
    game
}

fn targets(game: &Match) -> Vec<usize> {
    game.players().map(|player| game.target(player).index()).collect()
}

#[test]
fn an_attack_goes_where_the_targeting_rule_says() {
    let after = |targeting| pending(&played(armed(3), aiming(targeting), &["1:U"]));
    assert_eq!(after(Targeting::Next), [0, 4, 0]);
    assert_eq!(after(Targeting::Divided), [0, 2, 2]);
    assert_eq!(after(Targeting::Everyone), [0, 4, 4]);
    assert_eq!(after(Targeting::Own), [4, 0, 0]);

    // The third player has attacked, and each has chosen again.
    let then = |targeting| targets(&played(armed(4), aiming(targeting), &[IDLE, IDLE, "1:U 130:-"]));
    assert_eq!(then(Targeting::Rotating), [1, 2, 0, 0]);
    assert_eq!(then(Targeting::MostSent), [2, 2, 3, 2]);
    assert_eq!(then(Targeting::LeastReceived), [1, 2, 0, 0]);
    assert_eq!(then(Targeting::Knockouts)[..3], [3, 3, 3]);
    let game = played(armed(4), aiming(Targeting::Attackers), &[IDLE, IDLE, "1:U 130:-"]);
    let victim = pending(&game).iter().position(|&rows| rows > 0).unwrap();
    assert_eq!(targets(&game)[victim], 2);
}

#[test]
fn a_random_target_is_any_rival_and_no_ally() {
    for (targeting, expected) in [(Targeting::Random, &[2, 3][..]), (Targeting::Anyone, &[0, 2, 3])] {
        let terms = Terms { targeting, ..in_teams(&[Team::Red, Team::Red, Team::Blue, Team::Green]) };
        let target = |seed| {
            let setups = armed(4).iter().map(|setup| setup.with_seed(seed)).collect();
            targets(&Match::versus(setups, AT_ONCE, terms.clone()).unwrap())[0]
        };
        let drawn: std::collections::BTreeSet<_> = (0..40).map(target).collect();
        assert!(drawn.iter().eq(expected), "{drawn:?}");
    }
}

#[test]
fn a_handicap_and_a_crowd_of_attackers_change_what_is_sent() {
    let mut terms = Terms::default();
    terms.side_mut(PlayerId::new(0)).attack = 50;
    terms.side_mut(PlayerId::new(1)).attack = 175;
    assert_eq!(pending(&played(armed(2), terms, &["1:U"; 2])), [7, 2]);
    let terms = Terms { defence: true, ..aiming(Targeting::Everyone) };
    assert_eq!(pending(&played(armed(4), terms, &["1:U"])), [0, 7, 7, 7]);
}

#[test]
fn a_knockout_is_credited_to_the_last_attacker_with_the_victims_badges() {
    let terms = Terms { badges: true, ..Terms::default() };
    let [first, second, third] = [0, 1, 2].map(PlayerId::new);
    // Single blocks stack up without attacking.
    let dealt =
        |first: &str| plan("modern").keys(SLABS).board("#...").queue(&format!("{first:.<200}")).setup();
    let mut game = played(["4", "4", "", "", ""].map(dealt).into(), terms, &["1:U", "1:U"]);
    let sink = top_out_after(30);
    play(&mut game, &[IDLE, IDLE, &sink]);
    play(&mut game, &[IDLE, &sink]);
    assert_eq!(places(&game), [0, 4, 5, 0, 0]);
    assert_eq!([third, second].map(|it| game.standing(it).knocked_out_by), [Some(second), Some(first)]);
    assert_eq!((game.standing(first).knockouts, game.standing(first).badges), (1, 2));

    let long_after =
        played(["4", ""].map(dealt).into(), Terms::default(), &["1:U", &format!("1900:- {sink}")]);
    assert_eq!((long_after.verdict(), long_after.standing(second).knocked_out_by), (won_by(0), None));
}

#[test]
fn a_team_stands_until_its_last_player_is_out() {
    let terms = in_teams(&[Team::Red, Team::Red, Team::Blue, Team::Blue]);
    let mut game = played(vec![plan("modern").setup(); 4], terms, &[IDLE]);
    assert_eq!(targets(&game), [2, 3, 0, 1]);
    play(&mut game, &[&top_out_after(1)]);
    assert!(game.retire(PlayerId::new(2)) && !game.retire(PlayerId::new(2)));
    assert_eq!((places(&game), game.target(PlayerId::new(3)).index()), (vec![0; 4], 1));
    assert_eq!(game.players().filter(|&it| game.will_step(it)).count(), 2);
    play(&mut game, &[IDLE, IDLE, IDLE, &top_out_after(1)]);
    assert_eq!((places(&game), game.verdict()), (vec![1, 1, 3, 3], Some(Verdict::Team(Team::Red))));
}

#[test]
fn a_chase_ends_as_it_passes_the_score_of_a_team_and_its_head_start() {
    let mut terms = in_teams(&[Team::Red, Team::Red, Team::Blue]);
    terms.side_mut(PlayerId::new(0)).points = 30;
    let mut game = Match::versus(vec![plan("modern").setup(); 3], Contest::Score, terms).unwrap();
    play(&mut game, &[&top_out_after(1), &top_out_after(1)]);
    let (red, blue) = (PlayerId::new(0), PlayerId::new(2));
    assert_eq!(game.team_score(red), 2 * game.view(PlayerId::new(1)).score() + 30);
    assert!(!game.is_over());

    let mut terms = Terms::default();
    terms.side_mut(blue).points = game.view(PlayerId::new(1)).score() as u32 - 5;
    let mut game = Match::versus(vec![plan("modern").setup(); 3], Contest::Score, terms).unwrap();
    play(&mut game, &[&top_out_after(1), &top_out_after(1)]);
    assert!(!game.is_over());
    play(&mut game, &[IDLE, IDLE, "1:U"]);
    assert_eq!((game.verdict(), game.view(blue).ending()), (won_by(2), None));
}

#[test]
fn for_garbage_no_count_ends_a_game_and_any_can_be_lost() {
    for (preset, mode) in
        [("modern", "marathon"), ("modern", "sprint"), ("modern", "zen"), ("tgm3", ""), ("pairs", "")]
    {
        let setup = if mode.is_empty() { plan(preset).setup() } else { plan(preset).mode(mode).setup() };
        let game = Match::versus(vec![setup.clone(); 2], AT_ONCE, Terms::usual()).unwrap();
        let stage = game.view(PlayerId::FIRST).stage();
        assert_eq!((game.view(PlayerId::FIRST).goal(), stage.forgiving), (Goal::Endless, false), "{mode}");
        assert!(stage.gates.is_empty() && stage.win.is_empty());
        let for_score = Match::versus(vec![setup.clone(); 2], Contest::Score, Terms::usual()).unwrap();
        assert_eq!(for_score.setup(PlayerId::FIRST).rules().spec(), setup.rules().spec());
    }
    let capsules = plan("capsules").setup();
    let game = Match::versus(vec![capsules.clone(); 2], AT_ONCE, Terms::usual()).unwrap();
    assert_eq!(game.view(PlayerId::FIRST).stage(), &capsules.rules().spec().progress.stages[0]);
}

#[test]
fn pressure_rises_in_each_games_own_units_and_ends_a_match_without_attacks() {
    let pressed = |seconds| Terms { pressure: Some(seconds), ..Terms::default() };
    let setups = ["modern", "pairs"].map(|name| plan(name).setup());
    let per_row = u32::from(setups[1].rules().spec().garbage.per_row);
    assert_eq!(pending(&played(setups.to_vec(), pressed(1), &["55:-"])), [0, 0]);
    assert_eq!(pending(&played(setups.to_vec(), pressed(1), &["65:-"])), [1, per_row]);

    let keys = "garbage.attack.lines = []\ngarbage.held_by_clears = false";
    let peaceful = plan("modern").keys(SLABS).keys(keys).queue(&"1".repeat(500)).setup();
    let drops = "1:U 29:- ".repeat(200);
    let after = |terms| played(vec![peaceful.clone(); 2], terms, &[&drops, &drops]);
    assert!(!after(Terms::default()).is_over());
    let game = after(pressed(0));
    assert_eq!(game.view(PlayerId::FIRST).ending(), Some(Ending::ToppedOut));
    assert_eq!(game.standing(PlayerId::FIRST).knocked_out_by, None);
}

#[test]
fn terms_that_cannot_be_played_are_refused() {
    let error = |terms| Match::versus(armed(2), AT_ONCE, terms).unwrap_err();
    assert_eq!(error(in_teams(&[Team::Red; 2])), MatchError::OneTeam);
    assert_eq!(error(in_teams(&Team::ALL)), MatchError::Sides(4));
    let sides = vec![Side { attack: 0, ..Side::default() }];
    assert_eq!(error(Terms { sides, ..Terms::default() }), MatchError::Attack(0));
}

/// What online play rests on.
#[test]
fn a_game_played_ahead_is_never_taken_back() {
    const TRAVEL: u8 = 20;
    let presets = ["modern", "pairs", "nes-pal", "capsules", "modern", "lj65-center"];
    let setups: Vec<_> = presets.iter().zip(3..).map(|(name, seed)| plan(name).seed(seed).setup()).collect();
    let buttons: Vec<_> = setups.iter().map(|setup| record(setup, 1500)).collect();
    let held =
        |player: PlayerId, tick: Tick| buttons[player].get(tick.0 as usize).copied().unwrap_or(Buttons::NONE);
    let mut received = 0;
    for targeting in Targeting::ALL {
        let mut terms = Terms { targeting, badges: true, defence: true, pressure: Some(10), sides: vec![] };
        terms.side_mut(PlayerId::FIRST).attack = 250;
        let mut game = Match::versus(setups.clone(), Contest::Garbage { travel: TRAVEL }, terms).unwrap();
        while !game.is_over() && game.tick() < Tick(1500) {
            let from = game.tick();
            let ahead = |player| {
                let mut own = *game.game(player);
                for tick in (0..TRAVEL.into()).map(|nth| from + nth) {
                    game.step_ahead(player, &mut own, tick, held(player, tick), &mut |_| {});
                }
                own.view(game.setup(player)).digest()
            };
            let foreseen: Vec<_> = game.players().map(ahead).collect();
            for _ in 0..TRAVEL {
                if game.tick() == Tick(910) {
                    game.retire(PlayerId::new(4));
                }
                let all: Vec<_> = game.players().map(|player| held(player, game.tick())).collect();
                game.step(&all, &mut |_, _| {});
            }
            for player in game.players().filter(|&player| game.is_playing(player)) {
                assert_eq!(game.view(player).digest(), foreseen[player], "{targeting:?} from {from}");
            }
        }
        received += game.players().map(|player| game.standing(player).received).sum::<u32>();
    }
    assert!(received > 0);
}
