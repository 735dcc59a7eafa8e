"""The types of arguments that several classes take."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import NDArray

from ._native import Rules

Path: TypeAlias = str | PathLike[str]
RulesLike: TypeAlias = Rules | Path
Options: TypeAlias = Mapping[str, bool | int | str | Sequence[str]]
Gravity: TypeAlias = float | str | Fraction
Board: TypeAlias = Sequence[str] | Sequence[Sequence[int]] | NDArray[Any]


class EnvArguments(TypedDict, total=False):
    actions: Literal["frame", "placement"]
    buttons: Sequence[int | str] | None
    frame_skip: int
    reward: Literal["score", "lines", "attack", "pieces"]
    afterstates: bool
    render_mode: str | None
    mode: Path | None
    options: Options | None
    gravity: Gravity | None
    level: int | None
    board: Board | None
    queue: Sequence[str] | None
    hold: str | None
    handling: dict[str, Any] | None
    tap_rate: float
