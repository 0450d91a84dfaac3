//! The shrinker reaches the exact minimum of a fake failure, wherever it starts.

use super::{model, text};
use crate::constraint::{Instance, Model};
use crate::generate::{Pattern, Plan, Random, generate};
use crate::shrink::{FreshTries, shrink};
use judge_base::interrupt::Deadline;
use judge_base::value::Value;
use std::time::Duration;

const STARTS: usize = 12;
const FRESH: FreshTries = FreshTries { count: 50, time: Duration::from_secs(3600) };

fn numbers(instance: &Instance, variable: usize) -> Vec<i128> {
    instance.0[variable].items().iter().filter_map(Value::as_int).collect()
}

#[track_caller]
fn shrinks_to(model: &Model, fails: impl Fn(&Instance) -> bool, minimum: &str) {
    let inputs = (0..2000).map(|seed| generate(model, Plan::up_to(20), &mut Random::new(seed, 0)));
    let starts: Vec<Instance> = inputs.flatten().filter(&fails).take(STARTS).collect();
    assert_eq!(starts.len(), STARTS);
    for start in starts {
        let mut test = |batch: &[Instance], _| {
            assert!(batch.iter().all(|candidate| model.is_valid(candidate)));
            batch.iter().position(&fails)
        };
        let (from, never) = (text(model, &start), Deadline::NONE);
        let (least, is_minimal) = shrink(model, start, &mut test, never, FRESH);
        assert_eq!((text(model, &least).as_str(), is_minimal), (minimum, true), "from {from}");
    }
}

#[test]
fn lists_lose_elements_and_values_fall() {
    let model = model("a: int[]", "1 <= a.length <= 50; -1000 <= a[i] <= 1000");
    shrinks_to(&model, |it| numbers(it, 0).iter().any(|&a| a >= 37), "[37]");
    shrinks_to(&model, |it| numbers(it, 0).iter().sum::<i128>() > 1500, "[501,1000]");
    shrinks_to(&model, |it| numbers(it, 0).windows(2).any(|a| a[0] == a[1] && a[0] > 5), "[6,6]");
}

#[test]
fn an_index_follows_its_element() {
    let model = model("a: int[], k: int", "0 <= k < a.length <= 50; 0 <= a[i] <= 99");
    shrinks_to(&model, |it| numbers(it, 0)[it.number(&[1]).unwrap() as usize] >= 50, "[50] 0");
}

#[test]
fn a_permutation_stays_one() {
    let model = model("p: int[]", "1 <= p[i] <= p.length <= 50; permutation(p)");
    shrinks_to(
        &model,
        |it| numbers(it, 0).windows(3).any(|p| p[0] > p[1] && p[1] > p[2]),
        "[3,2,1]",
    );
}

#[test]
fn a_tree_is_contracted() {
    let model = model("@n; n-1 lines: u v", "2 <= n <= 50; 1 <= u < v <= n; tree(u, v, n)");
    let forks = |it: &Instance| {
        let ends = [numbers(it, 1), numbers(it, 2)].concat();
        ends.iter().any(|end| ends.iter().filter(|other| *other == end).count() >= 3)
    };
    shrinks_to(&model, forks, "4\n1 2\n1 3\n1 4\n");
}

#[test]
fn only_the_failing_test_of_a_file_stays() {
    let model = model("@t; t tests:; n; a[n]", "1 <= t, n <= 9; 1 <= a[i] <= 99");
    let has_large = |test: &Value| test.items().iter().any(|a| a.as_int() > Some(80));
    shrinks_to(&model, |it| it.0[2].items().iter().any(has_large), "1\n1\n81\n");
}

#[test]
fn a_passed_deadline_keeps_the_input_and_does_not_call_it_minimal() {
    let model = model("a: int[]", "1 <= a.length <= 50; 0 <= a[i] <= 9");
    let start = generate(&model, Plan::exactly(9, None), &mut Random::new(1, 0)).unwrap();
    let past = Deadline::after(Duration::ZERO);
    assert_eq!(shrink(&model, start.clone(), &mut |_, _| Some(0), past, FRESH), (start, false));
}

#[test]
fn queries_of_several_kinds_lose_whole_lines() {
    let lines = "1 <= q <= 50; 1 <= x <= 999; nonempty(kind, [1], [2])";
    let model = model("@q; q lines: 1 x or 2", lines);
    let fails =
        |it: &Instance| numbers(it, 1).contains(&2) && numbers(it, 2).iter().any(|&x| x > 127);
    shrinks_to(&model, fails, "2\n1 128\n2\n");
}

#[test]
fn text_keeps_its_pattern_and_its_brackets() {
    let number = model("s: string", "s.length <= 50; matches(s, \"[1-9][0-9]*\")");
    shrinks_to(&number, |it| numbers(it, 0).contains(&('0' as i128)), "\"10\"");
    let brackets = model("s: string", "2 <= s.length <= 50; alphabet(s, \"()\"); balanced(s)");
    shrinks_to(&brackets, |it| numbers(it, 0).windows(2).any(|it| it == [41, 40]), "\"()()\"");
}

#[test]
fn numbers_that_are_tied_together_fall_in_few_steps() {
    let model = model("a: long, b: long", "0 <= a, b <= 10^9");
    let pair = |a, b| Instance(vec![Value::Int(a), Value::Int(b)]);
    let fails = |it: &Instance| {
        let [a, b] = [0, 1].map(|place| it.0[place].as_int().unwrap());
        b > 9999 && a - 4321 == b / 5000
    };
    let mut tried = 0;
    let mut test = |batch: &[Instance], _| {
        tried += batch.len();
        batch.iter().position(fails)
    };
    let (least, _) = shrink(&model, pair(104_321, 500_000_123), &mut test, Deadline::NONE, FRESH);
    assert_eq!(least, pair(4323, 10_000));
    assert!(tried < 3000, "{tried}");
}

#[test]
fn fresh_inputs_are_tried_only_within_their_own_time() {
    let model = model("a: int[]", "1 <= a.length <= 50; 0 <= a[i] <= 9");
    let fails = |it: &Instance| matches!(numbers(it, 0)[..], [0, 0, 0] | [7]);
    let start =
        generate(&model, Plan::exactly(3, Some(Pattern::Low)), &mut Random::new(1, 0)).unwrap();
    for (time, minimum) in [(FRESH.time, "[7]"), (Duration::ZERO, "[0,0,0]")] {
        let mut test = |batch: &[Instance], _| batch.iter().position(fails);
        let tries = FreshTries { count: 500, time };
        let (least, is_minimal) = shrink(&model, start.clone(), &mut test, Deadline::NONE, tries);
        assert_eq!((text(&model, &least).as_str(), is_minimal), (minimum, true));
    }
}

#[test]
fn an_input_that_must_stay_large_is_soon_given_up() {
    let model =
        model("a: int[], b: int[]", "1 <= a.length, b.length <= 40000; 0 <= a[i], b[i] <= 1000");
    let start = generate(&model, Plan::exactly(40_000, None), &mut Random::new(1, 0)).unwrap();
    let mut tried = 0;
    let mut test = |batch: &[Instance], _| {
        tried += batch.len();
        batch.iter().position(|it| numbers(it, 0).len() >= 12_345)
    };
    let (least, is_minimal) = shrink(&model, start, &mut test, Deadline::NONE, FRESH);
    assert!(!is_minimal && least.cells() < 14_500, "{}", least.cells());
    assert_eq!(numbers(&least, 1).len(), 1);
    assert!(tried < 600, "{tried}");
}
