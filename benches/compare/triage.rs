//! Discovery over one source's whole history, against `git log -p` over the same commits.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::measure::{self, Goals};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that holds a full clone of ROCm/aiter as ROCm/aiter
    #[arg(long, value_name = "DIR")]
    clones: PathBuf,

    #[arg(long, default_value_t = 3)]
    rounds: usize,
}

pub fn wiki_with_only_rules() -> Result<TempDir> {
    let wiki = tempfile::tempdir()?;
    for folder in ["data", "wiki"] {
        fs::create_dir(wiki.path().join(folder))?;
    }
    for name in ["tags", "schemas", "scope", "sources", "triage", "facets"] {
        let file = format!("data/{name}.yaml");
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(&file), wiki.path().join(&file))?;
    }
    Ok(wiki)
}

pub fn run(rkw: &Path, arguments: &Arguments, goals: &mut Goals) -> Result<()> {
    // A dry run judges every PR and renders every page, each round alike.
    let wiki = wiki_with_only_rules()?;
    let mut discover = Command::new(rkw);
    discover.args(["evolve", "discover", "--source", "rocm-aiter", "--all", "--dry-run", "--json", "--root"]);
    discover.arg(wiki.path()).arg("--clones").arg(&arguments.clones);
    let output = discover.stderr(Stdio::inherit()).output()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let decided = report["total"].as_u64().context("discovery gave no report")?;
    ensure!(decided > 0, "discovery decided nothing");

    // Git writes to no pipe, so that it pays for no reader.
    let mut log = Command::new("git");
    log.arg("-C").arg(arguments.clones.join("ROCm/aiter")).stdout(Stdio::null());
    log.args(["log", "-p", "--first-parent", "-E", r"--grep=\(#[0-9]+\)$|^Merge pull request #", "main", "--"]);
    let [ours, theirs] = measure::race(arguments.rounds, [&mut discover, &mut log])?;
    println!("{decided} PRs: rkw {ours:.1} s, git log -p {theirs:.1} s");
    goals.at_most("time against git log -p", ours / theirs, 2.0);
    goals.at_most("MiB in the largest process, git included", measure::peak_mib(&discover)?, 300.0);
    Ok(())
}
