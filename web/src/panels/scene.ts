// Where scenes come from and go to: samples, files, links, and the map's size.

import type { Client } from "../client.js";
import { attempt, create, element, notify, onClick, setText } from "../dom.js";
import { SAMPLES, sampleScene } from "../samples.js";
import { clampTo, emptyGrid, resizeGrid, type Grid } from "../scene.js";
import type { Store } from "../store.js";

/** Browsers refuse addresses of about 2 MiB. */
const MAX_LINK_LENGTH = 1_000_000;
const MAX_PIECE_BYTES = 1 << 20;
const HINT = "Paint walls and terrain, drag the piece or the goal, or edit the piece file.";

const input = (id: string): HTMLInputElement => element<HTMLInputElement>(id);

export function showSamples(store: Store): void {
  for (const sample of SAMPLES) {
    const button = create("button", sample.label);
    button.addEventListener("click", () => {
      notify("");
      store.replace({ ...sampleScene(sample), heat: store.scene.heat, why: store.scene.why });
    });
    store.watch(() => button.setAttribute("aria-pressed", `${store.scene.title === sample.title}`));
    element("samples").append(button);
  }
  store.watch(() => {
    const { title, piece } = store.scene;
    const shown = SAMPLES.find(
      (sample) => sample.title === title && "name" in piece && sample.piece === piece.name,
    );
    setText("title", title);
    setText("about", shown?.about ?? HINT);
  });
}

export function showMapSize(store: Store): void {
  const [width, height] = [input("width"), input("height")];
  const setGrid = (grid: Grid, title = store.scene.title): void => {
    const { from, to } = store.scene;
    notify("");
    store.replace({
      ...store.scene,
      title,
      grid,
      from: clampTo(grid, from),
      to: clampTo(grid, to),
    });
  };
  element("size-form").addEventListener("submit", (event) => {
    event.preventDefault();
    void attempt("Could not resize the map", () =>
      setGrid(resizeGrid(store.scene.grid, width.valueAsNumber, height.valueAsNumber)),
    );
  });
  onClick("clear", () => {
    setGrid(emptyGrid(store.scene.grid.width, store.scene.grid.height), "Your own map");
  });
  store.watch(({ what }) => {
    if (what !== "scene") return;
    width.valueAsNumber = store.scene.grid.width;
    height.valueAsNumber = store.scene.grid.height;
  });
}

export function offerFiles(store: Store, client: Client): void {
  const picker = input("file");
  let last: File | undefined;

  async function read(file: File): Promise<void> {
    if (file.name.endsWith(".piece")) {
      if (file.size > MAX_PIECE_BYTES) throw new Error("it is too long for the editor");
      const text = await file.text();
      await client.call("checkPiece", { text });
      store.update({ piece: { text } });
      return notify(`${file.name}: read as a piece file`);
    }
    last = file;
    element("reopen").hidden = false;
    const options = { legend: input("legend").value || undefined, costs: input("costs").checked };
    const { reading, ...map } = await client.call("openMap", file, options, store.scene.piece);
    store.replace({ ...store.scene, ...map, title: file.name });
    notify(`${file.name}: ${reading}`);
  }

  function open(file: File | undefined): void {
    if (!file) return;
    notify(`Opening ${file.name}…`);
    void attempt(`Could not open ${file.name}`, () => read(file));
  }

  onClick("open", () => picker.click());
  onClick("reopen", () => open(last));
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    picker.value = "";
  });
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
}

export async function offerLinks(store: Store, client: Client): Promise<void> {
  const setFragment = (fragment: string): void =>
    history.replaceState(null, "", location.pathname + location.search + fragment);

  async function share(): Promise<void> {
    const fragment = await client.call("makeLink", store.scene);
    if (fragment.length > MAX_LINK_LENGTH)
      throw new Error("this map is too detailed to fit in one");
    setFragment(`#${fragment}`);
    try {
      await navigator.clipboard.writeText(location.href);
      notify("Link copied. It holds the whole scene, and is in the address bar too.");
    } catch {
      notify("The address bar now holds a link to the whole scene.");
    }
  }

  async function follow(): Promise<void> {
    const fragment = location.hash.slice(1);
    if (fragment === "") return;
    await attempt("Could not open this link", async () => {
      store.replace(await client.call("openLink", fragment));
      setFragment(`#${fragment}`);
      notify("");
    });
  }

  onClick("share", () => attempt("Could not make a link", share));
  addEventListener("hashchange", () => void follow());
  // The address never holds a link to a scene other than the one shown.
  const first = store.scene;
  store.watch(() => {
    if (store.scene !== first && location.hash !== "") setFragment("");
  });
  await follow();
}
