//! When two numbers are close enough.

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Whether two integers may differ too, as the ICPC validator allows.
    pub covers_integers: bool,
}

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Self { absolute: error, relative: error, covers_integers: false }
    }

    pub fn accepts(&self, expected: f64, actual: f64) -> bool {
        if !expected.is_finite() || !actual.is_finite() {
            return expected == actual || (expected.is_nan() && actual.is_nan());
        }
        let allowed = self.absolute.max(self.relative * expected.abs());
        // Decimals are not exact in binary: an error of just the tolerance must not fail by that.
        let rounding =
            if allowed > 0.0 { expected.abs().max(actual.abs()) * f64::EPSILON } else { 0.0 };
        (expected - actual).abs() <= allowed + rounding
    }

    pub(super) fn accepts_tokens(&self, expected: &[u8], actual: &[u8]) -> bool {
        if !self.covers_integers && is_integer(expected) && is_integer(actual) {
            return is_zero(expected) && is_zero(actual);
        }
        decimal(expected)
            .zip(decimal(actual))
            .is_some_and(|(expected, actual)| self.accepts(expected, actual))
    }
}

fn unsigned(token: &[u8]) -> &[u8] {
    if let [b'-' | b'+', rest @ ..] = token { rest } else { token }
}

fn is_integer(token: &[u8]) -> bool {
    !unsigned(token).is_empty() && unsigned(token).iter().all(u8::is_ascii_digit)
}

fn is_zero(token: &[u8]) -> bool {
    unsigned(token) == b"0"
}

/// A finite decimal number. `nan`, `inf` and hexadecimals are words.
pub(super) fn decimal(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}
