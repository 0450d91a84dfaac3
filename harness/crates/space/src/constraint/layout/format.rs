//! A layout in the terms in which a program reads it.

use super::rows::{Count, Item, Row};
use crate::constraint::resolve::Scope;
use crate::constraint::{Condition, Model, Operator, Slot, Step, Term};
use judge_base::input_format::{
    Amount, Arithmetic, Field, InputFormat, LineKind, Record, Repeat, Scalar, Tests,
};
use judge_base::value::{Type, Value};

impl Model {
    /// None for a function, and where a length is more than sums, products and powers of two.
    pub fn input_format(&self) -> Option<InputFormat> {
        let layout = self.layout.as_ref()?;
        let (head, each_test) = layout.parts();
        let records = |rows: &[Row]| rows.iter().map(|row| self.record(row)).collect::<Option<_>>();
        let mut format = InputFormat { head: records(head)?, tests: None };
        if let Some(tests) = &layout.tests {
            let repeat = self.repeat(&tests.count)?;
            format.tests = Some(Tests { repeat, records: records(each_test)? });
        }
        Some(format)
    }

    fn record(&self, row: &Row) -> Option<Record> {
        let labels = &self.variables[row.items[0].variable].labels;
        let kind = |(value, places): &(Value, Vec<usize>)| {
            let label = value.as_int().and_then(|number| labels.get(number as usize));
            let word = label.cloned().unwrap_or_else(|| value.to_string());
            LineKind { word, fields: places.clone() }
        };
        let repeat = match &row.repeat {
            Some(count) => Some(self.repeat(count)?),
            None => None,
        };
        let fields = row.items.iter().map(|item| self.field(item)).collect::<Option<_>>()?;
        Some(Record { repeat, fields, kinds: row.kinds.iter().map(kind).collect() })
    }

    fn repeat(&self, count: &Count) -> Option<Repeat> {
        Some(match &count.closing {
            None => Repeat::Times(self.amount(&count.term, count)?),
            Some(closing) => {
                Repeat::Until { closing: closing.clone(), counter: count.written.to_string() }
            }
        })
    }

    fn field(&self, item: &Item) -> Option<Field> {
        let variable = &self.variables[item.variable];
        let lengths = item.dimensions.iter().map(|count| self.amount(&count.term, count));
        let mut lengths: Vec<Amount> = lengths.collect::<Option<_>>()?;
        let slot = self.leaf_slot(item.variable);
        let letters = if item.is_packed { lengths.pop() } else { None };

        let scalar = match variable.kind.leaf() {
            _ if item.is_whole_line => Scalar::Line,
            _ if !variable.labels.is_empty() => Scalar::Word,
            Type::Str | Type::Char(_) => Scalar::Word,
            Type::Double => Scalar::Real,
            _ if self.gives_a_length(item.variable) => Scalar::Count,
            _ if self.has_bound_past_64_bits(item.variable) => Scalar::Huge,
            _ => Scalar::Integer,
        };
        let letters = if slot.range.low == 0 { letters } else { None };
        Some(Field { name: item.name.clone(), scalar, lengths, letters })
    }

    /// That of a variable's numbers or words.
    fn leaf_slot(&self, variable: usize) -> &Slot {
        let depth = self.variables[variable].kind.depth();
        self.slot_at(&[vec![variable], vec![usize::MAX; depth]].concat())
    }

    /// A slot's range stops at 64 bits, so only the lines tell.
    fn has_bound_past_64_bits(&self, variable: usize) -> bool {
        let is_huge = |term: &Term| matches!(term, Term::Constant(Value::Int(it)) if it.unsigned_abs() > 1 << 63);
        let is_own = |term: &Term| matches!(term, Term::Place(place) if place.variable == variable);
        self.rules.iter().any(|rule| match &rule.condition {
            Condition::Compare(left, _, right) => {
                (is_own(left) && is_huge(right)) || (is_huge(left) && is_own(right))
            }
            _ => false,
        })
    }

    fn gives_a_length(&self, variable: usize) -> bool {
        let Some(layout) = &self.layout else { return false };
        let lengths = layout.rows.iter().flat_map(|row| &row.items).flat_map(|it| &it.dimensions);
        let repeats = layout.rows.iter().flat_map(|row| &row.repeat);
        let counts = lengths.chain(repeats).chain(layout.tests.iter().map(|tests| &tests.count));
        counts.flat_map(|count| count.term.places()).any(|place| place.variable == variable)
    }

    fn amount(&self, term: &Term, count: &Count) -> Option<Amount> {
        let inner = |term: &Term| self.amount(term, count).map(Box::new);
        match term {
            Term::Constant(value) => value.as_int().map(Amount::Number),
            Term::Index(index) if count.indices[*index] != Scope::TEST_INDEX => {
                Some(Amount::LineNumber)
            }
            Term::Place(place) if !place.length => {
                let variable = &self.variables[place.variable];
                let mut amount = Amount::Variable(variable.name.clone());
                for step in place.steps.iter().skip(variable.in_tests.into()) {
                    let Step::At(index) = step else { return None };
                    amount = Amount::Element(Box::new(amount), inner(index)?);
                }
                Some(amount)
            }
            Term::Binary(Operator::Power, base, exponent) if **base == Term::int(2) => {
                let one = Box::new(Amount::Number(1));
                Some(Amount::Binary(one, Arithmetic::ShiftLeft, inner(exponent)?))
            }
            Term::Binary(operator, left, right) => {
                let operation = match operator {
                    Operator::Add => Arithmetic::Add,
                    Operator::Subtract => Arithmetic::Subtract,
                    Operator::Multiply => Arithmetic::Multiply,
                    Operator::Divide => Arithmetic::Divide,
                    _ => return None,
                };
                Some(Amount::Binary(inner(left)?, operation, inner(right)?))
            }
            _ => None,
        }
    }
}
