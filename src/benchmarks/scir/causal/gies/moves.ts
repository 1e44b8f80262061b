import { bit, type Graph, members, type NodeSet } from "./graph.js";
import type { LocalScore } from "./score.js";

export interface Search {
  graph: Graph;
  score: LocalScore;
  step(): void;
}

/** Told of each valid move on the pair (x, y): the neighbours of y that become its parents, and the score gained. */
type Offer = (clique: NodeSet, gain: number) => void;

export interface Phase {
  moves(search: Search, x: number, y: number, offer: Offer): void;
  /** Which nodes come first after the clique, when the lines are directed. */
  order(graph: Graph, x: number, y: number): number[];
  edit(dag: Graph, x: number, y: number): void;
}

/** Visits the clique `base` and every way of growing it from `spare`. */
function eachClique(search: Search, base: NodeSet, spare: NodeSet, visit: (clique: NodeSet) => void): void {
  search.step();
  visit(base);
  let rest = spare;
  for (const node of members(spare)) {
    rest &= ~bit(node);
    const adjacent = search.graph.adjacent(node);
    if ((base & ~adjacent) === 0) eachClique(search, base | bit(node), rest & adjacent, visit);
  }
}

function gainOfParent({ graph, score }: Search, x: number, y: number, clique: NodeSet): number {
  const others = (graph.parents(y) | clique) & ~bit(x);
  return score(y, others | bit(x)) - score(y, others);
}

/** Moves that give y the parent x, and so must leave no other path from y to x open. */
function eachAcyclicClique(search: Search, x: number, y: number, visit: (clique: NodeSet) => void): void {
  const { graph } = search;
  const shared = graph.neighbours(y) & graph.adjacent(x);
  if (!graph.isClique(shared)) return;
  const turning = (graph.children(y) & bit(x)) !== 0;
  const blocked = bit(y) | (turning ? graph.neighbours(x) : 0);
  eachClique(search, shared, graph.neighbours(y) & ~shared, (clique) => {
    if ((graph.reach(graph.outOf(y) & ~bit(x), blocked | clique, "outOf") & bit(x)) === 0) visit(clique);
  });
}

function turnArrow(search: Search, x: number, y: number, offer: Offer): void {
  const loss = gainOfParent(search, y, x, 0);
  eachAcyclicClique(search, x, y, (clique) => offer(clique, gainOfParent(search, x, y, clique) - loss));
}

function turnLine(search: Search, x: number, y: number, offer: Offer): void {
  const { graph } = search;
  const shared = graph.neighbours(y) & graph.adjacent(x);
  eachClique(search, 0, graph.neighbours(y) & ~bit(x), (clique) => {
    if ((clique & ~shared) === 0) return;
    if ((graph.reach(clique, bit(x) | bit(y), "neighbours") & shared & ~clique) !== 0) return;
    offer(clique, gainOfParent(search, x, y, clique) - gainOfParent(search, y, x, clique & shared));
  });
}

const forward: Phase = {
  moves(search, x, y, offer) {
    if ((search.graph.adjacent(y) & bit(x)) !== 0) return;
    eachAcyclicClique(search, x, y, (clique) => offer(clique, gainOfParent(search, x, y, clique)));
  },
  order: (_graph, _x, y) => [y],
  edit: (dag, x, y) => dag.addArc(x, y),
};

const backward: Phase = {
  moves(search, x, y, offer) {
    const { graph } = search;
    if ((graph.into(y) & bit(x)) === 0) return;
    const shared = graph.neighbours(y) & graph.adjacent(x);
    eachClique(search, 0, shared, (clique) => offer(clique, -gainOfParent(search, x, y, clique)));
  },
  order: (graph, x, y) => ((graph.neighbours(y) & bit(x)) !== 0 ? [x, y] : [y]),
  edit: (dag, x, y) => dag.removeArc(x, y),
};

const turning: Phase = {
  moves(search, x, y, offer) {
    if ((search.graph.children(y) & bit(x)) !== 0) turnArrow(search, x, y, offer);
    else if ((search.graph.neighbours(y) & bit(x)) !== 0) turnLine(search, x, y, offer);
  },
  order: (_graph, x, y) => [y, x],
  edit(dag, x, y) {
    dag.removeArc(y, x);
    dag.addArc(x, y);
  },
};

export const PHASES = [forward, backward, turning];
