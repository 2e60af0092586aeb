import numpy as np

import gridmove


def test_castle_on_the_grid():
    assert gridmove.judge_castle([".X.", ".X.", "..."], (0, 0), (0, 2)) == 3
    assert gridmove.judge_castle([".X.", ".X.", "..."], (0, 0), (2, 0)) == 1
    assert gridmove.judge_castle([".X", "X."], (0, 0), (1, 1)) == -1
    assert gridmove.judge_castle(["X.", ".."], (0, 0), (1, 1)) == 2


def test_moving_blocks():
    board = [[0, 0, 0, 1, 1], [0, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 1, 0, 0, 1], [0, 0, 0, 0, 0]]
    assert gridmove.judge_blocks(board) == 7
    assert gridmove.judge_blocks(np.array(board, bool)) == 7
    assert gridmove.judge_blocks([[0, 0, 1], [1, 1, 1], [0, 0, 0]]) == -1
