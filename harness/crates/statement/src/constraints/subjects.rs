//! Finds the values that a clause speaks of, whether by their names or by nouns.

use super::context::Context;
use super::known::Known;
use super::measures::{is_measure, measure};
use super::names::Names;
use super::predicate::Predicate;
use super::term::Term;
use super::token::Token;
use crate::vocabulary::Word::{self, *};
use crate::vocabulary::is_hangul;
use judge_space::constraint::syntax::Expr;

fn terms(values: &[Expr]) -> Vec<Term> {
    values.iter().cloned().map(Term::new).collect()
}

/// The subjects of a clause that brings values in.
pub fn introduced(tokens: &[Token], context: &Context, names: &Names) -> Vec<Term> {
    let mut named: Vec<Term> = tokens.iter().filter_map(Token::term).cloned().collect();
    named.retain(|term| names.of(&term.expr).is_some_and(|known| context.is_recent(known)));
    // A count, as in "n integers", is not what the clause describes.
    let is_list = |term: &Term| term.list.is_some() || names.is_sequence(&term.expr);
    if named.iter().any(is_list) {
        named.retain(is_list);
    }
    named.dedup();
    if !named.is_empty() {
        named
    } else if !context.subjects.is_empty() {
        context.subjects.clone()
    } else if context.is_task {
        let lists = names.all(|it| it.kind.depth() > 0 || it.kind.is_node() || it.is_text());
        if lists.len() == 1 { terms(&lists) } else { Vec::new() }
    } else {
        terms(&context.recent)
    }
}

/// Gives a clause its subjects. False if some of the subject's words are not understood.
pub fn find(clause: &mut Predicate, subject: &[Token], context: &Context) -> bool {
    let names = clause.names;
    let (mut nouns, mut measures) = (Vec::new(), Vec::new());
    for (at, token) in subject.iter().enumerate() {
        let next = subject.get(at + 1);
        let is_apposed = matches!(next, Some(Token::Term(_) | Token::Tuple(..)));
        let is_count =
            next.is_some_and(|it| it.is_any(&[Ordinal, Pair, Edge, Integer, Number, Directed]));
        match token {
            Token::Term(term) if term.is_constant() || is_count => {}
            Token::Term(term) => clause.subjects.push(term.clone()),
            Token::Tuple(_, items) => {
                clause.subjects.extend(terms(items));
                clause.is_tuple = true;
            }
            // In Korean, "합 S" is the sum that is called S.
            Token::Word(Sum) if !names.document.texts().any(|text| text.contains(is_hangul)) => {
                measures.push(Sum);
            }
            _ if is_apposed => {}
            Token::Word(Positive) if !context.is_english => measures.push(Integer),
            Token::Unknown(noun) => nouns.push(noun.as_str()),
            Token::Class("0-9") => measures.push(Integer),
            Token::Word(First)
                if names.chosen == Some(0)
                    && next.is_some_and(|it| it.is_any(&[List, Tree, Text])) => {}
            Token::Word(word) if is_measure(*word) => measures.push(*word),
            Token::Word(Not | Duplicate | Same | Combined | Pair | Interval | To | May) => {}
            Token::Word(Graph | Edge | Tree | Bst | Directed | Call | Query) => {}
            Token::Word(word) if word.is_neutral() => {}
            _ => return false,
        }
    }
    if context.is_english {
        measures.reverse();
    }
    measures.dedup();
    let has_foreign_noun = !nouns.is_empty() && !nouns.iter().any(|noun| noun.contains(is_hangul));
    if clause.subjects.is_empty() {
        let Some(found) = unnamed(clause, &nouns, &measures, context) else {
            return nouns.is_empty();
        };
        clause.subjects = found;
        fit_measures(clause, &mut measures, !nouns.is_empty());
    } else if has_foreign_noun || (clause.topic.contains(&Edge) && measures.contains(&Number)) {
        return false;
    } else if !clause.subjects.iter().any(|subject| names.is_sequence(&subject.expr)) {
        measures.retain(|word| matches!(word, Sum | Abs));
    }
    let measured = clause.subjects.iter().map(|subject| measure(subject, &measures, names));
    let Some(measured) = measured.collect() else { return false };
    clause.subjects = measured;
    true
}

/// Settles what the measures mean of subjects that were found without a name.
fn fit_measures(clause: &mut Predicate, measures: &mut Vec<Word>, has_nouns: bool) {
    let (names, is_text) = (clause.names, clause.has_only_text_subjects());
    if is_text && clause.subjects.iter().any(|subject| names.depth(&subject.expr) == 0) {
        for subject in &mut clause.subjects {
            subject.expr = names.leaf(&subject.expr);
        }
    }
    if clause.topic.contains(&Positive) {
        clause.tokens.push(Some(Token::Word(Positive)));
    }
    if clause.has_only_single_subjects() {
        // The noun that found a single value is no measure of it.
        measures.retain(|word| match word {
            Sum | Abs => true,
            Length | Char | First | Last => is_text,
            _ => false,
        });
    } else if has_nouns && *measures == [Number] && !names.is_program {
        // A layout gives its lengths itself, so there "the number" is a value.
        *measures = vec![Length];
    } else if has_nouns && *measures == [Length] && is_text && clause.topic.contains(&Each) {
        measures.insert(0, Element);
    }
}

/// The variables that some nouns name. None is its own bound, and of several that fit as well, a
/// single value is likelier than a list, and one that has no bound yet than one that has.
fn called(clause: &Predicate, nouns: &[&str], context: &Context) -> Vec<Expr> {
    let (names, mut found) = (clause.names, clause.names.called(nouns));
    found.retain(|name| !clause.left().filter_map(Token::term).any(|bound| bound.expr == *name));
    if !context.is_english {
        prefer(&mut found, |name| !context.bounded.contains(name));
        prefer(&mut found, |name| names.depth(name) == 0);
    }
    found
}

fn prefer<T>(items: &mut Vec<T>, is_likelier: impl Fn(&T) -> bool) {
    if items.iter().any(&is_likelier) {
        items.retain(is_likelier);
    }
}

/// The variables that a subject without any name means.
fn unnamed(
    clause: &mut Predicate,
    nouns: &[&str],
    measures: &[Word],
    context: &Context,
) -> Option<Vec<Term>> {
    let (names, words) = (clause.names, [&clause.topic, measures].concat());
    let has = |wanted: &[Word]| wanted.iter().any(|word| words.contains(word));
    // With `is_bound`, the clause is likelier to be of what has no bound yet.
    let likeliest = |is_wanted: &dyn Fn(&Known) -> bool, is_bound: bool| {
        let is_free = |it: &Known| is_wanted(it) && !(is_bound && context.is_bounded(it));
        let is_recent = |it: &Known| is_free(it) && context.is_recent(it) && !has(&[Input, Each]);
        let choices = [names.all(is_recent), names.all(is_free), names.all(is_wanted)];
        choices.into_iter().find(|choice| !choice.is_empty()).unwrap_or_default()
    };
    let is_of_shape = clause.left().filter_map(Token::word).any(Word::is_shape)
        || clause.mentions(Duplicate)
        || clause.mentions(Same);
    let is_of_letters = clause.has(Letter) || clause.left().any(|token| token.class().is_some());
    let is_number = |it: &Known| !it.is_text() && (!is_of_shape || it.kind.depth() > 0);
    let has_nodes = names.variables.iter().any(|known| known.kind.is_node())
        || (has(&[Node]) && !names.is_program && names.tuples().is_empty());
    let is_of_rows = names.is_program
        && !has(&[Integer, Number])
        && names.tuples().iter().any(|row| row.len() > 1 && *row == context.recent);
    let called = if nouns.is_empty() { Vec::new() } else { called(clause, nouns, context) };

    let found = if has_nodes && has(&[Node, Tree, Bst, List]) && nouns.is_empty() {
        names.nodes()
    } else if has(&[Graph, Edge, Tree, Call, Query]) && !has(&[Number]) {
        return None;
    } else if is_of_shape && (clause.mentions(Pair) || is_of_rows) {
        clause.is_tuple = true;
        let mut rows = names.tuples();
        prefer(&mut rows, |row| context.recent.contains(&row[0]));
        rows.into_iter().next().unwrap_or_else(|| likeliest(&is_number, false))
    } else if !called.is_empty() {
        called
    } else if let Some(noun) = nouns.first() {
        // Korean statements seldom repeat a noun in the same words. Their bounds are of what has none.
        if !names.is_program || !noun.contains(is_hangul) {
            return None;
        } else if is_of_letters || clause.has(Length) || has(&[Length]) {
            likeliest(&Known::is_text, false)
        } else {
            let is_open = |known: &Known| is_of_shape || !context.is_bounded(known);
            names.all(|known| is_number(known) && is_open(known) && context.is_recent(known))
        }
    } else if has(&[Text, Char]) || (has(&[Length]) && context.subjects.is_empty()) {
        likeliest(&Known::is_text, false)
    } else if has(&[List, Row, Column]) {
        likeliest(&|known| known.kind.depth() > 0, false)
    } else if has(&[Integer, Element, Number, Input, Pair]) {
        likeliest(&is_number, true)
    } else if clause.find(Exists) == Some(0) && !is_of_shape {
        return None;
    } else if !context.subjects.is_empty() {
        return Some(context.subjects.clone());
    } else {
        likeliest(&|known| is_of_shape && known.kind.depth() > 0, false)
    };
    if found.is_empty() { None } else { Some(terms(&names.narrowed(found))) }
}
