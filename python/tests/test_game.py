import copy
import os
import pickle
import signal
import threading
from fractions import Fraction

import numpy as np
import pytest
from conftest import tidy_choice

import stackwell
from stackwell import Bot, Button, Game, Rules, RulesError, Solver


def test_buttons_move_the_piece():
    game = Game("nes", queue="O")
    game.step()
    assert game.active.cells == [(2, 4), (2, 5), (3, 4), (3, 5)]
    game.run([Button.LEFT, Button.NONE, "L", ""])
    assert game.active.cells[0] == (2, 2)
    outcome = game.step(Button.DOWN, frames=45)
    assert (outcome.pieces, outcome.frames, game.frame) == (1, 45, 50)
    assert np.argwhere(game.board).tolist() == [[20, 2], [20, 3], [21, 2], [21, 3]]


def test_modes_options_and_levels_apply():
    assert Game("nes", level=18).level == 18
    assert Game("nes", options={"type": "b", "height": 5}, seed=1).board[10:].any(axis=1).all()
    assert (
        Rules("nes", options={"uncapped": True, "codes": ["charged"]}).title == "NES, codes=charged, uncapped"
    )
    game = Game("modern", mode="sprint", options={"goal": 20}, seed=1)
    Bot(nodes=200).play(game)
    assert game.ending == "finished"
    assert 20 <= game.lines < 24
    assert len(game.placements()) == 0


def test_a_rule_file_is_read_afresh(tmp_path):
    path = tmp_path / "own.toml"
    for width in [6, 7]:
        path.write_text(f"\ufeffextends = 'nes'\r\nwell.width = {width}\r\n", encoding="utf-8")
        assert Game(path).board.shape == Rules(str(path)).shape == (22, width)
    assert Rules.parse(Rules(path).to_toml()) == Rules(path)


def test_gravity_can_be_written_in_any_way():
    assert len({Rules("tgm1", gravity=gravity) for gravity in [1 / 3, "1/3", Fraction(1, 3)]}) == 1


def test_a_board_can_be_written_in_any_way():
    rows = ["#.........", "##.......#"]
    board = Game(board=rows).board
    assert board[-2:].tolist() == [[int(mark == "#") for mark in row] for row in rows]
    for other in ["\n".join(rows), "/".join(rows), board, board[-2:].astype(bool), board.tolist()]:
        assert np.array_equal(Game(board=other).board, board)
    assert Game(board="v115@9gF8DeF8DeF8DeF8NeAgH").board.sum() == 24
    for rules in ["capsules", "swap", "grab"]:
        board = Game(rules, seed=1).board
        assert board.any()
        assert np.array_equal(Game(rules, board=board, seed=2).board, board)


def test_handling_applies():
    game = Game(handling={"shift_delay": np.int64(1), "shift_repeat": 0}, queue="O")
    game.step("L", frames=3)
    assert game.active.cells[0][1] == 0


@pytest.mark.parametrize("rules", stackwell.presets())
@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_has_the_same_future_and_its_own(rules, clone):
    buttons = np.random.default_rng(0).choice([0, 0, 0, 0, 1, 2, 16], size=2000)
    game = Game(rules, seed=3)
    game.run(buttons[:1500])
    other, digest = clone(game), game.digest
    other.run(buttons[1500:])
    assert game.digest == digest
    game.run(buttons[1500:])
    assert (game.digest, game.rules) == (other.digest, other.rules)


def test_a_pickle_keeps_the_tap_rate():
    game = Game("nes", level=29, seed=1, tap_rate=8)
    game.place(tidy_choice(game.placements()))
    assert list(pickle.loads(pickle.dumps(game)).placements()) == list(game.placements())


def test_rules_and_bots_pickle():
    rules, bot = pickle.loads(pickle.dumps((Rules("nes", mode="sprint"), Bot(50, aim="versus"))))
    assert (rules, rules.title) == (Rules("nes", mode="sprint"), "NES, sprint")
    assert bot.rank(Game(seed=1)) == Bot(50, aim="versus").rank(Game(seed=1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_weights_file_is_used_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "towers.json"
    path.write_text('{"version": 1,\r\n"airborne": {"height": 1}, "grounded": {}}', encoding=encoding)
    bot = pickle.loads(pickle.dumps(Bot(1, weights=path)))
    best, _ = bot.rank(Game("nes", queue="I"))[0]
    assert [row for row, _ in best.cells] == [18, 19, 20, 21]


def test_placements_and_outcomes_pickle():
    game = Game(board=["####......", "###...####", "####.#####"], queue="IT")
    placements = list(game.placements())
    copies = pickle.loads(pickle.dumps(placements))
    assert (copies, repr(copies)) == (placements, repr(placements))
    outcome = game.place(next(it for it in copies if it.spin == "full"))
    assert repr(pickle.loads(pickle.dumps(outcome))) == repr(outcome)


def test_games_without_a_seed_differ():
    assert len({Game().seed for _ in range(5)}) > 1


def test_the_bot_plays_with_a_cursor():
    game = Game("swap", seed=1)
    assert Bot(nodes=200).play(game, pieces=10).pieces >= 10
    assert game.score > 0
    assert len(game.cursor) == 2


def test_text_shows_the_stack_and_the_piece():
    game = Game(
        Rules.parse("extends = 'nes'\nwell = { width = 4, height = 4, hidden = 0 }"), board="#..#", queue="OI"
    )
    game.step()
    assert str(game).splitlines() == [
        "| . [O][O] . |  score 0",
        "| . [O][O] . |  lines 0",
        "| .  .  .  . |  level 0",
        "| #  .  .  # |  next  I",
        "+------------+",
    ]


def finished():
    game = Game()
    game.step(frames=10**6)
    return game


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game("ness"), RulesError, "nes"),
        (lambda: Game(""), RulesError, ""),
        (lambda: Game(7), TypeError, "`rules` must be a name or a path"),
        (lambda: Game(mode="sprnt"), RulesError, "sprint"),
        (lambda: Game("nes", options={"typ": "b"}), RulesError, "type"),
        (lambda: Game("nes", options="b"), TypeError, "`options` must be a dict"),
        (lambda: Game(Rules(), mode="sprint"), ValueError, "when the Rules are made"),
        (lambda: Rules.parse("extends = 'nes'\nwell.widht = 4"), RulesError, ":2: unknown key `widht`"),
        (lambda: Game(gravity=-1), ValueError, "`gravity` must be"),
        (lambda: Game(gravity=float("nan")), ValueError, "`gravity` must be"),
        (lambda: Game(level=-1), ValueError, "`level` must be from 0 to 9999"),
        (lambda: Game(seed=2**32), ValueError, "`seed` must be from 0"),
        (lambda: Game(tap_rate=0), ValueError, "`tap_rate` must be"),
        (lambda: Game(board=["##"]), ValueError, "the well is 10 wide"),
        (lambda: Game(board=np.ones((50, 10), int)), ValueError, "does not fit"),
        (lambda: Game(board=np.full((1, 10), 2)), ValueError, "`board` must be from 0 to 1"),
        (lambda: Game(board=np.ones((1, 10))), TypeError, "whole numbers"),
        (lambda: Game(board="v115@!"), ValueError, "`board`"),
        (lambda: Game(queue="TQ"), ValueError, 'no piece "Q"'),
        (lambda: Game(queue="T" * 200_000), ValueError, "too long"),
        (lambda: Game("nes", hold="T"), ValueError, "has no hold"),
        (lambda: Game(handling={"das": 3}), ValueError, "shift_delay"),
        (lambda: Game(handling={"shift_delay": object()}), ValueError, "`handling`"),
        (lambda: Game(handling={"entry_delay": 6.5}), ValueError, "`entry_delay`: invalid type"),
        (lambda: Game().step("Q"), ValueError, "no button"),
        (lambda: Game().step(1 << 13), ValueError, "`buttons` must be from"),
        (lambda: Game().step(1.5), TypeError, "`buttons` must be"),
        (lambda: Game().step(frames=-1), ValueError, "`frames` must be from"),
        (lambda: Game().run(3), TypeError, "a list or an array"),
        (lambda: Game().place(1000), IndexError, "no placement 1000"),
        (lambda: Game().place("left"), TypeError, "a Placement or an index"),
        (
            lambda: Game("nes", queue="T").place(Game("nes", queue="I").placements()[0]),
            ValueError,
            "not legal",
        ),
        (lambda: Game("nes").place(Game("pentominoes").placements()[-1]), ValueError, "not legal"),
        (lambda: finished().place(0), ValueError, "the game is over"),
        (lambda: Game("swap").placements(), ValueError, "step it by frame"),
        (lambda: Bot().rank(Game("grab")), ValueError, "step it by frame"),
        (lambda: Bot(0), ValueError, "`nodes` must be from 1"),
        (lambda: Bot(aim="win"), ValueError, '"solo", "versus"'),
        (lambda: Bot(weights="no-such.json"), FileNotFoundError, "no-such.json"),
        (lambda: Bot(weights=__file__), ValueError, "test_game.py"),
    ],
)
def test_a_bad_argument_says_what_is_wrong(call, error, words):
    with pytest.raises(error) as raised:
        call()
    assert words in str(raised.value)


def test_a_refused_placement_changes_nothing():
    game = Game()
    with pytest.raises(IndexError):
        game.place(1000)
    assert game.frame == 0


@pytest.mark.skipif(os.name != "posix", reason="it sends itself a signal")
@pytest.mark.parametrize(
    "endless",
    [
        lambda: Game("modern", gravity=0).step(frames=2**32 - 1),
        lambda: Bot().play(Game("modern", mode="zen")),
        lambda: Bot(nodes=10**8).rank(Game("modern")),
        lambda: Solver().count(None, "*p7,*p4"),
        lambda: Solver().solutions(None, "*p7,*p4", limit=10**9),
    ],
)
def test_a_long_call_lets_other_threads_run_and_heeds_ctrl_c(endless):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            endless()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
