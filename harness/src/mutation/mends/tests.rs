use super::{Hints, Mends};
use crate::mutation::Spots;
use judge_languages::syntax::Parsed;

const STATEMENT: &str = "Print `Yes` or `No`, or the count modulo 998244353.";

/// Every source that one mend makes of this one.
fn mended(language: &str, source: &str) -> Vec<String> {
    let language =
        judge_languages::built_in().into_iter().find(|it| it.name() == language).unwrap();
    let (grammar, hints) = (language.grammar().unwrap(), Hints::new(STATEMENT, &["17".to_owned()]));
    let parsed = Parsed::new(grammar.parser.clone(), source);
    let mends = Mends::new(&grammar, source, parsed.root(), &hints);
    let spots = Spots::find(&grammar, source, parsed.root(), &mends);
    let edits = spots
        .all
        .into_iter()
        .flat_map(|spot| spot.edits)
        .chain(mends.widenings(parsed.root(), Some(1)));
    edits.map(|edit| edit.applied(source, 0..source.len())).collect()
}

#[track_caller]
fn check(language: &str, frame: &str, rows: &[[&str; 2]]) {
    for [faulty, right] in rows {
        let all = mended(language, &frame.replace('@', faulty));
        assert!(all.contains(&frame.replace('@', right)), "no mend makes {right:?} of {faulty:?}");
    }
}

#[test]
fn the_usual_corrections_of_python_are_among_the_mends() {
    check(
        "python",
        "n = m = 1\na = [n]\n@\n",
        &[
            ["print(a)", "print(*a)"],
            ["print(n)", "print(m)"],
            ["print(n)", "print(n + 1)"],
            ["print(n + 1)", "print(n)"],
            ["print(n - m)", "print(abs(n - m))"],
            ["print(n - m)", "print(m - n)"],
            ["print(n * m)", "print(n * m % 998244353)"],
            ["print(n % 998255353)", "print(n % 998244353)"],
            ["print(n / m)", "print(n // m)"],
            ["m = 10 ** 18", "m = 10 ** 36"],
            ["print('NO')", "print('No')"],
            ["print(n)", ""],
            ["if n:\n  print(n)", "if n:\n  pass"],
            ["n = a[m]", "n = max(n, a[m])"],
            ["print(a[n][m])", "print(a[m][n])"],
            ["print(0 < n < m)", "print(0 <= n < m)"],
        ],
    );
}

#[test]
fn the_usual_corrections_of_java_are_among_the_mends() {
    check(
        "java",
        "class A { static final int MOD = 7; void f(int n, int m, String s, boolean b) { @ } }",
        &[
            ["if (s == \"a\") f();", "if (s.equals(\"a\")) f();"],
            ["if (b) f();", "if (!b) f();"],
            ["if (b) f();", "if (b) {}"],
            ["int[] a = new int[n];", "long[] a = new long[n];"],
            ["long x = n * m;", "long x = (long) n * m;"],
            ["n += m;", "n = (n + m) % MOD;"],
            ["n = (n - m) % MOD;", "n = ((n - m) % MOD + MOD) % MOD;"],
            ["for (int i = 1; i < n; i++) f();", "for (int i = 0; i < n; i++) f();"],
            ["System.out.println(n);", "System.out.print(n);"],
        ],
    );
}

#[test]
fn a_name_is_replaced_only_by_one_of_its_type_that_is_in_scope() {
    let source =
        "class A { int f(int n, String s) { { int gone = 1; } int m = 2; g(n); int late = 3; } }";
    let all = mended("java", source);
    let is_tried = |name: &str| all.iter().any(|it| it.contains(&format!("g({name})")));
    assert_eq!(["m", "s", "gone", "late"].map(is_tried), [true, false, false, false]);
}

#[test]
fn no_mend_puts_an_answer_in_the_place_of_what_is_computed() {
    let all = mended("python", "n = int(input())\nif n == 3:\n    print(5)\nprint(n * 2)\n");
    assert!(all.len() > 20 && !all.iter().any(|it| it.contains("17")));
}
