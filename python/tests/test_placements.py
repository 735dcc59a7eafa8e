"""Placements are held to what the engine does when their buttons are pressed."""

import itertools

import numpy as np
import pytest
from conftest import WITH_PIECES, positions

from stackwell import Bot, Button, Game, Rules

NARROW = "well.width = 6\n"
LEDGES = "well.fixed = '#...../....../.....#/......'\n"
ODD_RULES = {
    "cascade among fixed cells": f"extends = 'cascade'\n{NARROW}{LEDGES}",
    "rows among fixed cells": f"extends = 'modern'\n{NARROW}{LEDGES}well.floor = 1",
    "blocks that fall alone": f"extends = 'modern'\n{NARROW}clearing.gravity = 'blocks'",
    "pieces that split": f"extends = 'modern'\n{NARROW}clearing.splits = true",
    "nothing clears": f"extends = 'modern'\n{NARROW}clearing.tested = 'none'",
    "the top row's fault": "extends = 'nes'\nwell = { width = 4, height = 5 }",
    "wild pieces": "extends = 'triples'\ncolours.wild_every = 3",
    "the tallest well": f"extends = 'modern'\n{NARROW}well.height = 62",
    "the widest well": "extends = 'nes'\nwell = { width = 32, height = 6 }",
    "falling before steering": "extends = 'tgm1'\ncontrols.falls_first = true",
    "few moves at rest": "extends = 'modern'\ntiming.lock = { kind = 'delay', frames = 5, max_moves = 2 }",
}


def check(game):
    """Returns how many of the placements clear something."""
    placements = game.placements()
    assert len(placements) == len(set(placements)) > 0
    for placement, board, lines in zip(placements, placements.boards, placements.lines, strict=True):
        after = game.copy()
        outcome = after.place(placement)
        # The next piece may lock as it enters, and a new level may bring new germs.
        if outcome.pieces > 1 or (after.level > game.level and game.board.max() > 7):
            continue
        assert np.array_equal(after.board, board), f"{placement} in\n{game}"
        assert outcome.lines == lines
        assert outcome.spin == placement.spin or after.over
    return np.count_nonzero(placements.lines)


@pytest.mark.parametrize("rules", WITH_PIECES)
def test_boards_are_the_engines(rules):
    assert sum(map(check, positions(80, rules))) > 0


@pytest.mark.parametrize("rules", WITH_PIECES)
@pytest.mark.parametrize(("gravity", "tap_rate"), [(0, 30), ("1/3", 12), (0.5, 7), (2.5, 30), (20, 10)])
def test_boards_are_the_engines_at_any_speed(rules, gravity, tap_rate):
    # With no lock delay, a piece that lands as it enters leaves nothing to choose.
    if rules.startswith("extreme") and gravity == 20:
        gravity = 1
    for game in positions(30, rules, gravity=gravity, tap_rate=tap_rate):
        check(game)


@pytest.mark.parametrize(
    "rules", ["shaped-well", "pentominoes", "triominoes", "nes-cascade", "colour-tetrominoes", "wide-pairs"]
)
def test_boards_are_the_engines_in_the_examples(rules):
    assert sum(map(check, positions(60, rules))) > 0


@pytest.mark.parametrize("name", ODD_RULES)
def test_boards_are_the_engines_in_odd_rules(name):
    clears = sum(map(check, positions(200, Rules.parse(ODD_RULES[name]))))
    assert (clears == 0) == (name == "nothing clears")


@pytest.mark.parametrize("rules", ["nes", "modern", "tgm3", "lj65-center", "pairs"])
def test_placements_follow_frames(rules):
    for game, held in zip(positions(40, rules, level=9), itertools.cycle(["L", "A", "D", "RB", ""])):
        moved = game.copy()
        moved.step(held, frames=7)
        if moved.active:
            check(moved)


def test_a_board_is_the_one_before_garbage_comes():
    game = Game("modern", mode="survival", seed=1)
    while game.board.sum() == 4 * game.pieces:
        board = game.placements().boards[-1]
        game.place(-1)
    assert board.sum() == 4 * game.pieces


def every_landing(game, tap):
    """The slow twin of the search: every way to tap, played frame by frame."""
    landings, states = set(), {None: (game, 0, 0)}
    while states:
        later = {}
        for now, shift_wait, turn_wait in states.values():
            shifts = [0] if shift_wait else [0, Button.LEFT, Button.RIGHT]
            turns = [0] if turn_wait else [0, Button.CW, Button.CCW]
            for shift, turn in itertools.product(shifts, turns):
                then = now.copy()
                if then.step(shift | turn).pieces:
                    landings.add(tuple(map(tuple, np.argwhere(then.board > game.board).tolist())))
                elif then.active:
                    waits = (
                        tap - 1 if shift else max(shift_wait - 1, 0),
                        tap - 1 if turn else max(turn_wait - 1, 0),
                    )
                    later[then.active, then.active.facing, waits] = (then, *waits)
        states = later
    return landings


@pytest.mark.parametrize(("level", "tap_rate"), [(18, 12), (19, 10), (29, 20), (29, 30)])
def test_nes_placements_are_all_that_taps_can_reach(level, tap_rate):
    compared = 0
    for game in itertools.islice(positions(24, "nes", level=level, tap_rate=tap_rate), 1, None, 2):
        if game.pieces > 0 and not game.board[:5].any():
            assert {tuple(it.cells) for it in game.placements()} == every_landing(game, 60 // tap_rate)
            compared += 1
    assert compared > 5


def test_slow_hands_cannot_reach_the_wall_at_level_29():
    def reaches_the_left_wall(tap_rate):
        game = Game("nes", level=29, queue="OI", board=[".#########"] * 4, tap_rate=tap_rate)
        game.place(0)
        return 4 in game.placements().lines

    assert reaches_the_left_wall(30)
    assert not reaches_the_left_wall(10)


def test_a_piece_at_20g_cannot_cross_a_wall():
    wall = ["..#......."] * 6
    columns = {
        gravity: min(
            it.cells[0][1] for it in Game("tgm1", gravity=gravity, board=wall, queue="O").placements()
        )
        for gravity in ["1/60", 20]
    }
    assert columns == {"1/60": 0, 20: 3}


def test_an_empty_well_has_the_usual_counts():
    counts = {piece: len(Game("nes", queue=piece).placements()) for piece in "IOTSZJL"}
    assert counts == {"I": 17, "O": 9, "T": 34, "S": 17, "Z": 17, "J": 34, "L": 34}


def test_placements_are_indexed_as_a_list_is():
    placements = Game("nes", queue="T").placements()
    for index in [0, -1, np.int64(3), slice(2, 5), slice(None, None, -2)]:
        assert placements[index] == list(placements)[index]


def test_a_spin_is_found_and_scored():
    game = Game("modern", board=["####......", "###...####", "####.#####"], queue="IT")
    placements = game.placements()
    (spin,) = np.flatnonzero((placements.spins == 2) & (placements.lines == 2))
    assert (placements[spin].piece, placements[spin].hold, placements.holds[spin]) == ("T", True, True)
    outcome = game.place(spin)
    assert (outcome.spin, outcome.lines, outcome.attack, game.hold) == ("full", 2, 4, "I")
    assert outcome.frames < 200, "the soft drop spares the wait for gravity"


@pytest.mark.parametrize("mode", ["normal", "zen"])
def test_a_hold_that_tops_out_is_not_listed(mode):
    def holds(height):
        return Game("modern", mode=mode, board=["......#..."] * height, queue="OI").placements().holds.any()

    assert holds(18)
    assert not holds(22)


def test_a_hold_that_changes_nothing_is_not_listed():
    assert not Game("modern", queue="T", hold="T").placements().holds.any()


@pytest.mark.parametrize("rules", ["modern", "lj65-center", "tgm1", "cascade", "pairs", "capsules"])
def test_the_bot_ranks_every_placement(rules):
    bot = Bot(nodes=1)
    for game in positions(12, rules):
        ranked = bot.rank(game)
        assert {placement for placement, _ in ranked} == set(game.placements())
        assert [value for _, value in ranked] == sorted((value for _, value in ranked), reverse=True)


@pytest.mark.parametrize("arguments", [{"rules": "nes", "level": 19, "tap_rate": 12}, {"rules": "death"}, {}])
def test_the_bots_first_choices_play_well(arguments):
    game, bot = Game(seed=1, **arguments), Bot(nodes=500)
    for _ in range(60):
        game.place(bot.rank(game)[0][0])
    assert game.lines >= 15
    assert not game.over
