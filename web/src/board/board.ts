// The canvas: what it shows, and when it is drawn again.

import type { Cell, Pose } from "../../gridmove/index.js";
import { COLOURS } from "../colours.js";
import { element, formatCost, setText } from "../dom.js";
import type { Player } from "../player.js";
import { stopAt, type Stop } from "../route.js";
import { contains, kindAt, type Spot } from "../scene.js";
import type { Solver } from "../solver.js";
import type { Change, Store } from "../store.js";
import { Camera, type Point } from "./camera.js";
import { Pen } from "./figures.js";
import { drawGround, GroundPicture } from "./ground.js";
import { figureAt, figureBetween, type Figure } from "./shape.js";

export type End = "from" | "to";

const ONE_CELL: readonly Pose[] = [{ name: "", cells: [{ x: 0, y: 0 }], facing: null }];

export class Board {
  readonly canvas = element<HTMLCanvasElement>("board");
  readonly camera = new Camera();
  readonly #picture = new GroundPicture();
  /** All that stands still while the plan plays or the cursor moves. */
  readonly #backdrop = document.createElement("canvas");
  #backdropStale = true;
  #frame = 0;
  #cursor: Cell | null = null;

  constructor(
    private readonly store: Store,
    private readonly solver: Solver,
    private readonly player: Player,
  ) {
    store.watch((change) => this.#sceneChanged(change));
    solver.watch(() => {
      this.camera.stagger(solver.piece?.staggered ?? false);
      this.redraw();
    });
    player.watch(() => this.#requestFrame());
    new ResizeObserver(() => this.#resized()).observe(this.canvas);
  }

  setCursor(cell: Cell | null): void {
    this.#cursor = cell;
    this.#requestFrame();
  }

  redraw(): void {
    this.#backdropStale = true;
    this.#requestFrame();
  }

  /** The start or the goal, if the point is on it or within `reach` pixels of its position. */
  endAt(point: Point, reach: number): End | null {
    const { scene } = this.store;
    const cell = this.camera.cellAt(point);
    const distance = (end: End): number => {
      const at = this.camera.pointOf(scene[end]);
      return Math.hypot(at.x - point.x, at.y - point.y);
    };
    const covers = (end: End): boolean => {
      const { x, y, pose } = this.#stopOf(scene[end]);
      const { cells } = (this.#poses[end === "from" ? Math.max(pose, 0) : pose] ??
        ONE_CELL[0]) as Pose;
      return cells.some((part) => x + part.x === cell.x && y + part.y === cell.y);
    };
    const ends = (["to", "from"] as const).filter((end) => covers(end) || distance(end) <= reach);
    return ends.sort((a, b) => distance(a) - distance(b))[0] ?? null;
  }

  get #poses(): readonly Pose[] {
    return this.solver.piece?.poses ?? ONE_CELL;
  }

  /** Its pose is -1 if the spot names none of the piece's. */
  #stopOf({ x, y, pose }: Spot): Stop {
    return { x, y, pose: this.#poses.findIndex(({ name }) => name === pose) };
  }

  #sceneChanged(change: Change): void {
    const { grid } = this.store.scene;
    if (change.what === "cells") this.#picture.touchUp(grid, change.cells);
    if (change.what === "scene") this.#picture.redraw(grid);
    if (grid.width !== this.camera.map.width || grid.height !== this.camera.map.height) {
      this.camera.map = { width: grid.width, height: grid.height };
      this.camera.fit();
      this.canvas.style.setProperty("--shape", `${grid.width} / ${grid.height}`);
    }
    this.redraw();
  }

  #resized(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    for (const canvas of [this.canvas, this.#backdrop]) {
      canvas.width = Math.max(Math.round(width * devicePixelRatio), 1);
      canvas.height = Math.max(Math.round(height * devicePixelRatio), 1);
    }
    this.camera.resize(width, height);
    this.#backdropStale = true;
    this.#draw();
  }

  #requestFrame(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #begin(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const { width, height } = this.camera.screen;
    context.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
    context.clearRect(0, 0, width, height);
    return context;
  }

  #draw(): void {
    if (this.#backdropStale) this.#drawBackdrop();
    const context = this.#begin(this.canvas);
    context.drawImage(this.#backdrop, 0, 0, this.camera.screen.width, this.camera.screen.height);
    const pen = new Pen(context, this.camera);
    const { why } = this.solver;
    pen.piece(this.#movingPiece());
    if (why && "walls" in why) pen.obstacles(why.walls ?? []);
    pen.goal(this.store.scene.to);
    const cursor = this.#cursor && contains(this.store.scene.grid, this.#cursor) && this.#cursor;
    if (cursor) pen.cursor(cursor);
    setText("readout", cursor ? this.#describe(cursor) : "");
  }

  #drawBackdrop(): void {
    const { grid, to } = this.store.scene;
    const context = this.#begin(this.#backdrop);
    const pen = new Pen(context, this.camera);
    drawGround(context, this.camera, grid, this.#picture, this.solver.heat);
    const goal = this.#stopOf(to);
    if (goal.pose >= 0) pen.figure(figureAt(this.#poses, goal), COLOURS.goalArea);
    if (this.player.route) pen.route(this.player.route, this.#poses);
    this.#backdropStale = false;
  }

  #movingPiece(): Figure {
    const { route, shown } = this.player;
    const poses = this.#poses;
    if (!route || shown === 0) {
      // The scene is ahead of the plan during a drag.
      const start = this.#stopOf(this.store.scene.from);
      return figureAt(poses, { ...start, pose: route?.pose[0] ?? Math.max(start.pose, 0) });
    }
    const at = (index: number): Figure => figureAt(poses, stopAt(route, index));
    const made = Math.floor(shown);
    return made === shown ? at(made) : figureBetween(at(made), at(made + 1), shown - made);
  }

  #describe(cell: Cell): string {
    const { grid } = this.store.scene;
    const { cost, arrow } = kindAt(grid, cell);
    const reached = this.solver.heat?.costs[cell.y * grid.width + cell.x] ?? -1;
    const parts = [
      `${cell.x}, ${cell.y}`,
      cost === 0 ? "wall" : cost === 1 ? "ground" : `terrain ×${formatCost(cost)}`,
    ];
    if (arrow) parts.push(`one-way ${arrow}`);
    if (reached >= 0) parts.push(`${formatCost(reached, 2)} from the start`);
    return parts.join(" · ");
  }
}
