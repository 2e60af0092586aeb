// The page's end of a worker. All of the package runs in workers, so nothing freezes the page.

import type { Reply, Request } from "./worker/main.js";
import type { Services } from "./worker/services.js";

export class Client {
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #worker: Worker | null = null;
  #nextId = 0;

  call<Name extends keyof Services>(
    name: Name,
    ...args: Parameters<Services[Name]>
  ): Promise<Awaited<ReturnType<Services[Name]>>> {
    const id = this.#nextId++;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id, name, args } satisfies Request);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, (reply) => {
        this.#waiting.delete(id);
        if ("failure" in reply) reject(new Error(reply.failure));
        else resolve(reply.result as Awaited<ReturnType<Services[Name]>>);
      });
    });
  }

  /** Ends the worker and fails its calls. The next call starts another. */
  stop(failure: string): void {
    this.#worker?.terminate();
    this.#worker = null;
    for (const [id, settle] of this.#waiting) settle({ id, failure });
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker/main.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#waiting.get(data.id)?.(data);
    worker.onerror = () => this.stop("the page's worker could not run");
    return worker;
  }
}
