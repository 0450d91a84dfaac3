//! A problem's name as it is typed against a clock: a letter, a number or a prefix.

use super::Project;

impl Project {
    /// The problem that a name stands for, if there is just one.
    pub fn full_name(&self, typed: &str) -> Option<String> {
        let typed = typed.trim_end_matches('/');
        if self.has_problem(typed) {
            return Some(typed.to_owned());
        }
        let names = self.problem_names().ok()?;
        match meanings(typed, &names)[..] {
            [only] => Some(only.to_owned()),
            _ => None,
        }
    }
}

/// The names that fit best: by their first word, or else by any word, or else by how they begin.
pub(super) fn meanings<'a>(typed: &str, names: &'a [String]) -> Vec<&'a str> {
    let typed = typed.to_lowercase();
    let number = typed.parse::<u64>().ok();
    let is_meant = |word: &str| word == typed || (number.is_some() && word.parse().ok() == number);
    let rank = |name: &str| {
        let name = name.to_lowercase();
        let own = name.rsplit('/').next()?;
        let mut words = own.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        match words.position(is_meant) {
            Some(0) => Some(0),
            Some(_) => Some(1),
            // 74 is another problem than 747.
            None if number.is_some() || typed.is_empty() => None,
            None => (own.starts_with(&typed) || name.starts_with(&typed)).then_some(2),
        }
    };
    let Some(best) = names.iter().filter_map(|name| rank(name)).min() else { return Vec::new() };
    names.iter().map(String::as_str).filter(|name| rank(name) == Some(best)).collect()
}

#[cfg(test)]
mod tests {
    use super::meanings;

    #[test]
    fn a_word_comes_before_a_prefix_and_a_number_is_never_one() {
        let names = ["a-up", "b-buy-a-pen", "abc9_d", "dp", "x/0747.Twice", "7470", "b-tree"];
        let names = names.map(String::from);
        let rows: [(&str, &[&str]); 8] = [
            ("A", &["a-up"]),
            ("d", &["abc9_d"]),
            ("747", &["x/0747.Twice"]),
            ("74", &[]),
            ("ab", &["abc9_d"]),
            ("pen", &["b-buy-a-pen"]),
            ("b", &["b-buy-a-pen", "b-tree"]),
            ("", &[]),
        ];
        for (typed, meant) in rows {
            assert_eq!(meanings(typed, &names), meant, "{typed}");
        }
    }
}
