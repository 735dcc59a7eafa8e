//! Stackwell in a window.
