//! What the words of a clause may refer to, besides names.

use super::known::Known;
use super::names::Names;
use super::readings::Readings;
use super::term::{Term, has_relation, is_rising};
use super::token::is_english;
use crate::document::Section;
use crate::vocabulary::wording;
use judge_space::constraint::syntax::{Claim, Expr};

#[derive(Clone, Default)]
pub struct Context {
    /// The variables that this sentence brings in, or else the last one that brought any in.
    pub recent: Vec<Expr>,
    pub is_introduction: bool,
    /// The subjects of the clause before.
    pub subjects: Vec<Term>,
    /// The variables that have an upper bound so far.
    pub bounded: Vec<Expr>,
    pub is_english: bool,
    /// Whether the sentence stands in the task's description.
    pub is_task: bool,
    /// Whether it says "you are given".
    pub gives: bool,
}

impl Context {
    pub fn new(names: &Names) -> Self {
        let bounded = names.all(|known| names.document.names.contains(&known.origin.written));
        Self { bounded, ..Self::default() }
    }

    /// Moves on to the document's sentence at this place.
    pub fn enter(&mut self, at: usize, names: &Names) {
        let sentences = &names.document.sentences;
        let (sentence, text) = (&sentences[at], &sentences[at].text);
        let introduced = names.all(|known| known.origin.sentence == Some(at));
        self.is_task = sentence.section == Section::Description;
        self.gives = self.is_task && wording!("given").is_match(text);
        self.is_introduction =
            sentence.section != Section::Constraints && (self.gives || !introduced.is_empty());
        self.is_english = is_english(text);
        let starts_afresh = sentence.section == Section::Constraints
            && sentence.depth < 2
            && !wording!("pronoun").is_match(text)
            && sentences[..at].last().is_none_or(|last| last.paragraph != sentence.paragraph);
        if self.is_introduction || starts_afresh {
            self.subjects.clear();
        }
        if self.gives {
            self.recent = names.all(|_| true);
        } else if self.is_introduction {
            self.recent = introduced;
        }
    }

    pub fn note_bounds(&mut self, readings: &Readings) {
        let bounds =
            |claim: &Claim| matches!(claim, Claim::In(..)) || has_relation(claim, &is_rising);
        let lines = readings.likeliest();
        if lines.iter().flat_map(|line| line.claims.iter().chain(&line.guards)).any(bounds) {
            let used = lines.iter().flat_map(|line| line.names());
            self.bounded.extend(used.map(|name| Expr::word(&name.name)));
        }
    }

    pub fn is_bounded(&self, known: &Known) -> bool {
        self.bounded.contains(&known.expr())
    }

    pub fn is_recent(&self, known: &Known) -> bool {
        self.recent.contains(&known.expr())
    }
}
