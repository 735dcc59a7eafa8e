"""What pip builds the package with: maturin, told to keep this machine's paths out of the library.

Rust writes the path of each source file into its panic messages, and no key of a manifest can stop that.
"""

import os
from pathlib import Path

from maturin import *  # noqa: F403

_SEPARATOR = "\x1f"


def _rust_flags() -> list[str]:
    """The user's own flags, and then a plain name for each folder that has source in it."""
    encoded = os.environ.get("CARGO_ENCODED_RUSTFLAGS")
    own = encoded.split(_SEPARATOR) if encoded else os.environ.get("RUSTFLAGS", "").split()
    folders = {
        "stackwell": Path(__file__).resolve().parents[1],
        "cargo": os.environ.get("CARGO_HOME") or Path.home() / ".cargo",
    }
    return own + [f"--remap-path-prefix={folder}={name}" for name, folder in folders.items()]


os.environ["CARGO_ENCODED_RUSTFLAGS"] = _SEPARATOR.join(_rust_flags())
os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
