import { solve } from "gridmove";

const inPage = solve([".X.", ".X.", "..."], "rook", { from: [0, 0], to: [2, 0] }).cost;

// The message is sent before the worker has started, and must not be lost.
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.postMessage(["S....G"]);
worker.onmessage = ({ data: inWorker }) => {
  document.querySelector("output").textContent = JSON.stringify({ inPage, inWorker });
};
