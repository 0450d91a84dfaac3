//! What a statement shows without a sentence that says it. Each is kept only if the examples bear
//! it out.

use super::group::tokens;
use super::names::Names;
use super::properties::{Edges, alphabet_of, edge_lists};
use super::readings::Readings;
use super::term::{Place, compare, shape};
use super::token::{Token, has};
use crate::document::Section;
use crate::vocabulary::{Word, wording};
use judge_base::text::clip;
use judge_base::value::one_per_line;
use judge_space::constraint::Source;
use judge_space::constraint::syntax::{Claim, Expr, Line, Relation};

const MOST_SENTENCES: usize = 40;
const LONGEST_SENTENCE: usize = 600;

/// `stated` are the lines that the sentences have given.
pub fn implied(names: &Names, stated: &[&Line], examples: &[Source]) -> Vec<Readings> {
    let scan = |section: Section| -> Vec<Token> {
        let sentences = names.document.section(section).take(MOST_SENTENCES);
        sentences.flat_map(|it| tokens(&clip(&it.text, LONGEST_SENTENCE), names)).collect()
    };
    let input = [scan(Section::Input), scan(Section::Constraints)].concat();
    let task = scan(Section::Description);
    let mut found = Vec::new();
    // With one edge fewer than vertices, a graph that the task calls a tree or connected is one.
    let is_connected = |tokens: &[Token]| has(tokens, Word::Tree) || has(tokens, Word::Connected);
    if (is_connected(&input) || is_connected(&task))
        && let Some(edges) =
            edge_lists(names).iter().find(|it| it.ends.len() == 2 || it.is_called_edges())
        && !may_be_more(edges, names, stated)
    {
        found.push(Readings::ranked_lines(edges.shapes("tree", &[]).into_iter().take(3)));
    }
    let text_of = |example: &Source| match example {
        Source::Text(text) => text.clone(),
        Source::Arguments(values) => one_per_line(values),
    };
    let seen: String = examples.iter().map(text_of).collect();
    let alphabets = [alphabets(&input, &seen), alphabets(&task, &seen)].concat();
    let claims = || stated.iter().flat_map(|line| line.claims.iter().chain(&line.guards));
    for text in names.all(|it| it.is_text() && !claims().any(|claim| spells(claim, &it.name))) {
        let lines = alphabets.iter().map(|letters| shape("alphabet", [&text, letters]));
        found.push(Readings::ranked_lines(lines));
    }
    found.extend(of_given_lists(names, &claims().collect::<Vec<_>>()));
    found
}

/// What the task says of its lists without naming them, where there are no others to mean.
fn of_given_lists(names: &Names, claims: &[&Claim]) -> Option<Readings> {
    let task = || names.document.section(Section::Description).take(MOST_SENTENCES);
    let is_ordered = |claim: &&Claim| matches!(claim, Claim::Shape(name, ..) if name == "sorted" || name == "rotated");
    let ties_length = |claim: &&Claim| {
        matches!(claim, Claim::Compare(left, Relation::Equal, right)
        if [left, right].iter().any(|side| side.to_string().ends_with(".length")))
    };
    match &names.all(|it| names.is_sequence(&it.expr()))[..] {
        [list] if !claims.iter().any(is_ordered) && names.depth(list) == 1 => {
            let is_said = task().any(|it| wording!("given in rising order").is_match(&it.text));
            is_said.then(|| Readings::one(shape("sorted", [list])))
        }
        [one, other] if !claims.iter().any(ties_length) => {
            let is_said = task().any(|it| wording!("given of one length").is_match(&it.text));
            is_said.then(|| Readings::one(compare(&one.length(), Relation::Equal, &other.length())))
        }
        _ => None,
    }
}

/// Whether the number of edges is free, so that examples which are trees are so by chance.
fn may_be_more(edges: &Edges, names: &Names, stated: &[&Line]) -> bool {
    let Some(list) = edges.ends.first() else { return false };
    let mut is_free = names.of(list).is_some_and(|known| known.origin.is_counted);
    let is_off_by_one = |side: &Expr| matches!(side.split_offset(), (_, 1 | -1));
    for claim in stated.iter().flat_map(|line| &line.claims) {
        match claim {
            Claim::Compare(left, Relation::Equal, right)
                if is_off_by_one(left) || is_off_by_one(right) =>
            {
                return false;
            }
            Claim::Compare(size, Relation::AtMost, _) => is_free |= *size == list.length(),
            _ => {}
        }
    }
    is_free
}

/// Whether a claim says which characters a text has.
fn spells(claim: &Claim, name: &str) -> bool {
    match claim {
        Claim::Shape(shape, arguments, _) => {
            ["alphabet", "matches"].contains(&shape.as_str()) && arguments[0].stem() == Some(name)
        }
        Claim::In(subject, _) => subject.stem() == Some(name),
        Claim::Compare(Expr::Count(counted, _), ..) => spells(counted, name),
        Claim::Compare(subject, relation, value) => {
            subject.stem() == Some(name)
                && *relation == Relation::Equal
                && value.as_text().is_some()
        }
        Claim::Either(all) => all.iter().flatten().any(|inner| spells(inner, name)),
    }
}

/// The characters that some sentences call by their class, or quote and some example has.
fn alphabets(tokens: &[Token], seen: &str) -> Vec<Expr> {
    let letter =
        |text: &str| text.parse::<char>().ok().filter(|&it| it != ' ' && seen.contains(it));
    let quoted: String = tokens.iter().filter_map(Token::literal).filter_map(letter).collect();
    // The digits of "0 or 1" need no quotes.
    let mut digits = String::new();
    for three in tokens.windows(3) {
        if let [Token::Term(a), Token::Word(Word::And | Word::Or), Token::Term(b)] = three
            && a.is_constant()
            && b.is_constant()
        {
            digits.extend([a, b].into_iter().filter_map(|digit| letter(&digit.expr.to_string())));
        }
    }
    let listed = [&quoted, &digits].into_iter().filter(|letters| letters.len() > 1);
    let mut found: Vec<Expr> = listed.map(|letters| alphabet_of("", letters)).collect();

    let mut classes: Vec<&str> = tokens.iter().filter_map(Token::class).collect();
    classes.retain(|class| class.len() > 1);
    classes.sort_unstable();
    classes.dedup();
    // With several alphabets, or with "the first k letters", only the statement's reader can tell.
    let is_partial =
        tokens.windows(2).any(|pair| matches!(pair, [Token::Word(Word::First), Token::Term(_)]));
    if let [class] = classes[..]
        && !is_partial
    {
        found.extend([alphabet_of(class, ""), alphabet_of(class, &quoted)]);
    }
    found
}
