import * as check from "./arguments.js";
import { make } from "./call.js";
import { Handle } from "./handle.js";
import type { GridMap } from "./map.js";
import { readList, readString, Scratch, utf8 } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { Owner } from "./owner.js";
import { gmCell, gmCounter, gmCurvePoint, gmLatticeOptions, gmMove, gmPose } from "./structs.js";
import type { Cell, Direction } from "./types.js";

export interface Pose {
  readonly name: string;
  /** The cells that it covers, counted from its origin. */
  readonly cells: readonly Cell[];
  readonly facing: Direction | null;
  /** Its true heading, in degrees from east toward north. */
  readonly angle: number | null;
}

/** A whole number that the piece carries. */
export interface Counter {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  readonly start: number;
}

/** In cells from the position before the step, with the heading there in degrees. */
export interface CurvePoint {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
}

/** By gm_rows. */
const ROWS = [null, "even-rows", "odd-rows", "even-columns", "odd-columns"] as const;

export interface PieceMove {
  readonly name: string;
  /** Poses. */
  readonly from: string;
  readonly to: string;
  /** Of one step. */
  readonly dx: number;
  readonly dy: number;
  readonly dz: number;
  readonly cost: number;
  /** Where alone the move exists. */
  readonly on: (typeof ROWS)[number];
  /** What its pivot follows between its ends; empty if it goes straight. */
  readonly curve: readonly CurvePoint[];
}

export interface PieceOptions {
  /** The map that it is for, which gives the resolution, and an SBPL environment its speeds. */
  map?: GridMap;
  /** Metres in a cell. */
  resolution?: number;
  /** A body for a lattice: "1.2x0.8m", "round:0.6m", or a polygon's corners in metres. */
  footprint?: string | readonly (readonly [x: number, y: number])[];
  /** With false, Nav2's primitives are not also driven backward. */
  reverse?: boolean;
}

/** Some poses and some moves. A piece never changes. */
export class Piece extends Owner {
  /** The names of the built-in pieces. */
  static readonly builtins: readonly string[] = readList(native.gm_builtin_name, readString);

  readonly name: string;
  /** After symmetry. The first is the pose of a start that names none. */
  readonly poses: readonly Pose[];
  readonly counters: readonly Counter[];
  /** Those that its rules name. */
  readonly symbols: readonly string[];
  readonly warnings: readonly string[];
  #moves: readonly PieceMove[] | undefined;

  private constructor(handle: Handle) {
    super(handle);
    const piece = handle.pointer;
    this.name = readString(native.gm_piece_name(piece));
    this.poses = readList((index) => native.gm_piece_pose(piece, index), readPose);
    this.counters = readList((index) => native.gm_piece_counter(piece, index), readCounter);
    this.symbols = readList((index) => native.gm_piece_symbol(piece, index), readString);
    this.warnings = readList((index) => native.gm_piece_warning(piece, index), readString);
  }

  /**
   * A built-in piece ("rook"), one with parameters ("rook:limit=3") or a vehicle ("vehicle:5x3").
   * A vehicle measured in metres needs a resolution, and "hex" follows the stagger of `map`.
   */
  static named(name: string, options: Pick<PieceOptions, "map" | "resolution"> = {}): Piece {
    const resolution = resolutionOf(check.options("the options", options, ["map", "resolution"]));
    const layout = options.map?.layout ?? "square";
    const whole = name === "hex" && layout !== "square" ? layout.replace("-", ":") : name;
    return Piece.#make((scratch, ...out) =>
      native.gm_piece_named(scratch.string(check.string("name", whole)), resolution, 0, ...out),
    );
  }

  /** Reads a piece file, an SBPL .mprim or a Nav2 lattice. An error has its line and column. */
  static parse(text: string, options: PieceOptions = {}): Piece {
    const data = utf8(check.string("text", text));
    check.options("the options", options, ["map", "resolution", "footprint", "reverse"]);
    const { map, footprint, reverse = true } = options;
    const resolution = resolutionOf(options);
    const body = Array.isArray(footprint) ? JSON.stringify(footprint) : footprint;
    return Piece.#make((scratch, piece, error) => {
      const at = scratch.copy(data);
      const shape = body === undefined ? 0 : scratch.string(check.string("footprint", body));
      if (native.gm_is_lattice(at, data.length)) {
        const no_reverse = !check.boolean("reverse", reverse);
        const settings = {
          map: map?.source.file?.pointer,
          resolution,
          footprint: shape,
          no_reverse,
        };
        const lattice = gmLatticeOptions.write(scratch, [settings]);
        return native.gm_lattice_parse(at, data.length, lattice, piece, error);
      }
      if (shape === 0) return native.gm_piece_parse(at, data.length, 0, piece, error);
      const bare = make(scratch, (...out) => native.gm_piece_parse(at, data.length, 0, ...out));
      const status = native.gm_piece_with_body(bare.pointer, shape, resolution, 0, piece, error);
      native.gm_piece_free(bare.pointer);
      return status;
    });
  }

  static #make(body: (scratch: Scratch, piece: Pointer, error: Pointer) => number): Piece {
    const { pointer } = Scratch.run((scratch) => make(scratch, (...out) => body(scratch, ...out)));
    return new Piece(new Handle("piece", pointer, native.gm_piece_free));
  }

  /** A piece file that makes this piece again. */
  get text(): string {
    return readString(native.gm_piece_text(this.handle.pointer));
  }

  /** After symmetry. A field's arrays give indices into this. */
  get moves(): readonly PieceMove[] {
    const read = (at: Pointer): PieceMove => {
      const { name, from, to, dx, dy, dz, cost, rows, curve, curve_count } = gmMove.read(at);
      return {
        name: readString(name),
        from: (this.poses[from] as Pose).name,
        to: (this.poses[to] as Pose).name,
        ...{ dx, dy, dz, cost, on: ROWS[rows] ?? null },
        curve: gmCurvePoint.readArray(curve, curve_count),
      };
    };
    return (this.#moves ??= readList((i) => native.gm_piece_move(this.handle.pointer, i), read));
  }
}

function resolutionOf({ map, resolution }: PieceOptions): number {
  if (map !== undefined && !(map instanceof Owner && "resolution" in map)) {
    check.refuse("map", "a GridMap", map);
  }
  return check.number("resolution", resolution ?? map?.resolution ?? 0);
}

function readPose(at: Pointer): Pose {
  const { name, cells, cell_count, facing, angle, has_angle } = gmPose.read(at);
  return {
    name: readString(name),
    cells: gmCell.readArray(cells, cell_count),
    facing: check.DIRECTIONS[facing] ?? null,
    angle: has_angle ? angle : null,
  };
}

function readCounter(at: Pointer): Counter {
  const { name, min, max, start } = gmCounter.read(at);
  return { name: readString(name), min, max, start };
}
