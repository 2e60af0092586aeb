// A worker's entry: it runs the services that client.ts asks for.

import { services, type Services } from "./services.js";

export interface Request {
  id: number;
  name: keyof Services;
  args: unknown[];
}

export type Reply = { id: number; result: unknown } | { id: number; failure: string };

function describe(error: unknown): string {
  const { message, line, column } = error as Error & { line?: number; column?: number };
  // Safari gives every error the line of its script.
  if ((error as Error).name !== "GridmoveError" || !line) return message;
  return `line ${line}${column ? `, column ${column}` : ""}: ${message}`;
}

function transferables(result: unknown): Transferable[] {
  return Object.values(result ?? {}).flatMap((part): Transferable[] => {
    if (part instanceof ImageBitmap) return [part];
    return part instanceof Float32Array ? [part.buffer] : [];
  });
}

addEventListener("message", async ({ data: { id, name, args } }: MessageEvent<Request>) => {
  try {
    const service = services[name] as (...args: unknown[]) => unknown;
    const result = await service(...args);
    postMessage({ id, result } satisfies Reply, { transfer: transferables(result) });
  } catch (error) {
    postMessage({ id, failure: describe(error) } satisfies Reply);
  }
});
