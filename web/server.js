// Serves web/dist to this computer alone: `node server.js [PORT]`.
// With no port it takes 8000, or any free one if that is in use.

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

// The site is read once, so no request ever names a path on disk.
const root = fileURLToPath(new URL("dist", import.meta.url));
const site = new Map(
  readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => extname(name) in TYPES)
    .map((name) => ["/" + name.replaceAll(sep, "/"), readFileSync(join(root, name))]),
);

const server = createServer((request, response) => {
  const path = (request.url ?? "/").replace(/\?.*/, "").replace(/\/$/, "/index.html");
  const body = site.get(path);
  if (body) {
    response.writeHead(200, { "content-type": TYPES[extname(path)], "cache-control": "no-cache" });
  } else {
    response.writeHead(404, { "content-type": "text/plain" });
  }
  response.end(body ?? "Not found\n");
});

const wanted = process.argv[2];
if (wanted !== undefined && !(/^\d+$/.test(wanted) && Number(wanted) < 65536)) {
  console.error("usage: web/serve [PORT]");
  process.exit(2);
}

server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === "EADDRINUSE" && wanted === undefined) {
    server.listen(0, "127.0.0.1");
  } else {
    console.error(`cannot serve the playground: ${error.message}`);
    process.exit(1);
  }
});
server.on("listening", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The playground is at http://127.0.0.1:${port}/ (Ctrl-C stops it)`);
});
server.listen(Number(wanted ?? 8000), "127.0.0.1");
