import os
import random
from pathlib import Path

import numpy as np
import pytest

import stackwell

ROOT = Path(__file__).parents[2]
WITH_PIECES = [name for name in stackwell.presets() if stackwell.Rules(name).pieces]


@pytest.fixture
def command():
    """The `stackwell` program."""
    path = Path(os.environ.get("STACKWELL", ROOT / "target/debug/stackwell"))
    assert path.exists(), f"there is no {path}: run `cargo build`, or set STACKWELL"
    return path


def tidy_choice(placements):
    filled = placements.boards > 0
    covered = np.maximum.accumulate(filled, axis=1).sum(axis=(1, 2))
    weight = filled.sum(axis=2) @ np.arange(filled.shape[1])[::-1]
    return int((3 * covered + weight).argmin())


def positions(count, rules, **arguments):
    """Games with a piece in play. Some are tidy, to clear lines, and some careless, to leave tucks."""
    rng, game, care = random.Random(1), None, 0.0
    for _ in range(count):
        if game is None or game.over:
            game, care = stackwell.Game(rules, seed=rng.randrange(2**32), **arguments), 0.3 + rng.random()
            game.wait_for_piece()
        yield game
        placements = game.placements()
        game.place(tidy_choice(placements) if rng.random() < care else rng.randrange(len(placements)))
