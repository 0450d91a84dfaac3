//! Splits a run among machines.

use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= 100_000)
            .ok_or("write it as K/N with K from 1 to N, like 2/4")
    }
}

impl Shard {
    /// Cases are dealt in turn. The problem's name picks who starts, so that small problems spread.
    pub fn takes(&self, problem: &str, position: usize) -> bool {
        let start = usize::from(blake3::hash(problem.as_bytes()).as_bytes()[0]);
        (start + position) % self.count == self.index - 1
    }
}
