// Measures the certainty estimator, then fits it to all the ratings and writes its weights. Build first.
// Usage: node scripts/certainty/train.mjs FOLDER, which holds certainty-sentence.jsonl and certainty-aspect.jsonl.
import { writeFileSync } from "node:fs";
import { CERTAINTY_ESTIMATOR } from "../../dist/benchmarks/scifact/certainty/index.js";
import { ASPECT_LABELS, ASPECTS } from "../../dist/benchmarks/scifact/certainty/model.js";
import { packagePath } from "../../dist/io/paths.js";
import { aspectScores, correlation, crossValidate, estimateUnseen, isHeldOut, readRatings } from "./evaluate.mjs";
import { fitModel } from "./fit.mjs";

const FOLDS = 10;
const NGRAMS_ALONE = { word: 0.2, words: 0.2 };
const CREDIT =
  "Fitted to the human ratings of Pei and Jurgens (EMNLP 2021), github.com/Jiaxin-Pei/Certainty-in-Science-Communication, MIT licence, copyright 2021 Jiaxin Pei.";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node scripts/certainty/train.mjs FOLDER");
  process.exit(2);
}
const data = readRatings(folder);
const scoresOnly = { ...data, labelled: [] };
const unseen = crossValidate(data, FOLDS);

for (const [name, { rated }] of Object.entries({
  "cross-validated": unseen,
  "cross-validated, n-grams alone": crossValidate(scoresOnly, FOLDS, NGRAMS_ALONE),
  "held out": estimateUnseen(scoresOnly, isHeldOut),
  "held out, n-grams alone": estimateUnseen(scoresOnly, isHeldOut, NGRAMS_ALONE),
})) {
  const { r, low, high, n } = correlation(rated);
  console.log(`${name}: r = ${r.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)}), n = ${n}`);
}

console.log(
  `\n| Aspect | Accuracy | Commonest label | Macro F1 | ${ASPECT_LABELS.map((label) => `F1 ${label}`).join(" | ")} |`,
);
for (const aspect of ASPECTS) {
  const { accuracy, commonest, macroF1, f1 } = aspectScores(unseen.labelled, aspect);
  console.log(`| ${aspect} | ${[accuracy, commonest, macroF1, ...f1].map((value) => value.toFixed(2)).join(" | ")} |`);
}

const model = { estimator: CERTAINTY_ESTIMATOR, credit: CREDIT, ...fitModel(data.rated, data.labelled) };
writeFileSync(
  packagePath("assets", "scifact", "certainty.json"),
  `${JSON.stringify(model).replaceAll('],"', '],\n"')}\n`,
);
