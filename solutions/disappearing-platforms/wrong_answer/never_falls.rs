// Minimax in which a player loses only by having no step. O(3^cells) time.
// Wrong: a player also loses when the other steps off the platform that they share.
use std::collections::BTreeSet;

type Place = (i32, i32);

pub fn solution(board: Vec<Vec<i32>>, aloc: Vec<i32>, bloc: Vec<i32>) -> i32 {
    let mut platforms = BTreeSet::new();
    for (row, cells) in (0..).zip(&board) {
        platforms.extend((0..).zip(cells).filter(|(_, &cell)| cell == 1).map(|(at, _)| (row, at)));
    }
    play(&mut platforms, (aloc[0], aloc[1]), (bloc[0], bloc[1]))
}

fn play(platforms: &mut BTreeSet<Place>, (row, column): Place, other: Place) -> i32 {
    let was_there = platforms.remove(&(row, column));
    let mut outcomes = Vec::new();
    for next in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
        if platforms.contains(&next) {
            outcomes.push(1 + play(platforms, other, next));
        }
    }
    platforms.extend(was_there.then_some((row, column)));
    let shortest_win = outcomes.iter().filter(|&moves| moves % 2 == 1).min();
    *shortest_win.or(outcomes.iter().max()).unwrap_or(&0)
}
