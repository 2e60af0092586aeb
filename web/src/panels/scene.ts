// The samples, the scene's title, and the map's size.

import { create, element, input, onClick, setText } from "../dom.js";
import type { History } from "../keep/history.js";
import { attempt } from "../notice.js";
import { SAMPLES } from "../samples.js";
import { clampTo, emptyGrid, resizeGrid, type Grid, type Scene } from "../scene.js";
import type { Store } from "../store.js";

const HINT = "Paint walls and terrain, drag the piece or the goal, or edit the piece file.";

export function showSamples(store: Store, history: History): void {
  const choices = SAMPLES.map((sample) => {
    const button = create("button", sample.label);
    button.addEventListener("click", () => history.showSample(sample));
    return { sample, button };
  });
  element("samples").append(...choices.map(({ button }) => button));
  onClick(
    "own-work",
    () => history.inDraft || attempt("Could not open your work", () => history.resume()),
  );

  history.watch(() => {
    element("own-work").hidden = !history.hasDrafts;
    element("own-work").setAttribute("aria-pressed", String(history.inDraft));
    for (const { sample, button } of choices) {
      const isShown = sample === history.sample;
      button.setAttribute("aria-pressed", String(isShown));
      if (isShown) element("samples").scrollLeft = button.offsetLeft - innerWidth / 3;
    }
  });
  store.watch(() => {
    const { title, about, piece } = store.scene;
    // A sample's words are about its own piece.
    const sample = SAMPLES.find((known) => known.about === about);
    const holds = !sample || JSON.stringify(sample.piece) === JSON.stringify(piece);
    setText("title", title);
    setText("about", (holds && about) || HINT);
  });
}

export function showMapSize(store: Store): void {
  const fields = ["width", "height", "layers"] as const;
  const setGrid = (grid: Grid, words: Partial<Scene> = {}): void => {
    const [from, to] = [clampTo(grid, store.scene.from), clampTo(grid, store.scene.to)];
    store.replace({ ...store.scene, ...words, grid, from, to });
  };
  element("size-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const [width = 0, height = 0, layers = 0] = fields.map((id) => input(id).valueAsNumber);
    void attempt("Could not resize the map", () =>
      setGrid(resizeGrid(store.scene.grid, { width, height, layers })),
    );
  });
  onClick("clear", () =>
    setGrid(emptyGrid(store.scene.grid), { title: "Your own map", about: "" }),
  );
  store.watch(({ what }) => {
    if (what === "scene") for (const id of fields) input(id).valueAsNumber = store.scene.grid[id];
  });
}
