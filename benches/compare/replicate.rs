//! Grows a real wiki to a given number of pages.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

const PAGE_FOLDERS: [&str; 2] = ["wiki", "sources"];

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    EveryPage,
    /// What a wiki gains over time.
    PrPages,
}

/// Copies `source` to `target`, then copies pages again under new names and ids until there are `wanted`.
/// Returns one of the pages that it repeated.
pub fn replicate(source: &Path, target: &Path, wanted: usize, repeat: Repeat) -> Result<PathBuf> {
    let mut pages = files(source, Path::new(""))?;
    for file in &pages {
        fs::create_dir_all(target.join(file).parent().unwrap_or(target))?;
        fs::copy(source.join(file), target.join(file))?;
    }
    pages.retain(|file| {
        PAGE_FOLDERS.iter().any(|folder| file.starts_with(folder)) && file.extension().is_some_and(|end| end == "md")
    });
    let present = pages.len();
    ensure!(present <= wanted, "{} has {present} pages; give a wiki with at most {wanted}", source.display());
    pages.retain(|page| repeat == Repeat::EveryPage || page.starts_with("sources/prs"));
    ensure!(!pages.is_empty(), "{} has no pages to repeat", source.display());
    for (number, page) in pages.iter().cycle().take(wanted - present).enumerate() {
        let (page, copy) = (target.join(page), 1 + number / pages.len());
        let text = fs::read_to_string(&page)?;
        let id_line = text.lines().find(|line| line.starts_with("id:")).unwrap_or("id:");
        let stem = page.file_stem().unwrap_or_default().to_string_lossy();
        fs::write(
            page.with_file_name(format!("{stem}-{copy}x.md")),
            text.replacen(id_line, &format!("{id_line}-{copy}x"), 1),
        )?;
    }
    Ok(target.join(&pages[0]))
}

fn files(root: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let path = folder.join(entry.file_name());
        if entry.file_type()?.is_file() {
            found.push(path);
        } else if entry.file_type()?.is_dir() && ![".git", "target"].iter().any(|name| entry.file_name() == *name) {
            found.extend(files(root, &path)?);
        }
    }
    found.sort();
    Ok(found)
}
