// Writes what the link needs from the TypeScript sources: `node generate.js FOLDER`.
//   exports.txt  the linker's flags that export each function of native.ts, so it drops the rest
//   layout.c     a table of where the compiler puts each field that structs.ts names

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @type {(name: string) => string} */
const source = (name) => readFileSync(new URL(`../src/${name}`, import.meta.url), "utf8");
const folder = process.argv[2];

const functions = [...source("native.ts").matchAll(/^ {2}((?:gm|js)_\w+|malloc|free)[(:]/gm)];
const flags = functions.map(([, name]) => `-Wl,--export=${name}\n`);
writeFileSync(join(folder, "exports.txt"), flags.join(""));

const structs = [...source("structs.ts").matchAll(/new Struct\(\s*"(\w+)",\s*[`"]([^`"]+)/g)];
const rows = structs.flatMap(([, type, fields]) => [
  `    {"${type}", WHOLE(${type})},`,
  ...fields
    .trim()
    .split(/\s+/)
    .map((field) => `    {"${type}.${field}", FIELD(${type}, ${field})},`),
]);
writeFileSync(
  join(folder, "layout.c"),
  `#include "layout.h"\n\nconst js_field js_fields[] = {\n${rows.join("\n")}\n    {0}};\n`,
);
