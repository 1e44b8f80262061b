/** A set of nodes, one bit for each. */
export type NodeSet = number;

export const bit = (node: number): NodeSet => 1 << node;

export function members(set: NodeSet): number[] {
  const nodes: number[] = [];
  for (let rest = set; rest !== 0; rest &= rest - 1) nodes.push(31 - Math.clz32(rest & -rest));
  return nodes;
}

/** A graph with arrows and undirected lines. A line is held as two opposite arcs. */
export class Graph {
  readonly #into: Int32Array;
  readonly #outOf: Int32Array;
  readonly nodes: number[];

  constructor(size: number) {
    this.#into = new Int32Array(size);
    this.#outOf = new Int32Array(size);
    this.nodes = Array.from({ length: size }, (_, node) => node);
  }

  into(node: number): NodeSet {
    return this.#into[node] as NodeSet;
  }

  outOf(node: number): NodeSet {
    return this.#outOf[node] as NodeSet;
  }

  parents(node: number): NodeSet {
    return this.into(node) & ~this.outOf(node);
  }

  children(node: number): NodeSet {
    return this.outOf(node) & ~this.into(node);
  }

  /** Those joined to it by a line. */
  neighbours(node: number): NodeSet {
    return this.into(node) & this.outOf(node);
  }

  adjacent(node: number): NodeSet {
    return this.into(node) | this.outOf(node);
  }

  addArc(from: number, to: number): void {
    this.#outOf[from] = this.outOf(from) | bit(to);
    this.#into[to] = this.into(to) | bit(from);
  }

  removeArc(from: number, to: number): void {
    this.#outOf[from] = this.outOf(from) & ~bit(to);
    this.#into[to] = this.into(to) & ~bit(from);
  }

  isClique(set: NodeSet): boolean {
    return members(set).every((node) => (set & ~bit(node) & ~this.adjacent(node)) === 0);
  }

  /** All that can be reached from `start` without entering `blocked`: along arcs, or along lines only. */
  reach(start: NodeSet, blocked: NodeSet, along: "outOf" | "neighbours"): NodeSet {
    let seen = start & ~blocked;
    for (let frontier = seen; frontier !== 0; ) {
      let next = 0;
      for (const node of members(frontier)) next |= this[along](node);
      frontier = next & ~blocked & ~seen;
      seen |= frontier;
    }
    return seen;
  }

  arrows(): [number, number][] {
    return this.nodes.flatMap((from) => members(this.children(from)).map((to): [number, number] => [from, to]));
  }

  lines(): [number, number][] {
    const pairs = this.nodes.flatMap((a) => members(this.neighbours(a)).map((b): [number, number] => [a, b]));
    return pairs.filter(([a, b]) => a < b);
  }
}
