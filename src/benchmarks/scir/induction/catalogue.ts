import { type Choice, nameKey } from "../track.js";
import type { Rule, Study } from "./formal.js";

export interface WordedRule extends Rule {
  text: string;
}

export const CATALOGUE: WordedRule[] = [
  { kind: "enzyme", roles: ["inhibitor", "inhibitor"], text: "Both drugs inhibit the same enzyme" },
  { kind: "enzyme", roles: ["inducer", "inducer"], text: "Both drugs induce the same enzyme" },
  { kind: "enzyme", roles: ["substrate", "substrate"], text: "Both drugs are substrates of the same enzyme" },
  { kind: "enzyme", roles: ["inhibitor", "inducer"], text: "One drug inhibits an enzyme that the other induces" },
  {
    kind: "enzyme",
    roles: ["inhibitor", "substrate"],
    text: "One drug inhibits an enzyme of which the other is a substrate",
  },
  {
    kind: "enzyme",
    roles: ["inducer", "substrate"],
    text: "One drug induces an enzyme of which the other is a substrate",
  },
  { kind: "transporter", roles: ["inhibitor", "inhibitor"], text: "Both drugs inhibit the same transporter" },
  { kind: "transporter", roles: ["substrate", "substrate"], text: "Both drugs are substrates of the same transporter" },
  {
    kind: "transporter",
    roles: ["inhibitor", "substrate"],
    text: "One drug inhibits a transporter of which the other is a substrate",
  },
  { kind: "target", roles: ["binder", "binder"], text: "Both drugs bind the same target" },
];

const BY_TEXT = new Map(CATALOGUE.map((rule) => [nameKey(rule.text), rule]));

export function catalogueRule(text: string): Rule | undefined {
  return BY_TEXT.get(nameKey(text));
}

/** The rule behind each choice that has one. */
export function offeredRules(study: Study, choices: Choice[]): (Rule & Choice)[] {
  return choices.flatMap((choice) => {
    const rule = catalogueRule(choice.text) ?? study.options?.find(({ label }) => label === choice.label);
    return rule ? [{ ...rule, ...choice }] : [];
  });
}
