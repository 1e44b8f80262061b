import { variationsOf } from "../../engine/results/variations.js";
import type { Entry, Table } from "../document.js";
import type { Subject } from "../subjects.js";
import { notesOf } from "./caveats.js";
import { flagsOf } from "./cells.js";
import { tableOf } from "./displays.js";
import { capitalised, spelt } from "./words.js";

function correctedTable(subject: Subject): Table {
  const corrected = subject.audits.flatMap((audit) => audit.corrected.map((one) => ({ ...one, replacedPrompts: {} })));
  const { varying, valuesOf } = variationsOf(corrected);
  const rows = corrected.map((one): Entry[] => [
    { name: one.model, flags: flagsOf(subject.cells.filter(({ model }) => model === one.model)) },
    ...valuesOf(one),
    one.metric,
    one.labelled,
    { ...one.judged, unit: one.unit },
    { ...one.corrected, unit: one.unit },
  ]);
  const heading = {
    id: "audit-corrected",
    title: "Corrected for the judge's errors",
    caption:
      "By prediction-powered inference, from the labels on a random draw of samples. All other tables are as judged.",
  };
  const traits = varying.map((name) => capitalised(spelt(name)));
  const columns = ["Model", ...traits, "Metric", "Labelled", "As judged", "Corrected"];
  return tableOf({ ...heading, columns, rows }, notesOf(subject));
}

function agreementTable({ audits }: Subject): Table {
  const rows = audits.flatMap(({ run, agreements }) =>
    agreements.map(({ kind, first, agreement, kappa }): Entry[] => [
      ...(audits.length > 1 ? [run] : []),
      first,
      kind,
      { ...agreement, unit: "percent" },
      { ...kappa, unit: "number" },
    ]),
  );
  const columns = [...(audits.length > 1 ? ["Run"] : []), "Judge", "Verdict", "Agreement", "Cohen's κ"];
  const heading = { id: "audit-agreement", title: "The judge against the labels", caption: "n counts verdicts." };
  return tableOf({ ...heading, columns, rows });
}

export function auditTables(subject: Subject): Table[] {
  return [correctedTable(subject), agreementTable(subject)];
}
