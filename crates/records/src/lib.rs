//! What Stackwell stores and exchanges.
