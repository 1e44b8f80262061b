import { nameKey } from "../track.js";
import type { Edge } from "./formal.js";

export function formatEdges(edges: Edge[]): string {
  return edges.length === 0 ? "None" : edges.map(([from, to]) => `${from} -> ${to}`).join(", ");
}

/** The same for the same edges in any order. */
export function edgesKey(edges: Edge[]): string {
  return [...new Set(edges.map((edge) => edge.map(nameKey).join(">")))].sort().join(",");
}

/** The edges of a text such as `Raf -> XYZ, XYZ → Mek` or `None`. Undefined for any other text. */
export function readEdges(text: string): Edge[] | undefined {
  if (/^(none|noneoftheabove|noedges?|noconnections?)$/.test(nameKey(text))) return [];
  const edges: Edge[] = [];
  for (const part of text.split(/[,;&\n]|\band\b/i).filter((each) => each.trim() !== "")) {
    const ends = part.split(/-{1,2}>|=>|[→⟶⇒]/).map((end) => end.trim());
    const [from, to] = ends;
    if (ends.length !== 2 || !from || !to || /\s/.test(from + to)) return undefined;
    edges.push([from, to]);
  }
  return edges.length > 0 ? edges : undefined;
}
