//! Reads one sentence: its conditions, its clauses and its remarks in brackets.

use super::clause::{clauses, predicate};
use super::condition::{Condition, is_range};
use super::context::Context;
use super::demand::Demand;
use super::group::tokens;
use super::names::Names;
use super::properties;
use super::readings::Readings;
use super::term::{Formula, Place, Term, is_rising, leading_number};
use super::token::{Token, has};
use crate::document::Section;
use crate::notation::without_asides;
use crate::vocabulary::Word::{self, *};
use crate::vocabulary::wording;
use judge_space::constraint::syntax::Claim;

#[derive(Default)]
pub struct Understood {
    /// The readings of each thing that it says.
    pub said: Vec<Readings>,
    pub is_whole: bool,
    /// Whether it only puts the sentence before it in other words.
    pub restates: bool,
}

impl Understood {
    fn harmless() -> Self {
        Self { is_whole: true, ..Self::default() }
    }
}

pub struct Reader<'a> {
    pub names: &'a Names<'a>,
    pub context: &'a mut Context,
    pub condition: Condition,
    pub demand: Demand,
}

impl Reader<'_> {
    pub fn read(&mut self, sentence: &str) -> Understood {
        let (text, asides) = without_asides(sentence);
        if let ("", [only]) = (text.trim_end_matches('.'), &asides[..]) {
            if self.demand == Demand::Restrictions && only.contains(['<', '>']) && only.is_ascii() {
                self.demand = Demand::Everything;
            }
            return self.read(only.trim_end_matches('.'));
        }
        let remarks: Vec<Vec<Token>> = asides.iter().filter_map(|it| self.remark(it)).collect();
        let outer = self.condition.clone();
        let mut whole = self.wordings(&tokens(&text, self.names));
        let has_limits = self.names.document.section(Section::Constraints).next().is_some();
        for remark in &remarks {
            // Baekjoon's tasks state bounds in passing, as in "N (1 ≤ N ≤ 100)".
            let first = remark.first().and_then(Token::formula);
            let is_limit = first.is_some_and(|formula| is_limit(formula) || outer.is_guarded());
            if self.demand != Demand::Shapes || (is_limit && !has_limits) {
                self.add_remark(&mut whole, remark, outer.clone());
            }
        }
        whole
    }

    /// The tokens of what stands in brackets, unless that is a condition or says nothing.
    fn remark(&mut self, aside: &str) -> Option<Vec<Token>> {
        let tokens = tokens(aside, self.names);
        if tokens.iter().filter_map(Token::formula).all(|formula| is_range(formula, self.names))
            && let Some(longer) = self.condition.and(&tokens, self.names)
        {
            self.condition = longer;
            return None;
        }
        let says_more = |token: &Token| match token {
            Token::Formula(_) | Token::Word(Promise | Restate | Or) => true,
            Token::Word(word) => word.restricts(),
            _ => false,
        };
        if tokens.iter().any(says_more) { Some(tokens) } else { None }
    }

    fn add_remark(&self, whole: &mut Understood, remark: &[Token], condition: Condition) {
        let mut context = Context { is_introduction: false, ..self.context.clone() };
        let is_bound = remark.iter().filter_map(Token::formula).any(Formula::is_inequality);
        let demand = if is_bound { Demand::Everything } else { Demand::Restrictions };
        let read =
            Reader { names: self.names, context: &mut context, condition, demand }.wordings(remark);
        let mut words = remark.iter().filter_map(Token::word);
        let is_gloss = read.said.is_empty()
            && !is_bound
            && !words.any(|word| word.is_shape() || word == Promise);
        if read.restates {
            whole.is_whole |= read.is_whole && !read.said.is_empty();
        } else {
            whole.is_whole &= read.is_whole || is_gloss || self.demand == Demand::Shapes;
        }
        whole.said.extend(read.said);
    }

    /// With "that is" in it, either side will do.
    fn wordings(&mut self, tokens: &[Token]) -> Understood {
        let restates = tokens.first() == Some(&Token::Word(Restate));
        let mut whole = Understood { restates, ..Understood::default() };
        let condition = self.condition.clone();
        for side in tokens.split(|token| *token == Token::Word(Restate)).skip(restates.into()) {
            self.condition = condition.clone();
            let read = self.side(side);
            whole.is_whole |= read.is_whole && (whole.said.is_empty() || !read.said.is_empty());
            whole.said.extend(read.said);
        }
        whole
    }

    fn side(&mut self, mut tokens: &[Token]) -> Understood {
        let promises = has(tokens, Promise) && (!has(tokens, May) || has(tokens, Not));
        let demand =
            if promises || is_korean_promise(tokens) { Demand::Everything } else { self.demand };
        // "The input is generated such that" has no subject of its own.
        if self.context.is_english
            && let Some(at) = tokens.iter().position(|token| *token == Token::Word(Promise))
            && tokens[..at].iter().all(|token| token.word().is_some_and(Word::is_neutral))
            && !has(&tokens[..at], List)
        {
            tokens = &tokens[at + 1..];
        }
        if self.is_beside_the_input(tokens, promises) {
            return Understood::harmless();
        }
        if demand != Demand::Everything {
            tokens = self.without_explanation(tokens, demand);
        }
        let tokens = self.condition.take_from(tokens, self.names);
        let mut whole = Understood::harmless();
        for tokens in clauses(tokens, self.context, self.names) {
            let read = self.clause(tokens, demand);
            whole.said.extend(read.said.iter().map(|readings| self.condition.apply(readings)));
            whole.is_whole &= read.is_whole;
        }
        whole
    }

    /// What follows certain words explains a value, or sets the task.
    fn without_explanation<'t>(&self, tokens: &'t [Token], demand: Demand) -> &'t [Token] {
        let is_korean_task = self.context.is_task && tokens.iter().any(Token::is_unknown_korean);
        let ends = |token: &Token| match token.word() {
            Some(Dash) => true,
            Some(Answer) => demand == Demand::Shapes,
            Some(Given) => demand == Demand::Shapes && is_korean_task,
            Some(Means | If | Aside) => self.context.is_english,
            _ => false,
        };
        let (head, tail) = tokens.split_at(tokens.iter().position(ends).unwrap_or(tokens.len()));
        // In `s[i] is "1" if the lamp is on`, the value holds only sometimes.
        let value = head.iter().rfind(|token| **token != Token::Word(Comma));
        let is_value = value.is_some_and(|it| it.is_constant() || it.literal().is_some());
        let is_gloss =
            tail.first() == Some(&Token::Word(If)) && tail.iter().all(|it| it.formula().is_none());
        if is_value && is_gloss {
            let verb = head.iter().rposition(|token| token.is_any(&[Is, Same]));
            return &head[..verb.unwrap_or(head.len())];
        }
        let is_shaped = demand == Demand::Restrictions && has(tail, Distinct) && has(tail, Each);
        if is_shaped { tokens } else { head }
    }

    /// An example, a note on what to return, or the words that lead up to the forms of queries.
    fn is_beside_the_input(&self, tokens: &[Token], promises: bool) -> bool {
        let is_query = |term: &Term| {
            !term.expr.steps().is_empty()
                && term
                    .expr
                    .stem()
                    .is_some_and(|stem| wording!("placeholder of a query").is_match(stem))
        };
        let leads_up = self.demand == Demand::Restrictions
            && has(tokens, Given)
            && tokens.iter().filter_map(Token::term).any(is_query);
        let is_example = has(tokens, Aside) && !self.context.is_introduction;
        let is_plain = !promises && tokens.iter().all(|token| token.formula().is_none());
        let tells_result = !self.context.is_english
            && has(tokens, Then)
            && !has(tokens, Given)
            && has(&tokens[tokens.len().saturating_sub(3)..], Answer);
        tells_result || (is_plain && (leads_up || is_example))
    }

    fn clause(&mut self, mut tokens: &[Token], demand: Demand) -> Understood {
        if permits(tokens, demand) {
            return Understood::harmless();
        }
        let (names, context) = (self.names, &mut *self.context);
        // In the task, what describes a name stands before it or right after it.
        let is_given = |token: &Token| token.term().is_some_and(|it| names.of(&it.expr).is_some());
        let ends = |token: &Token| matches!(token, Token::Unknown(_) | Token::Word(For | Answer));
        if demand == Demand::Shapes
            && context.is_english
            && let Some(named) = tokens.iter().position(is_given)
            && let Some(length) = tokens[named..].iter().position(ends)
        {
            tokens = &tokens[..named + length];
        }
        let mut clause = predicate(tokens, context, names);
        properties::row_parts(&mut clause);
        if !has(tokens, Has) {
            clause.take_where(|token| token.term().is_some_and(|term| names.is_index(&term.expr)));
        }
        properties::read(&mut clause, demand, context.gives);
        if !clause.subjects.is_empty() {
            let wholes = clause.subjects.iter().map(|subject| subject.expr.without_length());
            context.subjects = wholes.map(Term::new).collect();
        }
        let has_consequence =
            clause.has(Then) && !context.is_english && !has(tokens, Given) && !clause.has(Not);
        let is_conditional = clause.has(If) || has_consequence;
        let is_whole = demand.is_met(&clause, context, is_conditional);
        // Under a condition or a denial that was not understood, a reading may be false.
        if is_conditional || clause.has(Not) || (clause.has(Or) && !clause.is_introduction) {
            clause.said.clear();
        }
        Understood { said: clause.said, is_whole, restates: false }
    }
}

/// Whether a formula runs from a number up to one of several digits.
fn is_limit(formula: &Formula) -> bool {
    let is_top = |claim: &Claim| match claim {
        Claim::Compare(_, relation, top) => is_rising(*relation) && leading_number(top) > Some(9),
        _ => false,
    };
    matches!(formula.claims.first(), Some(Claim::Compare(low, ..)) if leading_number(low).is_some())
        && formula.claims.iter().any(is_top)
}

/// Whether a clause only allows something. "It can be uniquely decoded" promises instead.
fn permits(tokens: &[Token], demand: Demand) -> bool {
    let is_feasible = |three: &[Token]| match three {
        [Token::Word(May), Token::Word(Is), Token::Unknown(word)] => {
            wording!("adverb or participle").is_match(word)
        }
        _ => false,
    };
    let restricts = |word: Word| matches!(word, Only | Connected | Promise) || word.compares();
    has(tokens, May)
        && !tokens.iter().filter_map(Token::word).any(restricts)
        && (demand != Demand::Everything || !tokens.windows(3).any(is_feasible))
}

/// "…인 경우만 주어진다" and "…는 주어지지 않는다".
fn is_korean_promise(tokens: &[Token]) -> bool {
    let last = &tokens[tokens.len().saturating_sub(5)..];
    let is_foreign = |token: &Token| matches!(token, Token::Unknown(text) if !text.is_ascii());
    has(last, Given)
        && (has(last, Not) || has(last, Only))
        && (has(last, Then) || last.iter().any(is_foreign))
}
