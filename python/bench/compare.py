"""Times fields from Python against scikit-image and SciPy, and many small ones against C.

Each time is the processor time of one thread, the best of three. All costs are compared.
"""

import argparse
import math
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP

import gridmove

Costs = NDArray[np.float64]
REPEATS = 3


def best_time(call: Callable[[], Costs], repeats: int = REPEATS) -> tuple[float, Costs]:
    """The least seconds that a call took, and its result."""
    best = math.inf
    for _ in range(repeats):
        began = time.thread_time()
        result = call()
        best = min(best, time.thread_time() - began)
    return best, result


def terrains(side: int) -> dict[str, Costs]:
    """Costs of 1 to 9 at random, with 0 for walls, which keep off the middle."""
    random = np.random.default_rng(side)
    noise = random.integers(1, 10, (side, side)).astype(np.float64)
    walls = random.random(noise.shape) < 0.2
    walls[side // 2 - 2 : side // 2 + 3, side // 2 - 2 : side // 2 + 3] = False
    return {
        "patches of 10x10": noise.repeat(10, 0)[:side].repeat(10, 1)[:, :side].copy(),
        "noise": noise,
        "noise, 20% walls": np.where(walls, 0, noise),
        "fractional noise": random.uniform(1, 9, noise.shape),
    }


def as_graph(costs: Costs) -> csr_array:
    """An edge for each step between free cells, at the cost of the cell it enters."""
    number = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
    first = np.concatenate([number[:, :-1].ravel(), number[:-1].ravel()])
    second = np.concatenate([number[:, 1:].ravel(), number[1:].ravel()])
    tails, heads = np.concatenate([first, second]), np.concatenate([second, first])
    flat = costs.ravel()
    free = (flat[tails] > 0) & (flat[heads] > 0)
    return csr_array((flat[heads[free]], (tails[free], heads[free])), shape=(costs.size,) * 2)


def compare_field(name: str, costs: Costs) -> None:
    """One row of the first table."""
    side = len(costs)
    start = side // 2, side // 2
    planner = gridmove.Planner(gridmove.Map.from_costs(costs))
    mcp = MCP(np.where(costs > 0, costs, np.inf), fully_connected=False)
    graph = as_graph(costs)

    ours, field = best_time(lambda: planner.field(start).costs())
    cold, _ = best_time(
        lambda: gridmove.Planner(gridmove.Map.from_costs(costs)).field(start).costs()
    )
    image, by_mcp = best_time(lambda: mcp.find_costs([start])[0])
    sparse, by_scipy = best_time(lambda: dijkstra(graph, indices=start[0] * side + start[1]))

    tolerance = 0 if np.array_equal(costs, costs.round()) else 1e-6
    # MCP also charges for the start's own cell.
    if not np.allclose(field + costs[start], by_mcp, tolerance, 0):
        sys.exit("the costs differ from scikit-image's")
    if not np.allclose(field.ravel(), by_scipy, tolerance, 0):
        sys.exit("the costs differ from SciPy's")
    name = f"{side}x{side}, {name}"
    times = "".join(f"{seconds * 1e3:12.2f}" for seconds in (ours, cold, image, sparse))
    print(f"{name:28}{times}{image / ours:9.1f}x{sparse / ours:9.1f}x")


def compare_small_fields(program: str, count: int, side: int = 32) -> None:
    """Both sides write into memory that is already touched."""
    walls = np.random.default_rng(count).integers(0, 5, (count, side, side), np.uint8) == 0
    start = side // 2, side // 2
    walls[:, start[0], start[1]] = False
    stack, out = gridmove.MapStack.from_walls(walls), np.full(walls.shape, -1.0)

    from_c = from_python = math.inf
    for _ in range(REPEATS):
        command = [program, str(count), str(side)]
        ran = subprocess.run(command, input=walls.tobytes(), stdout=subprocess.PIPE, check=True)
        seconds, total = map(float, ran.stdout.split())
        from_c = min(from_c, seconds)
        seconds, _ = best_time(lambda: stack.fields(start, threads=1, out=out), repeats=1)
        from_python = min(from_python, seconds)
    if out.sum(where=np.isfinite(out)) != total:
        sys.exit("the costs differ from those from C")
    print(
        f"\n{count:,} fields of {side}x{side} with 20% walls: {from_python:.3f} s from Python in "
        f"one call, {from_c:.3f} s from C: {from_python / from_c:.2f}x (target: at most 1.2x)"
    )


def main() -> None:
    """Prints both comparisons."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the build of small_fields.c")
    parser.add_argument("--smoke", action="store_true", help="use small inputs")
    arguments = parser.parse_args()

    print("A 4-way field with terrain of 1 to 9, as an array, in ms (target: at least 20x).")
    print("Each side has its planner, MCP or graph ready; 'from array' builds ours as well.")
    columns = "".join(f"{name:>12}" for name in ("gridmove", "from array", "MCP", "SciPy"))
    print(f"{'map':28}{columns}{'vs MCP':>10}{'vs SciPy':>10}")
    for side in (128,) if arguments.smoke else (256, 1024):
        for name, costs in terrains(side).items():
            compare_field(name, costs)
    compare_small_fields(arguments.program, 1000 if arguments.smoke else 100_000)


if __name__ == "__main__":
    main()
