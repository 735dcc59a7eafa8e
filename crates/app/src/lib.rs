//! What every Stackwell front end shares.
