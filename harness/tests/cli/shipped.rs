//! The two problems that ship with judge.

use crate::support::*;

fn copy() -> Project {
    let project = Project::empty();
    project
        .shell(&format!(
            "cd '{}' && cp -r judge.toml cases solutions \"$OLDPWD\"",
            repository().display()
        ))
        .exits(0);
    project
}

#[test]
fn every_solution_gets_its_verdict_warm_and_cold() {
    needs!(ALL_TOOLS);
    let project = copy();
    let warm = project.json("run --strict").exits(0);
    assert!(
        warm.report()["problems"]
            .as_array()
            .unwrap()
            .iter()
            .all(|problem| problem["cases"].as_u64() >= Some(30))
    );
    assert_eq!(timeless(warm.report()), timeless(project.json("run --strict --cold").report()));
    project.judge("check").exits(0);
}

#[test]
fn the_cases_catch_every_mutant_of_the_references() {
    needs!(["rustc"]);
    let report = copy().json("mutate").exits(0).report();
    for problem in report["problems"].as_array().unwrap() {
        assert!(problem["mutants"].as_u64() > Some(15) && problem["killed"] == problem["mutants"]);
    }
}

#[test]
fn a_wrong_attempt_is_a_finding() {
    needs!(["rustc"]);
    let project = copy();
    project.file(
        "solutions/stone-game-vii/mine.rs",
        project.read("solutions/stone-game-vii/wrong_answer/greedy.rs"),
    );
    project.judge("run solutions/stone-game-vii/mine.rs").exits(1).says("stones    [2,1,9,3]");
}

#[test]
fn accepted_solutions_agree_on_tiny_and_on_random_large_inputs() {
    needs!(ALL_TOOLS);
    copy()
        .judge("stress --seed 5 --trials 4000")
        .exits(0)
        .says("up to size 1,000\n")
        .says("up to size 5\n");
}

/// One case for each input would take minutes, so Rust programs around the solutions make them all.
#[test]
fn rust_solutions_agree_on_every_small_input() {
    needs!(["rustc"]);
    let rows = "for n in 2..=8 { for code in 0..4_i32.pow(n) { println!(\"{}\", Solution::stone_game_vii((0..n).map(|at| code / 4_i32.pow(at) % 4 + 1).collect())); } }";
    let boards = "for (h, w) in (1..=5).flat_map(|h| (1..=5).map(move |w| (h, w))).filter(|(h, w)| h * w <= 12) { for cells in 1..1_i32 << (h * w) { \
        let open: Vec<i32> = (0..h * w).filter(|at| cells >> at & 1 == 1).collect(); let mut sum = 0_u64; for a in &open { for b in &open { \
        let board = (0..h).map(|r| (0..w).map(|c| cells >> (r * w + c) & 1).collect()).collect(); \
        sum = sum.wrapping_mul(31).wrapping_add(solution(board, vec![a / w, a % w], vec![b / w, b % w]) as u64); } } println!(\"{sum}\"); } }";
    for (problem, main, names) in [
        (
            "stone-game-vii",
            rows,
            &["interval_dp", "full_table", "memoised", "linear", "time_limit_exceeded/two_scores"]
                [..],
        ),
        ("disappearing-platforms", boards, &["minimax", "memoised", "alpha_beta"]),
    ] {
        let project = Project::new("style = \"stdio\"\nreference = \"0.rs\"\ntime_limit = \"60s\"");
        for (index, name) in names.iter().enumerate() {
            let source = std::fs::read_to_string(
                repository().join(format!("solutions/{problem}/{name}.rs")),
            )
            .unwrap();
            project.solution(
                &format!("{index}.rs"),
                format!("{source}\nstruct Solution;\nfn main() {{ {main} }}"),
            );
        }
        project.file("cases/p/all.in", "").json("run").exits(0).gives([("1.rs", "AC", "")]);
    }
}

#[test]
fn gen_gives_the_shipped_bytes() {
    needs!(["rustc"]);
    let project = copy();
    project.shell("rm -r cases/*/generated; find solutions -type f ! -name interval_dp.rs ! -name minimax.rs -delete").exits(0);
    project.judge("gen --count 24").exits(0);
    project.shell(&format!("diff -r cases '{}/cases'", repository().display())).exits(0);
}
