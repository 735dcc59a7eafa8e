"""Falling-block games in any rules, stepped by frame or by placement.

Importing it registers the Gymnasium environment `Stackwell-v0`.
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
