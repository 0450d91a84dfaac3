//! A stdio input as a program reads it. A layout gives one, and a language writes the code for it.

#[derive(Debug, Clone, Default)]
pub struct InputFormat {
    pub head: Vec<Record>,
    pub tests: Option<Tests>,
}

/// The tests of a file that holds several.
#[derive(Debug, Clone)]
pub struct Tests {
    pub repeat: Repeat,
    pub records: Vec<Record>,
}

/// Values that are read one after another. If it repeats, each field is a column.
#[derive(Debug, Clone)]
pub struct Record {
    pub repeat: Option<Repeat>,
    pub fields: Vec<Field>,
    /// Where the lines are of several kinds, which the first field tells apart.
    pub kinds: Vec<LineKind>,
}

#[derive(Debug, Clone)]
pub struct LineKind {
    /// The first word of such a line.
    pub word: String,
    /// The places of the fields that follow it.
    pub fields: Vec<usize>,
}

#[derive(Debug, Clone)]
pub enum Repeat {
    Times(Amount),
    /// Up to a closing line, or with an empty one to the end of the input.
    Until {
        closing: String,
        counter: String,
    },
}

#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    pub scalar: Scalar,
    /// Of an array, outermost first.
    pub lengths: Vec<Amount>,
    /// For a word that may have no letters, and is then missing from the input.
    pub letters: Option<Amount>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scalar {
    /// An integer that gives a length.
    Count,
    Integer,
    /// An integer that 64 bits may not hold.
    Huge,
    Real,
    Word,
    Line,
}

/// A number that follows from what has been read.
#[derive(Debug, Clone)]
pub enum Amount {
    Number(i128),
    Variable(String),
    Element(Box<Amount>, Box<Amount>),
    /// Among repeated lines, from 0.
    LineNumber,
    Binary(Box<Amount>, Arithmetic, Box<Amount>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    ShiftLeft,
}

impl InputFormat {
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.head.iter().chain(self.tests.iter().flat_map(|tests| &tests.records))
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.records().flat_map(|record| &record.fields)
    }

    /// Whether reading word after word is enough: no line is taken whole, or closes a repeat.
    pub fn is_of_words(&self) -> bool {
        let of_records = self.records().flat_map(|record| &record.repeat);
        let mut repeats = of_records.chain(self.tests.iter().map(|tests| &tests.repeat));
        repeats.all(|repeat| matches!(repeat, Repeat::Times(_)))
            && self.fields().all(|field| field.scalar != Scalar::Line)
    }
}
