//! The committed harvest, against the model-labelled samples that nothing was tuned on, and against upstream's history.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::measure::{self, Goals};
use crate::triage::wiki_with_only_rules;

#[derive(clap::Args)]
pub struct Arguments {
    /// The wiki to measure
    #[arg(long, value_name = "DIR", default_value = env!("CARGO_MANIFEST_DIR"))]
    root: PathBuf,

    /// A folder of clones, as OWNER/NAME, against which to check every page
    #[arg(long, value_name = "DIR")]
    clones: Option<PathBuf>,
}

#[derive(Deserialize)]
struct List<T> {
    #[serde(default)]
    repo: String,
    prs: Vec<T>,
}

#[derive(Clone, Deserialize)]
struct Label {
    repo: String,
    pr: u64,
    serves: Vec<String>,
    query: Option<String>,
}

#[derive(Deserialize)]
struct Entry {
    pr: u64,
    decision: String,
}

#[derive(Deserialize)]
struct Page {
    id: String,
    repo: String,
    pr: u64,
    merge_sha: String,
    architectures: Vec<String>,
    scope_status: Option<String>,
    #[serde(skip)]
    text: String,
}

type Key = (String, u64);

struct Harvest {
    decisions: HashMap<Key, String>,
    pages: HashMap<Key, Page>,
}

pub fn run(rkw: &Path, Arguments { root, clones }: &Arguments, goals: &mut Goals) -> Result<()> {
    let committed = Harvest::read(root)?;
    goals.at_least("ledger decisions", committed.decisions.len() as f64, 6000.0);
    goals.at_least("PR pages", committed.pages.len() as f64, 1500.0);
    let by_rules = clones.as_deref().map(|clones| Harvest::by_rules_alone(rkw, clones, root)).transpose()?;

    let sample = |number: u32| -> Result<Vec<Label>> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("data/evals/triage-labels-{number}.yaml"));
        Ok(parse::<List<Label>>(&path, &fs::read_to_string(&path)?)?.prs)
    };
    let (second, third) = (sample(2)?, sample(3)?);
    let both = [second.as_slice(), &third].concat();
    for (name, labels) in [("Sample 2", second), ("Sample 3", third), ("Both samples", both)] {
        for (which, harvest) in [("as committed", Some(&committed)), ("by the rules alone", by_rules.as_ref())] {
            let Some(harvest) = harvest else { continue };
            println!("\n{name}, {which}");
            score_triage(&labels, harvest, goals)?;
        }
        println!();
        score_queries(rkw, root, &labels, &committed.pages, goals)?;
    }
    println!();
    match clones {
        Some(clones) => check_history(clones, &committed.pages, goals)?,
        None => println!("SKIPPED the rules alone, and the check against upstream's history: both need --clones"),
    }
    Ok(())
}

impl Harvest {
    fn read(root: &Path) -> Result<Self> {
        let mut decisions = HashMap::new();
        for path in files_two_deep(&root.join("candidates/ledgers"))? {
            let List::<Entry> { repo, prs } = parse(&path, &fs::read_to_string(&path)?)?;
            decisions.extend(prs.into_iter().map(|entry| ((repo.clone(), entry.pr), entry.decision)));
        }
        let mut pages = HashMap::new();
        for path in files_two_deep(&root.join("sources/prs"))? {
            let text = fs::read_to_string(&path)?;
            let page: Page = parse(&path, text.split("---\n").nth(1).unwrap_or_default())?;
            pages.insert((page.repo.clone(), page.pr), Page { text, ..page });
        }
        Ok(Self { decisions, pages })
    }

    /// The sources that `root` has ledgers for, harvested afresh with no override.
    fn by_rules_alone(rkw: &Path, clones: &Path, root: &Path) -> Result<Self> {
        let wiki = wiki_with_only_rules()?;
        let mut discover = Command::new(rkw);
        discover.args(["evolve", "discover", "--all", "--root"]).arg(wiki.path()).arg("--clones").arg(clones);
        for source in fs::read_dir(root.join("candidates/ledgers"))? {
            discover.arg("--source").arg(source?.file_name());
        }
        measure::time(&mut discover)?;
        Self::read(wiki.path())
    }
}

fn score_triage(labels: &[Label], Harvest { decisions, pages }: &Harvest, goals: &mut Goals) -> Result<()> {
    let (mut included, mut right, mut hidden) = (0, 0, 0);
    for Label { repo, pr, serves, .. } in labels {
        let key = (repo.clone(), *pr);
        if decisions.get(&key).with_context(|| format!("no ledger decides {repo} PR {pr}"))? != "include" {
            continue;
        }
        let page = pages.get(&key).with_context(|| format!("{repo} PR {pr} is included and has no page"))?;
        let is_active = page.scope_status.as_deref().is_none_or(|status| status == "active");
        let shows_for = |gpu| is_active && (page.architectures.is_empty() || page.architectures.contains(gpu));
        included += 1;
        right += u32::from(!serves.is_empty());
        hidden += u32::from(!serves.iter().all(shows_for));
    }
    let wanted = labels.iter().filter(|label| !label.serves.is_empty()).count();
    println!("of {} labelled: {wanted} wanted, {included} included, {right} both, {hidden} hidden", labels.len());
    goals.at_least("precision of include", f64::from(right) / f64::from(included), 0.9);
    goals.at_least("recall of include", f64::from(right) / wanted as f64, 0.85);
    goals.at_most("percent hidden from a GPU that they serve", 100.0 * f64::from(hidden) / f64::from(included), 2.0);
    Ok(())
}

/// With an empty store, so that only the pages' own facts can match.
fn score_queries(
    rkw: &Path,
    root: &Path,
    labels: &[Label],
    pages: &HashMap<Key, Page>,
    goals: &mut Goals,
) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let found_with = |flags: &[&str]| -> Result<f64> {
        let mut found = 0;
        for (label, query) in labels.iter().filter_map(|label| Some((label, label.query.as_ref()?))) {
            let mut command = Command::new(rkw);
            command.env("ROCM_WIKI_DATA_DIR", scratch.path().join("data")).env("ROCM_WIKI_CACHE_DIR", scratch.path());
            let output = command
                .args(["query", "--json", "--limit", "5", "--root"])
                .arg(root)
                .args(flags)
                .arg(query)
                .output()?;
            let reply: serde_json::Value = serde_json::from_slice(&output.stdout)?;
            let hits = reply["results"].as_array().with_context(|| format!("`{query}` gave {reply}"))?;
            let page = pages.get(&(label.repo.clone(), label.pr));
            found += u32::from(page.is_some_and(|page| hits.iter().any(|hit| hit["id"] == page.id)));
        }
        Ok(found.into())
    };
    let asked = labels.iter().filter(|label| label.query.is_some()).count() as f64;
    goals.at_least(&format!("of {asked} queries, in the top five of all pages"), found_with(&[])?, asked * 2.0 / 3.0);
    println!("       with --type pr: {}", found_with(&["--type", "pr"])?);
    Ok(())
}

/// Reads the commits with git itself, and none of rkw's code.
fn check_history(clones: &Path, pages: &HashMap<Key, Page>, goals: &mut Goals) -> Result<()> {
    let mut by_repo: HashMap<&str, Vec<&Page>> = HashMap::new();
    pages.values().for_each(|page| by_repo.entry(&page.repo).or_default().push(page));
    let (mut disagreeing, mut quoting) = (0, 0);
    for (repo, pages) in by_repo {
        let mut git = Command::new("git");
        git.arg("-C").arg(clones.join(repo)).args(["log", "--no-walk=unsorted", "--format=%H%n%an%n%B%x00"]);
        let output = git.args(pages.iter().map(|page| &page.merge_sha)).output()?;
        ensure!(output.status.success(), "{repo}: {}", String::from_utf8_lossy(&output.stderr));
        for (page, commit) in pages.iter().zip(String::from_utf8_lossy(&output.stdout).split('\0')) {
            let [sha, author, subject, body @ ..] = &commit.trim().lines().collect::<Vec<_>>()[..] else {
                anyhow::bail!("{} is not in the history of {repo}", page.id);
            };
            let title = subject.strip_suffix(&format!("(#{})", page.pr));
            let has_number = title.is_some() || subject.starts_with(&format!("Merge pull request #{} ", page.pr));
            // Fewer words than this are a name in the code, or a phrase that anyone would write.
            let mut prose = title
                .iter()
                .chain(body)
                .map(|line| line.trim_matches(['*', ' ']))
                .filter(|line| line.split(' ').count() > 4);
            let quotes =
                prose.any(|line| page.text.contains(line)) || (author.contains(' ') && page.text.contains(author));
            for (fault, count, what) in [
                (*sha != page.merge_sha || !has_number, &mut disagreeing, "disagrees with"),
                (quotes, &mut quoting, "quotes"),
            ] {
                if fault {
                    *count += 1;
                    println!("{} {what} its commit", page.id);
                }
            }
        }
    }
    goals.at_most("pages whose number or merge commit is not upstream's", disagreeing.into(), 0.0);
    goals.at_most("pages with a line or the author of their commit", quoting.into(), 0.0);
    Ok(())
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    serde_saphyr::from_str(text).with_context(|| format!("cannot read {}", path.display()))
}

fn files_two_deep(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for inner in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        for file in fs::read_dir(inner?.path())? {
            files.push(file?.path());
        }
    }
    Ok(files)
}
