//! The oracle's policies, against solutions that only claim to take time.

use super::*;
use crate::judging::fake::Fake;
use std::sync::atomic::Ordering::Relaxed;

fn oracle(reference: Option<Fake>, voters: Vec<Fake>, slowness: Slowness) -> Oracle<'static, Fake> {
    let policy = Policy { slowness, votes_alone: true, reports_ties: reference.is_none() };
    Oracle::of(reference.map(Arc::new), Voters::new(move || voters), policy)
}

/// Who answers a list of so many ones.
fn ask(oracle: &Oracle<Fake>, size: u64) -> String {
    let sample = Sample::valid(Fake::input(&vec![1; size as usize]), Origin::Model);
    match oracle.answer(&Sample { size, ..sample }) {
        Answer::Known(known) => known.by.join(" ") + if known.is_tied { ", tied" } else { "" },
        Answer::Unknown(_) | Answer::Invalid => "nobody".to_owned(),
        Answer::Failed(..) => "failed".to_owned(),
    }
}

fn brute() -> Option<Fake> {
    Some(Fake::sum("brute").costing(|list| if list.len() > 9 { 5000 } else { 1 }))
}

fn wrong(name: &str) -> Fake {
    Fake::new(name, |_| Some(-1))
}

#[test]
fn starting_up_is_not_slowness() {
    let slow_starter = Fake::sum("java").costing(|list| 700 + list.len() as u64 % 3 * 200);
    let oracle = oracle(Some(slow_starter), Vec::new(), Slowness::CutShort);
    assert!((0..300).all(|size| ask(&oracle, size) == "java"));
}

#[test]
fn a_reference_hangs_only_where_its_whole_limit_is_too_little() {
    let costs: fn(&[i128]) -> u64 = |list| [0, 100, 900, 5000][list.len()];
    let oracle = oracle(Some(Fake::sum("sieve").costing(costs)), Vec::new(), Slowness::CutShort);
    assert_eq!([1, 2, 2].map(|size| ask(&oracle, size)), ["sieve"; 3]);
    assert_eq!(oracle.reach.first_hang(), None);
    assert_eq!(ask(&oracle, 3), "nobody");
    assert!(oracle.reach.first_hang().is_some());
}

#[test]
fn two_time_outs_spare_the_reference_that_size() {
    let oracle = oracle(brute(), Vec::new(), Slowness::CutShort);
    assert_eq!([9, 12].map(|size| ask(&oracle, size)), ["brute", "nobody"]);
    assert_eq!(oracle.reach.limit(), u64::MAX);
    [10, 12, 50].iter().for_each(|&size| _ = ask(&oracle, size));
    assert_eq!((oracle.reach.limit(), oracle.reference.unwrap().runs.load(Relaxed)), (11, 3));
}

#[test]
fn a_reference_that_is_no_brute_force_fails_by_being_slow() {
    assert_eq!(ask(&oracle(brute(), Vec::new(), Slowness::Fault), 10), "failed");
}

#[test]
fn beyond_the_reference_it_takes_two_that_agree() {
    let beyond = |voters| ask(&oracle(brute(), voters, Slowness::Avoided), 10);
    assert_eq!(beyond(vec![wrong("a")]), "nobody");
    assert_eq!(beyond(vec![wrong("a"), Fake::sum("b")]), "nobody");
    assert_eq!(beyond(vec![wrong("a"), Fake::sum("b"), Fake::sum("c")]), "b c");
}

#[test]
fn with_no_reference_a_tie_shows_and_a_known_wrong_solution_has_no_vote() {
    let oracle = oracle(None, vec![wrong("a"), Fake::sum("b")], Slowness::Avoided);
    assert_eq!(ask(&oracle, 1), "a, tied");
    oracle.voters.exclude(wrong("a").solution());
    assert_eq!(ask(&oracle, 1), "nobody");
}
