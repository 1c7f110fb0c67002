//! The unattended commands, killed, out of disk and run 16 times at once.

use std::process::Command;

use super::{LEDGER, SOFTMAX_PAGE, SOFTMAX_PATH, Site, decided, reply};
use crate::disturbance::{Event, Snapshot, disturb, disturb_writer};
use crate::harness::Run;

impl Site {
    pub(super) fn command_after(&self, setup: &str, line: &str) -> Command {
        let mut command = self.wiki.command_after(setup, &Vec::from_iter(line.split(' ')));
        self.github.serve(&mut command).env("GITHUB_REPOSITORY", "acme/wiki");
        command
    }

    /// A reply with a new source, and a new page that cites it.
    fn save_reply(&self) {
        let source = self.wiki.read("sources/docs/doc-toy-manual.md").replace("doc-toy-manual", "doc-softmax");
        let page = SOFTMAX_PAGE.replace("[pr-gears-1]", "[pr-gears-1, doc-softmax]");
        self.save("reply.json", reply(&[("sources/docs/doc-softmax.md", &source), (SOFTMAX_PATH, &page)]));
    }
}

#[test]
fn synthesize() {
    let site = Site::with_gap();
    site.save_reply();
    let line = "evolve synthesize --response ../reply.json --apply --generated-at 2031-03-02 --output checked.json";
    disturb_writer(&site.wiki, &|setup| site.command_after(setup, line));
}

#[test]
fn refresh() {
    let site = Site::in_git();
    site.merge(1..=3);
    site.save_reply();
    let line = "evolve refresh --allow-dirty --captured-at 2031-03-01 --synthesis-response ../reply.json";
    let before = Snapshot::lasting(&site.wiki);
    disturb_writer(&site.wiki, &|setup| site.command_after(setup, line));

    // Its writes come in a moment that a random kill seldom hits, so here it stops after each of them in turn.
    let after = Snapshot::lasting(&site.wiki);
    let changed = site.git(&["ls-files", "--modified", "--others"]);
    let mut written: Vec<(&str, String)> = changed.lines().map(|path| (path, site.wiki.read(path))).collect();
    written.sort_by_key(|(path, _)| (path.ends_with("evolution-state.yaml"), *path == LEDGER, *path));
    for count in 1..written.len() {
        before.restore();
        written[..count].iter().for_each(|(path, text)| site.wiki.write(path, text));
        Run::of(&mut site.command_after("true", line)).exits(0);
        assert_eq!(after.first_unlike(&after), None, "stopped after {}", written[count - 1].0);
    }
}

#[test]
fn what_a_killed_write_leaves_is_no_uncommitted_change() {
    let site = Site::in_git();
    site.wiki.write("wiki/.rkw-a1B2c3", "half");
    site.evolve(&["refresh"]);
}

#[test]
fn daily() {
    let site = Site::in_git();
    site.merge(1..=2);
    let (origin, base) = (Snapshot::of(&site.wiki, &["origin"]), site.origin(&["rev-parse", "main"]));
    let start = |setup: &str| site.command_after(setup, "evolve daily --run-date 2031-03-01");
    let rewind = || {
        origin.restore();
        site.github.state().pulls.clear();
    };
    let mut undisturbed = None;
    disturb(&start, &rewind, &mut |Event { name, succeeded }| {
        assert!(!succeeded || site.github.state().pulls.len() == 1, "{name}: it claims to be done");
        Run::of(&mut start("true")).exits(0);
        let tree = site.origin(&["rev-parse", "bot/evolution^{tree}"]);
        assert_eq!(*undisturbed.get_or_insert(tree.clone()), tree, "{name}");
        assert_eq!(decided(&site.origin(&["show", &format!("bot/evolution:{LEDGER}")])), [1, 2], "{name}");
        assert_eq!(site.origin(&["rev-parse", "main", "bot/evolution~"]), format!("{base}\n{base}"), "{name}");
        assert_eq!(site.github.state().pulls.len(), 1, "{name}");
    });
}
