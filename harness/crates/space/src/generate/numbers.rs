//! Numbers whose factors are as few, as large or as many as a bound allows. Each function gives one
//! that is at most `most`, or a tiny one if there is none.

use crate::property::prime_at_most;

pub fn prime_square(most: i128) -> i128 {
    prime_at_most(most.max(0).isqrt()).pow(2)
}

/// Of two neighbouring primes.
pub fn prime_product(most: i128) -> i128 {
    let larger = prime_at_most(most.max(0).isqrt());
    larger * prime_at_most(larger - 1)
}

pub fn power_of_two(most: i128) -> i128 {
    1 << most.max(1).ilog2()
}

/// The greatest that is a multiple of 1, 2, 3, … as far as those fit.
pub fn many_divisors(most: i128) -> i128 {
    let mut common = 1_i128;
    for divisor in 2.. {
        let multiples = (1..=divisor).filter_map(|factor| common.checked_mul(factor));
        match multiples.take_while(|&it| it <= most).find(|it| it % divisor == 0) {
            Some(next) => common = next,
            None => break,
        }
    }
    most / common * common
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_the_greatest_of_its_kind() {
        assert_eq!(prime_square(1_000_000_000_000), 999_983 * 999_983);
        assert_eq!(prime_product(1_000_000_000_000), 999_983 * 999_979);
        assert_eq!(power_of_two(1000), 512);
        assert_eq!(many_divisors(1000), 840);
        assert_eq!(many_divisors(1_000_000), 720_720);
    }

    #[test]
    fn no_bound_overflows() {
        for most in [i128::MIN, -5, 0, 1, 2, i128::from(u64::MAX), i128::MAX] {
            for shape in [prime_square, prime_product, power_of_two, many_divisors] {
                assert!(shape(most) <= most.max(4), "{most}");
            }
        }
    }
}
