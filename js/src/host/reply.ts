// Writes the replies that formats/host/host.c describes.

const encoder = new TextEncoder();

export class TooDeep extends Error {}

/** A fault at an index into the text, if the parser tells. */
export class Broken extends Error {
  constructor(
    cause: string,
    readonly index?: number,
  ) {
    super(cause);
  }
}

/** A document as the tree of formats/documents/document.h. */
export class Tree {
  #records = "";
  #index = 0;
  #offset = 0;

  constructor(
    readonly source: string,
    readonly maxDepth: number,
  ) {}

  open(name: string, index?: number): void {
    this.#records += `(${terminated(name)}${this.#offsetOf(index)}\0`;
  }

  close(text = ""): void {
    this.#records += `)${terminated(text)}`;
  }

  leaf(name: string, text: string, index?: number): void {
    this.open(name, index);
    this.close(text);
  }

  /** Runs a parser, and gives its records or its fault. */
  build(parse: (tree: Tree) => void): Uint8Array {
    try {
      parse(this);
      return encoder.encode(this.#records);
    } catch (error) {
      if (error instanceof TooDeep) return encoder.encode(">");
      return brokenReply(error, this.#offsetOf(error instanceof Broken ? error.index : undefined));
    }
  }

  /** Indices come in order, so the text is measured once. */
  #offsetOf(index: number | undefined): string {
    if (index === undefined) return "";
    if (index > this.#index) {
      this.#offset += encoder.encode(this.source.slice(this.#index, index)).length;
      this.#index = index;
    }
    return String(this.#offset);
  }
}

export function brokenReply(error: unknown, offset = ""): Uint8Array {
  return encoder.encode(`!${terminated((error as Error).message)}${offset}\0`);
}

function terminated(text: string): string {
  return `${text.replaceAll("\0", "\ufffd")}\0`;
}
