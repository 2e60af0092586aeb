// The structs of the public headers. Each names the fields that we use, and the module says where
// they lie: wasm/generate.js reads this file.

import { bytes, readString, readWord, view, type Scratch } from "./memory.js";
import { native, type Pointer } from "./native.js";

interface Layout {
  offset: number;
  size: number;
  isDouble: boolean;
}

const layouts = new Map<string, Layout>();
for (let at = native.js_layout(); readWord(at) !== 0; at += 16) {
  const [offset, size, isDouble] = [readWord(at + 4), readWord(at + 8), readWord(at + 12) !== 0];
  layouts.set(readString(readWord(at)), { offset, size, isDouble });
}

/** The words of a text, which spaces and line breaks part. */
type Words<Text extends string, Found = never> = Text extends `${infer Word} ${infer Rest}`
  ? Words<Rest, Found | Exclude<Word extends `${infer Bare}\n` ? Bare : Word, "">>
  : Found | Text;

class Struct<Text extends string, Name extends string = Words<Text> & string> {
  readonly size: number;
  readonly offsets = {} as Record<Name, number>;
  readonly #fields: [Name, Layout][];
  /** It starts with its own size, which `write` fills in. */
  readonly #isSized: boolean;

  constructor(type: string, fields: Text) {
    const names = fields.trim().split(/\s+/) as Name[];
    this.size = (layouts.get(type) as Layout).size;
    this.#isSized = names[0] === "size";
    this.#fields = names.map((name) => [name, layouts.get(`${type}.${name}`) as Layout]);
    for (const [name, { offset }] of this.#fields) this.offsets[name] = offset;
  }

  /** Makes an array of these structs. A field that is left out is 0. */
  write(scratch: Scratch, items: readonly Partial<Record<Name, number | boolean>>[]): Pointer {
    const block = scratch.allocate(items.length * this.size);
    bytes().fill(0, block, block + items.length * this.size);
    const memory = view();
    items.forEach((item, index) => {
      const start = block + index * this.size;
      if (this.#isSized) memory.setInt32(start, this.size, true);
      for (const [name, { offset, size, isDouble }] of this.#fields) {
        if (item[name] === undefined) continue;
        const [at, value] = [start + offset, Number(item[name])];
        if (size === 4) memory.setInt32(at, value, true);
        else if (isDouble) memory.setFloat64(at, value, true);
        else if (size === 1) memory.setUint8(at, value);
        else memory.setBigUint64(at, BigInt(value), true);
      }
    });
    return block;
  }

  /** A uint64 past 2^53 is rounded. */
  read(start: Pointer): Record<Name, number> {
    const memory = view();
    const item = {} as Record<Name, number>;
    for (const [name, { offset, size, isDouble }] of this.#fields) {
      const at = start + offset;
      if (size === 4) item[name] = memory.getInt32(at, true);
      else if (isDouble) item[name] = memory.getFloat64(at, true);
      else if (size === 1) item[name] = memory.getUint8(at);
      else item[name] = Number(memory.getBigUint64(at, true));
    }
    return item;
  }

  readArray(at: Pointer, count: number): Record<Name, number>[] {
    return Array.from({ length: count }, (_, index) => this.read(at + index * this.size));
  }

  /** Calls a function that returns this struct by value. */
  returnedBy(scratch: Scratch, call: (result: Pointer) => void): Record<Name, number> {
    const result = scratch.allocate(this.size);
    call(result);
    return this.read(result);
  }
}

export const EVERY_LAYER = -1;

export const gmError = new Struct("gm_error", "line column message");
export const gmCell = new Struct("gm_cell", "x y");
export const gmPlace = new Struct("gm_place", "x y pose");
export const gmState = new Struct("gm_state", "place.x place.y place.pose layer counters");
export const gmRect = new Struct("gm_rect", "x y width height");
export const gmKind = new Struct("gm_kind", "symbol cost arrow");
export const gmFence = new Struct("gm_fence", "a.x a.y b.x b.y");
export const gmLink = new Struct("gm_link", "from.x from.y to.x to.y cost");
export const gmInflation = new Struct("gm_inflation", "size radius inscribed decay weight");
export const gmPatch = new Struct(
  "gm_patch",
  `size area.x area.y area.width area.height mask kinds kind_count cells costs heights layer
   spare_walls keep_symbols`,
);

export const gmPose = new Struct("gm_pose", "size name cells cell_count facing angle has_angle");
export const gmMove = new Struct(
  "gm_move",
  "size name from to dx dy dz cost rows curve curve_count",
);
export const gmCurvePoint = new Struct("gm_curve_point", "x y angle");
export const gmCounter = new Struct("gm_counter", "size name min max start");
export const gmCondition = new Struct("gm_condition", "count");
export const gmUnit = new Struct(
  "gm_unit",
  "size piece place.x place.y place.pose layer team control",
);

export const gmQuery = new Struct(
  "gm_query",
  `size starts start_count start_layers start_costs start_grid goals goal_count goal_layers
   goal_costs goal_grid blockers blocker_count blocker_layers allies ally_count ally_layers stops
   stop_count stop_layers via via_count via_layers visits visit_count visit_layers counters
   max_cost within nearest work_limit units unit team friends enemies advance tolerance
   angle_tolerance metric ties sight keep_heading lenient`,
);
export const gmPlanMove = new Struct("gm_plan_move", "name to.x to.y to.pose cost");
export const gmPathPoint = new Struct("gm_path_point", "x y layer reverse");
export const gmPose2d = new Struct("gm_pose2d", "x y yaw");
export const gmCount = new Struct("gm_count", "kind plans");
export const gmFieldArrays = new Struct(
  "gm_field_arrays",
  "size area.x area.y area.width area.height layer pose costs moves neighbours ends",
);

export const gmReadOptions = new Struct(
  "gm_read_options",
  `size legend level format resolution skip_lines skip_columns unknown costs free_thresh
   occupied_thresh wall_layers wall_layer_count wall_properties wall_property_count wall_tiles piece
   layer_files layer_file_count heights height_legend keepout speed_mask project spelling layers wrap
   costmap own_heights`,
);
export const gmNamedPlace = new Struct("gm_named_place", "size name cell.x cell.y layer angle");
export const gmPoint = new Struct("gm_point", "x y");
export const gmFrame = new Struct("gm_frame", "resolution origin.x origin.y width height");
export const gmLatticeOptions = new Struct(
  "gm_lattice_options",
  "size map resolution footprint no_reverse",
);

/** A rectangle as the fields of the struct that holds it. */
export function areaFields(rect: Record<"x" | "y" | "width" | "height", number>): object {
  const { x, y, width, height } = rect;
  return { "area.x": x, "area.y": y, "area.width": width, "area.height": height };
}
