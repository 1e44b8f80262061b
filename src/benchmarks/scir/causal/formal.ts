import { z } from "zod";
import { nameKey } from "../track.js";
import { dataFault, type GiesData } from "./gies/gies.js";

/** The protein whose edges are asked for. */
export const NOVEL = "XYZ";

export type Edge = [from: string, to: string];

const edges = z.array(z.tuple([z.string(), z.string()]));
const measurement = z.union([
  z.number(),
  z
    .string()
    .regex(/^-?\d+(\.\d+)?$/)
    .transform(Number),
]);

/** Any part of an experiment, such as one document holds. */
export const experimentPart = z.object({
  nodes: z.array(z.string()).default([]),
  edges: edges.default([]),
  environments: z.array(z.object({ targets: z.array(z.string()), rows: z.array(z.array(measurement)) })).default([]),
  /** What each option claims, where its text is not a list of arrows. */
  options: z.array(z.object({ label: z.string(), edges })).optional(),
});

export type Experiment = z.output<typeof experimentPart>;

export function toGiesData({ nodes, environments }: Experiment): GiesData {
  const keys = nodes.map(nameKey);
  return {
    nodes,
    environments: environments.map(({ targets, rows }) => ({
      targets: targets.map((target) => keys.indexOf(nameKey(target))),
      rows,
    })),
  };
}

function experimentFault(experiment: Experiment): string | undefined {
  const keys = new Set(experiment.nodes.map(nameKey));
  if (!keys.has(nameKey(NOVEL))) return `nodes must include ${NOVEL}`;
  if (keys.size < experiment.nodes.length) return "nodes names a protein twice";
  return dataFault(toGiesData(experiment));
}

export const experimentSchema = experimentPart.superRefine((experiment, context) => {
  const message = experimentFault(experiment);
  if (message) context.addIssue({ code: "custom", message });
});
