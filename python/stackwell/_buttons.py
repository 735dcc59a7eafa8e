from enum import IntFlag


class Button(IntFlag):
    """The buttons held on a frame, with the bits that replays store. Combine them with `|`.

    `Game.step` and `Game.run` also take letters, such as `"LA"`: L, R, D and U are the directions, A is `CW`,
    B is `CCW`, X is `HALF`, H is `HOLD` and F is `FLIP`.
    """

    NONE = 0
    """No button."""
    LEFT = 1 << 0
    """A shift to the left, which repeats while it is held."""
    RIGHT = 1 << 1
    """A shift to the right, which repeats while it is held."""
    DOWN = 1 << 2
    """The soft drop."""
    UP = 1 << 3
    """The hard or firm drop."""
    CW = 1 << 4
    """A clockwise turn. With a cursor, a swap or a throw."""
    CCW = 1 << 5
    """An anticlockwise turn."""
    HALF = 1 << 6
    """A half turn."""
    HOLD = 1 << 7
    """The hold. With a cursor, it calls the next row."""
    FLIP = 1 << 8
    """Turns the piece into its mirror image."""
    CW2 = 1 << 9
    """A second clockwise button, which turns again while the first is still held."""
    CCW2 = 1 << 10
    """A second anticlockwise button."""
    PAUSE = 1 << 11
    """A paused frame of an imported movie."""
    SKIP = 1 << 12
    """A frame of an imported movie that the console drew but did not play."""
