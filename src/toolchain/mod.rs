//! Finds the compilers and runs them, and anything else untrusted, in a sandbox.

mod clang;
mod find;
pub mod process;
mod python;
mod sandbox;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result};

pub use clang::{Clang, HIP_FILE, PRELUDE, header_hint};
pub use find::{HipSdk, Missing, Toolchain, install_dir};
pub use process::{Ending, Output};
pub use python::{DRIVER, KernelCall, PythonKernel, compile_python};
pub use sandbox::{Job, Limits, Sandbox};

const SETUP_SCRIPT: &str = include_str!("../../toolchain/setup.sh");
const MAX_PRODUCT_BYTES: u64 = 64 << 20;

/// What a compiler made of a piece of source.
#[derive(Debug)]
pub enum Compilation {
    /// Host code has no `objects`. `messages` are the warnings and remarks.
    Built { objects: Vec<CodeObject>, dynamic_lds: u64, messages: String },
    /// The compiler refused the code. `line` counts from 1 within it.
    Rejected { line: Option<usize>, message: String },
    /// The compiler gave no verdict: it met a limit, or was not told how to call the kernel.
    Undecided(String),
}

/// A compiled file and `llvm-objdump`'s listing of it.
#[derive(Debug)]
pub struct CodeObject {
    pub bytes: Vec<u8>,
    pub disassembly: String,
}

/// Runs the setup script for `parts` (all, if empty). Its messages go straight to the terminal.
pub fn install(parts: &[String]) -> Result<ExitStatus> {
    Command::new("sh")
        .args(["-c", SETUP_SCRIPT, "setup.sh"])
        .args(parts)
        .env(find::DIR_VARIABLE, install_dir()?)
        .status()
        .context("cannot start sh to run the setup script")
}

/// The first program of this name on `PATH`. Relative entries are ignored, so a checkout cannot supply one.
pub fn on_path(name: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|path| path.is_absolute() && path.is_file())
}

/// Reads a file that a job wrote. A link is refused, since it could point outside the sandbox.
pub fn read_product(path: &Path) -> Result<Vec<u8>> {
    let context = || format!("cannot read {}", path.display());
    let metadata = std::fs::symlink_metadata(path).with_context(context)?;
    anyhow::ensure!(
        metadata.is_file() && metadata.len() <= MAX_PRODUCT_BYTES,
        "{} is not a plain file of at most {} MiB",
        path.display(),
        MAX_PRODUCT_BYTES >> 20
    );
    std::fs::read(path).with_context(context)
}

/// Whether `CI` is set, in which case a check that needs no GPU may not be skipped.
pub fn in_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&&*value.to_lowercase()))
}

/// For tests that need a tool: says "skipped" without it, and fails under `.ci/run`.
#[cfg(test)]
pub fn or_skip<T>(tool: Result<T, impl std::fmt::Display>) -> Option<T> {
    tool.inspect_err(|reason| {
        assert!(std::env::var_os("RKW_TESTS_MUST_RUN").is_none(), "CI may not skip this test: {reason}");
        // Written to the stream itself, which the test runner does not capture.
        std::io::Write::write_all(&mut std::io::stderr(), format!("SKIPPED a test: {reason}\n").as_bytes()).unwrap();
    })
    .ok()
}
