// Loads the WebAssembly module and declares the C functions that we call.
//
// In the wasm32 ABI a struct passed by value is a pointer to a copy, and one returned by value is
// written through an extra first argument. wasm/CMakeLists.txt exports each gm_ name listed here.

import { inflateSync } from "fflate";
import deflatedModule from "gridmove:wasm";

export type Pointer = number;
type Status = number;
type P = Pointer;

interface Native {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): P;
  free(block: P): void;

  gm_version(): P;
  gm_status_name(status: Status): P;

  gm_map_from_walls: MapFromRows;
  gm_map_from_costs: MapFromRows;
  gm_map_from_kinds(
    cells: P,
    width: number,
    height: number,
    stride: number,
    kinds: P,
    count: number,
    allocator: 0,
    map: P,
    error: P,
  ): Status;
  gm_map_free(map: P): void;
  gm_map_width(map: P): number;
  gm_map_height(map: P): number;
  gm_map_cell(result: P, map: P, x: number, y: number): void;
  gm_map_set_cells(map: P, area: P, kind: P, error: P): Status;
  gm_map_add_fence(map: P, fence: P, error: P): Status;
  gm_map_remove_fence(map: P, fence: P, error: P): Status;
  gm_map_add_link(map: P, link: P, error: P): Status;
  gm_map_remove_links(map: P, from: P, to: P, error: P): Status;

  gm_map_file_parse(bytes: P, length: number, options: P, file: P, error: P): Status;
  gm_map_file_free(file: P): void;
  gm_map_file_take(file: P): P;
  gm_map_file_format(file: P): P;
  gm_map_file_rule(file: P): P;
  gm_map_file_note(file: P, index: number): P;
  gm_map_file_starts(file: P, count: P): P;
  gm_map_file_goals(file: P, count: P): P;

  gm_piece_parse(text: P, length: number, allocator: 0, piece: P, error: P): Status;
  gm_piece_named(name: P, resolution: number, allocator: 0, piece: P, error: P): Status;
  gm_builtin_name(index: number): P;
  gm_piece_free(piece: P): void;
  gm_piece_name(piece: P): P;
  gm_piece_text(piece: P): P;
  gm_piece_pose(piece: P, index: number): P;
  gm_piece_warning(piece: P, index: number): P;
  gm_piece_find_pose(piece: P, name: P, pose: P, error: P): Status;

  gm_plan_cost(plan: P): number;
  gm_plan_start(result: P, plan: P): void;
  gm_plan_length(plan: P): number;
  gm_plan_moves(plan: P): P;
  gm_plan_free(plan: P): void;

  gm_planner_new(map: P, piece: P, options: 0, planner: P, error: P): Status;
  gm_planner_free(planner: P): void;
  gm_planner_solve(planner: P, query: P, plan: P, error: P): Status;
  gm_planner_cost(planner: P, query: P, cost: P, error: P): Status;
  gm_planner_costs(planner: P, query: P, costs: P, error: P): Status;
  gm_planner_count(planner: P, query: P, count: P, error: P): Status;
  gm_planner_why(planner: P, query: P, walls: P, count: P, error: P): Status;
  gm_planner_field(planner: P, query: P, field: P, error: P): Status;

  gm_field_free(field: P): void;
  gm_field_cost(field: P, place: P): number;
  gm_field_bounds(result: P, field: P): void;
  gm_field_read(field: P, area: P, pose: number, costs: P, stride: number, error: P): Status;
  gm_field_plan(field: P, place: P, plan: P, error: P): Status;
  gm_field_next(field: P, place: P, move: P, error: P): Status;
}

export type MapFromRows = (
  cells: P,
  width: number,
  height: number,
  stride: number,
  allocator: 0,
  map: P,
  error: P,
) => Status;

// libc asks the system about files, of which there are none here: every call gets WASI's EBADF.
const BAD_DESCRIPTOR = 8;
const noSystem = new Proxy({}, { get: () => () => BAD_DESCRIPTOR });

// The module is inside this file and starts at once: a separate file or a top-level `await` would
// need configuring in most bundlers, and would make a worker miss its first message.
const instance = new WebAssembly.Instance(new WebAssembly.Module(inflateSync(deflatedModule)), {
  wasi_snapshot_preview1: noSystem,
});

export const native = instance.exports as unknown as Native;
native._initialize();
