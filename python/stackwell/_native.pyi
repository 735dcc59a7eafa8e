from collections.abc import Iterator, Sequence
from typing import Any, Final, Literal, Self, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray

from ._buttons import Button
from ._types import Board, Gravity, Options, Path, RulesLike

__all__ = [
    "VERSION",
    "Batch",
    "Bot",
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
    "modes",
    "presets",
]

_Spin: TypeAlias = Literal["mini", "full"] | None
_Arrays: TypeAlias = dict[str, NDArray[Any]]

VERSION: str

class RulesError(ValueError): ...
class ReplayError(ValueError): ...

def presets() -> list[str]: ...
def modes() -> list[str]: ...

@final
class Rules:
    def __new__(
        cls,
        rules: RulesLike | None = None,
        *,
        mode: Path | None = None,
        options: Options | None = None,
        gravity: Gravity | None = None,
    ) -> Self: ...
    @staticmethod
    def parse(text: str) -> Rules: ...
    title: Final[str]
    shape: Final[tuple[int, int]]
    height: Final[int]
    pieces: Final[list[str]]
    frame_rate: Final[float]
    buttons: Final[list[Button]]
    def to_toml(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Placement:
    piece: Final[str]
    hold: Final[bool]
    facing: Final[int]
    cells: Final[list[tuple[int, int]]]
    spin: Final[_Spin]
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Placements:
    boards: Final[NDArray[np.uint8]]
    lines: Final[NDArray[np.int64]]
    holds: Final[NDArray[np.bool_]]
    spins: Final[NDArray[np.int64]]
    def index(self, placement: Placement) -> int: ...
    def __contains__(self, item: object, /) -> bool: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> Placement: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[Placement]: ...
    def __iter__(self) -> Iterator[Placement]: ...

@final
class Outcome:
    points: Final[int]
    lines: Final[int]
    attack: Final[int]
    pieces: Final[int]
    frames: Final[int]
    chain: Final[int]
    spin: Final[_Spin]
    perfect: Final[bool]

@final
class Game:
    def __new__(
        cls,
        rules: RulesLike | None = None,
        *,
        mode: Path | None = None,
        options: Options | None = None,
        gravity: Gravity | None = None,
        level: int | None = None,
        seed: SupportsIndex | None = None,
        board: Board | None = None,
        queue: Sequence[str] | None = None,
        hold: str | None = None,
        handling: dict[str, Any] | None = None,
        tap_rate: float = 30.0,
    ) -> Self: ...
    def step(self, buttons: SupportsIndex | str | None = None, frames: int = 1) -> Outcome: ...
    def run(self, buttons: Sequence[int | str] | NDArray[np.integer[Any]]) -> Outcome: ...
    def wait_for_piece(self) -> Outcome: ...
    def placements(self) -> Placements: ...
    def place(self, placement: Placement | SupportsIndex) -> Outcome: ...
    def copy(self) -> Game: ...
    def replay(self, name: str = "") -> Replay: ...
    def image(self) -> NDArray[np.uint8]: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def seed(self) -> int: ...
    @property
    def board(self) -> NDArray[np.uint8]: ...
    @property
    def active(self) -> Placement | None: ...
    @property
    def piece(self) -> str | None: ...
    @property
    def queue(self) -> list[str]: ...
    @property
    def hold(self) -> str | None: ...
    @property
    def can_hold(self) -> bool: ...
    @property
    def cursor(self) -> list[tuple[int, int]]: ...
    @property
    def score(self) -> int: ...
    @property
    def lines(self) -> int: ...
    @property
    def level(self) -> int: ...
    @property
    def pieces(self) -> int: ...
    @property
    def frame(self) -> int: ...
    @property
    def combo(self) -> int: ...
    @property
    def back_to_back(self) -> bool: ...
    @property
    def garbage(self) -> int: ...
    @property
    def grade(self) -> str | None: ...
    @property
    def over(self) -> bool: ...
    @property
    def ending(self) -> Literal["topped-out", "finished", "out-of-time", "failed"] | None: ...
    @property
    def digest(self) -> int: ...
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, _memo: object, /) -> Game: ...

@final
class Bot:
    def __new__(
        cls, nodes: int = 6000, *, aim: Literal["solo", "versus"] = "solo", weights: Path | None = None
    ) -> Self: ...
    def rank(self, game: Game) -> list[tuple[Placement, float]]: ...
    def play(self, game: Game, pieces: int | None = None) -> Outcome: ...

@final
class Replay:
    @staticmethod
    def load(path: Path, *, partial: bool = False) -> Replay: ...
    @staticmethod
    def from_bytes(data: bytes, partial: bool = False) -> Replay: ...
    def save(self, path: Path) -> None: ...
    def to_bytes(self) -> bytes: ...
    def verify(self) -> str: ...
    def game(self, frame: int | None = None, *, player: int = 0) -> Game: ...
    def moves(self, *, player: int = 0) -> Iterator[tuple[Game, Placement]]: ...
    buttons: Final[NDArray[np.uint16]]
    title: Final[str]
    frames: Final[int]
    players: Final[list[str]]

@final
class Count:
    solved: Final[int]
    queues: Final[int]
    failures: Final[list[list[str]]]
    obstacle: Final[str | None]

@final
class Solution:
    placements: Final[list[Placement]]
    drawing: Final[str]
    fumen: Final[str | None]

@final
class Solver:
    def __new__(
        cls, rules: RulesLike | None = None, *, hold: bool = True, half_turns: bool = True
    ) -> Self: ...
    def count(
        self, board: Board | None, queue: str, lines: int = 4, *, threads: int | None = None
    ) -> Count: ...
    def solutions(
        self, board: Board | None, queue: str, lines: int = 4, *, limit: int = 1000
    ) -> list[Solution]: ...
    def solve(self, game: Game, lines: int = 4) -> list[Placement] | None: ...

@final
class Batch:
    def __new__(
        cls,
        game: Game,
        count: int | None,
        *,
        actions: str,
        buttons: Sequence[int | str] | None,
        frame_skip: int,
        reward: str,
        afterstates: bool,
        max_steps: int | None,
        threads: int | None,
    ) -> Self: ...
    actions: Final[int]
    buttons: Final[list[int]]
    arrays: Final[list[tuple[str, list[int], int]]]
    def reset(self, seeds: list[int | None], chosen: list[bool]) -> tuple[_Arrays, dict[str, Any]]: ...
    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[_Arrays, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]: ...
    def step_one(self, action: SupportsIndex) -> tuple[_Arrays, float, bool, bool, dict[str, Any]]: ...
    def masks(self) -> NDArray[np.bool_]: ...
    def game(self, index: int) -> Game: ...
    def action_for(self, index: int, placement: Placement) -> int: ...
    def save(self) -> list[tuple[Game, int, int, bool]]: ...
    def load(self, stored: list[tuple[Game, int, int, bool]]) -> None: ...
