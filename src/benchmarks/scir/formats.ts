import type { TrackName } from "./tiers.js";

const FORMULAS = `Write formulas of first-order logic with "all x (...)", "exists x (...)", "-" (not), "&", "|", "->" and "<->", \
without functions or equality. Name each predicate after the gene, cell type, place or signal that it is about, with \
underscores for spaces, and write denial with "-", never in a predicate's name.`;

const PREMISES = `"premises": ["Wnt5(P)", "all x (Wnt5(x) & -beta_cells(x) -> kidney(x) | -Hey1(x))"]`;

/** How to write down each track's evidence, for the tested model and for the judge of documents. */
export const EVIDENCE_FORMATS: Record<TrackName, string> = {
  deduction: `${FORMULAS} For example:\n{${PREMISES}}`,
  induction: `List every fact about a drug and a protein, and every pair of drugs found to interact or not to. \
"role" is one of inhibitor, inducer, substrate, binder, agonist, antagonist. \
"kind" is one of enzyme, transporter, target, carrier. For example:
{"facts": [{"drug": "DrugA", "role": "inhibitor", "kind": "enzyme", "protein": "ProteinA"}], \
"interacting": [["DrugA", "DrugB"]], "not_interacting": [["DrugC", "DrugD"]]}`,
  causal: `List the measured proteins as "nodes", the edges that are stated as known as [cause, effect], and one \
environment for each condition. "targets" names the proteins that were intervened on. Each row is one replicate, with \
one number for each node, in the order of "nodes". Copy every number exactly. For example:
{"nodes": ["P1", "P2"], "edges": [["P1", "P2"]], "environments": [{"targets": [], "rows": [[1.5, 2.5], [1.7, 2.4]]}, \
{"targets": ["P1"], "rows": [[0.3, 1.1], [0.2, 1.3]]}]}`,
};

/** A whole task, which for deduction has a hypothesis too. */
export const TASK_FORMATS: Record<TrackName, string> = {
  ...EVIDENCE_FORMATS,
  deduction: `${FORMULAS} For example:\n{${PREMISES}, "hypothesis": "-kidney(P)"}`,
};
