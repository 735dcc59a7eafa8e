import itertools
import pickle

import pytest

from stackwell import Game, Rules, Solver

BOARD = ["####.....#", "####....##", "####...###", "####....##"]


def can_clear(game, pieces):
    """The slow twin of the solver: every placement under the fourth line, in a real game."""
    placements = game.placements()
    for index, board in enumerate(placements.boards):
        if not board.any():
            return True
        if pieces > 1 and not board[: -(4 - game.lines - placements.lines[index]) or None].any():
            after = game.copy()
            after.place(index)
            if can_clear(after, pieces - 1):
                return True
    return False


def test_a_count_agrees_with_playing_every_way():
    queues = list(itertools.permutations("TIJLO", 4))
    failures = [list(queue) for queue in queues if not can_clear(Game("nes", board=BOARD, queue=queue), 4)]
    count = pickle.loads(pickle.dumps(Solver("nes"))).count(BOARD, "[TIJLO]p4")
    assert 0 < count.solved == len(queues) - len(failures) < count.queues == len(queues)
    assert len(count.failures) == 100
    assert all(queue in failures for queue in count.failures)


def test_a_hopeless_pattern_is_explained():
    assert "pieces" in Solver().count(BOARD, "*p3").obstacle
    assert Solver().count(BOARD, "*p4").obstacle is None


def test_the_hold_can_be_left_out():
    assert Solver(hold=False).count(BOARD, "*p5").solved < Solver().count(BOARD, "*p5").solved


def test_solutions_can_be_played():
    solutions = Solver(hold=False).solutions(BOARD, "*p4")
    assert len({solution.drawing for solution in solutions}) > 5
    assert len(Solver().solutions(BOARD, "*p4", limit=2)) == 2
    for solution in solutions:
        game = Game(board=BOARD, queue=[it.piece for it in solution.placements])
        assert [game.place(it).perfect for it in solution.placements] == [False, False, False, True]
        assert Game(board=solution.fumen).board.sum() == 40


def test_a_game_is_solved_with_its_own_pieces():
    solver, solved = Solver(), 0
    for seed in range(40):
        game = Game(board=BOARD, seed=seed, hold="T" if seed % 2 else None)
        placements = solver.solve(game)
        if placements is not None:
            assert [game.place(it) for it in placements][-1].perfect
            solved += 1
    assert solved > 10
    assert solver.solve(Game(board=BOARD, queue="OOOOOO")) is None


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Solver("pairs"), "colour"),
        (lambda: Solver().count(BOARD, "*p9"), "`queue`"),
        (lambda: Solver().count(BOARD, "*p4", lines=0), "`lines` must be from 1"),
        (lambda: Solver().count(BOARD, "*p4", lines=2), "line"),
        (lambda: Solver().solutions(BOARD, "*p4", limit=0), "`limit` must be from 1"),
        (lambda: Solver().solve(Game(Rules("pentominoes"))), "other rules"),
    ],
)
def test_a_bad_argument_says_what_is_wrong(call, words):
    with pytest.raises(ValueError, match=words):
        call()
