//! What the code that reads an [`InputFormat`] has in common in every language.

use judge_base::input_format::{Amount, Arithmetic, InputFormat};

/// Lines of code, and the names that they use.
pub struct Code<'a> {
    format: &'a InputFormat,
    /// The words that no variable may be called, parted by spaces.
    reserved: &'a str,
    pub text: String,
    pub depth: usize,
    pub division: &'a str,
}

impl<'a> Code<'a> {
    pub fn new(format: &'a InputFormat, reserved: &'a str) -> Self {
        Self { format, reserved, text: String::new(), depth: 0, division: "/" }
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([&"    ".repeat(self.depth), line.as_ref(), "\n"]);
    }

    fn is_taken(&self, name: &str) -> bool {
        self.format.fields().any(|field| field.name == name)
    }

    /// A layout's name as a variable.
    pub fn name(&self, name: &str) -> String {
        let is_reserved = |name: &str| self.reserved.split_whitespace().any(|word| word == name);
        let mut own = name.to_owned();
        while is_reserved(&own) || (own != name && self.is_taken(&own)) {
            own.push('_');
        }
        own
    }

    /// The index of a loop, by how deep it lies. The first counts repeated lines.
    pub fn index(&self, level: usize) -> String {
        let mut name = ["i", "j", "k", "l"][level].to_owned();
        while self.is_taken(&name) {
            name += &name.clone();
        }
        name
    }

    pub fn amount(&self, amount: &Amount) -> String {
        match amount {
            Amount::Number(number) => number.to_string(),
            Amount::Variable(name) => self.name(name),
            Amount::Element(list, index) => {
                format!("{}[{}]", self.amount(list), self.amount(index))
            }
            Amount::LineNumber => self.index(0),
            Amount::Binary(left, operation, right) => {
                let sign = match operation {
                    Arithmetic::Add => "+",
                    Arithmetic::Subtract => "-",
                    Arithmetic::Multiply => "*",
                    Arithmetic::Divide => self.division,
                    Arithmetic::ShiftLeft => "<<",
                };
                format!("{} {sign} {}", self.operand(left), self.operand(right))
            }
        }
    }

    /// In brackets where it needs them beside an operator.
    pub fn operand(&self, amount: &Amount) -> String {
        match amount {
            Amount::Binary(..) => format!("({})", self.amount(amount)),
            _ => self.amount(amount),
        }
    }
}
