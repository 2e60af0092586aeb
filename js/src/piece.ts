import * as check from "./arguments.js";
import { make } from "./call.js";
import { Handle } from "./handle.js";
import { readList, readString, Scratch, utf8 } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { Owner } from "./owner.js";
import { gmCell, gmPose } from "./structs.js";
import type { Cell, Direction } from "./types.js";

export interface Pose {
  readonly name: string;
  /** The cells that it covers, counted from its origin. */
  readonly cells: readonly Cell[];
  readonly facing: Direction | null;
}

/** Some poses and some moves. A piece never changes. */
export class Piece extends Owner {
  /** The names of the built-in pieces. */
  static readonly builtins: readonly string[] = readList(native.gm_builtin_name, readString);

  readonly name: string;
  /** After symmetry. The first is the pose of a start that names none. */
  readonly poses: readonly Pose[];
  readonly warnings: readonly string[];

  private constructor(handle: Handle) {
    super(handle);
    const piece = handle.pointer;
    this.name = readString(native.gm_piece_name(piece));
    this.poses = readList((index) => native.gm_piece_pose(piece, index), readPose);
    this.warnings = readList((index) => native.gm_piece_warning(piece, index), readString);
  }

  /**
   * A built-in piece ("rook"), one with parameters ("rook:limit=3") or a vehicle ("vehicle:5x3").
   * A vehicle measured in metres needs `resolution`, the metres in a cell.
   */
  static named(name: string, options: { resolution?: number } = {}): Piece {
    const { resolution = 0 } = check.options("the options", options, ["resolution"]);
    check.number("resolution", resolution);
    return Piece.#make((scratch, piece, error) =>
      native.gm_piece_named(
        scratch.string(check.string("name", name)),
        resolution,
        0,
        piece,
        error,
      ),
    );
  }

  /** Reads the text of a piece file. An error has its line and column. */
  static parse(text: string): Piece {
    const data = utf8(check.string("text", text));
    return Piece.#make((scratch, piece, error) =>
      native.gm_piece_parse(scratch.copy(data), data.length, 0, piece, error),
    );
  }

  static #make(body: (scratch: Scratch, piece: Pointer, error: Pointer) => number): Piece {
    const { pointer } = Scratch.run((scratch) =>
      make(scratch, (piece, error) => body(scratch, piece, error)),
    );
    return new Piece(new Handle("piece", pointer, native.gm_piece_free));
  }

  /** A piece file that makes this piece again. */
  get text(): string {
    return readString(native.gm_piece_text(this.handle.pointer));
  }
}

function readPose(at: Pointer): Pose {
  const { name, cells, cellCount, facing } = gmPose.read(at);
  return {
    name: readString(name),
    cells: gmCell.readArray(cells, cellCount),
    facing: check.DIRECTIONS[facing] ?? null,
  };
}
