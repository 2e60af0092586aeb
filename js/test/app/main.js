import { GridMap, solve } from "gridmove";

// A Tiled map of 3x2 with a wall at 1,0, its layer compressed and its tileset in another file.
const level = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="cave.tsj"/>
  <layer name="ground" width="3" height="2">
    <data encoding="base64" compression="zlib">eJxjYGBg0GFkwAAAA5sALg==</data>
  </layer>
</map>`;
const tiles = [{ id: 299, properties: [{ name: "collides", type: "bool", value: true }] }];
const map = GridMap.parse(level, {
  files: { "cave.tsj": { name: "cave", tilecount: 300, tiles } },
});
const onTiled = solve(map, "walker", { from: [0, 0], to: [2, 0] }).cost;

const inPage = solve([".X.", ".X.", "..."], "rook", { from: [0, 0], to: [2, 0] }).cost;

// The message is sent before the worker has started, and must not be lost.
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.postMessage(["S....G"]);
worker.onmessage = ({ data: inWorker }) => {
  document.querySelector("output").textContent = JSON.stringify({ inPage, inWorker, onTiled });
};
