//! Stackwell's songs, effects and synthesizer.
