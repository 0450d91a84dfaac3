# Iterative deepening: the game lasts as long as the first bound within which a player can force
# a win. Each question is a yes-or-no search that stops at the first good step. O(3^cells) time.
def solution(board: list[list[int]], aloc: list[int], bloc: list[int]) -> int:
    # Rows lie 6 apart, so that a step off the side lands on no platform.
    platforms = {6 * row + at for row, cells in enumerate(board) for at, cell in enumerate(cells) if cell}

    def forces(mover: int, other: int, is_winner: bool, moves: int) -> bool:
        """Whether the would-be winner can end the game in their favour within so many moves."""
        steps = [step for step in (mover - 1, mover + 1, mover - 6, mover + 6) if step in platforms]
        if mover not in platforms or not steps:
            return not is_winner
        if moves == 0:
            return False
        platforms.remove(mover)
        outcomes = (forces(other, step, not is_winner, moves - 1) for step in steps)
        forced = any(outcomes) if is_winner else all(outcomes)
        platforms.add(mover)
        return forced

    a, b = 6 * aloc[0] + aloc[1], 6 * bloc[0] + bloc[1]
    return next(moves for moves in range(26) if forces(a, b, moves % 2 == 1, moves))
