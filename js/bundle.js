// Bundles the sources, the libraries that they use and the WebAssembly module into one file for
// `import` and one for `require`: `node bundle.js gridmove.wasm`. js/build runs it after tsc.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";

const deflated = deflateRawSync(readFileSync(process.argv[2]), { level: 9 });

/** @type {import("esbuild").Plugin} */
const embedModule = {
  name: "wasm",
  setup(bundler) {
    bundler.onResolve({ filter: /^gridmove:wasm$/ }, ({ path }) => ({ path, namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, () => ({
      contents: deflated,
      loader: "binary",
    }));
  },
};

/** @type {(format: "esm" | "cjs", outfile: string) => Promise<string[]>} */
async function bundle(format, outfile) {
  const { metafile } = await build({
    entryPoints: ["src/index.ts"],
    bundle: true,
    target: "es2022",
    plugins: [embedModule],
    metafile: true,
    // Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 1000,
    legalComments: "none",
    format,
    outfile,
  });
  return Object.keys(metafile.inputs);
}

const inputs = await bundle("esm", "dist/index.js");
await bundle("cjs", "dist/cjs/index.js");
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
for (const name of readdirSync("dist").filter((name) => name.endsWith(".d.ts"))) {
  copyFileSync(`dist/${name}`, `dist/cjs/${name}`);
}

// The licence of each bundled library goes with its code.
const libraries = new Set(inputs.flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []));
const notices = [...libraries].map((folder) => {
  const { name, version, license, author } = JSON.parse(
    readFileSync(`${folder}/package.json`, "utf8"),
  );
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const text = file ? readFileSync(`${folder}/${file}`, "utf8") : `By ${author}.\n`;
  return `\n---- This package contains ${name} ${version} (${license}) ----\n\n${text}`;
});
writeFileSync("LICENSE", readFileSync("../LICENSE", "utf8") + notices.join(""));
