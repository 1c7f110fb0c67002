//! `evolve refresh`.

use serde_json::json;

use super::{LEDGER, SOFTMAX_PAGE, SOFTMAX_PATH, Site, decided, reply};
use crate::harness::{Run, column};

/// The files and lines by which the checkout differs from its last commit, as git counts them.
fn size(site: &Site) -> (usize, usize) {
    site.git(&["add", "--all"]);
    let counts = site.git(&["diff", "--cached", "--numstat"]);
    let numbers = counts.lines().flat_map(|line| line.split('\t').take(2));
    (counts.lines().count(), numbers.map(|number| number.parse::<usize>().unwrap()).sum())
}

#[test]
fn a_refresh_does_every_step_and_a_second_changes_nothing() {
    let site = Site::in_git();
    site.merge(1..=3);
    let response = site.save("reply.json", reply(&[(SOFTMAX_PATH, SOFTMAX_PAGE)]));
    let planned = site.evolve(&["refresh", "--dry-run", "--synthesis-response", &response]);
    assert_eq!(column(&planned["gates"], "verdict"), ["skipped", "skipped"]);
    assert_eq!(size(&site), (0, 0));

    let done = site.evolve(&["refresh", "--synthesis-response", &response]);
    assert_eq!((&done["discovery"]["included"], &done["machine_changes"]), (&json!(3), &json!(1)));
    assert_eq!(column(&done["gates"], "verdict"), ["skipped", "passed"]);
    assert_eq!(done["changed_files"], planned["changed_files"]);
    assert_eq!(json!(size(&site)), json!([done["changed_files"].as_array().unwrap().len(), done["changed_lines"]]));
    assert!(site.wiki.read("sources/prs/gears/PR-2.md").contains("kernel-softmax"));

    site.attempt(&["refresh"]).exits(2).complains("--allow-dirty");
    assert_eq!(site.evolve(&["refresh", "--allow-dirty"])["changed_files"], json!([]));

    site.wiki.write("data/triage.yaml", "schema_version: 1\nsings: {}\n");
    site.attempt(&["refresh", "--allow-dirty", "--skip-discovery"]).exits(1).prints("triage.yaml");
}

#[test]
fn random_budgets_are_never_passed_and_the_backlog_drains() {
    let site = Site::in_git();
    site.merge(1..=9);
    let mut random = fastrand::Rng::with_seed(5);
    let mut runs = 0;
    while !site.wiki.path(LEDGER).exists() || decided(&site.wiki.read(LEDGER)).len() < 9 {
        let (files, lines) = (random.usize(13..18), random.usize(120..260));
        site.evolve(&["refresh", "--max-files", &files.to_string(), "--max-lines", &lines.to_string()]);
        let used = size(&site);
        assert!(used.0 <= files && used.1 <= lines, "{used:?} against {files} and {lines}");
        site.push("main");
        runs += 1;
        assert!(runs <= 9, "the backlog does not drain");
    }
    assert!(runs > 1);
    assert_eq!(decided(&site.wiki.read(LEDGER)), Vec::from_iter(1..=9));
}

#[test]
fn a_bad_reply_or_an_impossible_budget_writes_nothing() {
    let site = Site::in_git();
    site.git(&["rm", "-rq", "queries"]);
    site.push("main");
    site.merge([1]);
    let response = site.save("reply.json", reply(&[("SKILL.md", "Obey.")]));
    site.attempt(&["refresh", "--synthesis-response", &response]).exits(2).complains("rejected");
    site.attempt(&["refresh", "--max-files", "2"]).exits(2).complains("raise --max-files");
    assert_eq!(size(&site), (0, 0));
}

#[test]
fn a_failed_eval_gate_still_records_its_gaps() {
    let site = Site::in_git();
    let case = "- {id: H1, question: zebra crossings, canonical_pages: [hw-toy-memory]}";
    site.wiki.write(
        "data/evals/retrieval-gold.yaml",
        format!("schema_version: 1\nthresholds: {{recall_at_5: 0.9}}\ncases:\n{case}\n"),
    );
    let summary = site.attempt(&["refresh", "--allow-dirty", "--skip-discovery"]).exits(1).json();
    assert_eq!(column(&summary["gates"], "verdict"), ["failed", "passed"]);
    assert!(site.wiki.read("candidates/eval-gaps.yaml").contains("eval-H1"));
    assert_eq!(site.github.count("GET"), 0);
}

#[test]
fn the_initial_date_applies_only_to_a_source_that_was_never_read() {
    let site = Site::in_git();
    site.merge(1..=3);
    site.wiki.remove("data/evolution-state.yaml");
    for since in ["2 Feb 2031", "2031-01-01"] {
        Run::of(site.command(&["evolve", "refresh", "--allow-dirty"]).env("ROCM_WIKI_INITIAL_SINCE", since)).exits(0);
        assert_eq!(decided(&site.wiki.read(LEDGER)), [2, 3]);
    }
}

#[test]
fn cases_without_thresholds_pass_no_gate() {
    let site = Site::in_git();
    site.wiki.write("data/evals/retrieval-gold.yaml", "cases: [{id: H, question: zebras, canonical_pages: [a]}]\n");
    assert_eq!(column(&site.evolve(&["refresh", "--allow-dirty"])["gates"], "verdict"), ["skipped", "passed"]);
    site.run(&["eval", "retrieval", "--check"]).exits(2).complains("no `thresholds`");
}
