//! The ways in which the values of one slot are chosen. Bugs hide in ties, at bounds and in
//! order, which uniform values almost never have.

use super::adversarial::{median_killer, same_bucket, same_probes};
use super::numbers::{many_divisors, power_of_two, prime_product, prime_square};
use crate::constraint::Range;
use crate::property::prime_at_most;
use judge_base::text::pattern;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pattern {
    Random,
    Low,
    High,
    Equal,
    /// A few neighbouring values.
    Ties,
    /// Values no larger than the input is long.
    Small,
    /// The eight values nearest to 0, which are the same ones in every slot.
    Few,
    /// Only the two bounds.
    Extremes,
    /// Bounds, their neighbours, and powers of two.
    Special,
    /// Every magnitude is as likely as any other.
    Spread,
    NearHigh,
    Ascending,
    Descending,
    Alternating,
    Peak,
    Valley,
    /// One value, with a few exceptions.
    Sparse,
    /// Halfway between the bounds.
    Middle,
    /// The least value, and at the very end the next one.
    LastDiffers,
    /// One bound, and at one end of the list the other.
    LastHigh,
    FirstHigh,
    LastLow,
    /// The lower bound in the first half, and the upper in the second.
    Step,
    /// The upper bound in the middle third, and the lower on both sides.
    Plateau,
    /// The greatest number of this kind.
    Prime,
    PrimeSquare,
    PrimeProduct,
    PowerOfTwo,
    AllBitsSet,
    ManyDivisors,
    /// Each number in turn, from the one nearest to 0.
    Counting,
    CountingFromOne,
    Countdown,
    MedianKiller,
    SameBucket,
    SameProbes,
}

use Pattern::*;

impl Pattern {
    /// Those that suit any input. The rest make a corner, or a solution slow.
    pub const ALL: [Self; 16] = [
        Random,
        Low,
        High,
        Equal,
        Ties,
        Small,
        Extremes,
        Special,
        Spread,
        NearHigh,
        Ascending,
        Descending,
        Alternating,
        Peak,
        Valley,
        Sparse,
    ];
    /// Drawn as often again as all the others, since they find the most.
    const FAVOURITES: [Self; 8] = [Random, Random, Random, Ties, Ties, Small, Small, Special];

    pub fn any(random: &mut super::Random) -> Self {
        if random.one_in(2) { random.pick(&Self::FAVOURITES) } else { random.pick(&Self::ALL) }
    }

    /// Whether it says what order the values stand in.
    pub(crate) fn is_ordered(self) -> bool {
        matches!(self, Low | High | Ascending | Descending | Peak | Valley | Alternating)
    }

    pub fn name(self) -> String {
        pattern!(r"\B[A-Z]").replace_all(&format!("{self:?}"), "-$0").to_lowercase()
    }
}

/// A pattern, with the choices that hold for all the cells of one input.
#[derive(Debug, Clone, Copy)]
pub struct Picker {
    pub pattern: Pattern,
    /// A place within any range, in 65,536ths.
    anchor: i128,
    width: i128,
}

const WHOLE: i128 = 1 << 16;

impl Picker {
    pub fn new(pattern: Pattern, random: &mut super::Random) -> Self {
        let anywhere = random.within(Range::new(0, WHOLE));
        Self {
            pattern,
            anchor: random.pick(&[-1, -1, 0, WHOLE, anywhere]),
            width: random.pick(&[1, 1, 2, 2, 3, 5]),
        }
    }

    /// The value at `index` of a list of `length`.
    pub fn pick(
        &self,
        range: Range,
        index: usize,
        length: usize,
        size: u64,
        random: &mut super::Random,
    ) -> i128 {
        // Where the other cells leave this one no value, any will do: the draft is then repaired.
        let range = Range { high: range.high.max(range.low), ..range };
        let span = range.high - range.low;
        let along = |part: i128, whole: i128| {
            range.low + span / whole.max(1) * part + span % whole.max(1) * part / whole.max(1)
        };
        let zero = range.nearest(0);
        let anchor = if self.anchor < 0 { zero } else { along(self.anchor, WHOLE) };
        let around = |centre: i128, width: i128| {
            let low = range
                .nearest(centre - if centre == zero { width / 2 } else { 0 })
                .min(range.high - width)
                .max(range.low);
            Range::new(low, low + width).meet(range)
        };
        let (index, last) = (index as i128, length as i128 - 1);
        let from_the_ends = index.min(last - index) * 2;
        let counted = |first: i128, steps: i128| first + steps % (range.high - first + 1);
        match self.pattern {
            Low => range.low,
            High => range.high,
            Equal => anchor,
            Ties => random.within(around(anchor, self.width)),
            Small => {
                random.within(around(zero, i128::from(size).min(1 << 40) * self.width / 2 + 2))
            }
            Few => random.within(around(zero, 7)),
            NearHigh => random.within(around(range.high, (span / 50).max(self.width))),
            Extremes => random.pick(&[range.low, range.high]),
            Special => special(range, random),
            Spread => {
                let bits = random.below(129 - span.leading_zeros() as usize);
                random.within(around(zero, (1 << bits).min(span)))
            }
            Sparse if !random.one_in(length.clamp(2, 12)) => anchor,
            Middle => along(1, 2),
            LastHigh => along((index == last).into(), 1),
            FirstHigh => along((index == 0).into(), 1),
            LastLow => along((index != last).into(), 1),
            Step => along((2 * index > last).into(), 1),
            Plateau => along((3 * index / (last + 1).max(1) == 1).into(), 1),
            Prime => range.nearest(prime_at_most(range.high)),
            PrimeSquare => range.nearest(prime_square(range.high)),
            PrimeProduct => range.nearest(prime_product(range.high)),
            PowerOfTwo => range.nearest(power_of_two(range.high)),
            AllBitsSet => range.nearest(power_of_two(range.high.saturating_add(1)) - 1),
            ManyDivisors => range.nearest(many_divisors(range.high)),
            _ if last < 1 => random.within(range),
            Ascending => along(index, last),
            Descending => along(last - index, last),
            Alternating => along(index % 2, 1),
            Peak => along(from_the_ends, last),
            Valley => along(last - from_the_ends, last),
            LastDiffers => range.nearest(range.low + i128::from(index == last)),
            Counting => counted(zero, index),
            CountingFromOne => counted(range.nearest(1), index),
            Countdown => counted(zero, last - index),
            MedianKiller => along(median_killer(index, last + 1), last),
            SameBucket => same_bucket(range, index, last + 1),
            SameProbes => same_probes(range, index, last + 1),
            Random | Sparse => random.within(range),
        }
    }
}

fn special(range: Range, random: &mut super::Random) -> i128 {
    let Range { low, high } = range;
    let power = 1 << random.below(128 - high.max(-low).max(1).leading_zeros() as usize);
    let centre = random.pick(&[low, low, high, high, range.nearest(0), power, -power]);
    range.nearest(centre + random.pick(&[0, 0, 0, 1, -1]))
}
