// What the WebAssembly module asks of JavaScript. None of these may throw: an exception would
// unwind through C, and leave its stack and its memory in disorder.

import { parseJson, parseXml, parseYaml } from "./documents.js";
import { decodePicture, jpeg, png } from "./pictures.js";
import { Tree } from "./reply.js";
import { inflate, unpack, unzstd } from "./unpack.js";

type Job = (content: Uint8Array, limit: number) => Uint8Array;

function parsing(parse: (tree: Tree) => void): Job {
  return (content, limit) => new Tree(new TextDecoder().decode(content), limit).build(parse);
}

/** By host_job, in formats/host/host.c. */
const JOBS: Job[] = [
  ...[parseXml, parseJson, parseYaml].map(parsing),
  (...job) => unpack(inflate, ...job),
  (...job) => unpack(unzstd, ...job),
  (...job) => decodePicture(png, ...job),
  (...job) => decodePicture(jpeg, ...job),
];

/** The caller's own functions, for the call that is under way. */
interface Callbacks {
  supply?(path: number, bytes: number, length: number): boolean;
  progress?(done: number): void;
}

let current: Callbacks & { thrown?: { error: unknown } } = {};

/** Runs a C call that may call back. What a callback throws stops it, and is thrown afterwards. */
export function withCallbacks<T>(callbacks: Callbacks, work: () => T): T {
  const [outer, own] = [current, (current = { ...callbacks })] as const;
  let outcome: { result: T } | { error: unknown };
  try {
    outcome = { result: work() };
  } catch (error) {
    outcome = { error };
  }
  current = outer;
  outcome = (own as typeof current).thrown ?? outcome;
  if ("error" in outcome) throw outcome.error;
  return outcome.result;
}

/** While preparing, the library holds a planner and its map half way through their work. */
export function isInProgress(): boolean {
  return current.progress !== undefined;
}

function guarded<T>(callback: () => T): T | undefined {
  try {
    return current.thrown ? undefined : callback();
  } catch (error) {
    current.thrown = { error };
    return undefined;
  }
}

export function hostImports(memory: () => Uint8Array): WebAssembly.ModuleImports {
  let reply: Uint8Array = new Uint8Array();
  return {
    work(job: number, at: number, length: number, limit: number): number {
      reply = (JOBS[job] as Job)(memory().slice(at, at + length), limit);
      return reply.length;
    },
    reply(at: number): void {
      if (at !== 0) memory().set(reply, at);
      reply = new Uint8Array();
    },
    supply: (_: number, path: number, bytes: number, length: number): boolean =>
      guarded(() => current.supply?.(path, bytes, length)) ?? false,
    progress: (_: number, done: number): void => guarded(() => current.progress?.(done)),
    cancel: (): boolean => current.thrown !== undefined,
  };
}
