"""The Gymnasium environments: one game, and many stepped together."""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias, Unpack

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._buttons import Button
from ._native import Batch, Game, Placement
from ._types import EnvArguments, RulesLike

Observation: TypeAlias = dict[str, NDArray[Any]]
Info: TypeAlias = dict[str, Any]
Frame: TypeAlias = str | NDArray[np.uint8]

_RENDER_MODES = ["rgb_array", "ansi"]
_SEEDS = 2**32
# A placement has no fixed length, so its videos go at a speed that is easy to follow.
_PLACEMENTS_A_SECOND = 4


class _Games:
    """What both environments share: the native games, and how they are copied and pickled."""

    metadata: dict[str, Any]
    render_mode: str | None

    def _open(
        self,
        count: int | None,
        max_steps: int | None,
        threads: int | None,
        /,
        rules: RulesLike | None,
        *,
        actions: str = "frame",
        buttons: Sequence[int | str] | None = None,
        frame_skip: int = 1,
        reward: str = "score",
        afterstates: bool = True,
        render_mode: str | None = None,
        **game: Any,
    ) -> None:
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise ValueError(f"`render_mode` must be one of {_RENDER_MODES}, not {render_mode!r}")
        if "seed" in game:
            raise TypeError("give `seed` to reset()")
        self._start = Game(rules, **game)
        self._terms: dict[str, Any] = {
            "count": count,
            "actions": actions,
            "buttons": buttons,
            "frame_skip": frame_skip,
            "reward": reward,
            "afterstates": afterstates,
            "max_steps": max_steps,
            "threads": threads,
        }
        self._batch = Batch(self._start, **self._terms)
        self._is_reset = False
        self.render_mode = render_mode
        rate = self._start.rules.frame_rate / frame_skip if self.buttons else _PLACEMENTS_A_SECOND
        self.metadata = {**self.metadata, "render_fps": max(1, round(rate))}

    @property
    def buttons(self) -> list[Button]:
        """The buttons that each action holds. It is empty if actions are placements."""
        return [Button(bits) for bits in self._batch.buttons]

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now. Agents that mask actions, such as MaskablePPO, call this."""
        return self._batch.masks()

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        def space(name: str, shape: list[int], highest: int) -> spaces.Space[Any]:
            if name == "action_mask":
                return spaces.MultiBinary(shape[0])
            return spaces.Box(0, highest, shape, np.int32 if name == "counters" else np.uint8)

        arrays = {name: space(name, shape, highest) for name, shape, highest in self._batch.arrays}
        return spaces.Dict(arrays), spaces.Discrete(self._batch.actions)

    def _restart(
        self, seeds: Sequence[int | None], chosen: list[bool], random: np.random.Generator
    ) -> tuple[Observation, Info]:
        def settle(seed: int | None) -> int | None:
            if seed is None:
                return None if self._is_reset else int(random.integers(_SEEDS))
            return operator.index(seed) % _SEEDS

        first = self._batch.reset([settle(seed) for seed in seeds], chosen)
        self._is_reset = True
        return first

    def _draw(self, index: int) -> Frame:
        game = self._batch.game(index)
        return game.image() if self.render_mode == "rgb_array" else f"{game}\n"

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_batch": self._batch.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._batch = Batch(self._start, **self._terms)
        self._batch.load(state["_batch"])


class StackwellEnv(_Games, gymnasium.Env[Observation, SupportsIndex]):
    """One game as a Gymnasium environment: `gymnasium.make("stackwell:Stackwell-v0", rules="nes")`.

    It takes the arguments of `Game`, except `seed`, which goes to `reset`. It also takes these:

    - `actions`: `"frame"` (the default), where an action holds some buttons, or `"placement"`, where an
      action places a piece.
    - `buttons`: with frame actions, a list of the buttons that each action holds. By default action 0 holds
      none, and each other action holds one of `Rules.buttons`.
    - `frame_skip`: the number of frames for which a frame action is held, from 1 (the default) to 1000.
    - `reward`: what a step is rewarded for: its gain in `"score"` (the default), `"lines"`, `"attack"` or
      `"pieces"`.
    - `afterstates`: `False` leaves `afterstates` and `lines` out of the observation, which is quicker.
    - `render_mode`: `"rgb_array"` for a picture, or `"ansi"` for text.

    An observation is a dict of arrays:

    - `board`: the stack, as in `Game.board`.
    - `active`, with frame actions: the piece in play or the cursor, in an array of the board's shape.
    - `queue`, in games with pieces: the piece in play, the held piece, and then the previews. Each is 0 for
      none, or 1 + its index in `Rules.pieces`.
    - `colours`, in games that clear by colour: a row for each of those pieces, with its blocks' colours.
    - `counters`: the level, the combo, back-to-back, whether the hold can be used, the rows of garbage
      waiting, the buttons held, the auto-shift (DAS) charge, and the colour and number of carried blocks.
    - `action_mask`, with placement actions: 1 for each legal action.
    - `afterstates` and `lines`, with placement actions: for each action, the board that it leaves and the
      lines that it clears.

    The `info` of a step has the game's `score`, `lines`, `pieces` and `frame` so far.

    In a well `w` wide, the placement action `facing * w + column` drops the piece with its leftmost block in
    that column. The next `2 * w` actions are for tucks and spins under those drops; if there are more of
    those, the rest are left out. In rules with a hold, as many actions again follow, which hold first. An
    illegal action drops the piece where it is.

    Gymnasium wraps the environment, so reach `game`, `action_for` and `action_masks` through `env.unwrapped`.
    """

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 60}  # noqa: RUF012

    def __init__(self, rules: RulesLike | None = None, **arguments: Unpack[EnvArguments]) -> None:
        self._open(None, None, 1, rules, **arguments)
        self.observation_space, self.action_space = self._spaces()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Begins a game. With a seed, it has the same pieces as a `Game` with that seed."""
        super().reset(seed=seed)
        return self._restart([seed], [True], self.np_random)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Takes an action, and returns the observation, the reward, terminated, truncated and info."""
        if not self._is_reset:
            raise ResetNeeded("call reset() before step()")
        return self._batch.step_one(action)

    def render(self) -> Any:
        """A picture or text, as `render_mode` says."""
        return None if self.render_mode is None else self._draw(0)

    @property
    def game(self) -> Game:
        """A copy of the game, to search from, to ask the bot about, or to save as a replay."""
        return self._batch.game(0)

    def action_for(self, placement: Placement) -> int:
        """The number of the action that makes a placement, such as one from `Bot.rank`."""
        return self._batch.action_for(0, placement)


class StackwellVectorEnv(_Games, VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games that are stepped together: `gymnasium.make_vec("stackwell:Stackwell-v0", 1024)`.

    It takes the arguments of `StackwellEnv`, and these:

    - `num_envs`: the number of games, up to 65,536.
    - `max_episode_steps`: the number of steps after which a game is truncated. By default there is no limit.
    - `threads`: the most cores to use, which is all of them by default. A small batch uses only one.

    Every array of an observation or of `info` has a first axis with an entry for each game. A game that ends
    is restarted by the next step, which ignores its action. That is Gymnasium's default.
    """

    metadata = {"render_modes": _RENDER_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike | None = None,
        *,
        max_episode_steps: int | None = None,
        threads: int | None = None,
        **arguments: Unpack[EnvArguments],
    ) -> None:
        self.num_envs = operator.index(num_envs)
        self._open(self.num_envs, max_episode_steps, threads, rules, **arguments)
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begins every game, or those that `options["reset_mask"]` marks. Game `i` gets `seed + i`."""
        if seed is None:
            seeds: Sequence[int | None] = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        else:
            seeds = seed
        mask = (options or {}).get("reset_mask")
        if mask is not None and not self._is_reset:
            raise ResetNeeded("reset every game before giving a `reset_mask`")
        chosen = [True] * self.num_envs if mask is None else [bool(marked) for marked in mask]
        return self._restart(seeds, chosen, self.np_random)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Takes an action in each game."""
        if not self._is_reset:
            raise ResetNeeded("call reset() before step()")
        array = np.asarray(actions)
        if array.ndim != 1 or array.dtype.kind not in "iu":
            raise ValueError(
                f"`actions` must be {self.num_envs} integers, not {array.dtype} of shape {array.shape}"
            )
        return self._batch.step(array.astype(np.int64, copy=False))

    def render(self) -> Any:
        """A picture or text for each game, as `render_mode` says."""
        return None if self.render_mode is None else tuple(map(self._draw, range(self.num_envs)))

    def game(self, index: int) -> Game:
        """A copy of one of the games, to search from, to ask the bot about, or to save as a replay."""
        return self._batch.game(index)

    def action_for(self, index: int, placement: Placement) -> int:
        """The number of the action that makes a placement in one of the games."""
        return self._batch.action_for(index, placement)
