//! `evolve gaps`.

use serde_json::json;

use super::{QUEUE, SOFTMAX_PAGE, SOFTMAX_PATH, Site};
use crate::harness::column;

const GAP: &str = "gap-gfx950-softmax";

#[test]
fn a_gap_opens_closes_when_covered_and_opens_again() {
    let site = Site::with_gap();
    let opened = site.wiki.read(QUEUE);
    let again = site.evolve(&["gaps"]);
    assert_eq!(column(&again["proposals"], "id"), [GAP]);
    assert_eq!(again["proposals"][0]["candidate_ids"], json!(["acme:pr:3", "acme:pr:2", "acme:pr:1"]));
    assert_eq!(site.wiki.read(QUEUE), opened);

    site.wiki.write(SOFTMAX_PATH, SOFTMAX_PAGE.replace("gfx950", "gfx942"));
    assert_eq!(site.evolve(&["gaps"])["closed"], json!([]), "a page for another GPU covers nothing");
    site.wiki.write(SOFTMAX_PATH, SOFTMAX_PAGE);
    assert_eq!(site.evolve(&["gaps", "--dry-run"])["closed"], json!([GAP]));
    assert_eq!(site.wiki.read(QUEUE), opened);
    assert_eq!(site.evolve(&["gaps"])["proposals"], json!([]));
    assert!(site.wiki.read(QUEUE).contains("covered_by: [kernel-softmax]"));

    site.wiki.remove(SOFTMAX_PATH);
    assert_eq!(site.evolve(&["gaps"])["opened"], json!([GAP]));
    site.run(&["validate"]).exits(0);
}

#[test]
fn a_maintainers_decision_and_notes_survive() {
    let site = Site::with_gap();
    let noted = site.wiki.read(QUEUE).replace("status: proposed", "status: Accepted  # soon\n  owner: docs");
    site.wiki.write(QUEUE, format!("\u{feff}{}", noted.replace('\n', "\r\n")));
    site.merge([4]);
    site.evolve(&["discover"]);
    assert_eq!(site.evolve(&["gaps"])["proposals"][0]["experiment_request"]["candidate_count"], 4);
    assert!(site.wiki.read(QUEUE).contains("status: Accepted  # soon\r\n  owner: docs\r\n"));

    site.wiki.replace(QUEUE, "Accepted", "acepted");
    site.attempt(&["gaps"]).exits(2).complains("`status` must be one of");
    site.wiki.replace(QUEUE, "acepted", "rejected");
    assert_eq!(site.evolve(&["gaps"])["proposals"], json!([]));
    site.wiki.replace(QUEUE, "schema_version: 1", "schema_version: 2");
    site.attempt(&["gaps"]).exits(2).complains("upgrade rkw");
}

#[test]
fn the_references_backlog_counts_without_repeats_or_flagged_prs() {
    let site = Site::new();
    let entry = |number, rest| format!("- {{pr: {number}, decision: defer, title: Faster softmax on gfx950{rest}}}\n");
    let ledger = |list, entries: &[String]| format!("repo: acme/gears\n{list}:\n{}", entries.concat());
    site.wiki.write("candidates/gears.yaml", ledger("prs", &[entry(1, ""), entry(2, "")]));
    let flagged = entry(3, ", injection_signals: [role-token]");
    site.wiki.write("candidates/runs/2031-02-03/gears.yaml", ledger("candidates", &[entry(2, ""), flagged]));
    assert_eq!(site.evolve(&["gaps"])["opened"], json!([]));
    assert!(!site.wiki.path(QUEUE).exists());

    site.wiki.append("candidates/gears.yaml", &entry(4, ""));
    assert_eq!(site.evolve(&["gaps"])["opened"], json!([GAP]));
}
