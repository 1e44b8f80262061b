import { type Choice, nameKey, type Solution } from "../track.js";
import { edgesKey, formatEdges, readEdges } from "./edges.js";
import { type Edge, type Experiment, NOVEL, toGiesData } from "./formal.js";
import { gies } from "./gies/gies.js";

export function solveCausal(experiment: Experiment, choices: Choice[]): Solution {
  const { directed, undirected } = gies(toGiesData(experiment), { score: "pooled" });
  const ofNovel = (pairs: [number, number][]): Edge[] =>
    pairs
      .map((pair) => pair.map((node) => experiment.nodes[node]) as Edge)
      .filter((edge) => edge.some((node) => nameKey(node) === nameKey(NOVEL)));
  const open = ofNovel(undirected).map((edge) => edge.join(" and "));
  if (open.length > 0) return { answers: [], finding: `GIES could not direct the edge between ${open.join("; ")}` };
  const found = ofNovel(directed);
  const matching = choices.filter(({ label, text }) => {
    const claimed = readEdges(text) ?? experiment.options?.find((option) => option.label === label)?.edges;
    return claimed !== undefined && edgesKey(claimed) === edgesKey(found);
  });
  return { answers: matching.map(({ label }) => label), finding: `GIES found: ${formatEdges(found)}` };
}
