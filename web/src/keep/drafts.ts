// The scenes that the visitor has edited, kept in the browser's IndexedDB.

import type { Scene } from "../scene.js";

const STORE = "drafts";
/** Beside the drafts, this key holds the id of the one that was edited last. */
const NEWEST = "newest";
const MAX_DRAFTS = 40;

/** A draft is known by the time at which it began. */
export type DraftId = number;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Drafts {
  /** Only the newest version of each waits to be written. */
  readonly #unwritten = new Map<DraftId, Scene>();
  #newest: DraftId | undefined;
  #writing = false;

  private constructor(
    private readonly database: IDBDatabase | null,
    private readonly onFailure: () => void,
  ) {
    addEventListener("pagehide", () => this.#write());
  }

  static async open(onFailure: () => void): Promise<Drafts> {
    try {
      const request = indexedDB.open("gridmove", 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      return new Drafts(await result(request), onFailure);
    } catch {
      return new Drafts(null, onFailure);
    }
  }

  async newest(): Promise<DraftId | undefined> {
    if (this.#newest !== undefined || !this.database) return this.#newest;
    return result<DraftId | undefined>(this.#store("readonly").get(NEWEST));
  }

  async read(id: DraftId): Promise<Scene | undefined> {
    if (this.#unwritten.has(id) || !this.database) return this.#unwritten.get(id);
    return result<Scene | undefined>(this.#store("readonly").get(id));
  }

  keep(id: DraftId, scene: Scene): void {
    const isNew = !this.#unwritten.has(id);
    this.#unwritten.set(id, scene);
    this.#newest = id;
    if (!this.database && isNew) this.onFailure();
    if (!this.#writing) this.#write();
  }

  #store(mode: IDBTransactionMode): IDBObjectStore {
    return (this.database as IDBDatabase).transaction(STORE, mode).objectStore(STORE);
  }

  #write(): void {
    if (!this.database || this.#unwritten.size === 0) return;
    const store = this.#store("readwrite");
    for (const [id, scene] of this.#unwritten) store.put(scene, id);
    store.put(this.#newest, NEWEST);
    this.#unwritten.clear();
    this.#writing = true;
    store.transaction.oncomplete = store.transaction.onabort = ({ type }) => {
      this.#writing = false;
      if (type === "abort") this.onFailure();
      this.#write();
    };
    store.transaction.commit(); // at once, in case the page is going
  }

  /** Drops the oldest drafts. */
  async prune(): Promise<void> {
    if (!this.database) return;
    const store = this.#store("readwrite");
    const last = (await result(store.getAllKeys(IDBKeyRange.upperBound(Infinity)))).at(
      -MAX_DRAFTS - 1,
    );
    if (last !== undefined) store.delete(IDBKeyRange.upperBound(last));
  }
}
