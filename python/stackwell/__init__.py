"""Plays any Stackwell preset, mode or rule file with the game's own engine, by frame or by placement.

Start with `Game`. `Bot` ranks and plays moves, `Replay` reads and writes recorded games, and `Solver` finds
perfect clears.

Importing the package registers the Gymnasium environment `Stackwell-v0`. With no import,
`gymnasium.make("stackwell:Stackwell-v0")` gives a `StackwellEnv`, and
`gymnasium.make_vec("stackwell:Stackwell-v0", 1024)` gives a `StackwellVectorEnv`.

Vector steps and all long calls release the GIL, and Ctrl-C stops a long search or game. The package has type
stubs, and needs Python 3.11 or later.
"""

import gymnasium

from ._buttons import Button
from ._native import (
    VERSION,
    Bot,
    Count,
    Game,
    Outcome,
    Placement,
    Placements,
    Replay,
    ReplayError,
    Rules,
    RulesError,
    Solution,
    Solver,
    modes,
    presets,
)
from .env import StackwellEnv, StackwellVectorEnv

__version__ = VERSION
__all__ = [
    "Bot",
    "Button",
    "Count",
    "Game",
    "Outcome",
    "Placement",
    "Placements",
    "Replay",
    "ReplayError",
    "Rules",
    "RulesError",
    "Solution",
    "Solver",
    "StackwellEnv",
    "StackwellVectorEnv",
    "modes",
    "presets",
]

gymnasium.register(
    "Stackwell-v0",
    entry_point="stackwell.env:StackwellEnv",
    vector_entry_point="stackwell.env:StackwellVectorEnv",
)
