//! Stored runs, and the levels that they grant. Nothing else can grant one.

mod bundle;
mod levels;
pub mod signature;

pub use bundle::{Backend, Bundle, FOLDER, Run, load_all};
pub use levels::{Evidence, Level, Levels, Standing};
