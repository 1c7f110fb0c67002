//! What runs unattended. Every command here is pointed at the mock in `github`, and at a bare repository on disk.

mod daily;
mod forge;
mod gaps;
mod github;
mod hardware;
mod interruptions;
mod refresh;
mod synthesis;

use std::process::Command;

use serde_json::{Value, json};

use self::github::GitHub;
use crate::harness::{Run, Scratch};

const LEDGER: &str = "candidates/ledgers/acme/2031.yaml";
const QUEUE: &str = "candidates/synthesis-proposals.yaml";
const TITLE: &str = "Speed up the softmax kernel on gfx950";
const REGISTRY: &str = "schema_version: 1
sources:
  - id: acme
    kind: github-prs
    repo: acme/gears
    short: gears
    trust: ecosystem
    license: MIT
";
const STATE: &str = "schema_version: 1\nsources:\n  acme: {merged_at: '2031-02-01T00:00:00Z'}\n";

/// The toy wiki, watching `acme/gears` on the mock.
struct Site {
    wiki: Scratch,
    github: GitHub,
}

impl Site {
    fn new() -> Self {
        Self::on(Scratch::wiki())
    }

    fn on(wiki: Scratch) -> Self {
        let site = Self { wiki, github: GitHub::start() };
        site.wiki.write("data/sources.yaml", REGISTRY);
        site.wiki.write("data/evolution-state.yaml", STATE);
        site
    }

    fn in_git() -> Self {
        Self::new().with_git()
    }

    /// Committed, and pushed to the bare repository `origin`.
    fn with_git(self) -> Self {
        let site = self;
        site.run(&["indices"]).exits(0);
        site.run(&["manifest"]).exits(0);
        site.git(&["init", "--quiet", "--initial-branch=main"]);
        site.git(&["init", "--quiet", "--initial-branch=main", "--bare", "../origin"]);
        site.origin(&["config", "uploadpack.allowFilter", "true"]);
        site.git(&["remote", "add", "origin", &format!("file://{}", site.wiki.outside("origin").display())]);
        site.push("main");
        site
    }

    /// With a page for each of three softmax PRs, and the gap that they show.
    fn with_gap() -> Self {
        let site = Self::new();
        site.merge(1..=3);
        site.evolve(&["discover"]);
        site.evolve(&["gaps", "--generated-at", "2031-03-01"]);
        site
    }

    fn merge(&self, numbers: impl IntoIterator<Item = u32>) {
        numbers.into_iter().for_each(|number| self.github.merge(number, TITLE, "Secret description."));
    }

    fn git(&self, arguments: &[&str]) -> String {
        let mut git = self.wiki.program("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]).args(arguments);
        Run::of(&mut git).exits(0).stdout.trim().to_owned()
    }

    fn origin(&self, arguments: &[&str]) -> String {
        self.git(&[&["--git-dir=../origin"], arguments].concat())
    }

    /// Commits everything, pushes it to `target`, and returns the commit.
    fn push(&self, target: &str) -> String {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message", "Edit"]);
        self.git(&["push", "--quiet", "origin", &format!("HEAD:{target}")]);
        self.git(&["rev-parse", "HEAD"])
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.wiki.command(arguments);
        self.github.serve(&mut command).env("GITHUB_REPOSITORY", "acme/wiki");
        command
    }

    fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    fn attempt(&self, arguments: &[&str]) -> Run {
        self.run(&[&["evolve", "--json"], arguments].concat())
    }

    #[track_caller]
    fn evolve(&self, arguments: &[&str]) -> Value {
        self.attempt(arguments).exits(0).json()
    }

    /// Saves a file beside the wiki, and returns its path.
    fn save(&self, name: &str, text: impl ToString) -> String {
        std::fs::write(self.wiki.outside(name), text.to_string()).unwrap();
        self.wiki.outside(name).display().to_string()
    }
}

/// The PR numbers in a ledger, in order.
fn decided(ledger: &str) -> Vec<u32> {
    ledger.lines().filter_map(|line| line.strip_prefix("- {pr: ")?.split(',').next()?.parse().ok()).collect()
}

const SOFTMAX_PATH: &str = "wiki/kernels/softmax.md";
const SOFTMAX_PAGE: &str = "---
id: kernel-softmax
title: Softmax
type: kernel
architectures: [gfx950]
tags: [softmax]
confidence: inferred
reproducibility: snippet
kernel_types: [softmax]
languages: [hip]
related: [hw-toy-memory]
sources: [pr-gears-1]
---
# Softmax

```hip
__global__ void fill(float* out) { out[threadIdx.x] = 1.0f; }
```
";

fn reply(changes: &[(&str, &str)]) -> Value {
    let changes: Vec<Value> = changes.iter().map(|(path, content)| json!({"path": path, "content": content})).collect();
    json!({"summary": "A draft", "candidate_ids": ["acme:pr:1"], "changes": changes})
}

/// Whether bubblewrap can start here. If not, the test is reported as skipped.
fn has_sandbox() -> bool {
    let trial =
        Command::new("bwrap").args(["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]).output();
    let works = trial.is_ok_and(|trial| trial.status.success());
    if !works {
        crate::harness::skip_for_lack_of("bubblewrap");
    }
    works
}
