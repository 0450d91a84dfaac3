//! The choices that give an input its character at any size, so that what is slow at a small size can
//! be made again at the largest.

use super::{Pattern, Random};
use crate::constraint::Model;

/// Slots beyond so many share their choices with earlier ones.
const SLOTS: usize = 24;
const PATTERNS: [Pattern; 18] = {
    use Pattern::*;
    [
        Low,
        Low,
        Low,
        High,
        High,
        High,
        Middle,
        Random,
        Random,
        Ascending,
        Descending,
        Alternating,
        Peak,
        Valley,
        Ties,
        NearHigh,
        LastDiffers,
        MedianKiller,
    ]
};
const EXTENTS: [Extent; 8] = {
    use Extent::*;
    [Full, Full, Full, Full, Full, Half, Root, Least]
};
/// Those that stand for a path, a star, a caterpillar, a binary tree and a random tree.
const TREES: [Pattern; 6] = {
    use Pattern::*;
    [High, High, Low, Alternating, Peak, Random]
};

/// How long a list is, of what it may be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Extent {
    Full,
    Half,
    Root,
    Least,
    /// One less than the first length, as a tree's edges are.
    OneLess,
    /// Least or full by its place among its fellows, as this pattern has values.
    Like(Pattern),
}

/// Which of a maze's two values its walls have.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Walls {
    Low,
    High,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EdgeOrder {
    FromFirstVertex,
    FromLastVertex,
    Shuffled,
}

#[derive(Debug, Clone, Copy)]
struct SlotProfile {
    pattern: Pattern,
    extent: Extent,
}

#[derive(Debug, Clone, Copy)]
pub struct Profile {
    slots: [SlotProfile; SLOTS],
    pub tree: Pattern,
    pub edges: EdgeOrder,
    /// Set if grids are mazes.
    pub walls: Option<Walls>,
}

impl Profile {
    pub fn any(random: &mut Random) -> Self {
        use EdgeOrder::*;
        Self {
            slots: [(); SLOTS].map(|()| SlotProfile {
                pattern: random.pick(&PATTERNS),
                extent: random.pick(&EXTENTS),
            }),
            tree: random.pick(&TREES),
            edges: random.pick(&[FromFirstVertex, FromLastVertex, Shuffled]),
            walls: random.pick(&[None, None, None, None, Some(Walls::Low), Some(Walls::High)]),
        }
    }

    /// Every list is full, and a graph begins as a path.
    pub(super) fn all(pattern: Pattern) -> Self {
        let slots = [SlotProfile { pattern, extent: Extent::Full }; SLOTS];
        Self { slots, tree: Pattern::High, edges: EdgeOrder::FromFirstVertex, walls: None }
    }

    pub(super) fn with_pattern(mut self, slots: &[usize], pattern: Pattern) -> Self {
        for slot in slots {
            self.slots[slot % SLOTS].pattern = pattern;
        }
        self
    }

    pub(super) fn with_extent(mut self, slots: &[usize], extent: Extent) -> Self {
        for slot in slots {
            self.slots[slot % SLOTS].extent = extent;
        }
        self
    }

    pub(super) fn with_graph(self, tree: Pattern, edges: EdgeOrder) -> Self {
        Self { tree, edges, ..self }
    }

    pub(super) fn with_walls(self, walls: Walls) -> Self {
        Self { walls: Some(walls), ..self }
    }

    /// The same but for a choice or two.
    pub fn varied(mut self, model: &Model, random: &mut Random) -> Self {
        let other = Self::any(random);
        for _ in 0..=random.below(2) {
            match random.below(model.slots.len().min(SLOTS) + 2).checked_sub(2) {
                Some(slot) => self.slots[slot] = other.slots[slot],
                None if random.one_in(2) => self.tree = other.tree,
                None => self.edges = other.edges,
            }
        }
        self
    }

    pub fn pattern(&self, slot: usize) -> Pattern {
        self.slots[slot % SLOTS].pattern
    }

    pub fn extent(&self, slot: usize) -> Extent {
        self.slots[slot % SLOTS].extent
    }
}
