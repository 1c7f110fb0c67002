//! Kills a command, runs it out of disk, and runs it 16 times at once. `RKW_TEST_KILLS` sets the number of kills.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use crate::harness::{Run, Scratch};

/// Makes the command, which a shell starts after running the given setup.
pub type Start<'a> = &'a dyn Fn(&str) -> Command;

/// The files in some folders beside the wiki, without the hidden ones that an unfinished write leaves.
#[derive(PartialEq)]
pub struct Snapshot {
    folders: Vec<PathBuf>,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Snapshot {
    pub fn of(wiki: &Scratch, folders: &[&str]) -> Self {
        Self { folders: folders.iter().map(|folder| wiki.outside(folder)).collect(), files: BTreeMap::new() }.again()
    }

    /// All that outlasts a run, which the cache need not.
    pub fn lasting(wiki: &Scratch) -> Self {
        Self::of(wiki, &["work", "home", "data"])
    }

    fn again(&self) -> Self {
        fn add(path: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
            let name = path.file_name().unwrap().to_string_lossy();
            // git renews its index whenever it likes.
            if name == ".git" || name.strip_prefix(".rkw-").is_some_and(|rest| rest.len() == 6) {
                return;
            }
            if let Ok(entries) = fs::read_dir(path) {
                entries.for_each(|entry| add(&entry.unwrap().path(), files));
            } else if path.exists() {
                files.insert(path.to_owned(), fs::read(path).unwrap());
            }
        }
        let mut files = BTreeMap::new();
        self.folders.iter().for_each(|folder| add(folder, &mut files));
        Self { folders: self.folders.clone(), files }
    }

    pub fn restore(&self) {
        let now = self.again().files;
        now.keys().filter(|path| !self.files.contains_key(*path)).for_each(|path| fs::remove_file(path).unwrap());
        for (path, bytes) in self.files.iter().filter(|(path, bytes)| now.get(*path) != Some(bytes)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }

    /// A file that is now neither as here nor as in `other`.
    pub fn first_unlike(&self, other: &Self) -> Option<PathBuf> {
        let now = self.again().files;
        let is_unlike = |path: &&PathBuf| [self, other].iter().all(|one| one.files.get(*path) != now.get(*path));
        now.keys().chain(self.files.keys()).find(is_unlike).cloned()
    }
}

/// What has just been done to the command.
pub struct Event {
    pub name: &'static str,
    /// Some run ended with the status of an undisturbed one.
    pub succeeded: bool,
}

/// `rewind` brings back the state before the command. `check` follows each event, of which the first is an
/// undisturbed run.
pub fn disturb(start: Start, rewind: &dyn Fn(), check: &mut dyn FnMut(Event)) {
    let started = Instant::now();
    let undisturbed = Run::of(&mut start("true"));
    let (duration, done) = (started.elapsed(), undisturbed.status);
    assert!(matches!(done, Some(0 | 1)), "{undisturbed:?}");
    check(Event { name: "undisturbed", succeeded: true });

    // Every descendant inherits the extra handle on the pipe, so reading it waits for those that a kill orphans.
    let spawn = || start("exec 8>&1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let finish = |child: Child| Run::from(child.wait_with_output().unwrap());
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..std::env::var("RKW_TEST_KILLS").map_or(3, |count| count.parse().unwrap()) {
        rewind();
        let mut child = spawn();
        std::thread::sleep(duration.mul_f64(random.f64()));
        child.kill().unwrap();
        check(Event { name: "killed", succeeded: finish(child).status == done });
    }

    // With the signal ignored, a write past the limit fails as it does on a full disk.
    for blocks in [0, 1, 4] {
        rewind();
        let run = Run::of(&mut start(&format!("trap '' XFSZ; ulimit -f {blocks}")));
        assert!(matches!(run.status, Some(0..=2)), "out of disk: {run:?}");
        check(Event { name: "out of disk", succeeded: run.status == done });
    }

    rewind();
    let children: Vec<Child> = (0..16).map(|_| spawn()).collect();
    let runs: Vec<Run> = children.into_iter().map(finish).collect();
    assert!(runs.iter().all(|run| [done, Some(0), Some(2)].contains(&run.status)), "at once: {runs:?}");
    assert!(runs.iter().any(|run| run.status == done), "at once: {runs:?}");
    check(Event { name: "16 at once", succeeded: true });
}

/// For a command that always writes the same: each file is the old one or the new one, and the next run ends where
/// an undisturbed one does. The files are left so.
pub fn disturb_writer(wiki: &Scratch, start: Start) {
    let line = format!("{:?}", Vec::from_iter(start("true").get_args().skip(4)));
    let (before, mut undisturbed) = (Snapshot::lasting(wiki), None);
    disturb(start, &|| before.restore(), &mut |Event { name, succeeded }| {
        let after = &*undisturbed.get_or_insert_with(|| Snapshot::lasting(wiki));
        assert!(before != *after, "{line} had nothing to write");
        assert_eq!(before.first_unlike(after), None, "{line} {name}: a file is torn");
        let is_done = Snapshot::lasting(wiki) == *after;
        assert!(is_done || !succeeded, "{line} {name}: it claims to be done");
        // `new` rightly refuses to make its page twice.
        if !is_done || !line.starts_with("[\"new\"") {
            let next = Run::of(&mut start("true"));
            assert_eq!(next.status, Some(0), "{line} {name}: the next run says {next:?}");
        }
        assert_eq!(after.first_unlike(after), None, "{line} {name}, and run again");
    });
}
