//! Stored data keeps opening. `tests/fixtures/formats/v1` holds files of format 1, and is never regenerated.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::harness::{PROJECT, Run, Scratch, copy};

const RUN: &str = "work/runs/cpu-2026-12-25-12eb228cc4d7fd2e12f959a2c654487c/manifest.json";

/// A stored file, a command that reads it, and what that prints only if it understood the file.
const FORMATS: [(&str, &str, &str); 14] = [
    ("home/.config/rkw/config.yaml", "get hw-toy-memory", "Banks"),
    ("home/.claude/skills/rkw/.rkw-install.json", "skill uninstall --claude --dry-run", "SKILL.md"),
    ("data/store/sources/prs/acme/gears/e98b5d6403bc.md", "get pr-gears-2 --include-code", "+    run(x, num_warps=4)"),
    ("work/artifacts/prs/gears/PR-2/PROVENANCE.yaml", "provenance verify", "2 verified, 0 failed"),
    (
        "work/candidates/ledgers/acme/2031.yaml",
        "evolve discover --dry-run --fixture ../prs.json",
        "would change 0 files",
    ),
    ("work/candidates/synthesis-proposals.yaml", "evolve gaps --dry-run", "updated gap-gfx950-softmax"),
    ("work/candidates/eval-gaps.yaml", "eval retrieval --record-gaps", "recall_at_5"),
    ("work/data/evals/retrieval-gold.yaml", "eval retrieval --json", "R2"),
    ("work/data/sources.yaml", "evolve discover --dry-run", "acme"),
    ("work/data/evolution-state.yaml", "evolve discover --dry-run", "acme"),
    ("work/data/triage-overrides.yaml", "evolve discover --dry-run", "acme"),
    ("work/data/validation-baseline.yaml", "validate", "fewer broken-link findings than the 1 accepted"),
    ("work/data/corpus-manifest.yaml", "validate", "0 errors"),
    (RUN, "validate", "0 errors"),
];

fn stored() -> Scratch {
    let wiki = Scratch::wiki();
    copy(&Path::new(PROJECT).join("tests/fixtures/formats/v1"), &wiki.outside(""));
    fs::create_dir(wiki.outside("clones")).unwrap();
    // The ledger has decided it.
    let commit = json!({"oid": "a9b9ba690ab0fc1379e7ca637b8414ecb2def6a1"});
    let pr = json!({"number": 3, "title": "Tune", "mergedAt": "2031-02-04T12:00:00Z", "mergeCommit": commit});
    fs::write(wiki.outside("prs.json"), json!({"acme": [pr]}).to_string()).unwrap();
    wiki
}

/// From outside the wiki, so that the configuration has to name it.
fn run(wiki: &Scratch, line: &str) -> Run {
    let mut command = wiki.command(&Vec::from_iter(line.split(' ')));
    Run::of(command.current_dir(wiki.outside("tmp")).env("ROCM_WIKI_CLONES", wiki.outside("clones")))
}

#[test]
fn version_1_of_every_format_opens() {
    let wiki = stored();
    for (_, line, understood) in FORMATS {
        run(&wiki, line).exits(0).prints(understood);
    }
    assert!(wiki.read("candidates/eval-gaps.yaml").contains("2026-12-25"), "the queue's entry was made anew");
}

#[test]
fn a_newer_version_is_refused_and_left_alone() {
    let wiki = stored();
    let mut wrong = Vec::new();
    for (file, line, _) in FORMATS {
        let path = wiki.outside(file);
        let text = fs::read_to_string(&path).unwrap();
        let newer = text.replacen("version: 1", "version: 2\nnovel: 1", 1).replacen("version\": 1", "version\": 2", 1);
        fs::write(&path, &newer).unwrap();
        let run = run(&wiki, line);
        let said = format!("{}{}", run.stdout, run.stderr);
        let names_the_fix = ["update rkw", "upgrade rkw"].iter().any(|fix| said.contains(fix));
        if run.status == Some(0) || !names_the_fix {
            wrong.push(format!("{file}: {run:?}"));
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), newer);
        fs::write(&path, text).unwrap();
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_newer_rule_file_is_refused_for_its_version_and_not_its_keys() {
    let discover = "evolve discover --dry-run";
    for (file, line) in [("ranking", "query padding"), ("triage", discover), ("facets", discover)] {
        let wiki = stored();
        wiki.write(&format!("data/{file}.yaml"), "novel: 1\nschema_version: 2\n");
        run(&wiki, line).exits(2).complains(&format!("data/{file}.yaml:2: this is format version 2"));
    }
}
