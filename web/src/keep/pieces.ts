// The piece files that the visitor has written, newest first, so that any scene can use them.

const KEY = "gridmove.pieces";
const MAX_PIECES = 8;

/** They last for this visit even where the browser keeps nothing. */
let pieces: string[] = [];

export function ownPieces(): readonly string[] {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(KEY) ?? "null");
    if (Array.isArray(stored)) pieces = stored.filter((text) => typeof text === "string");
  } catch {
    // The drafts say so when nothing can be kept.
  }
  return pieces;
}

/** An edit takes the place of the text that it was made from. */
export function keepPiece(text: string, earlier?: string): void {
  const others = ownPieces().filter((own) => own !== earlier && own !== text);
  pieces = [text, ...others].filter((own) => own.trim() !== "").slice(0, MAX_PIECES);
  try {
    localStorage.setItem(KEY, JSON.stringify(pieces));
  } catch {
    // As above.
  }
}
