//! Stackwell in a terminal.
