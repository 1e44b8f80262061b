import { bit, type Graph, members, type NodeSet } from "./graph.js";

/** Directs every line by maximum-cardinality search, with ties going to the nodes of `first` in their order. */
export function orient(graph: Graph, first: number[]): void {
  const waiting = [...new Set([...first, ...graph.nodes])];
  const weights = graph.nodes.map(() => 0);
  const weight = (node: number): number => weights[node] as number;
  while (waiting.length > 0) {
    const next = waiting.reduce((best, node) => (weight(node) > weight(best) ? node : best));
    waiting.splice(waiting.indexOf(next), 1);
    for (const neighbour of members(graph.neighbours(next))) {
      graph.removeArc(neighbour, next);
      weights[neighbour] = weight(neighbour) + 1;
    }
  }
}

/** Hauser and Bühlmann (2012), definition 14. */
function isStronglyProtected(graph: Graph, [from, to]: [number, number], targets: NodeSet[]): boolean {
  const ends = bit(from) | bit(to);
  const otherParents = graph.parents(to) & ~bit(from);
  return (
    targets.some((set) => (set & ends) !== 0 && (set & ends) !== ends) ||
    (graph.parents(from) & ~graph.adjacent(to)) !== 0 ||
    (otherParents & ~graph.adjacent(from)) !== 0 ||
    (otherParents & graph.children(from)) !== 0 ||
    !graph.isClique(otherParents & graph.neighbours(from))
  );
}

/** Turns a DAG into the graph of its interventional equivalence class. */
export function makeEssential(graph: Graph, targets: NodeSet[]): void {
  for (;;) {
    const loose = graph.arrows().filter((arrow) => !isStronglyProtected(graph, arrow, targets));
    if (loose.length === 0) return;
    for (const [from, to] of loose) graph.addArc(to, from);
  }
}
