// The scenes that are a click away.

import { emptyGrid, GROUND, kindIndex, WALL } from "./scene.js";
import type { Look, PieceSource, Scene, Spot } from "./scene.js";

export interface Sample {
  /** Its fragment in the address. People keep these, so none may change. */
  id: string;
  label: string;
  title: string;
  about: string;
  piece: PieceSource;
  /**
   * `#` is a wall, a digit a terrain cost, S the start and G the goal; the keys of `looks` are
   * symbols. An empty row parts floors.
   */
  rows: string[];
  heights?: string[];
  looks?: Record<string, Look>;
  toPose?: string;
}

export const SAMPLES: readonly [Sample, ...Sample[]] = [
  {
    id: "robot",
    label: "Robot",
    title: "The robot puzzle",
    about: "A 1×2 robot shifts by a cell, or pivots about either end where it has room to swing.",
    piece: { name: "domino" },
    rows: [
      "S..##........",
      ".......#..#..",
      ".#.#####..#..",
      ".#........#..",
      "....###...#..",
      "......#...#..",
      "..#...#......",
      "..#...#......",
      "..########..G",
    ],
  },
  {
    id: "rook",
    label: "Rook",
    title: "The rook in the castle",
    about: "A rook rides any distance along a row or a column, and each ride counts as one move.",
    piece: { name: "rook" },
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
    id: "ice",
    label: "Ice",
    title: "Sliding on ice",
    about: "The puck stops only when it hits something. Gliding over the goal does not count.",
    piece: { name: "ice" },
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
    id: "block",
    label: "Rolling block",
    title: "The rolling block",
    about: "A 1×1×2 block tips over its edges. It must end standing upright on the goal.",
    piece: { name: "roller" },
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
    id: "warehouse",
    label: "Warehouse",
    title: "A warehouse vehicle",
    about:
      "A 5×3 vehicle turns only where its corners have room. Erase the slow floor for a short cut.",
    piece: { name: "vehicle:5x3" },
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
  {
    id: "keys",
    label: "Keys",
    title: "Keys and doors",
    about: "Each door needs its key, and the goal counts only once the thief has the gem.",
    piece: {
      text: `piece thief
symmetry all
move step by 1,0

flag red
touch r then red = 1
terrain R wall if not red

flag blue
touch b then blue = 1
terrain B wall if not blue

flag gem
touch $ then gem = 1
goal if gem
`,
    },
    looks: {
      r: { icon: "key", hue: 350 },
      R: { icon: "door", hue: 350 },
      b: { icon: "key", hue: 215 },
      B: { icon: "door", hue: 215 },
      $: { icon: "gem", hue: 165 },
    },
    rows: [
      "S...#....#...",
      ".##.#.##.#.$.",
      ".#..R.#b.#...",
      ".#.##.#.##B#B",
      "...#..#......",
      ".#.#.####.##.",
      ".#r#.R....#..",
      ".###.####.#.#",
      ".....#......G",
    ],
  },
  {
    id: "ice-floor",
    label: "Ice floor",
    title: "An ice floor",
    about: "On ice the skater slides until a rock or plain floor stops it. On floor it steps.",
    piece: {
      text: `piece skater
symmetry all

# After each step, it goes on if it is on ice.
move skate by 1,0 slide while ~
`,
    },
    looks: { "~": { icon: "ice", hue: 198 } },
    rows: [
      "S.~~~~#~~#~~~~",
      ".~~~##~~~#~~~~",
      "~~~~~~~~~~~~~#",
      "~~~~~~~~~~~~~~",
      "~~~~#~~~~~~~~~",
      "~~~~#~~~#~~~~#",
      "#~~~~~.~~~~~~~",
      "~~~~~~.~~~~G~~",
      "~~#.~~~~~~~~~~",
      "#~~~~~~~#~~#~#",
    ],
  },
  {
    id: "switches",
    label: "Switches",
    title: "Switches and bridges",
    about: "Switches work the bridges. Stand upright on the cross, but never on cracked tiles.",
    piece: {
      text: `piece block
symmetry all

flag west
touch A then toggle west
terrain a wall if not west
flag east
touch B for upright then toggle east
terrain b wall if not east
terrain f wall for upright

pose upright
  o
pose horizontal
  oo
pose vertical
  o
  o

move tip upright -> horizontal by 1,0
move tip horizontal -> upright by 2,0
move roll horizontal -> horizontal by 0,1
`,
    },
    looks: {
      A: { icon: "switch", hue: 170 },
      a: { icon: "bridge", hue: 170 },
      B: { icon: "cross", hue: 215 },
      b: { icon: "bridge", hue: 215 },
      f: { icon: "cracked", hue: 40 },
    },
    toPose: "upright",
    rows: [
      "....###...ff...",
      ".S..###...ff...",
      "....aaa...##.B.",
      "....###...###..",
      "##..####b####..",
      "#...####b######",
      "#.A.###...ff.G.",
      "#...###...ff...",
      "#######...##...",
    ],
  },
  {
    id: "hill",
    label: "Hill",
    title: "Up the hill",
    about: "The hiker climbs at most 1 a step, so it winds up the ramps between the cliffs.",
    piece: {
      text: `piece hiker
symmetry all

# Up by at most 1, or down by at most 2.
move step by 1,0 rise -2..1 climb 2
`,
    },
    rows: [
      "...................",
      "...................",
      "...................",
      "...................",
      "...................",
      "...................",
      ".........G.........",
      "...................",
      "...................",
      "...................",
      "...................",
      "...................",
      "S..................",
    ],
    heights: [
      "0000000000000000000",
      "0000222222222220000",
      "0022224444444222200",
      "0022444445444442200",
      "0224446666666444220",
      "0224466688866644220",
      "0224467888886644320",
      "0224466688866644220",
      "0224446666666444220",
      "0022444444444442200",
      "0022224444444222200",
      "0000222222222220000",
      "0000000001000000000",
    ],
  },
  {
    id: "floors",
    label: "Floors",
    title: "Two floors",
    about: "Walls part the ground floor, so the way leads up the stairs, across and down again.",
    piece: {
      text: `piece visitor
symmetry all

move step by 1,0

# A third number changes floor.
move up by 0,0,1 from U cost 2
move down by 0,0,-1 from D
`,
    },
    looks: { U: { icon: "up", hue: 165 }, D: { icon: "down", hue: 215 } },
    rows: [
      "S..#....",
      "##.#.##.",
      "...#.#U.",
      ".###.###",
      ".U.#....",
      ".###.##.",
      "..U#.#G.",
      "",
      "...#....",
      ".#.#.##.",
      ".#...#D.",
      ".#######",
      ".D#.....",
      "###.###.",
      "..D.#...",
    ],
  },
  {
    id: "parking",
    label: "Parking",
    title: "A car that parks",
    about:
      "It steers along arcs of radius 5 or more, and backs into the bay. Dashes are in reverse.",
    piece: { name: "vehicle:7x3,radius=5" },
    toPose: "north",
    rows: [
      "........................................",
      ".###..###..###.......###..###..###..###.",
      ".###..###..###.......###..###..###..###.",
      ".###..###..###.......###..###..###..###.",
      ".###..###..###.......###..###..###..###.",
      ".###..###..###.......###..###..###..###.",
      ".###..###..###.......###..###..###..###.",
      ".###..###..###.......###..###..###..###.",
      "........................................",
      "........................................",
      "........................................",
      "........................................",
      "....S...................................",
      "........................................",
      "........................................",
      "........................................",
      "........................................",
      "........................................",
      ".###..###..###..###..###.......###..###.",
      ".###..###..###..###..###.......###..###.",
      ".###..###..###..###..###.......###..###.",
      ".###..###..###..###..###...G...###..###.",
      ".###..###..###..###..###.......###..###.",
      ".###..###..###..###..###.......###..###.",
      ".###..###..###..###..###.......###..###.",
      "........................................",
    ],
  },
];

export function sampleScene(sample: Sample): Scene {
  const { title, about, piece, rows, heights, looks = {}, toPose } = sample;
  const symbols = rows.join("");
  const width = rows[0]?.length ?? 0;
  const layers = rows.filter((row) => row === "").length + 1;
  const grid = emptyGrid({ width, height: symbols.length / width / layers, layers });
  [...symbols].forEach((symbol, i) => {
    const plain = symbol === "#" ? WALL : /\d/.test(symbol) ? { cost: Number(symbol) } : GROUND;
    grid.cells[i] = kindIndex(grid, symbol in looks ? { symbol, cost: 1 } : plain);
  });
  if (heights) grid.heights = Uint8Array.from(heights.join(""), Number);
  const find = (mark: string, pose?: string): Spot => {
    const i = symbols.indexOf(mark);
    const row = Math.floor(i / width);
    return { x: i % width, y: row % grid.height, z: Math.floor(row / grid.height), pose };
  };
  const [from, to] = [find("S"), find("G", toPose)];
  return { title, about, grid, looks, piece, from, to, heat: false, why: true };
}
