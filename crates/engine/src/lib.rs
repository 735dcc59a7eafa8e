//! Stackwell's deterministic falling-block engine.
