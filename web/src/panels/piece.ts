// Choosing a piece, editing its file, and the poses of the start and the goal.

import type { Client } from "../client.js";
import { create, element, input, setText } from "../dom.js";
import { CLAUSES, FLOORS, helpFor, STATEMENTS, type Entry } from "../help.js";
import { keepPiece, ownPieces } from "../keep/pieces.js";
import { attempt } from "../notice.js";
import type { PieceSource } from "../scene.js";
import type { Solver } from "../solver.js";
import type { Store } from "../store.js";

const WITH_PARAMETERS = ["rook:limit=3", "block:2x2", "vehicle:5x3", "vehicle:5x3,radius=4"];

/** Rebuilding a list that has not changed would close it under the user's hand. */
function offer(select: HTMLSelectElement, choices: [value: string, label: string][]): void {
  const key = JSON.stringify(choices);
  if (select.dataset.choices === key) return;
  select.dataset.choices = key;
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
}

function labelOf(source: PieceSource): string {
  if ("name" in source) return source.name;
  const name = /^\s*piece\s+(\S+)/m.exec(source.text)?.[1] ?? "no name";
  return ownPieces().includes(source.text) ? `yours: ${name}` : name;
}

export async function showPieceChoice(store: Store, client: Client): Promise<void> {
  const select = element<HTMLSelectElement>("piece");
  const names = [...(await client.call("builtins")), ...WITH_PARAMETERS];
  let sources: PieceSource[] = [];

  select.addEventListener("change", () => store.update({ piece: sources[select.selectedIndex] }));
  element("piece-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const name = input("piece-name").value.trim();
    const resolution = input("piece-resolution").valueAsNumber;
    const piece = resolution ? { name, resolution } : { name };
    void attempt("Could not make that piece", async () => {
      await client.call("checkPiece", piece);
      store.update({ piece });
    });
  });

  store.watch(({ what }) => {
    if (what === "cells") return;
    const { piece } = store.scene;
    const isCurrent = (source: PieceSource): boolean =>
      JSON.stringify(source) === JSON.stringify(piece);
    sources = [...ownPieces().map((text) => ({ text })), ...names.map((name) => ({ name }))];
    if (!sources.some(isCurrent)) sources.unshift(piece);
    offer(
      select,
      sources.map(labelOf).map((label) => [label, label]),
    );
    select.selectedIndex = sources.findIndex(isCurrent);
  });
}

export function showPoses(store: Store, solver: Solver): void {
  for (const end of ["from", "to"] as const) {
    const select = element<HTMLSelectElement>(`${end}-pose`);
    select.addEventListener("change", () => {
      store.update({ [end]: { ...store.scene[end], pose: select.value || undefined } });
    });
    solver.watch(() => {
      const names = solver.piece?.poses.map((pose) => pose.name) ?? [];
      const choices = names.map((name): [string, string] => [name, name]);
      if (end === "to") choices.unshift(["", "cover it"]);
      offer(select, [...choices, ["any", "any pose"]]);
      select.value = store.scene[end].pose ?? "";
      if (select.selectedIndex < 0) select.selectedIndex = 0;
    });
  }
}

export function showEditor(store: Store, solver: Solver): void {
  const editor = element<HTMLTextAreaElement>("piece-text");
  const gutter = element("gutter");
  const followScroll = (): void => {
    gutter.style.translate = `0 ${-editor.scrollTop}px`;
  };

  function number(badLine: number): void {
    const count = Math.max(editor.value.split("\n").length, badLine);
    const numbers = (first: number, last: number): string =>
      Array.from({ length: last - first + 1 }, (_, i) => `${first + i}\n`).join("");
    gutter.replaceChildren(
      numbers(1, badLine - 1),
      badLine > 0 ? create("mark", String(badLine)) : "",
      numbers(badLine + 1, count),
    );
    followScroll();
  }

  editor.addEventListener("scroll", followScroll);
  editor.addEventListener("input", () => {
    const { piece } = store.scene;
    keepPiece(editor.value, "text" in piece ? piece.text : undefined);
    store.update({ piece: { text: editor.value } }, editor);
  });

  solver.watch(() => {
    const { piece } = store.scene;
    const { outcome, solved } = solver;
    const text = "text" in piece ? piece.text : (solved?.piece.text ?? editor.value);
    if (editor.value !== text) editor.value = text;

    const fault = outcome?.status === "bad_piece" ? outcome : null;
    const where = fault?.line ? `Line ${fault.line}, column ${fault.column}: ` : "";
    number(fault?.line ?? 0);
    editor.setAttribute("aria-invalid", String(fault !== null));
    element("piece-message").dataset.tone = fault ? "error" : "warning";
    setText(
      "piece-message",
      fault ? where + fault.message : (solved?.piece.warnings.join("\n") ?? ""),
    );
  });
}

export function showLanguage(): void {
  const editor = element<HTMLTextAreaElement>("piece-text");
  const describe = (entries: readonly Entry[]): HTMLElement[] =>
    entries.flatMap(({ example, meaning }) => [create("dt", example), create("dd", meaning)]);
  element("statements").append(...describe([...STATEMENTS, FLOORS]));
  element("clauses").append(...describe(CLAUSES));

  for (const type of ["keyup", "click", "input"]) {
    editor.addEventListener(type, () => {
      const lines = editor.value.split("\n");
      const line = lines[editor.value.slice(0, editor.selectionStart).split("\n").length - 1];
      element("line-help").replaceChildren(...describe(helpFor(line ?? "")));
    });
  }
}
