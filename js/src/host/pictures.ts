// PNG and JPEG, as plain samples. The C readers decide what the greys mean.

import { decode as decodePng, type DecodedPng } from "fast-png";
import { decode as decodeJpeg } from "jpeg-js";
import { brokenReply } from "./reply.js";

/** Grey or RGB, perhaps with alpha, row after row. */
interface Picture {
  width: number;
  height: number;
  channels: number;
  samples: Uint8Array | Uint8ClampedArray | Uint16Array;
}

type Decoder = (content: Uint8Array, maxBytes: number) => Picture;

/** No deflate stream unpacks to more than so many times its length. */
const DEFLATE_RATIO = 1032;

export const png: Decoder = (content, maxBytes) => {
  const header = new DataView(content.buffer, content.byteOffset, content.length);
  if (content.length < 33) throw new Error("the file ends too soon");
  const [pixels, depth] = [header.getUint32(16) * header.getUint32(20), header.getUint8(24)];
  if (pixels / 8 > content.length * DEFLATE_RATIO) throw new Error("it is too short for its size");
  if (pixels > maxBytes / 4) throw new Error(`it has over ${maxBytes / 4} pixels`);
  if (depth < 8 && header.getUint8(28) !== 0) {
    throw new Error("it is interlaced with under 8 bits a sample: save it without interlacing");
  }
  const image = decodePng(content, { checkCrc: true });
  const isIndexed = header.getUint8(25) === 3;
  const isPlain = depth >= 8 && !isIndexed && !image.transparency;
  return isPlain ? { ...image, samples: image.data } : expand(image, isIndexed);
};

/** Palettes, packed bits and a transparent colour all become RGBA. */
function expand(image: DecodedPng, isIndexed: boolean): Picture {
  const { width, height, channels, depth, data, palette, transparency } = image;
  const [most, full] = [2 ** depth - 1, depth === 16 ? 0xffff : 0xff];
  const samples = new (depth === 16 ? Uint16Array : Uint8Array)(4 * width * height);
  const stride = depth < 8 ? Math.ceil((width * depth) / 8) : width * channels;
  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0; x < width; x++, out += 4) {
      const sample = (channel: number): number => {
        if (depth >= 8) return data[y * stride + x * channels + (channel % channels)] ?? 0;
        const bit = x * depth;
        return ((data[y * stride + (bit >> 3)] ?? 0) >> (8 - depth - (bit & 7))) & most;
      };
      const colour = isIndexed ? palette?.[sample(0)] : undefined;
      if (isIndexed && !colour) throw new Error("a pixel is not in the palette");
      for (let i = 0; i < 3; i++) samples[out + i] = colour?.[i] ?? (sample(i) * full) / most;
      const isClear = !isIndexed && transparency?.every((value, i) => value === sample(i));
      samples[out + 3] = colour?.[3] ?? (isClear ? 0 : full);
    }
  }
  return { width, height, channels: 4, samples };
}

export const jpeg: Decoder = (content, maxBytes) => {
  const { width, height, data } = decodeJpeg(content, {
    ...{ useTArray: true, formatAsRGBA: false, tolerantDecoding: false },
    maxResolutionInMP: maxBytes / 4e6,
  });
  return { width, height, channels: 3, samples: data };
};

export function decodePicture(decoder: Decoder, content: Uint8Array, maxBytes: number): Uint8Array {
  try {
    const { width, height, channels, samples } = decoder(content, maxBytes);
    const head = Uint32Array.of(width, height, channels, samples.BYTES_PER_ELEMENT);
    const reply = new Uint8Array(1 + head.byteLength + samples.byteLength);
    reply[0] = "=".charCodeAt(0);
    reply.set(new Uint8Array(head.buffer), 1);
    reply.set(
      new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength),
      1 + head.byteLength,
    );
    return reply;
  } catch (error) {
    return brokenReply(error);
  }
}
