"""SciPy's Dijkstra: a whole field for the walker on terrain. job.hpp describes the exchange."""

import sys
import time

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra


def main() -> None:
    lines = sys.stdin.read().splitlines()
    width, height, _ = map(int, lines[0].split())
    digits = np.frombuffer("".join(lines[1 : height + 1]).encode(), np.uint8)
    costs = digits.reshape(height, width) - ord("0")

    free = costs > 0
    vertex = np.where(free, np.cumsum(free).reshape(costs.shape) - 1, -1)
    first = np.concatenate([vertex[:, :-1].ravel(), vertex[:-1].ravel()])
    second = np.concatenate([vertex[:, 1:].ravel(), vertex[1:].ravel()])
    joined = (first >= 0) & (second >= 0)
    tails = np.concatenate([first[joined], second[joined]])
    heads = np.concatenate([second[joined], first[joined]])
    prices = costs[free].astype(float)
    graph = csr_matrix((prices[heads], (tails, heads)), shape=(len(prices), len(prices)))

    queries = [[int(word) for word in line.split()] for line in lines[height + 1 :]]
    times: list[float] = []
    while len(times) < 9 and sum(times) < (0.15 if len(times) < 3 else 0.03):
        began = time.process_time()
        found = [dijkstra(graph, indices=vertex[y, x])[vertex[v, u]] for x, y, u, v in queries]
        times.append(time.process_time() - began)
    print(*found, min(times), sep="\n")


if __name__ == "__main__":
    main()
