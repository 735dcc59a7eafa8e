//! Stackwell's rule files and presets.
