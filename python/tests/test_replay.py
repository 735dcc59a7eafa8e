import pickle
import subprocess

import numpy as np
import pytest
from conftest import ROOT, WITH_PIECES, tidy_choice

from stackwell import Bot, Game, Replay, ReplayError

CORPUS = sorted((ROOT / "tests/corpus/v1").rglob("*.swr"))


def played(rules, pieces=30, **arguments):
    """A game that mixes frames, tidy placements and tucks, and the placements that were made."""
    game, made = Game(rules, seed=5, **arguments), []
    while not game.over and game.pieces < pieces:
        if game.pieces % 7 == 3:
            game.step("L", frames=2)
        placements = game.placements()
        made.append(placements[-1 if game.pieces % 5 == 4 else tidy_choice(placements)])
        game.place(made[-1])
    return game, made


def test_the_program_verifies_what_is_written(command, tmp_path):
    games = [played(rules)[0] for rules in WITH_PIECES]
    games += [played("nes", level=19, tap_rate=12)[0], played("modern", gravity=20, mode="dig")[0], Game()]
    games.append(Game("swap"))
    Bot(nodes=100).play(games[-1], pieces=5)
    paths = [tmp_path / f"{number}.swr" for number in range(len(games))]
    for game, path in zip(games, paths, strict=True):
        game.replay("Agent").save(path)
    verdicts = subprocess.run(
        [command, "replay", "verify", *paths], capture_output=True, text=True, check=True
    )
    assert verdicts.stdout.count(": ok: ") == len(games)
    assert [Replay.load(path).game().digest for path in paths] == [game.digest for game in games]


@pytest.mark.parametrize("rules", ["nes", "modern", "tgm3", "pairs"])
def test_moves_are_the_placements_that_were_made(rules):
    game, made = played(rules)
    moves = list(game.replay().moves())
    assert [(it, it.spin) for _, it in moves] == [(it, it.spin) for it in made]
    assert [before.pieces for before, _ in moves] == list(range(len(made)))
    assert all(placement in before.placements() for before, placement in moves)


def test_a_game_can_be_taken_up_at_any_frame():
    game, _ = played("nes", pieces=150)
    replay = pickle.loads(pickle.dumps(game.replay("Agent")))
    assert (replay.title, replay.players, replay.buttons.shape) == ("NES", ["Agent"], (game.frame, 1))
    resumed = replay.game(300)
    resumed.run(replay.buttons[300:, 0])
    assert resumed.digest == game.digest
    assert np.array_equal(resumed.replay().buttons, replay.buttons)


def test_replays_of_the_first_release_are_read():
    replays = [Replay.load(path, partial=True) for path in CORPUS]
    assert {len(replay.players) for replay in replays} == {1, 2}
    for replay in replays:
        assert replay.verify()
        for player in range(len(replay.players)):
            assert sum(1 for _ in replay.moves(player=player)) == replay.game(player=player).pieces
    match = next(replay for replay in replays if len(replay.players) == 2)
    with pytest.raises(ValueError, match="from a match"):
        match.game(100).replay()


def test_damage_is_reported(tmp_path):
    whole = played("nes", pieces=100)[0].replay()
    path = tmp_path / "cut.swr"
    path.write_bytes(whole.to_bytes()[:-150])
    with pytest.raises(ReplayError, match=r"cut\.swr.*partial=True"):
        Replay.load(path)
    assert 0 < Replay.load(path, partial=True).frames < whole.frames
    with pytest.raises(ReplayError):
        Replay.from_bytes(b"not a replay")
    with pytest.raises(FileNotFoundError, match=r"none\.swr"):
        Replay.load(tmp_path / "none.swr")
    with pytest.raises(OSError, match=r"cut\.swr"):
        whole.save(path / "under a file.swr")
    with pytest.raises(ValueError, match="`player` must be from 0 to 0"):
        whole.game(player=1)
    with pytest.raises(ValueError, match="`frame` must be from"):
        whole.game(whole.frames + 1)
