//! The data files that `validate` cannot read by itself, since their owners stand above it.

use super::judge::Judge;
use super::judge::facet_rules::FacetRules;
use crate::search::Ranking;
use crate::validate::Reader;

pub const READERS: [Reader; 3] = [
    ("data/ranking.yaml", |corpus| Ranking::load(&corpus.tree).map(drop)),
    ("data/triage.yaml", |corpus| Judge::load(corpus, &[]).map(drop)),
    ("data/facets.yaml", |corpus| FacetRules::load(corpus).map(drop)),
];
