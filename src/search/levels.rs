//! Attaches to what a reader is shown the level of the snippets and examples in it.

use std::ops::Range;

use super::passages::MAX_PASSAGE_BYTES;
use super::rank::Ranked;
use crate::corpus::Corpus;
use crate::corpus::page::Page;
use crate::verify::runs::{Evidence, HARDWARE_REPORTS, Levels};

/// For `part` of the page's body.
pub fn of_page(corpus: &Corpus, page: &Page, part: &Range<usize>) -> Vec<Evidence> {
    Levels::load(&corpus.tree).of_page(corpus, page, &|range| part.contains(&range.start))
}

/// For the text of each hit.
pub struct HitLevels<'a> {
    corpus: &'a Corpus,
    levels: Levels<'a>,
    has_reports: bool,
}

impl<'a> HitLevels<'a> {
    pub fn load(corpus: &'a Corpus) -> Self {
        Self { corpus, levels: Levels::load(&corpus.tree), has_reports: corpus.tree.is_file(HARDWARE_REPORTS) }
    }

    pub fn of(&self, Ranked { tree, card, .. }: &Ranked, text: &str) -> Vec<Evidence> {
        let may_have_levels = self.has_reports || ["```", "~~~", "examples/"].iter().any(|sign| text.contains(sign));
        let find = || {
            let page = Page::parse(&card.path, &tree.read(&card.path).ok()??).ok()?;
            Some(self.levels.of_page(self.corpus, &page, &|range| is_shown(&page.body()[range.clone()], text)))
        };
        (may_have_levels && !card.untrusted).then(find).flatten().unwrap_or_default()
    }
}

/// A block too long for one passage comes in pieces, each under the block's own fence line.
fn is_shown(block: &str, text: &str) -> bool {
    let (fence, code) = block.split_once('\n').unwrap_or((block, ""));
    let starts_a_piece = |line: &str| text.contains(&format!("{fence}\n{line}\n"));
    text.contains(block.trim_end()) || (block.len() > MAX_PASSAGE_BYTES && code.lines().any(starts_a_piece))
}
