// Opens the files that are chosen or dropped: a map, the files that it names, and a piece.

import type { ReadOptions } from "../../gridmove/index.js";
import type { Client } from "../client.js";
import { create, element, input, onClick, setText } from "../dom.js";
import type { History } from "../keep/history.js";
import { keepPiece } from "../keep/pieces.js";
import { attempt, notify } from "../notice.js";
import type { Store } from "../store.js";

const MAX_PIECE_BYTES = 1 << 20;

/** The library's messages name these, so the page has each under the same name. */
const OPTIONS: [keyof ReadOptions, "text" | "number" | "checkbox", example?: string][] = [
  ["legend", "text", "~=3,D=wall"],
  ["format", "text", "maze"],
  ["wallLayer", "text", "Walls,Water"],
  ["wallProperty", "text", "solid"],
  ["wallTiles", "text", "3,10-14"],
  ["level", "text", "Level_1"],
  ["heights", "text", "heights.csv"],
  ["heightLegend", "text", "S=0,E=25"],
  ["skipLines", "number"],
  ["skipColumns", "number"],
  ["unknown", "text", "free"],
  ["resolution", "number"],
  ["freeThresh", "number"],
  ["occupiedThresh", "number"],
  ["costs", "checkbox"],
  ["costmap", "checkbox"],
  ["layers", "checkbox"],
];

/** Among files that come together, the first pattern that matches one picks the map. */
const MAP_NAMES = [
  /\.(tmx|tmj|ldtk|ya?ml)$/i,
  /^(?!heights|.*\.(tsx|tsj|tx|tj|tiled-project|ldtkl|png)$)/i,
  /^/,
];

function chosenOptions(files: File[]): ReadOptions {
  const given = OPTIONS.flatMap(([name, type]): [string, unknown][] => {
    const { value, valueAsNumber, checked } = input(`read-${name}`);
    if (type === "checkbox") return checked ? [[name, true]] : [];
    if (value.trim() === "") return [];
    if (name === "wallLayer" || name === "wallProperty") return [[name, value.split(/\s*,\s*/)]];
    return [[name, type === "number" ? valueAsNumber : value]];
  });
  const heights = files.find(({ name }) => /^heights/i.test(name))?.name;
  return { heights, ...Object.fromEntries(given) } as ReadOptions;
}

function showOptions(): void {
  for (const [name, type, placeholder = ""] of OPTIONS) {
    const field = Object.assign(create("input"), { id: `read-${name}`, type, placeholder });
    Object.assign(field, { step: "any", autocapitalize: "off", spellcheck: false });
    const label = create("label", "", type);
    label.append(create("code", name), field);
    element("read-options").append(label);
  }
}

export function offerFiles(store: Store, history: History, client: Client): void {
  const picker = input("file");
  let last: File[] = [];

  async function readPiece(file: File): Promise<string> {
    if (file.size > MAX_PIECE_BYTES) throw new Error("it is too long for the editor");
    const text = await file.text();
    keepPiece(text);
    return text;
  }

  async function read(files: File[], map: File | undefined): Promise<void> {
    const pieceFile = files.find(({ name }) => /\.piece$/i.test(name));
    const piece = pieceFile ? { text: await readPiece(pieceFile) } : store.scene.piece;
    if (!map) {
      store.update({ piece }); // the editor marks any error
      return notify(`${pieceFile?.name} is in the editor.`);
    }
    last = files;
    element("reopen").hidden = false;
    const others = files.filter((file) => file !== map);
    const opened = await client.call("openMap", map, others, chosenOptions(others), piece);
    history.begin({ ...store.scene, ...opened, title: map.name });
    notify(`${map.name}: ${opened.about}`);
  }

  function open(files: File[]): void {
    const rest = files.filter(({ name }) => !/\.piece$/i.test(name));
    const [map] = MAP_NAMES.flatMap((pattern) => rest.filter(({ name }) => pattern.test(name)));
    const name = (map ?? files[0])?.name;
    if (name === undefined) return;
    setText("read-error", "");
    notify(`Opening ${name}…`);
    void attempt(`Could not open ${name}`, () =>
      read(files, map).catch((error: Error) => {
        // The notice goes, but its advice stays beside the options that it names.
        if (map) element<HTMLDetailsElement>("reading").open = true;
        setText("read-error", `${name}: ${error.message}`);
        throw error;
      }),
    );
  }

  showOptions();
  onClick("open", () => picker.click());
  element("read-form").addEventListener("submit", (event) => {
    event.preventDefault();
    open(last);
  });
  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  });
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") open([...event.dataTransfer.files]);
    });
  }
}
