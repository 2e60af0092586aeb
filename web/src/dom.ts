// The page is changed only through textContent and values, so what files and links say stays text.

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  text = "",
  className = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export function input(id: string): HTMLInputElement {
  return element<HTMLInputElement>(id);
}

export function onClick(id: string, action: () => unknown): void {
  element(id).addEventListener("click", () => action());
}

export function formatCost(cost: number, decimals = 3): string {
  return String(Number(cost.toFixed(decimals)));
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
