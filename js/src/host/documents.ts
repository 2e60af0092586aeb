// XML, JSON and YAML, each into the tree that the C readers look things up in.

import { EVENT_ID, getScalarValue, parseEvents, YAMLException, type Event } from "js-yaml";
import { SaxesParser } from "saxes";
import { Broken, TooDeep, type Tree } from "./reply.js";

/** Longer than any key that a reader knows. An array repeats its name for each item. */
const MAX_NAME = 128;

export function parseXml(tree: Tree): void {
  const parser = new SaxesParser({ position: false });
  let [depth, at, text] = [0, 0, ""];
  parser.on("opentagstart", () => (at = tree.source.lastIndexOf("<", parser.position - 1)));
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > tree.maxDepth) throw new TooDeep();
    tree.open(name, at);
    for (const [key, value] of Object.entries(attributes)) tree.leaf(key, value, at);
    text = "";
  });
  parser.on("text", (more) => (text += more));
  parser.on("cdata", (more) => (text += more));
  parser.on("closetag", () => {
    tree.close(text.trim());
    depth--;
    text = "";
  });
  parser.on("doctype", (rules) => {
    if (rules.includes("[")) throw new Broken("a DTD's own rules are refused", parser.position);
  });
  parser.on("error", ({ message }) => {
    throw new Broken(message, parser.position);
  });
  parser.write(tree.source).close();
}

export function parseJson(tree: Tree): void {
  function addMembers(object: object, depth: number): void {
    for (const [name, value] of Object.entries(object)) {
      if (name.length <= MAX_NAME) add(name, value, depth);
    }
  }

  function add(name: string, value: unknown, depth: number): void {
    if (value === null) return;
    if (typeof value !== "object") return tree.leaf(name, String(value));
    if (depth === tree.maxDepth) throw new TooDeep();
    if (!Array.isArray(value)) {
      tree.open(name);
      addMembers(value, depth + 1);
      tree.close();
    } else if (value.length > 0 && value.every(Number.isSafeInteger)) {
      tree.leaf(name, value.join());
    } else {
      for (const item of value) add(name, item, depth + 1);
    }
  }

  const document: unknown = JSON.parse(tree.source);
  if (document?.constructor !== Array) addMembers(Object(document) as object, 1);
}

/** As in formats/documents/yaml.c, an alias stands only for a scalar, so a file cannot grow. */
export function parseYaml(tree: Tree): void {
  const { source } = tree;
  const events = yamlEvents(source).values();
  const anchors = new Map<string, string>();

  function next(): Event | null {
    const event = events.next().value;
    return event && event.type !== EVENT_ID.POP ? event : null;
  }

  function textOf(event: Event): string {
    if (event.type !== EVENT_ID.SCALAR && event.type !== EVENT_ID.ALIAS) {
      throw new Broken("a key must be plain text", "start" in event ? event.start : undefined);
    }
    const anchor = source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return anchors.get(anchor) ?? "*";
    const text = getScalarValue(source, event);
    if (anchor) anchors.set(anchor, text.slice(0, 4096));
    return text;
  }

  function addChildren(keyed: boolean, depth: number): void {
    if (depth > tree.maxDepth) throw new TooDeep();
    for (let event = next(); event; event = next()) {
      const [name, value] = keyed ? [textOf(event), next() as Event] : ["-", event];
      if ("start" in value) {
        tree.open(name, value.start);
        addChildren(value.type === EVENT_ID.MAPPING, depth + 1);
        tree.close();
      } else {
        tree.leaf(name, textOf(value), "valueStart" in value ? value.valueStart : undefined);
      }
    }
  }

  next(); // the first document begins
  if (next()?.type === EVENT_ID.MAPPING) addChildren(true, 1);
}

function yamlEvents(source: string): Event[] {
  try {
    return parseEvents(source, {});
  } catch (error) {
    throw error instanceof YAMLException ? new Broken(error.reason, error.mark?.position) : error;
  }
}
