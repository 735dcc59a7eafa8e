from enum import IntFlag


class Button(IntFlag):
    """The buttons held on a frame, with the bits that replays store. Combine them with `|`."""

    NONE = 0
    LEFT = 1 << 0
    RIGHT = 1 << 1
    DOWN = 1 << 2
    """The soft drop."""
    UP = 1 << 3
    """The hard or firm drop."""
    CW = 1 << 4
    """A clockwise turn. With a cursor, a swap or a throw."""
    CCW = 1 << 5
    HALF = 1 << 6
    """A half turn."""
    HOLD = 1 << 7
    """The hold. With a cursor, it calls the next row."""
    FLIP = 1 << 8
    CW2 = 1 << 9
    """A second button, which turns again while the first is still held."""
    CCW2 = 1 << 10
    PAUSE = 1 << 11
    """A paused frame of an imported movie."""
    SKIP = 1 << 12
    """A frame of an imported movie that the console drew but did not play."""
