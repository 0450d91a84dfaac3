//! What a statement's names and nouns refer to.

use super::known::Known;
use super::strays;
use super::term::Place;
use crate::document::Document;
use crate::inputs::Inputs;
use crate::notation::subscripts;
use crate::variable::Origin;
use crate::vocabulary::{phrases, wording};
use judge_base::text::pattern;
use judge_base::value::{Type, Value};
use judge_space::constraint::Model;
use judge_space::constraint::syntax::Expr;

/// The column that tells the kinds of queries or calls apart.
pub struct Selector {
    pub column: Expr,
    /// None where the kinds are numbered.
    pub words: Vec<String>,
    /// As constraints write them.
    pub kinds: Vec<Expr>,
}

/// A phrase that names a part of a row.
pub struct Alias {
    pub phrase: String,
    pub name: String,
}

pub struct Names<'a> {
    pub document: &'a Document,
    pub variables: Vec<Known>,
    pub is_program: bool,
    pub selector: Option<Selector>,
    /// The variable that counts a file's tests.
    pub test_count: Option<String>,
    /// The longest first.
    pub aliases: Vec<Alias>,
    /// The letters that the current sentence uses as subscripts, as it writes them.
    pub indices: Vec<String>,
    /// Set where the current sentence speaks of trees and not of linked lists, or the reverse.
    node_kind: Option<Type>,
    /// Set where it speaks of "the first list" or "the second tree", among several parameters.
    pub chosen: Option<usize>,
}

impl<'a> Names<'a> {
    pub fn new(model: &Model, document: &'a Document, inputs: &Inputs) -> Self {
        let selector = match model.variables.iter().find_map(|column| column.presence.as_ref()) {
            Some(presence) => Some(&model.variables[presence.selector]),
            None => model.variables.iter().find(|column| !column.labels.is_empty()),
        };
        let labels = selector.map_or(&[][..], |selector| &selector.labels);
        let kind = |number: &Value| match labels.get(number.as_int().unwrap_or(0) as usize) {
            Some(label) => Expr::text(label),
            None => Expr::Constant(number.clone()),
        };
        let mut variables = Vec::new();
        for (index, variable) in model.written_variables().enumerate() {
            let stated = inputs.variables.iter().find(|stated| stated.name == variable.name);
            let origin = match stated {
                Some(stated) => stated.origin.clone(),
                None => Origin { written: variable.name.clone(), ..Origin::default() },
            };
            variables.push(Known {
                name: variable.name.clone(),
                kind: variable.kind_in_test(),
                row: if variable.per_line { Some(model.row_of(index)) } else { None },
                is_stated: (stated.is_some() || inputs.variables.is_empty())
                    && variable.labels.is_empty(),
                origin,
                other_name: None,
                kinds: variable.presence.iter().flat_map(|it| &it.kinds).map(kind).collect(),
            });
        }
        let is_program = !inputs.declaration.layout.is_empty();
        strays::match_up(&mut variables, document, is_program);
        let mut kinds: Vec<Expr> = labels.iter().map(|label| Expr::text(label)).collect();
        if kinds.is_empty() {
            let format = model.input_format().unwrap_or_default();
            let words = format.records().flat_map(|record| &record.kinds);
            kinds.extend(words.filter_map(|kind| kind.word.parse().ok()).map(Expr::int));
        }
        let first_in_tests = model.variables.iter().position(|variable| variable.in_tests);
        Self {
            document,
            variables,
            is_program,
            selector: selector.map(|it| Selector {
                column: Expr::word(&it.name),
                words: labels.to_vec(),
                kinds,
            }),
            test_count: first_in_tests
                .and_then(|at| Some(model.variables[at.checked_sub(1)?].name.clone())),
            aliases: Vec::new(),
            indices: Vec::new(),
            node_kind: None,
            chosen: None,
        }
    }

    /// Makes a sentence the current one.
    pub fn enter(&mut self, sentence: &str) {
        self.indices.clear();
        for stem in pattern!(r"[A-Za-z]\w*\[").find_iter(sentence) {
            let (indices, _) = subscripts(&sentence[stem.end() - 1..]);
            let letters = indices.iter().filter_map(|index| index.split([' ', '+', '-']).next());
            let letters = letters.filter(|it| pattern!(r"^[a-z]('|\[\d\])?$").is_match(it));
            self.indices.extend(letters.map(str::to_owned));
        }
        let is_of_tree = phrases!("a tree").are_in(sentence);
        self.node_kind = match (is_of_tree, phrases!("a linked list").are_in(sentence)) {
            (true, false) => Some(Type::TreeNode),
            (false, true) => Some(Type::ListNode),
            _ => None,
        };
        let are_several =
            self.all(|it| it.kind.depth() > 0 || it.kind.is_node() || it.is_text()).len() > 1;
        let ordinals = [wording!("the first of several"), wording!("the second of several")];
        self.chosen = match ordinals.map(|ordinal| ordinal.is_match(sentence)) {
            _ if self.is_program || !are_several => None,
            [true, false] => Some(0),
            [false, true] => Some(1),
            _ => None,
        };
        if !self.is_program && !sentence.is_ascii() {
            self.note_aliases(sentence);
        }
    }

    /// From here on, the Korean phrases in `[맞은 시각, 피해량]` are names.
    fn note_aliases(&mut self, sentence: &str) {
        for list in pattern!(r"\[([\w ()]+(?:, ?[\w ()]+)+)\]").captures_iter(sentence) {
            for part in list[1].split(',') {
                let phrase = part.split('(').next().unwrap_or(part).trim();
                let is_phrase =
                    phrase.starts_with(char::is_alphabetic) && phrase.chars().count() > 1;
                if is_phrase && self.variable(phrase).is_none() {
                    let name = match pattern!(r"^[A-Za-z]\w*").find(phrase) {
                        Some(word) => word.as_str().to_owned(),
                        None => phrase.replace(' ', "_"),
                    };
                    self.aliases.push(Alias { phrase: phrase.to_owned(), name });
                }
            }
        }
        self.aliases.sort_by_key(|alias| std::cmp::Reverse(alias.phrase.len()));
    }

    pub fn variable(&self, name: &str) -> Option<&Known> {
        self.variables.iter().find(|known| known.name == name)
    }

    /// The variable that an expression is, or is a part of.
    pub fn of(&self, expr: &Expr) -> Option<&Known> {
        if expr.is_length() { None } else { self.variable(expr.stem()?) }
    }

    /// How many more indices lead to a number or a whole text. A column stands for one line's value.
    pub fn depth(&self, expr: &Expr) -> usize {
        let Some(known) = self.of(expr) else { return 0 };
        let depth = known.kind.depth() + usize::from(known.kind.is_node());
        depth.saturating_sub(expr.steps().len().max(known.row.is_some().into()))
    }

    pub fn is_text(&self, expr: &Expr) -> bool {
        self.of(expr).is_some_and(Known::is_text)
    }

    /// Whether it is a list or a text.
    pub fn is_sequence(&self, expr: &Expr) -> bool {
        self.depth(expr) > 0 || self.is_text(expr)
    }

    /// Whether it is one character of a text.
    pub fn is_letter(&self, expr: &Expr) -> bool {
        self.of(expr).is_some_and(|it| it.is_text() && expr.steps().len() > it.kind.depth())
    }

    /// With one more index, which ranges over all the elements.
    pub fn element(&self, list: &Expr) -> Expr {
        let indexed = |list: &Expr| {
            let is_free = |index: &Expr| !list.steps().contains(index) && self.of(index).is_none();
            let free = ["i", "j", "k", "z"].map(Expr::word).into_iter().find(is_free);
            list.at(free.unwrap_or(Expr::word("zz")))
        };
        let is_column = list.steps().is_empty() && self.of(list).is_some_and(|it| it.row.is_some());
        if is_column { indexed(&indexed(list)) } else { indexed(list) }
    }

    /// With all the indices that lead to a number or a whole text.
    pub fn leaf(&self, list: &Expr) -> Expr {
        (0..self.depth(list)).fold(list.clone(), |outer, _| self.element(&outer))
    }

    pub fn all(&self, is_wanted: impl Fn(&Known) -> bool) -> Vec<Expr> {
        let wanted = self.variables.iter().filter(|known| known.is_stated && is_wanted(known));
        wanted.map(Known::expr).collect()
    }

    /// The trees or linked lists that the current sentence means. Those that have no usual name
    /// look like any array.
    pub fn nodes(&self) -> Vec<Expr> {
        let arrays = self.all(|it| !self.is_program && it.kind.depth() == 1 && it.row.is_none());
        let typed = self.all(|it| it.kind.is_node());
        let choices = match &self.node_kind {
            Some(kind) => vec![self.all(|it| it.kind == *kind), arrays, typed],
            None => vec![typed, arrays],
        };
        self.narrowed(choices.into_iter().find(|choice| !choice.is_empty()).unwrap_or_default())
    }

    /// Of the values that a noun may mean, the one that the current sentence picks, or else all.
    pub fn narrowed(&self, mut values: Vec<Expr>) -> Vec<Expr> {
        match self.chosen {
            Some(place) if values.len() > 1 => vec![values.remove(place)],
            _ => values,
        }
    }

    /// The columns of each repeated row that has several, or of a function's tables.
    pub fn tuples(&self) -> Vec<Vec<Expr>> {
        let mut tuples = Vec::new();
        for row in self.variables.chunk_by(|a, b| a.row == b.row).filter_map(|it| it[0].row) {
            let columns = self.all(|it| it.row == Some(row) && it.kind.depth() == 1);
            if self.is_program && columns.len() > 1 {
                tuples.push(columns);
            }
        }
        let is_table = |known: &Known| {
            known.kind.depth() == 2
                && known.holds_integers()
                && (known.row.is_none() || self.is_program)
        };
        tuples.extend(self.all(is_table).into_iter().map(|table| vec![table]));
        tuples
    }

    /// The variables that the statement brings in with the most of these words.
    pub fn called(&self, nouns: &[&str]) -> Vec<Expr> {
        let mut wanted = Vec::new();
        for noun in nouns {
            let letters: Vec<char> = noun.to_lowercase().trim_end_matches('s').chars().collect();
            if noun.is_ascii() || letters.len() < 2 {
                wanted.push(String::from_iter(letters));
            } else {
                wanted.extend(letters.windows(2).map(String::from_iter));
            }
        }
        let score = |known: &Known| {
            let name = if self.is_program { "" } else { &known.name };
            let phrase = format!("{} {name}", known.origin.phrase).to_lowercase();
            wanted.iter().filter(|part| phrase.contains(*part)).count()
        };
        let best = self.variables.iter().map(score).max().unwrap_or(0);
        self.all(|known| score(known) == best && 2 * best >= wanted.len().max(1))
    }

    /// The number that the statement gives to the first element, at this depth.
    pub fn first(&self, variable: &Known, depth: usize) -> i128 {
        variable.origin.firsts.get(depth).map_or(self.is_program.into(), |&first| first.into())
    }

    /// Whether it only numbers positions.
    pub fn is_index(&self, expr: &Expr) -> bool {
        let Some(word) = expr.as_word() else { return false };
        let is_subscript =
            self.is_program && self.indices.iter().any(|index| self.index_name(index) == word);
        let is_usual = pattern!(r"^([ijk]\d?|kk|qq?)$").is_match(word);
        (is_usual || is_subscript) && self.variable(word).is_none()
    }

    /// `j'` and `j[2]` as plain names, and none of them a variable's.
    pub fn index_name(&self, written: &str) -> String {
        let name = written.replace('\'', "2").replace(['[', ']'], "");
        if self.variable(&name).is_some() { name.repeat(2) } else { name }
    }
}
