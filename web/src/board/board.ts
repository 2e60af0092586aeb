// The canvas: what it shows, and when it is drawn again.

import { COLOURS } from "../colours.js";
import { element, formatCost, setText } from "../dom.js";
import type { Game } from "../game.js";
import type { Player } from "../player.js";
import { stopAt, type Stop } from "../route.js";
import { contains, heightAt, indexOf, kindAt, type Spot, type Square } from "../scene.js";
import type { Solver } from "../solver.js";
import type { Change, Store } from "../store.js";
import { Body } from "./body.js";
import { Camera, type Point } from "./camera.js";
import { Pen } from "./figures.js";
import { drawGround, drawObjects, GroundPicture, type Ground } from "./ground.js";
import type { Figure } from "./shape.js";

export type End = "from" | "to";

/** An end that the pointer holds, and where it stands now. */
export interface Grip {
  end: End;
  spot: Spot;
}

/** Beyond so many moves, keys are not shown as taken. */
const MAX_MOVES_WITH_VISITS = 2000;

export class Board {
  readonly canvas = element<HTMLCanvasElement>("board");
  readonly camera = new Camera();
  readonly #picture = new GroundPicture();
  /** All that stands still while the plan plays or the cursor moves. */
  readonly #backdrop = document.createElement("canvas");
  #backdropStale = true;
  #frame = 0;
  #cursor: Square | null = null;
  #body = new Body(null);
  /** The move whose doors and keys the backdrop shows. */
  #backdropMove = 0;

  constructor(
    private readonly store: Store,
    private readonly solver: Solver,
    private readonly player: Player,
    private readonly game: Game,
  ) {
    store.watch((change) => this.#sceneChanged(change));
    solver.watch(() => {
      if (this.#body.piece !== solver.piece) this.#body = new Body(solver.piece);
      this.camera.stagger(solver.piece?.shifted ?? null);
      this.redraw();
    });
    player.watch(() => this.#requestFrame());
    game.watch(() => {
      if (game.turn) this.camera.reveal(game.turn.at);
      this.redraw();
    });
    new ResizeObserver(() => this.#resized()).observe(this.canvas);
  }

  get body(): Body {
    return this.#body;
  }

  setCursor(cell: Square | null): void {
    this.#cursor = cell;
    this.#requestFrame();
  }

  redraw(): void {
    this.#backdropStale = true;
    this.#requestFrame();
  }

  /**
   * The goal or the piece, if the point is on it or within `reach` pixels of its position. Part of
   * the way through the plan, the piece stands for the start, which then takes its place.
   */
  gripAt(point: Point, reach: number): Grip | null {
    const { from, to } = this.store.scene;
    const { route, move } = this.player;
    const grips: Grip[] = [
      { end: "to", spot: to },
      { end: "from", spot: from },
    ];
    if (route && move > 0) {
      const { pose, ...square } = stopAt(route, move);
      grips.push({ end: "from", spot: { ...square, pose: this.#body.poses[pose]?.name } });
    }
    const distance = ({ spot }: Grip): number => {
      const at = this.camera.pointOf(spot);
      return Math.hypot(at.x - point.x, at.y - point.y);
    };
    const covers = ({ end, spot }: Grip): boolean => {
      const stop = this.#stopOf(spot);
      const pose = end === "from" ? Math.max(stop.pose, 0) : stop.pose;
      return this.#body.covers({ ...stop, pose }, this.camera.cellAt(point));
    };
    const near = grips.filter((grip) => covers(grip) || distance(grip) <= reach);
    return near.sort((a, b) => distance(a) - distance(b))[0] ?? null;
  }

  /** What is in view, twice as sharp as on the screen, on the page's own background. */
  picture(): Promise<Blob | null> {
    const { width, height } = this.camera.screen;
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: 2 * Math.round(width), height: 2 * Math.round(height) });
    const context = this.#begin(canvas);
    context.fillStyle = COLOURS.desk;
    context.fillRect(0, 0, width, height);
    this.#drawBackdrop(context);
    this.#drawActors(new Pen(context, this.camera));
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  /** Its pose is -1 if the spot names none of the piece's. */
  #stopOf({ x, y, z, pose }: Spot): Stop {
    return { x, y, z, pose: this.#body.poses.findIndex(({ name }) => name === pose) };
  }

  #sceneChanged(change: Change): void {
    const { grid } = this.store.scene;
    const { width, height, layers } = grid;
    if (change.what === "cells") this.#picture.touchUp(grid, change.cells);
    if (change.what === "scene") this.#picture.redraw(grid);
    const old = this.camera.map;
    if (width !== old.width || height !== old.height || layers !== old.layers) {
      this.camera.map = { width, height, layers };
      this.camera.fit();
      this.canvas.style.setProperty("--shape", `${width} / ${height}`);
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
    const move = this.solver.piece?.counters.length ? this.player.landed : 0;
    if (this.#backdropStale || move !== this.#backdropMove) {
      this.#backdropMove = move;
      this.#backdropStale = false;
      this.#drawBackdrop(this.#begin(this.#backdrop));
    }
    const context = this.#begin(this.canvas);
    context.drawImage(this.#backdrop, 0, 0, this.camera.screen.width, this.camera.screen.height);
    const pen = new Pen(context, this.camera);
    this.#drawActors(pen);
    const isShown = this.#cursor && !this.game.turn && contains(this.camera.map, this.#cursor);
    const cursor = isShown ? this.#cursor : null;
    if (cursor) pen.cursor(cursor);
    setText("readout", cursor ? this.#describe(cursor) : "");
  }

  #drawBackdrop(context: CanvasRenderingContext2D): void {
    const { scene } = this.store;
    const { heat, solved } = this.solver;
    const pen = new Pen(context, this.camera);
    const ground = { scene, picture: this.#picture, heat, moodOf: this.#moods() };
    drawGround(context, this.camera, ground);
    const goal = this.#stopOf(scene.to);
    if (goal.pose >= 0) pen.figure(this.#body.at(goal), COLOURS.goalArea);
    if (this.player.route) pen.route(this.player.route, this.#body);
    if (this.game.turn?.won && solved?.route) pen.route(solved.route, this.#body, COLOURS.best);
    drawObjects(context, this.camera, ground);
  }

  #drawActors(pen: Pen): void {
    const { why } = this.solver;
    const { turn } = this.game;
    const walls = why && "walls" in why ? (why.walls ?? []) : [];
    pen.piece(this.#movingPiece());
    pen.obstacles(walls.map((wall) => ({ z: 0, ...wall })));
    pen.goal(this.store.scene.to);
    if (turn && !turn.won) for (const step of turn.options) pen.option(this.#body.at(step));
  }

  #moods(): Ground["moodOf"] {
    const { piece } = this.solver;
    const { route } = this.player;
    const move = this.#backdropMove;
    const closed = route?.closed[move] ?? piece?.closed ?? 0;
    const visited = new Set<number>();
    for (let i = 1; route && move <= MAX_MOVES_WITH_VISITS && i <= move; i++) {
      const { x, y, z, pose } = stopAt(route, i);
      for (const cell of this.#body.poses[pose]?.cells ?? []) {
        visited.add(indexOf(this.camera.map, { x: x + cell.x, y: y + cell.y, z }));
      }
    }
    return (symbol, cell) => {
      const bit = piece?.symbols.indexOf(symbol) ?? -1;
      if (bit < 0) return null;
      return {
        closed: ((closed >>> bit) & 1) === 1,
        visited: visited.has(indexOf(this.camera.map, cell)),
      };
    };
  }

  #movingPiece(): Figure {
    const { route, shown } = this.player;
    if (!route || shown === 0) {
      // The scene is ahead of the plan during a drag.
      const start = this.#stopOf(this.store.scene.from);
      return this.#body.at({ ...start, pose: route?.pose[0] ?? Math.max(start.pose, 0) });
    }
    const made = Math.floor(shown);
    if (made === shown) return this.#body.at(stopAt(route, made));
    return this.#body.between(stopAt(route, made), stopAt(route, made + 1), shown - made);
  }

  #describe(cell: Square): string {
    const { grid } = this.store.scene;
    const { cost, arrow, symbol } = kindAt(grid, cell);
    const { heat, piece } = this.solver;
    const reached = heat?.costs[indexOf(grid, cell)] ?? -1;
    const parts = [
      [cell.x, cell.y, ...(grid.layers > 1 ? [cell.z] : [])].join(", "),
      cost === 0 ? "wall" : cost === 1 ? "ground" : `terrain ×${formatCost(cost)}`,
    ];
    if (symbol && piece?.symbols.includes(symbol)) parts.push(`symbol ${symbol}`);
    if (grid.heights) parts.push(`height ${heightAt(grid, cell)}`);
    if (arrow) parts.push(`one-way ${arrow}`);
    if (reached >= 0) parts.push(`${formatCost(reached, 2)} from the start`);
    else if (heat && cost > 0) parts.push("not reached");
    return parts.join(" · ");
  }
}
