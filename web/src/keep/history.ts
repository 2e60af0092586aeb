// Ties the scene to the browser's history, so that a reload, Back and Forward lose nothing.
//
// Each entry is a sample, a link or a draft. Editing a sample or a link adds an entry for a draft,
// so the address never holds a link to a scene other than the one shown.

import type { Client } from "../client.js";
import { attempt, notify } from "../notice.js";
import { SAMPLES, sampleScene, type Sample } from "../samples.js";
import type { Scene } from "../scene.js";
import type { Store } from "../store.js";
import { Drafts, type DraftId } from "./drafts.js";

const NOT_KEPT = "This browser will not keep your work. Use Share or Save before you leave.";

function currentDraft(): DraftId | undefined {
  return (history.state as { draft?: DraftId } | null)?.draft;
}

function address(fragment = ""): string {
  return location.pathname + location.search + (fragment && `#${fragment}`);
}

export class History {
  /** The sample that is shown, unedited. */
  sample: Sample | null = SAMPLES[0];
  hasDrafts = false;

  #arriving = true;
  #arrivals = 0;
  readonly #listeners: (() => void)[] = [];

  private constructor(
    private readonly store: Store,
    private readonly client: Client,
    private readonly drafts: Drafts,
  ) {
    store.watch(({ what }) => this.#changed(what === "view"));
    this.#arriving = false;
    addEventListener("popstate", () => void this.#arrive());
  }

  static async start(store: Store, client: Client): Promise<History> {
    const drafts = await Drafts.open(() => notify(NOT_KEPT, "error"));
    const kept = new History(store, client, drafts);
    kept.hasDrafts = (await drafts.newest()) !== undefined;
    if (history.state !== null || location.hash !== "") await kept.#arrive();
    else if (kept.hasDrafts) await kept.resume("replaceState");
    else history.replaceState({}, ""); // so that this entry stays the first sample
    void drafts.prune();
    return kept;
  }

  get inDraft(): boolean {
    return currentDraft() !== undefined;
  }

  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  showSample(sample: Sample): void {
    if (this.sample !== sample) history.pushState({}, "", address(sample.id));
    const { heat, why } = this.store.scene;
    this.#show({ ...sampleScene(sample), heat, why }, sample);
  }

  /** Starts new work, and leaves the old a step back. */
  begin(scene: Scene): void {
    history.pushState({ draft: Date.now() }, "", address());
    this.store.replace(scene);
  }

  /** Goes on with the newest work, in a copy, since another tab may have it open. */
  async resume(how: "pushState" | "replaceState" = "pushState"): Promise<void> {
    const id = await this.drafts.newest();
    const scene = id === undefined ? undefined : await this.drafts.read(id);
    if (!scene) return;
    history[how]({ draft: Date.now() }, "", address());
    this.store.replace(scene);
  }

  /** Puts a link to the present scene in the address. */
  showLink(fragment: string): void {
    if (location.hash !== `#${fragment}`) history.pushState({}, "", address(fragment));
    this.#tell();
  }

  async #arrive(): Promise<void> {
    const arrival = ++this.#arrivals;
    const [id, fragment] = [currentDraft(), location.hash.slice(1)];
    const name = /^[\w-]*/.exec(fragment)?.[0];
    const sample = fragment === "" ? SAMPLES[0] : SAMPLES.find((known) => known.id === name);
    if (id === undefined && sample) return this.#show(sampleScene(sample), sample);
    await attempt(`Could not open this ${id === undefined ? "link" : "work"}`, async () => {
      const scene = await (id === undefined
        ? this.client.call("openLink", fragment)
        : this.drafts.read(id));
      if (!scene) throw new Error("the browser no longer has it");
      if (arrival === this.#arrivals) this.#show(scene, null);
    });
  }

  #show(scene: Scene, sample: Sample | null): void {
    this.#arrivals++;
    this.#arriving = true;
    this.sample = sample;
    this.store.replace(scene);
    this.#arriving = false;
    this.#tell();
  }

  #changed(onlyTheView: boolean): void {
    if (this.#arriving || (onlyTheView && !this.inDraft)) return;
    if (!this.inDraft) history.pushState({ draft: Date.now() }, "", address());
    this.drafts.keep(currentDraft() as DraftId, this.store.scene);
    this.sample = null;
    this.hasDrafts = true;
    this.#tell();
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }
}
