// Starts the WebAssembly module and declares the C functions that we call.
//
// In the wasm32 ABI a struct passed by value is a pointer to a copy, and one returned by value is
// written through an extra first argument. wasm/generate.js exports each function listed here.

import deflatedModule from "gridmove:wasm";
import { inflateRaw } from "pako";
import { hostImports } from "./host/imports.js";

export type Pointer = number;
type Status = number;
type P = Pointer;
type N = number;
/** 0 or 1. */
type Bool = number;

interface Native {
  memory: { buffer: ArrayBuffer };
  _initialize(): void;
  malloc(bytes: N): P;
  free(block: P): void;

  js_layout(): P;
  js_ask_host_for_files(options: P): void;
  js_tell_host_of_progress(query: P): void;

  gm_version(): P;
  gm_status_name(status: Status): P;

  gm_map_from_walls: MapFromRows;
  gm_map_from_costs: MapFromRows;
  // prettier-ignore
  gm_map_from_kinds(cells: P, width: N, height: N, stride: N, kinds: P, count: N, allocator: 0,
    map: P, error: P): Status;
  gm_map_from_layers(layers: P, count: N, wrap: Bool, allocator: 0, map: P, error: P): Status;
  gm_map_free(map: P): void;
  gm_map_width(map: P): N;
  gm_map_height(map: P): N;
  gm_map_layers(map: P): N;
  gm_map_cell_in(result: P, map: P, x: N, y: N, layer: N): void;
  gm_map_has_heights(map: P): Bool;
  gm_map_elevation(map: P, x: N, y: N, layer: N): N;
  gm_map_sees(map: P, a: P, b: P, layer: N): Bool;
  gm_map_paste(map: P, patch: P, error: P): Status;
  gm_map_inflate(map: P, inflation: P, error: P): Status;
  gm_map_add_fence_in(map: P, fence: P, layer: N, error: P): Status;
  gm_map_remove_fence_in(map: P, fence: P, layer: N, error: P): Status;
  gm_map_add_link_in(map: P, link: P, fromLayer: N, toLayer: N, error: P): Status;
  gm_map_remove_links_in(map: P, from: P, to: P, fromLayer: N, toLayer: N, error: P): Status;
  gm_map_fences(map: P, fences: P, capacity: N): N;
  gm_map_fence_layers(map: P, layers: P, capacity: N): N;
  gm_map_links(map: P, links: P, capacity: N): N;
  gm_map_link_layers(map: P, layers: P, capacity: N): N;

  gm_map_file_parse(bytes: P, length: N, options: P, file: P, error: P): Status;
  gm_map_file_free(file: P): void;
  gm_map_file_take(file: P): P;
  gm_map_file_format(file: P): P;
  gm_map_file_rule(file: P): P;
  gm_map_file_note(file: P, index: N): P;
  gm_map_file_starts(file: P, count: P): P;
  gm_map_file_goals(file: P, count: P): P;
  gm_map_file_start_layers(file: P): P;
  gm_map_file_goal_layers(file: P): P;
  gm_map_file_place(file: P, index: N): P;
  gm_map_file_layout(file: P): N;
  gm_map_file_frame(result: P, file: P): void;
  gm_map_file_y_down(file: P): Bool;
  gm_costmap_kinds(unknown: N, kinds: P): void;

  gm_frame_cell(frame: P, point: P, cell: P, error: P): Status;
  gm_frame_point(result: P, frame: P, cell: P): void;
  gm_frame_pose(result: P, frame: P, yDown: Bool, point: P): void;
  // prettier-ignore
  gm_frame_cover(frame: P, yDown: Bool, corners: P, cornerCount: N, cells: P, capacity: N,
    count: P, error: P): Status;

  gm_piece_parse(text: P, length: N, allocator: 0, piece: P, error: P): Status;
  gm_piece_named(name: P, resolution: N, allocator: 0, piece: P, error: P): Status;
  gm_piece_with_body(piece: P, body: P, resolution: N, allocator: 0, made: P, error: P): Status;
  gm_is_lattice(bytes: P, length: N): Bool;
  gm_lattice_parse(bytes: P, length: N, options: P, piece: P, error: P): Status;
  gm_builtin_name(index: N): P;
  gm_piece_free(piece: P): void;
  gm_piece_name(piece: P): P;
  gm_piece_text(piece: P): P;
  gm_piece_pose(piece: P, index: N): P;
  gm_piece_move(piece: P, index: N): P;
  gm_piece_counter(piece: P, index: N): P;
  gm_piece_symbol(piece: P, index: N): P;
  gm_piece_warning(piece: P, index: N): P;
  gm_piece_goal(result: P, piece: P): void;
  gm_piece_find_pose(piece: P, name: P, pose: P, error: P): Status;
  gm_piece_find_counter(piece: P, name: P, counter: P, error: P): Status;
  gm_piece_find_heading(piece: P, angle: N, pose: P, error: P): Status;

  gm_units_new(map: P, allocator: 0, units: P, error: P): Status;
  gm_units_free(units: P): void;
  gm_units_put(units: P, id: N, unit: P, error: P): Status;
  gm_units_remove(units: P, id: N, error: P): Status;
  gm_units_at(units: P, x: N, y: N, layer: N): N;

  gm_plan_cost(plan: P): N;
  gm_plan_remaining(plan: P): N;
  gm_plan_length(plan: P): N;
  gm_plan_moves(plan: P): P;
  gm_plan_state(result: P, plan: P, moves: N): void;
  gm_plan_direction(plan: P, move: N): N;
  // prettier-ignore
  gm_plan_path(plan: P, piece: P, step: N, points: P, pointSize: N, capacity: N, count: P,
    error: P): Status;
  gm_plan_free(plan: P): void;
  // prettier-ignore
  gm_plan_check_states(map: P, piece: P, query: P, states: P, moves: P, count: N, cost: N,
    badMove: P, error: P): Status;

  gm_planner_new(map: P, piece: P, options: 0, planner: P, error: P): Status;
  gm_planner_free(planner: P): void;
  gm_planner_solve(planner: P, query: P, plan: P, error: P): Status;
  gm_planner_cost(planner: P, query: P, cost: P, error: P): Status;
  gm_planner_costs(planner: P, query: P, costs: P, error: P): Status;
  gm_planner_count(planner: P, query: P, count: P, error: P): Status;
  gm_planner_why(planner: P, query: P, walls: P, count: P, error: P): Status;
  gm_planner_why_layers(planner: P): P;
  gm_planner_plans(planner: P, query: P, plans: P, capacity: N, count: P, error: P): Status;
  gm_planner_moves(planner: P, query: P, moves: P, capacity: N, count: P, error: P): Status;
  gm_planner_traps(planner: P, query: P, most: N, traps: P, count: P, error: P): Status;
  gm_planner_smooth(planner: P, query: P, plan: P, waypoints: P, count: P, error: P): Status;
  gm_planner_field(planner: P, query: P, field: P, error: P): Status;
  gm_planner_prepare(planner: P, queries: bigint, sample: P, landmarks: P, error: P): Status;
  gm_planner_use(planner: P, landmarks: P, error: P): Status;
  gm_landmarks_free(landmarks: P): void;

  gm_search_new(planner: P, query: P, search: P, error: P): Status;
  gm_search_free(search: P): void;
  gm_search_solve(search: P, plan: P, error: P): Status;
  gm_search_field(search: P, field: P, error: P): Status;

  gm_field_free(field: P): void;
  gm_field_bounds(result: P, field: P): void;
  gm_field_state_cost(field: P, state: P): N;
  gm_field_state_plan(field: P, state: P, most: N, plan: P, error: P): Status;
  gm_field_read_arrays(field: P, arrays: P, error: P): Status;
}

export type MapFromRows = (
  cells: P,
  width: N,
  height: N,
  stride: N,
  allocator: 0,
  map: P,
  error: P,
) => Status;

// libc asks the system about files, of which there are none here: every call gets WASI's EBADF.
const BAD_DESCRIPTOR = 8;
const noSystem = new Proxy({}, { get: () => () => BAD_DESCRIPTOR });

// The module is inside this file and starts at once: a separate file or a top-level `await` would
// need configuring in most bundlers, and would make a worker miss its first message.
const instance = new WebAssembly.Instance(new WebAssembly.Module(inflateRaw(deflatedModule)), {
  wasi_snapshot_preview1: noSystem,
  gridmove: hostImports(() => new Uint8Array(native.memory.buffer)),
});

export const native = instance.exports as unknown as Native;
native._initialize();
