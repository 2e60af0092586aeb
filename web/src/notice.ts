// One notice at a time. It goes when it has had time to be read, or when the scene changes.

import { element, onClick, setText } from "./dom.js";
import type { Store } from "./store.js";

const LEAST_MS = { news: 4000, error: 15_000 };
const MS_PER_LETTER = 50;

let timer: number | undefined;

export function notify(text: string, tone: keyof typeof LEAST_MS = "news"): void {
  const notice = element("notice");
  notice.dataset.tone = tone;
  notice.hidden = text === "";
  setText("notice-text", text);
  clearInterval(timer);
  if (text === "") return;
  const expire = (): unknown => notice.matches(":hover, :focus-within") || notify("");
  timer = setInterval(expire, LEAST_MS[tone] + MS_PER_LETTER * text.length);
}

/** Runs an action, and if it fails says so after `apology`. */
export async function attempt(apology: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(`${apology}: ${(error as Error).message}`, "error");
  }
}

export function clearNoticesOnChange(store: Store): void {
  onClick("dismiss", () => notify(""));
  store.watch(() => notify(""));
}
