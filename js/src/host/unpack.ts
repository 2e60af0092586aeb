// The compression of Tiled's layers.

import { Decompress } from "fzstd";
import { Inflate } from "pako";
import { brokenReply } from "./reply.js";

type Unpacker = (packed: Uint8Array, take: (chunk: Uint8Array) => void) => void;

class Full extends Error {}

/** Either zlib or gzip. */
export const inflate: Unpacker = (packed, take) => {
  const stream = new Inflate();
  stream.onData = take;
  if (!stream.push(packed, true)) throw new Error(stream.msg);
};

export const unzstd: Unpacker = (packed, take) => new Decompress(take).push(packed, true);

/** Stops at `most` bytes, so that a small file cannot fill the memory. */
export function unpack(unpacker: Unpacker, packed: Uint8Array, most: number): Uint8Array {
  try {
    const reply = new Uint8Array(1 + most);
    reply[0] = "=".charCodeAt(0);
    let used = 1;
    unpacker(packed, (chunk) => {
      reply.set(chunk.subarray(0, reply.length - used), used);
      used += chunk.length;
      if (used >= reply.length) throw new Full();
    });
    return reply.subarray(0, used);
  } catch (error) {
    return error instanceof Full ? new Uint8Array(1 + most) : brokenReply(error);
  }
}
