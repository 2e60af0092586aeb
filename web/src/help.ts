// The piece language in brief. docs/pieces.md is the whole of it.

/** `example` is valid in a piece that has declared what the examples before it declare. */
export interface Entry {
  /** The words whose presence on a line makes this entry its help. */
  words: string;
  example: string;
  meaning: string;
}

const entry = (words: string, example: string, meaning: string): Entry => ({
  words,
  example,
  meaning,
});

export const STATEMENTS: readonly Entry[] = [
  entry("piece", "piece robot", "Names the piece. It comes first."),
  entry("symmetry", "symmetry all", "Adds each move turned (rotate), or mirrored too (all)."),
  entry("pose", "pose tall\n  o\n  o", "A footprint: o is covered, . is not, @ is the origin."),
  entry("move", "move go tall -> tall by 1,0", "A step right and down. One pose needs no names."),
  entry("flag", "flag key", "A counter that is 0 or 1."),
  entry("counter", "counter fuel 0..9 start 5", "A number that the piece carries."),
  entry("terrain", "terrain D wall if not key", "What a symbol costs this piece, or wall."),
  entry("touch", "touch k then key = 1", "Fires when a move lands on the symbol."),
  entry("goal", "goal if key", "The goal counts only while this holds."),
];

/** These follow `move NAME by DX,DY`. */
export const CLAUSES: readonly Entry[] = [
  entry("clear", "clear 1,1", "These cells must be free too."),
  entry("ride", "ride 1..3", "Repeats the step, and may land after any count."),
  entry("slide", "slide", "Repeats the step until it is blocked."),
  entry("while", "slide while ~", "Goes on only while it is on these symbols."),
  entry("cost", "cost 2 per step", "Multiplied by the terrain, unless flat. The default is 1."),
  entry("if", "if key and fuel > 0", "Holds only while the tests do."),
  entry("then toggle", "then fuel -= 1", "Changes counters with =, +=, -= or toggle."),
  entry("from onto", "from U onto not ~", "The symbols under it, before and after."),
  entry("forced", "forced", "Where it is legal, no other move is."),
  entry("fixed", "fixed", "Symmetry makes no images of it."),
  entry("rise", "rise -2..1", "The height that a step may gain."),
  entry("climb descend", "climb 2 descend 1", "The price of each unit up, or down."),
];

export const FLOORS = entry("", "move up by 0,0,1", "A third number changes floor.");

/** The entries that explain a line, the most particular last. */
export function helpFor(line: string): Entry[] {
  const [first = "", ...rest] = line.replace(/(^|\s)#.*/, "").match(/\S+/g) ?? [];
  const has = (words: string[]) => (entry: Entry) =>
    entry.words.split(" ").some((word) => words.includes(word));
  const floors = first === "move" && /\bby\s+\S+,\S+,/.test(line) ? [FLOORS] : [];
  // The word after the first is a name, whatever it looks like.
  return [...STATEMENTS.filter(has([first])), ...floors, ...CLAUSES.filter(has(rest.slice(1)))];
}
