import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** The native command, to compare with. */
export const COMMAND = process.env.GRIDMOVE ?? join(root, "build/gridmove");
