//! Turns a statement's sentences into trees of the constraint language.
//!
//! `idioms` rewords a sentence, and reads those turns of phrase that it knows whole; `containers`
//! reads promises about queries. For all the rest:
//!
//! `scan` and `group` cut a sentence into words, terms and formulas. `sentence` parts those into a
//! `condition` and clauses, `subjects` finds what each `clause` speaks of, and the readers under
//! `properties` give the `readings` of what it says. `demand` decides whether what is left over may
//! restrict the input. Its `indices` are counted from 0, and `adopt` keeps a reading only if it loads, the
//! examples satisfy it, and inputs can still be made.

mod adopt;
mod clause;
mod condition;
mod containers;
mod context;
mod definitions;
mod demand;
mod group;
mod idioms;
mod implied;
mod indices;
mod known;
mod maths;
mod measures;
mod merge;
mod names;
mod predicate;
mod properties;
mod readings;
mod runs;
mod scan;
mod sentence;
mod strays;
mod subjects;
mod term;
mod token;

use crate::document::{Document, Section, Sentence};
use crate::inputs::Inputs;
use crate::layout::query_heading;
use crate::remarks::tolerance;
use crate::unread::{Topic, Unread};
use crate::vocabulary::wording;
use adopt::{Stated, adopt};
use condition::{Condition, kind_of_word};
use context::Context;
use demand::Demand;
use indices::from_zero;
use judge_base::text::{clip, pattern};
use judge_space::constraint::syntax::Line;
use names::Names;
use readings::Readings;
use sentence::Reader;

const MOST_SENTENCES: usize = 150;
const LONGEST_SENTENCE: usize = 600;

#[derive(Default)]
pub struct Constraints {
    pub lines: Vec<Line>,
    pub unread: Vec<Unread>,
    /// The powers that a paste had flattened, like "105 as 10^5".
    pub restored_powers: Vec<String>,
}

pub fn read(document: &Document, inputs: &Inputs) -> Constraints {
    let Some(model) = inputs.model(&[]) else {
        let stated = document.section(Section::Constraints).take(MOST_SENTENCES);
        let unread = stated.map(|it| Unread::new(Topic::Input, &clip(&it.text, LONGEST_SENTENCE)));
        return Constraints { unread: unread.collect(), ..Constraints::default() };
    };
    let mut names = Names::new(&model, document, inputs);
    let mut context = Context::new(&names);
    let places = 0..document.sentences.len();
    let mut chosen: Vec<_> = places.filter_map(|at| Some((at, demand(at, &names)?))).collect();
    // What the task only mentions comes last, when the bounds are known.
    chosen.sort_by_key(|&(at, _)| document.sentences[at].section == Section::Description);

    let (mut stated, mut restored_powers) = (Vec::<Stated>::new(), Vec::new());
    for (count, (at, demand)) in chosen.into_iter().enumerate() {
        let Some(text) = with_legend(document, at) else { continue };
        if count >= MOST_SENTENCES {
            let text = format!("{text} (and all that follows)");
            stated.push(Stated { text, ..Stated::default() });
            break;
        }
        let mut plain = text.clone();
        if document.is_flattened {
            plain = restore_powers(&text, &mut restored_powers);
        }
        context.enter(at, &names);
        let is_optional = demand == Demand::Shapes && !wording!("guarantee").is_match(&text);
        for piece in idioms::reworded(&plain) {
            names.enter(&piece);
            let mut own = Stated { text: text.clone(), is_optional, ..Stated::default() };
            let restates = read_piece(&piece, &mut own, at, demand, &names, &mut context);
            match stated.last_mut() {
                Some(last) if restates => last.restate(own),
                _ => stated.push(own),
            }
        }
    }

    names.enter("");
    let likeliest = stated.iter().flat_map(|it| &it.said).flat_map(Readings::likeliest);
    let implied = implied::implied(&names, &likeliest.collect::<Vec<_>>(), &inputs.sources);
    let said = implied.iter().map(|readings| from_zero(readings, &names)).collect();
    stated.push(Stated { said, is_whole: true, is_optional: true, ..Stated::default() });
    let (lines, unread) = adopt(inputs, &stated, &names);
    Constraints { lines, unread, restored_powers }
}

/// Fills in what one sentence of a rewording says. Returns whether it restates the one before.
fn read_piece(
    piece: &str,
    own: &mut Stated,
    at: usize,
    demand: Demand,
    names: &Names,
    context: &mut Context,
) -> bool {
    let of_container = || containers::read(piece, at, names).map(|readings| vec![readings]);
    if demand != Demand::Shapes
        && let Some(said) = idioms::by_rule(piece, names).or_else(of_container)
    {
        (own.said, own.is_whole) = (said, true);
        return false;
    }
    context.is_english = token::is_english(piece);
    let is_promise = wording!("guarantee").is_match(&own.text) && own.text != piece;
    let demand = if is_promise && demand != Demand::Shapes && !piece.contains('<') {
        Demand::Everything
    } else {
        demand
    };
    let condition = kind_condition(at, names);
    let mut read = Reader { names, context, condition, demand }.read(piece);
    if idioms::is_harmless(piece) {
        own.is_optional = true;
        if !std::mem::replace(&mut read.is_whole, true) {
            read.said.clear();
        }
    }
    for readings in &read.said {
        context.note_bounds(readings);
    }
    own.said = read.said.iter().map(|readings| from_zero(readings, names)).collect();
    own.is_whole = read.is_whole;
    read.restates
}

/// A sentence with the values that the list below it explains, as in `S : the start`. None for an
/// item of such a list.
fn with_legend(document: &Document, at: usize) -> Option<String> {
    let key = |item: &Sentence| {
        if item.section != Section::Constraints || item.depth < 2 {
            return None;
        }
        let found =
            pattern!(r#"^["']?([^\s"':가-힣]{1,10})["']? ?: ?[가-힣]"#).captures(&item.text)?;
        Some(format!("\"{}\"", &found[1]))
    };
    let own = &document.sentences[at];
    if key(own).is_some() {
        return None;
    }
    let keys: Vec<String> = document.sentences[at + 1..].iter().map_while(key).collect();
    let listed =
        wording!("the following few").replace(&own.text, regex::NoExpand(&keys.join(", ")));
    Some(clip(if keys.is_empty() { &own.text } else { &listed }, LONGEST_SENTENCE))
}

/// None for a sentence that cannot restrict the input.
fn demand(at: usize, names: &Names) -> Option<Demand> {
    let Sentence { text, section, .. } = &names.document.sentences[at];
    if tolerance(text).is_some() || !text.contains(char::is_alphanumeric) {
        return None;
    }
    // "You may assume that you have many coins" is about the task, and not about its input.
    let promises =
        wording!("promise").is_match(text) && !wording!("promise about the task").is_match(text);
    let describes_input = || {
        let is_first_mention = names.variables.iter().any(|it| it.origin.sentence == Some(at));
        let has_values = if names.is_program { text.contains("<=") } else { is_first_mention };
        has_values
            || kind_condition(at, names).is_guarded()
            || wording!("you are given").is_match(text)
    };
    match section {
        Section::Constraints => Some(Demand::Everything),
        Section::Input => Some(Demand::Restrictions),
        Section::Description if promises => Some(Demand::Everything),
        Section::Description if describes_input() => Some(Demand::Shapes),
        Section::Output if promises && !wording!("promise about the output").is_match(text) => {
            Some(Demand::Everything)
        }
        _ => None,
    }
}

/// What a list item says after `2 x y:` holds of that kind of query.
fn kind_condition(at: usize, names: &Names) -> Condition {
    let sentences = &names.document.sentences;
    let first = sentences.partition_point(|earlier| earlier.paragraph < sentences[at].paragraph);
    let (Some(selector), true) = (&names.selector, names.is_program) else {
        return Condition::default();
    };
    let Some(heading) = query_heading(&sentences[first].text) else { return Condition::default() };
    let is_known = match heading.word.parse::<u8>() {
        Ok(_) => selector.words.is_empty(),
        Err(_) => selector.words.iter().any(|word| word == heading.word),
    };
    if is_known {
        Condition::of_kind(kind_of_word(heading.word), names)
    } else {
        Condition::default()
    }
}

/// A plain-text paste turns 10⁵ into 105 and 2³¹ into 231.
fn restore_powers(line: &str, restored: &mut Vec<String>) -> String {
    let power = |found: &regex::Captures| {
        let Some(flat) = found.get(1).map(|flat| flat.as_str()) else { return found[0].to_owned() };
        let (base, exponent) = flat.split_at(if flat.starts_with('2') { 1 } else { 2 });
        let note = format!("{flat} as {base}^{exponent}");
        if !restored.contains(&note) {
            restored.push(note);
        }
        format!("{base}^{exponent}")
    };
    pattern!(r"\d+[.,]\d+|\b(10[3-9]|101[0-8]|23[0-2]|253|26[34])\b")
        .replace_all(line, power)
        .into_owned()
}
