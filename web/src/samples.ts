// The scenes that are a click away.

import { emptyGrid, GROUND, kindIndex, WALL, type Scene, type Spot } from "./scene.js";

export interface Sample {
  label: string;
  title: string;
  about: string;
  piece: string;
  /** `#` is a wall, a digit a terrain cost, S the start and G the goal. */
  rows: string[];
  fromPose?: string;
  toPose?: string;
}

export const SAMPLES: readonly [Sample, ...Sample[]] = [
  {
    label: "Robot",
    title: "The robot puzzle",
    about: "A 1×2 robot shifts by a cell, or pivots about either end where it has room to swing.",
    piece: "domino",
    rows: [
      "S...#.....#..",
      "##..#..#.....",
      "...##..#..##.",
      ".#.....#..#..",
      ".#..#####.#..",
      ".####...#.##.",
      "......#...#..",
      "..#...#..##..",
      "..#####..#..G",
    ],
  },
  {
    label: "Rook",
    title: "The rook in the castle",
    about: "A rook rides any distance along a row or a column, and each ride counts as one move.",
    piece: "rook",
    rows: [
      "S.....#.......#...",
      "..#......#........",
      "#....#......#...#.",
      "...#....#.........",
      ".#.....#...#..#...",
      "....#.....#......#",
      "..#...#......#....",
      "#.......#..#....#.",
      "...#.#........#...",
      ".#.......#..#...#.",
      "......#........#G.",
      "..#.#.....#..#..#.",
    ],
  },
  {
    label: "Ice",
    title: "Sliding on ice",
    about: "The puck stops only when it hits something. Gliding over the goal does not count.",
    piece: "ice",
    rows: [
      "S.....#.......#.",
      "...........#....",
      "..#.............",
      "........#......#",
      "#...........#...",
      ".....#..........",
      ".........G#.....",
      ".#..............",
      ".......#.....#..",
      "....#...........",
      "..........#.....",
    ],
  },
  {
    label: "Rolling block",
    title: "The rolling block",
    about: "A 1×1×2 block tips over its edges. It must end standing upright on the goal.",
    piece: "roller",
    toPose: "upright",
    rows: [
      "######.......##",
      "....##...##..##",
      ".S.......##....",
      "....#######..G.",
      "....#######....",
      "#..#########...",
      "#.....###....##",
      "###..........##",
      "###...###...###",
    ],
  },
  {
    label: "Warehouse",
    title: "A warehouse vehicle",
    about:
      "A 5×3 vehicle turns only where its corners have room. Erase the slow floor for a short cut.",
    piece: "vehicle:5x3",
    toPose: "north",
    rows: [
      "........#########.......###########...####",
      "........#########.......###########...####",
      "........................###########.G.####",
      "...S....................###########...####",
      "........................###########...####",
      "........#########.......###########...####",
      "........#########.......#######...........",
      "........#########.......#######...........",
      "##...############.......#######...........",
      "##...############4444444#######...........",
      "##...............4444444..................",
      "##...............4444444..................",
      "##...............4444444..................",
      "##...############4444444#######...........",
      "##...############4444444#######...........",
      "##...############.......###########...####",
      "##...############.......###########...####",
      "##...############.......####..............",
      "##...############.......####..............",
      "........#########.......####..............",
      "........#########.......####..............",
      "..........................................",
      "..........................................",
      "..........................................",
      "..........................................",
      "........#########.......####..............",
      "........#########.......####..............",
    ],
  },
];

export function sampleScene({ title, piece, rows, fromPose, toPose }: Sample): Scene {
  const symbols = rows.join("");
  const grid = emptyGrid(symbols.length / rows.length, rows.length);
  [...symbols].forEach((symbol, i) => {
    const kind = symbol === "#" ? WALL : /\d/.test(symbol) ? { cost: Number(symbol) } : GROUND;
    grid.cells[i] = kindIndex(grid, kind);
  });
  const find = (mark: string, pose?: string): Spot => {
    const i = symbols.indexOf(mark);
    return { x: i % grid.width, y: Math.floor(i / grid.width), pose };
  };
  const [from, to] = [find("S", fromPose), find("G", toPose)];
  return { title, grid, piece: { name: piece }, from, to, heat: false, why: true };
}
