//! Runs the real program in scratch folders, one module per feature.

#[cfg(unix)]
mod automation;
mod calculators;
mod detect;
mod dialects;
mod discover;
#[cfg(unix)]
mod disturbance;
mod eval;
mod formats;
mod generate;
mod harness;
mod index;
mod inspect;
#[cfg(unix)]
mod interruptions;
#[cfg(target_os = "linux")]
mod limits;
mod link;
mod mcp;
mod project;
mod query;
mod reading;
mod setup;
mod skill;
mod sync;
mod upstream;
mod validate;
mod verify;
