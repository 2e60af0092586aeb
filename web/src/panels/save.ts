// What the visitor takes away: files, the command that solves them, and a link.

import type { Board } from "../board/board.js";
import type { Client } from "../client.js";
import { create, element, onClick, setText } from "../dom.js";
import { command, heightsFile, mapFile, pieceFileName } from "../export.js";
import type { History } from "../keep/history.js";
import { attempt, notify } from "../notice.js";
import type { Solver } from "../solver.js";
import type { Store } from "../store.js";

/** Browsers refuse addresses of about 2 MiB. */
const MAX_LINK_LENGTH = 1_000_000;
const DOWNLOAD_MS = 60_000;

function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(create("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

export function offerSaving(store: Store, solver: Solver, board: Board): void {
  const dialog = element<HTMLDialogElement>("save-dialog");
  const known = (): Parameters<typeof command>[1] =>
    solver.solved?.piece ?? { name: "", poses: [] };
  const files: Record<string, () => File | Promise<File>> = {
    map: () => mapFile(store.scene.grid),
    heights: () => heightsFile(store.scene.grid),
    piece: () => {
      const { value } = element<HTMLTextAreaElement>("piece-text");
      return new File([value], pieceFileName(known().name));
    },
    picture: async () => new File([(await board.picture()) ?? ""], "plan.png"),
  };
  for (const [name, make] of Object.entries(files)) {
    const save = async (): Promise<void> => download(await make());
    onClick(`save-${name}`, () => attempt(`Could not save the ${name}`, save));
  }

  onClick("save", () => {
    element("save-heights").hidden = !store.scene.grid.heights;
    setText("command", command(store.scene, known()));
    setText("copy-command", "Copy");
    dialog.showModal();
  });
  onClick("copy-command", async () => {
    getSelection()?.selectAllChildren(element("command"));
    setText("copy-command", (await copy(element("command").textContent)) ? "Copied" : "Selected");
  });
  onClick("close-save", () => dialog.close());
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function offerLinks(store: Store, history: History, client: Client): void {
  async function share(): Promise<void> {
    const { scene } = store;
    const fragment = await client.call("makeLink", scene);
    if (store.scene !== scene) return share();
    if (fragment.length > MAX_LINK_LENGTH) throw new Error("the map is too detailed; use Save");
    history.showLink(fragment);
    const copied = await copy(location.href);
    if (store.scene !== scene) return;
    notify(copied ? "Link copied. It holds the whole scene." : "The link is in the address bar.");
  }
  onClick("share", () => attempt("Could not make a link", share));
}
