/** A seeded source of whole numbers: `below(n)` is one of 0 to n - 1. */
export function seeded(seed) {
  let state = BigInt(seed);
  return (limit) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 33n) % limit;
  };
}
