// Reads a map from text or from the content of a file, with the files that it names.

import * as check from "./arguments.js";
import { make } from "./call.js";
import { Frame } from "./frame.js";
import { Handle } from "./handle.js";
import { withCallbacks } from "./host/imports.js";
import { readList, readString, readWord, Scratch, utf8, words } from "./memory.js";
import { native, type Pointer } from "./native.js";
import { Piece } from "./piece.js";
import { gmCell, gmFrame, gmNamedPlace, gmReadOptions } from "./structs.js";
import type { Cell, Content, ReadOptions } from "./types.js";

// prettier-ignore
export const ROW_KEYS = [
  "legend", "costs", "piece", "layers", "wrap", "heights", "heightLegend", "resolution",
] as const;
// prettier-ignore
const READ_KEYS = [
  ...ROW_KEYS, "format", "skipLines", "skipColumns", "files", "layer", "wallLayer", "wallProperty",
  "wallTiles", "project", "level", "unknown", "freeThresh", "occupiedThresh", "costmap", "keepout",
  "speedMask",
] as const;

/** By gm_layout. */
// prettier-ignore
const LAYOUTS = [
  "square", "hex-odd-rows", "hex-even-rows", "hex-odd-columns", "hex-even-columns",
] as const;
const SPELL_PROPERTIES = 2;

export type Layout = (typeof LAYOUTS)[number];
export type NamedPlace = Cell & { name: string; yaw?: number };

/** What a map's text or file said of it. */
export interface Reading {
  format: string;
  rule: string;
  notes: string[];
  starts: Cell[];
  goals: Cell[];
  places: NamedPlace[];
  layout: Layout;
  /** @internal */
  frame: Frame;
  /** @internal The gm_map_file, without its map. A lattice takes its settings from it. */
  file: Handle;
}

/** The caller owns `map` and the reading's file. */
export function readMap(
  content: Content,
  options: ReadOptions,
): { map: Pointer; reading: Reading } {
  const data = toBytes("content", content);
  check.options("the options", options, READ_KEYS);
  return Scratch.run((scratch) => {
    const own = new Map<string, Uint8Array>();
    const settings = writeReadOptions(scratch, options, own);
    const { files = {} } = options;
    function supply(path: Pointer, bytes: Pointer, length: Pointer): boolean {
      const name = readString(path);
      const found = own.get(name) ?? lookUp(files, name);
      if (found === undefined) return false;
      const file = toBytes(`the file ${JSON.stringify(name)}`, found);
      const copy = scratch.copy(file);
      words(bytes, 1)[0] = copy;
      words(length, 1)[0] = file.length;
      return true;
    }
    let pointer = 0;
    try {
      withCallbacks({ supply }, () => {
        pointer = make(scratch, (file, error) =>
          native.gm_map_file_parse(scratch.copy(data), data.length, settings, file, error),
        ).pointer;
      });
    } catch (error) {
      native.gm_map_file_free(pointer);
      throw error;
    }
    const map = native.gm_map_file_take(pointer);
    return { map, reading: describeFile(scratch, pointer, native.gm_map_layers(map) > 1) };
  });
}

function lookUp(files: NonNullable<ReadOptions["files"]>, path: string): Content | undefined {
  if (typeof files === "function") return files(path) ?? undefined;
  if (files instanceof Map) return files.get(path);
  return Object.hasOwn(files, path) ? (files as Record<string, Content>)[path] : undefined;
}

export function toBytes(name: string, content: Content): Uint8Array {
  if (typeof content === "string") return utf8(content);
  if (content instanceof Uint8Array) return content;
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (Array.isArray(content) && content.every((row) => typeof row === "string")) {
    return utf8(content.join("\n"));
  }
  if (Array.isArray(content) || Object.prototype.toString.call(content) === "[object Object]") {
    return utf8(JSON.stringify(content));
  }
  return check.refuse(name, "a string, a Uint8Array, an ArrayBuffer or parsed JSON", content);
}

function legendText(name: string, legend: ReadOptions["legend"]): string | undefined {
  if (legend === undefined || typeof legend === "string") return legend;
  if (typeof legend !== "object" || legend === null || Symbol.iterator in legend) {
    check.refuse(name, "a string or a plain object", legend);
  }
  const isWall = (cost: unknown): boolean => name === "legend" && (cost === 0 || cost === Infinity);
  const entries = Object.entries(legend).map(
    ([symbol, value]) => `${symbol}=${isWall(value) ? "wall" : value}`,
  );
  return entries.join(",") || undefined;
}

/** The library asks for further grids by path, so each goes into `own` under its option's name. */
function writeReadOptions(
  scratch: Scratch,
  options: ReadOptions,
  own: Map<string, Uint8Array>,
): Pointer {
  const text = (name: string, value: string | undefined): Pointer =>
    value === undefined ? 0 : scratch.string(check.string(name, value));
  const file = (name: string, content: Content | undefined): Pointer => {
    if (content !== undefined) own.set(name, toBytes(name, content));
    return content === undefined ? 0 : scratch.string(name);
  };
  const names = (name: string, given: string | readonly string[] = []): Pointer[] =>
    [given].flat().map((item) => scratch.string(check.string(name, item)));
  const flag = (name: keyof ReadOptions): boolean => check.boolean(name, options[name] ?? false);

  const { piece, heights, unknown, wallTiles, files = {} } = options;
  if (piece !== undefined && !(piece instanceof Piece)) check.refuse("piece", "a Piece", piece);
  if (!(files instanceof Object)) check.refuse("files", "an object, a Map or a function", files);
  const wallLayers = names("wallLayer", options.wallLayer);
  const wallProperties = names("wallProperty", options.wallProperty);
  const layers = check.list("layer", options.layer ?? []).map((map, i) => file(`layer[${i}]`, map));
  const settings = gmReadOptions.write(scratch, [
    {
      spelling: SPELL_PROPERTIES,
      legend: text("legend", legendText("legend", options.legend)),
      format: text("format", options.format),
      level: text("level", options.level),
      resolution: Frame.of(1, 1, { resolution: options.resolution }).resolution,
      skip_lines: check.int32("skipLines", options.skipLines ?? -1),
      skip_columns: check.int32("skipColumns", options.skipColumns ?? -1),
      unknown: unknown === undefined ? 0 : 1 + check.choice("unknown", unknown, ["free", "wall"]),
      free_thresh: check.number("freeThresh", options.freeThresh ?? -1),
      occupied_thresh: check.number("occupiedThresh", options.occupiedThresh ?? -1),
      wall_layers: scratch.words(wallLayers),
      wall_layer_count: wallLayers.length,
      wall_properties: scratch.words(wallProperties),
      wall_property_count: wallProperties.length,
      wall_tiles: text(
        "wallTiles",
        Array.isArray(wallTiles) ? wallTiles.join() : (wallTiles as string),
      ),
      layer_files: scratch.words(layers),
      layer_file_count: layers.length,
      heights: typeof heights === "boolean" ? 0 : file("heights", heights),
      own_heights: heights === true,
      project: file("project", options.project),
      height_legend: text("heightLegend", legendText("heightLegend", options.heightLegend)),
      keepout: file("keepout", options.keepout),
      speed_mask: file("speedMask", options.speedMask),
      costs: flag("costs"),
      costmap: flag("costmap"),
      layers: flag("layers"),
      wrap: options.wrap === "z" || flag("wrap"),
      piece: piece?.handle.pointer,
    },
  ]);
  native.js_ask_host_for_files(settings);
  return settings;
}

function describeFile(scratch: Scratch, file: Pointer, isLayered: boolean): Reading {
  const count = scratch.allocate(4);
  const marks = (cells: Pointer, layers: Pointer): Cell[] =>
    gmCell
      .readArray(cells, readWord(count))
      .map((cell, i) => (isLayered ? { ...cell, z: readWord(layers + 4 * i) } : cell));
  const lie = gmFrame.returnedBy(scratch, (result) => native.gm_map_file_frame(result, file));
  const origin = { x: lie["origin.x"], y: lie["origin.y"] };
  const yDown = native.gm_map_file_y_down(file) !== 0;
  const frame = new Frame(lie.width, lie.height, lie.resolution, origin, yDown);

  function readPlace(at: Pointer): NamedPlace {
    const { name, "cell.x": x, "cell.y": y, layer, angle } = gmNamedPlace.read(at);
    const place: NamedPlace = { name: readString(name), x, y };
    if (isLayered) place.z = layer;
    if (angle >= 0) place.yaw = frame.yaw(angle);
    return place;
  }

  return {
    format: readString(native.gm_map_file_format(file)),
    rule: readString(native.gm_map_file_rule(file)),
    notes: readList((index) => native.gm_map_file_note(file, index), readString),
    starts: marks(native.gm_map_file_starts(file, count), native.gm_map_file_start_layers(file)),
    goals: marks(native.gm_map_file_goals(file, count), native.gm_map_file_goal_layers(file)),
    places: readList((index) => native.gm_map_file_place(file, index), readPlace),
    layout: LAYOUTS[native.gm_map_file_layout(file)] ?? "square",
    frame,
    file: new Handle("map", file, native.gm_map_file_free),
  };
}
