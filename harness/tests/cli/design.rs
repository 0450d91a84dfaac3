//! Design classes under `new`, `check`, `gen` and `stress`.

use crate::support::*;

const STATEMENT: &str = "Implement Shelf.
Shelf(int room) holds so many keys, and drops the one that was used longest ago.
void put(int key, String name) stores a name.
String get(int key) gives it back, or the empty string.

Input
[\"Shelf\", \"put\", \"get\", \"get\"]
[[1], [4, \"ab\"], [4], [5]]
Output
[null, null, \"ab\", \"\"]

Constraints:
1 <= room <= 50
0 <= key <= 104
1 <= name.length <= 5
name consists of lowercase English letters.
At most 300 calls will be made to get and put.
";

const SHELF: &str = "class Shelf:
    def __init__(self, n): self.n, self.d = n, {}
    def put(self, k, v):
        self.d.pop(k, None)
        self.d[k] = v
        if len(self.d) > self.n: del self.d[next(iter(self.d))]
    def get(self, k):
        if k in self.d: self.d[k] = self.d.pop(k)
        return self.d.get(k, '')
";

fn shelf() -> Project {
    let project = Project::empty();
    let run = project.file("page.txt", STATEMENT).judge("new p page.txt").exits(0);
    assert!(!run.says("calls.length <= 300").stdout.contains("not read"));
    project
}

#[test]
fn a_bug_is_shrunk_to_the_fewest_calls() {
    needs!(["python3"]);
    let project = shelf();
    let forgets_reads = SHELF.replace("if k in self.d: self.d[k] = self.d.pop(k)", "pass");
    project.file("brute.py", SHELF).solution("a.py", forgets_reads).solution("b.py", SHELF);
    let run = project.json("stress --reference brute.py --seed 1 --trials 3000").exits(1);
    assert_eq!(run.solution("b.py")["verdict"], "AC");
    let found = project.read("cases/p/found/a.in");
    assert!(
        found.starts_with("[\"Shelf\",\"put\",\"put\",\"get\",\"put\",\"get\"]\n[[2],"),
        "{found}"
    );
    assert_eq!(project.json("run").exits(1).cases("a.py"), "AC WA");
}

#[test]
fn constraints_bound_every_call() {
    needs!(["python3"]);
    let project = shelf();
    project.judge("check").exits(0);
    project.solution("a.py", SHELF).solution("b.py", SHELF).judge("gen --count 8").exits(0);
    project.judge("check").exits(0).says("9 cases");
    project.case("bad", "[\"Shelf\",\"get\",\"put\"] [[1],[0],[10001,\"a\"]]", "[null,\"\",null]");
    project.judge("check").exits(1).says("key[1] = 10001");
}

#[test]
fn null_may_stand_for_no_arguments() {
    needs!(["python3"]);
    let source = "class Tick:\n    def __init__(self): pass\n    def next(self): return 1";
    Project::new("")
        .case("1", "[\"Tick\",\"next\"] [[],[null]]", "[null,1]")
        .judges("", &[("a.py", source, "AC", "")]);
}

#[test]
fn any_order_holds_within_a_call_and_never_between_calls() {
    needs!(["python3"]);
    let turned = "class Bag:\n left = [[2, 1], [3]]\n def take(self): return self.left.pop(0)";
    let swapped = "class Bag:\n left = [[3], [1, 2]]\n def take(self): return self.left.pop(0)";
    for (settings, verdict, hint) in
        [("compare = \"unordered\"", "AC", ""), ("", "WA", "set compare = \"unordered\",")]
    {
        let project = Project::new(settings);
        project.case("1", "[\"Bag\",\"take\",\"take\"] [[],[],[]]", "[null,[1,2],[3]]");
        let rows = [("turned.py", turned, verdict, hint), ("swapped.py", swapped, "WA", "at [1]")];
        let message =
            project.judges("", &rows).solution("swapped.py")["cases"][0]["message"].to_string();
        assert!(!message.contains("only the order"), "{message}");
    }
}
