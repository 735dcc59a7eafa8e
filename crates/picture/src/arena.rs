//! The wells of a match: which are large, and what each says of the contest.

use std::time::Duration;

use stackwell_engine::{Contest, Match, PlayerId, Team, Verdict};
use stackwell_play::{Course, Phase, pace};
use stackwell_records::{DisplaySettings, Series, ordinal};
use stackwell_scene::{Banner, Element, Field, Rgb, Role, SmallWell, Well, motion::Cause, theme};

use crate::{Live, contest, panels::grouped, score};

/// How long a well stays large once its player is out.
const LAST_LOOK: Duration = Duration::from_secs(2);

/// Who is in a match, and who is looking at it.
#[derive(Clone, Copy)]
pub struct Arena<'a> {
    /// For each player.
    pub names: &'a [String],
    /// For each player, what their game is called.
    pub games: &'a [String],
    pub series: &'a Series,
    /// The people at this screen. A spectator has none.
    pub own: &'a [PlayerId],
    /// Whose well has been asked for, by someone who is not playing.
    pub watched: Option<PlayerId>,
}

pub fn team_colour(team: Team) -> Rgb {
    [[255, 104, 104], [96, 164, 255], [104, 224, 120], [240, 214, 96]][team.index()]
}

/// How long the match has gone on without a player. `None` while they are playing.
pub fn time_out_of_play(game: &Match, player: PlayerId) -> Option<Duration> {
    let played =
        pace::duration(game.game(player).frame().into(), game.setup(player).rules().spec().timing.frame_rate);
    (!game.is_playing(player))
        .then(|| pace::duration(game.tick().0.into(), game.rate()).saturating_sub(played))
}

/// Whether a player is playing, or has only just stopped.
fn is_in_sight(game: &Match, player: PlayerId) -> bool {
    time_out_of_play(game, player).is_none_or(|out| out < LAST_LOOK)
}

/// The next player who is still playing, or with a `step` below 0 the one before.
pub fn next_watched(game: &Match, from: PlayerId, step: i32) -> PlayerId {
    let count = game.players().len();
    let stride = if step < 0 { count - 1 } else { 1 };
    let mut others = (1..count).map(|nth| PlayerId::new((from.index() + nth * stride) % count));
    others.find(|&player| is_in_sight(game, player)).unwrap_or(from)
}

/// `first` while that player is in sight, and then whoever knocked them out, and so on.
pub(crate) fn follow(game: &Match, first: PlayerId) -> PlayerId {
    let victors = std::iter::successors(Some(first), |&player| game.standing(player).knocked_out_by);
    let mut choices = victors.take(Match::MAX_PLAYERS).chain(game.players());
    choices.find(|&player| is_in_sight(game, player)).unwrap_or(first)
}

impl Arena<'_> {
    /// Whose well is large in a match of three or more, where nobody here is playing.
    pub fn followed(&self, game: &Match) -> PlayerId {
        follow(game, self.watched.or(self.own.first().copied()).unwrap_or(PlayerId::FIRST))
    }

    /// The players whose wells have panels, from the left.
    pub fn large(&self, game: &Match) -> Vec<PlayerId> {
        if game.players().len() <= 2 {
            let others = game.players().filter(|player| !self.own.contains(player));
            self.own.iter().copied().chain(others).collect()
        } else if self.watched.is_none() && self.own.iter().any(|&player| is_in_sight(game, player)) {
            self.own.to_vec()
        } else {
            vec![self.followed(game)]
        }
    }
}

pub(crate) fn has_won(game: &Match, player: PlayerId) -> bool {
    game.verdict() != Some(Verdict::Draw) && game.winners().any(|winner| winner == player)
}

/// What stands over the well of a player who has stopped, in a match of two or more.
pub(crate) fn last_word(game: &Match, player: PlayerId) -> Option<String> {
    let place = game.placings()[player];
    Some(match place {
        _ if game.is_playing(player) => return None,
        _ if game.standing(player).has_left && place != Some(1) => "Forfeit".into(),
        Some(1) if game.verdict() == Some(Verdict::Draw) => "Draw".into(),
        Some(1) => "Winner!".into(),
        Some(place) if game.players().len() > 2 => format!("{} place", ordinal(place)),
        None if game.contest() != Some(Contest::Score) => "Knocked out".into(),
        _ => crate::ending::word(game.verdict(), player, &game.view(player)).into(),
    })
}

impl<C: Course> Live<C> {
    /// The body of a scene. `decorate` sees each well with its banner, before any is made small.
    pub fn arena(
        &self,
        arena: &Arena,
        display: &DisplaySettings,
        now: Duration,
        mut decorate: impl FnMut(PlayerId, &mut Well),
    ) -> Vec<Element> {
        let game = self.runner.game();
        let mut well = |player, is_large| {
            let mut well = self.contestant(arena, player, is_large, display, now);
            decorate(player, &mut well);
            well
        };
        let large = arena.large(game);
        let mut body: Vec<_> = large.iter().map(|&player| Element::Well(well(player, true))).collect();
        let others = game.players().filter(|player| !large.contains(player));
        let crowd: Vec<_> =
            others.map(|player| small(game, arena, &large, player, well(player, false).field)).collect();
        body.extend((!crowd.is_empty()).then_some(Element::Crowd(crowd)));
        body
    }

    fn contestant(
        &self,
        arena: &Arena,
        player: PlayerId,
        is_large: bool,
        display: &DisplaySettings,
        now: Duration,
    ) -> Well {
        let (game, view) = (self.runner.game(), self.runner.view(player));
        let mut well = match is_large {
            true => self.well(player, &contest::beside(game, display)),
            false => self.bare_well(player, display),
        };
        well.title.clone_from(&arena.games[player]);
        well.field.banner = self.banner(player, self.last_word(player), now);
        if game.is_solo() {
            return well;
        }
        well.field.seat = Some(player.index() as u8);
        well.title = format!("{}: {}", arena.names[player], well.title);
        well.rival = !arena.own.is_empty() && !arena.own.contains(&player);
        if is_large {
            let after_hold = usize::from(view.rules().spec().controls.hold).min(well.left.len());
            let card = contest::card(game, arena, player, &view, self.runner.statistics(player));
            well.left.insert(after_hold, card);
        }
        let stays = match self.runner.phase() {
            Phase::Countdown { .. } => false,
            Phase::Over => well.field.banner.is_some(),
            _ => !self.shows_rocket(player),
        };
        if let Some(text) = last_word(game, player).filter(|_| stays) {
            let is_new = game.placings()[player] == Some(1) || game.players().len() == 2;
            let age = well.field.banner.as_ref().filter(|_| is_new).map_or(1.0, |banner| banner.age);
            well.field.banner = Some(Banner { text, age });
        }
        well
    }
}

fn small(game: &Match, arena: &Arena, large: &[PlayerId], player: PlayerId, mut field: Field) -> SmallWell {
    let is_playing = game.is_playing(player);
    field.blocks =
        field.blocks_within(field.height).iter().copied().filter(|it| it.role != Role::Ghost).collect();
    // There is no room for a tray, so waiting blocks are shown as rows.
    let rows = std::mem::take(&mut field.nuisance).div_ceil(field.width.max(1).into());
    field.incoming = field.incoming.max(rows.try_into().unwrap_or(u16::MAX));
    if !is_playing && game.placings()[player] != Some(1) {
        field.blocks.iter_mut().for_each(|it| it.tile.color = theme::mix(it.tile.color, [88, 90, 108], 0.8));
        field.danger = 0.0;
        field.incoming = 0;
    }
    field.headroom = 0;
    field.shake = [0.0; 2];
    field.flash = 0.0;
    field.takes_pointer = false;
    (field.message, field.art, field.herald, field.ceremony) = Default::default();
    (field.callouts, field.credits) = Default::default();
    field.bursts.retain(|burst| !matches!(burst.cause, Cause::Drop(_)));
    // One countdown is enough.
    field.banner = field.banner.filter(|_| !is_playing);
    if let Some(banner) = field.banner.as_mut().filter(|_| game.placings()[player].is_none()) {
        banner.text = if game.standing(player).has_left { "Left" } else { "Out" }.into();
    }
    let (view, standing) = (game.view(player), game.standing(player));
    let is_for_score = game.contest() == Some(Contest::Score);
    let facts = [
        game.team(player).map(|team| team.name().to_owned()),
        (is_for_score && !score::is_hidden(&view)).then(|| grouped(view.score())),
        (standing.knockouts > 0).then(|| format!("{} KO", standing.knockouts)),
        Some(arena.series.wins(player)).filter(|&wins| wins > 0).map(|wins| format!("{wins} won")),
    ];
    let aims = |from, to| !is_for_score && game.is_playing(to) && game.attackers(to).any(|it| it == from);
    SmallWell {
        name: arena.names[player].clone(),
        note: facts.into_iter().flatten().collect::<Vec<_>>().join(" "),
        colour: game.team(player).map(team_colour),
        is_target: large.iter().any(|&own| aims(own, player)),
        is_attacker: large.iter().any(|&own| aims(player, own)),
        field,
    }
}
