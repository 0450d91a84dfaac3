//! Promises about what queries or calls find in a container: "x is in the set", "the stack is not
//! empty". What each kind does to it, its name or its description tells.

use super::condition::{kind, kind_of_word};
use super::group::tokens;
use super::idioms::bare;
use super::known::Known;
use super::names::Names;
use super::readings::Readings;
use crate::layout::query_heading;
use crate::vocabulary::wording;
use judge_space::constraint::syntax::{Claim, Expr, Line};

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Adds,
    Removes,
    Neither,
}

struct Kind {
    word: Expr,
    effect: Effect,
    /// Those of its description.
    paragraphs: Vec<usize>,
}

/// `at` is the sentence's place in the document. None if it is no such promise, or it is not clear
/// what the kinds do.
pub fn read(sentence: &str, at: usize, names: &Names) -> Option<Readings> {
    let selector = &names.selector.as_ref()?.column;
    let promise = wording!("promise about a container").captures(bare(sentence))?;
    let kinds = kinds(names)?;
    let paragraph = names.document.sentences[at].paragraph;
    let when = promise.name("when").or(promise.name("whenever")).map_or("", |it| it.as_str());
    let named: Vec<Expr> = tokens(when, names).iter().filter_map(kind).collect();
    let is_meant = |it: &Kind| {
        named.contains(&it.word) || (named.is_empty() && it.paragraphs.contains(&paragraph))
    };
    let meant: Vec<&Kind> = kinds.iter().filter(|it| is_meant(it)).collect();
    let is_absent = promise.name("not").is_some();
    // Only what is about to be added is promised to be missing.
    if meant.is_empty() || meant.iter().any(|it| (it.effect == Effect::Adds) != is_absent) {
        return None;
    }
    let mut lists = vec![
        listed(kinds.iter().filter(|it| it.effect == Effect::Adds)),
        listed(kinds.iter().filter(|it| it.effect == Effect::Removes)),
    ];
    if meant.iter().any(|it| it.effect == Effect::Neither) {
        lists.push(listed(meant.iter().copied().filter(|it| it.effect == Effect::Neither)));
    }
    if promise.name("empty").is_some() {
        let arguments = [selector.clone()].into_iter().chain(lists);
        return Some(Readings::one(Claim::shape("nonempty", arguments)));
    }
    let item = item(promise.name("item")?.as_str(), &kinds, names)?;
    let start: Vec<Expr> = [selector.clone(), item].into_iter().chain(lists).collect();
    Some(Readings::ranked_lines(ways_to_be_present(&start, is_absent, names)))
}

/// A set's inputs that add nothing twice are a multiset's too, but not the other way round.
fn ways_to_be_present(start: &[Expr], is_absent: bool, names: &Names) -> Vec<Line> {
    let is_multiset = names.document.texts().any(|text| wording!("multiset").is_match(text));
    let unique = if is_multiset && !is_absent { None } else { Some(Expr::word("unique")) };
    let is_initial = |it: &Known| it.kind.depth() == 1 && it.row.is_none() && it.holds_integers();
    let mut initials: Vec<Option<Expr>> = names.all(is_initial).into_iter().map(Some).collect();
    // With an array beside it, whether the container starts empty is open.
    if initials.is_empty() {
        initials.push(None);
    }
    let line = |initial: Option<Expr>| {
        Claim::shape("present", start.iter().cloned().chain(initial).chain(unique.clone())).into()
    };
    initials.into_iter().map(line).collect()
}

/// The column that a promise speaks of. Every kind that adds or removes must have it.
fn item(written: &str, kinds: &[Kind], names: &Names) -> Option<Expr> {
    let changing = || kinds.iter().filter(|it| it.effect != Effect::Neither);
    let is_item = |known: &Known| changing().all(|it| known.kinds.contains(&it.word));
    let columns = names.all(|known| is_item(known) && known.holds_integers());
    match (names.variable(written.split('[').next()?), &columns[..]) {
        (Some(known), _) => columns.contains(&known.expr()).then(|| known.expr()),
        (None, [only]) if written.contains(' ') => Some(only.clone()),
        _ => None,
    }
}

/// None unless one of them adds.
fn kinds(names: &Names) -> Option<Vec<Kind>> {
    let mut kinds = Vec::new();
    for word in &names.selector.as_ref()?.kinds {
        let written = word.as_text().map_or_else(|| word.to_string(), str::to_owned);
        let heads = |text: &str| match query_heading(text) {
            Some(heading) if names.is_program => kind_of_word(heading.word) == *word,
            _ => wording!("heading of a method").captures(text).is_some_and(|it| it[1] == written),
        };
        let headings: Vec<_> =
            names.document.sentences.iter().filter(|it| heads(&it.text)).collect();
        let mut texts = [&written].into_iter().chain(headings.iter().map(|it| &it.text));
        let effect = texts.find_map(|text| effect(text)).unwrap_or(Effect::Neither);
        let paragraphs = headings.iter().map(|heading| heading.paragraph).collect();
        kinds.push(Kind { word: word.clone(), effect, paragraphs });
    }
    kinds.iter().any(|it| it.effect == Effect::Adds).then_some(kinds)
}

fn effect(text: &str) -> Option<Effect> {
    let adds = text == "+" || wording!("method that adds").is_match(text);
    let removes = text == "-" || wording!("method that removes").is_match(text);
    match (adds, removes) {
        (true, false) => Some(Effect::Adds),
        (_, true) => Some(Effect::Removes),
        (false, false) => None,
    }
}

/// The language has no empty list, and no kind is number -1.
fn listed<'k>(kinds: impl Iterator<Item = &'k Kind>) -> Expr {
    let words: Vec<Expr> = kinds.map(|kind| kind.word.clone()).collect();
    Expr::Tuple(if words.is_empty() { vec![Expr::int(-1)] } else { words }, 0)
}
