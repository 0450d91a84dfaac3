//! Code that reads a stdio input into variables, in a language that declares their types.

use crate::reading::Code;
use judge_base::input_format::{Amount, Field, InputFormat, Record, Repeat, Scalar};

/// Within a repeated line, there are indexes for so many loops.
const MOST_DIMENSIONS: usize = 3;

/// How one language writes each step.
pub struct Spelling {
    /// The words that no variable may be called, parted by spaces.
    pub reserved: &'static str,
    /// The program before and after the reading, and how deep that is indented.
    pub head: &'static str,
    pub tail: &'static str,
    pub depth: usize,
    /// A value's type, and the expression that reads one.
    pub scalar: fn(Scalar) -> (&'static str, &'static str),
    pub list_of: fn(element: &str) -> String,
    pub new_list: fn(element: &str, length: &str) -> String,
    pub declare: fn(kind: &str, name: &str, value: &str) -> String,
    /// The heads of a loop and of a branch.
    pub count_to: fn(index: &str, count: &str) -> String,
    pub when: fn(condition: &str) -> String,
    pub is_word: fn(variable: &str, quoted: &str) -> String,
    pub no_word: &'static str,
}

/// None where the input is more than words: it has whole lines, or one that closes a repeat.
pub fn program(format: &InputFormat, spelling: &Spelling) -> Option<String> {
    if !format.is_of_words() || format.fields().any(|it| it.lengths.len() > MOST_DIMENSIONS) {
        return None;
    }
    let mut writer = Writer { code: Code::new(format, spelling.reserved), spelling };
    writer.code.depth = spelling.depth;
    format.head.iter().for_each(|record| writer.record(record));
    if let Some(tests) = &format.tests
        && let Repeat::Times(count) = &tests.repeat
    {
        writer.block((spelling.count_to)("test", &writer.code.operand(count)), |writer| {
            tests.records.iter().for_each(|record| writer.record(record));
        });
    }
    Some([spelling.head, &writer.code.text, spelling.tail].concat())
}

struct Writer<'a> {
    code: Code<'a>,
    spelling: &'a Spelling,
}

impl Writer<'_> {
    fn block(&mut self, head: String, body: impl FnOnce(&mut Self)) {
        self.code.line(head + " {");
        self.code.depth += 1;
        body(self);
        self.code.depth -= 1;
        self.code.line("}");
    }

    fn kind(&self, field: &Field, dimensions: usize) -> String {
        let scalar = (self.spelling.scalar)(field.scalar).0.to_owned();
        (0..dimensions).fold(scalar, |element, _| (self.spelling.list_of)(&element))
    }

    /// An array is made here, and filled by [`Self::fill`].
    fn first_value(&self, field: &Field, lengths: &[Amount]) -> String {
        match lengths {
            [] if field.letters.is_some() => self.spelling.no_word.to_owned(),
            [] => (self.spelling.scalar)(field.scalar).1.to_owned(),
            [length, inner @ ..] => {
                (self.spelling.new_list)(&self.kind(field, inner.len()), &self.code.amount(length))
            }
        }
    }

    fn declare(&mut self, field: &Field, lengths: &[Amount]) {
        let (kind, name) = (self.kind(field, lengths.len()), self.code.name(&field.name));
        self.code.line((self.spelling.declare)(&kind, &name, &self.first_value(field, lengths)));
    }

    fn assign(&mut self, place: &str, field: &Field, lengths: &[Amount], level: usize) {
        self.code.line(format!("{place} = {};", self.first_value(field, lengths)));
        self.fill(place, field, lengths, level);
    }

    fn fill(&mut self, place: &str, field: &Field, lengths: &[Amount], level: usize) {
        if let [length, inner @ ..] = lengths {
            let index = self.code.index(level);
            self.block((self.spelling.count_to)(&index, &self.code.operand(length)), |writer| {
                writer.assign(&format!("{place}[{index}]"), field, inner, level + 1);
            });
        } else if let Some(letters) = &field.letters {
            let read = (self.spelling.scalar)(field.scalar).1;
            let head = (self.spelling.when)(&format!("{} > 0", self.code.operand(letters)));
            self.block(head, |writer| writer.code.line(format!("{place} = {read};")));
        }
    }

    fn record(&mut self, record: &Record) {
        let Some(Repeat::Times(count)) = &record.repeat else {
            for field in &record.fields {
                self.declare(field, &field.lengths);
                self.fill(&self.code.name(&field.name), field, &field.lengths, 0);
            }
            return;
        };
        for field in &record.fields {
            self.declare(field, &[std::slice::from_ref(count), &field.lengths].concat());
        }
        let head = (self.spelling.count_to)(&self.code.index(0), &self.code.operand(count));
        self.block(head, |writer| writer.repeated_line(record));
    }

    fn cell(&self, field: &Field) -> String {
        format!("{}[{}]", self.code.name(&field.name), self.code.index(0))
    }

    fn repeated_line(&mut self, Record { fields, kinds, .. }: &Record) {
        let read = |writer: &mut Self, field: &Field| {
            writer.assign(&writer.cell(field), field, &field.lengths, 1);
        };
        let common = if kinds.is_empty() { &fields[..] } else { &fields[..1] };
        common.iter().for_each(|field| read(self, field));
        for kind in kinds.iter().filter(|kind| !kind.fields.is_empty()) {
            let first = self.cell(&fields[0]);
            let condition = match fields[0].scalar {
                Scalar::Word => (self.spelling.is_word)(&first, &format!("{:?}", kind.word)),
                _ => format!("{first} == {}", kind.word),
            };
            self.block((self.spelling.when)(&condition), |writer| {
                kind.fields.iter().for_each(|&place| read(writer, &fields[place]));
            });
        }
    }
}
