//! Each family of corner comes out as its name says.

use super::{model, text};
use crate::generate::{Means, Random, corners, generate};

fn corner(head: &str, constraints: &str, name: &str, size: u64) -> String {
    let model = model(head, constraints);
    let all = corners(&model);
    let names: Vec<&str> = all.iter().map(|corner| corner.name.as_str()).collect();
    let corner = all.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("{names:?}"));
    text(&model, &generate(&model, corner.plan(size), &mut Random::new(1, 0)).unwrap())
}

#[test]
fn bounds_meet_and_lists_take_their_shapes() {
    let lines = "1 <= a.length <= 9; 0 <= a[i] <= 80; 1 <= k <= 70";
    let made = |name| corner("a: int[], k: int", lines, name, 4);
    assert_eq!(made("high"), "[80,80,80,80] 70");
    assert_eq!(made("low-k"), "[80,80,80,80] 1");
    assert_eq!(made("low-a"), "[0,0,0,0] 70");
    assert_eq!(made("spread-high"), "[0,26,53,80] 70");
    assert_eq!(made("spread-low-k"), "[0,26,53,80] 1");
    for (name, list) in [
        ("counting", "[0,1,2,3]"),
        ("counting-from-one", "[1,2,3,4]"),
        ("countdown", "[3,2,1,0]"),
        ("last-high", "[0,0,0,80]"),
        ("first-high", "[80,0,0,0]"),
        ("last-low", "[80,80,80,0]"),
        ("step", "[0,0,80,80]"),
    ] {
        assert!(made(name).starts_with(list), "{name}: {}", made(name));
    }
    assert!(corner("a: int[], k: int", lines, "plateau", 6).starts_with("[0,0,80,80,0,0]"));
}

#[test]
fn a_wide_number_gets_few_factors_and_many() {
    for (name, number) in [
        ("prime", "9973"),
        ("prime-square", "9409"),
        ("prime-product", "8633"),
        ("power-of-two", "8192"),
        ("all-bits-set", "8191"),
        ("many-divisors", "7560"),
    ] {
        assert_eq!(corner("n: int", "1 <= n <= 10000", name, 10_000), number, "{name}");
    }
}

#[test]
fn an_outlier_is_also_the_longest_word() {
    let lines = "1 <= w.length <= 9; 1 <= w[i].length <= 3; alphabet(w[i], 'ab')";
    assert_eq!(corner("w: string[]", lines, "last-high", 3), r#"["b","b","aab"]"#);
}

#[test]
fn a_path_is_listed_from_its_far_end_and_asked_end_to_end() {
    let lines = "2 <= n <= 9; 0 <= m <= 20; 1 <= u, v, s, t <= n; graph(u, v, n, simple)";
    let made = corner("@n m; m lines: u v; s t", lines, "path-from-end", 4);
    assert_eq!(made, "4 3\n3 4\n2 3\n1 2\n1 4\n");
}

#[test]
fn a_maze_has_a_corridor_from_corner_to_corner_that_is_longer_than_the_direct_way() {
    let lines = "1 <= h, w <= 30; alphabet(g[i], '#.')";
    let made = corner("@h w; h lines: g[w]:letters", lines, "maze-inverse", 20);
    let rows: Vec<&[u8]> = made.lines().skip(1).map(str::as_bytes).collect();
    let (mut distances, mut open) = ([[0; 20]; 20], vec![(0_usize, 0_usize)]);
    distances[0][0] = 1;
    while let Some((r, c)) = open.pop() {
        for (y, x) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            if y < 20 && x < 20 && rows[y][x] == b'.' && distances[y][x] == 0 {
                distances[y][x] = distances[r][c] + 1;
                open.push((y, x));
            }
        }
    }
    assert!(distances[19][19] > 39, "{made}");
}

#[test]
fn an_input_is_near_a_corner_only_if_all_its_numbers_are() {
    let head = "a: int[], k: int";
    let model = model(head, "1 <= a.length <= 4; 1 <= a[i], k <= 1000");
    let means = |text| Means::of(&model, &model.read(&super::source(head, text)).unwrap());
    let corner = means("[1000,1000,1000,1000] 1");
    assert!(corner.is_near(&means("[990,1000,900,1000] 1")));
    assert!(!corner.is_near(&means("[1000,1000,1000,1000] 2")));
    assert!(!corner.is_near(&means("[1000,1000] 1")));
}
