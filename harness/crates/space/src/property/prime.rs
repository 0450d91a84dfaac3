//! `prime(p)`: prime numbers.

use super::{Call, Form, Property, Python, Reading};
use crate::constraint::{Edit, Knowledge, Model, Place, Range, Scope, View};
use serde_json::json;

#[derive(Debug, PartialEq)]
pub struct Prime {
    numbers: Place,
}

fn read(scope: &mut Scope, call: Call) -> Reading {
    let [numbers] = call.arguments else { return Ok(None) };
    let numbers = scope.leaves(numbers, |kind| kind.range().is_some())?;
    Ok(numbers.map(|numbers| vec![Prime { numbers }.into()]))
}

/// Miller and Rabin's test. These bases make it exact below 2^64.
fn is_prime(number: u64) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let number = u128::from(number);
    if number < 2 {
        return false;
    }
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == factor;
    }
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    BASES.iter().all(|&base| {
        let mut power = 1;
        for bit in (0..=odd.ilog2()).rev() {
            power = power * power % number;
            if odd >> bit & 1 == 1 {
                power = power * base % number;
            }
        }
        let squares = std::iter::successors(Some(power), |last| Some(last * last % number));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

/// The greatest below 2^64, or 2 if there is none.
pub fn prime_at_most(most: i128) -> i128 {
    let start = most.clamp(2, u64::MAX.into()) as u64;
    (2..=start).rev().find(|&it| is_prime(it)).map_or(2, i128::from)
}

/// The number if it is prime, else the prime below it if that is in range, else the one above.
fn nearest_prime(number: i128, range: Range) -> Option<i128> {
    let start = u64::try_from(number.max(2)).ok()?;
    let below = prime_at_most(start.into());
    if below == start.into() || range.contains(below) {
        return Some(below);
    }
    (start..u64::MAX).find(|&it| is_prime(it)).map(i128::from)
}

impl Property for Prime {
    fn forms() -> Vec<Form> {
        vec![Form::new("prime", "prime(p)", read)]
    }

    fn places(&self) -> Vec<&Place> {
        vec![&self.numbers]
    }

    fn fault(&self, view: &View) -> Option<String> {
        let numbers = view.numbers(&self.numbers);
        let other = numbers.into_iter().find(|&it| !u64::try_from(it).is_ok_and(is_prime))?;
        Some(format!("{other} is not prime"))
    }

    fn mend(&self, edit: &mut Edit) -> bool {
        let view = edit.view();
        let range = view.model.range(&self.numbers);
        let primes = view.numbers(&self.numbers).into_iter().map(|it| nearest_prime(it, range));
        let Some(primes) = primes.collect() else { return false };
        edit.set_numbers(&self.numbers, primes);
        true
    }

    fn export(&self, _: &Model) -> Python {
        Python { source: PYTHON, fields: json!({ "numbers": self.numbers }) }
    }
}

const PYTHON: &str = r#"
def are_prime(rule: Any, at: At) -> bool:
    return all(map(is_prime, at.values(rule["numbers"])))


def is_prime(number: int) -> bool:
    """Miller and Rabin's test, which these witnesses make exact below 2^81."""
    witnesses = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
    if number <= witnesses[-1]:
        return number in witnesses
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd = (number - 1) >> twos
    return all(
        pow(it, odd, number) == 1 or any(pow(it, odd << step, number) == number - 1 for step in range(twos))
        for it in witnesses
    )
"#;
