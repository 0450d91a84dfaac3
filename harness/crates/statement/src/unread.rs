//! What a statement says that judge could not turn into a setting.

#[derive(Debug, Clone, PartialEq)]
pub struct Unread {
    pub text: String,
    pub topic: Topic,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Topic {
    /// A sentence that may restrict the input.
    Input,
    /// One that can be read in several ways, of which the examples rule out none.
    Ambiguity,
    /// The layout rests on the examples, and not on the statement.
    Layout,
    LetterCase,
    Tolerance,
    Order,
    SeveralAnswers,
}

impl Unread {
    pub(crate) fn new(topic: Topic, text: &str) -> Self {
        Self { text: text.to_owned(), topic }
    }
}
