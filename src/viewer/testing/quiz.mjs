// A benchmark with every kind of block, a judge with evidence, and a figure. Whatever the model says goes everywhere.
import { z } from "zod";

export default {
  name: "quiz",
  title: "Quiz",
  roles: { judge: { description: "marks the answer", stage: "score" } },
  items: () => ({
    origin: "built-in",
    items: Array.from({ length: 60 }, (_, n) => ({
      id: `quiz/${n} & more`,
      data: { n },
      groups: { domain: n < 20 ? "optics" : "tides", tags: n % 2 ? ["odd", "any"] : ["any"] },
    })),
  }),
  async attempt({ data }, context) {
    const { text, finish, reasoning } = await context.ask("model", { prompt: `Question ${data.n}` });
    return { text, finish, reasoning };
  },
  async score({ data }, { text, finish, reasoning }, context) {
    const { right } = await context.askChecked("judge", { prompt: text, schema: z.object({ right: z.boolean() }) });
    const label = right ? "yes" : "no";
    const question = `Question ${data.n}`;
    const evidence = ["https://pages.example/1", "javascript:document.title='run'"].map((url) => ({ url, text }));
    const verdict = { role: "judge", subject: question, choices: ["yes", "no"], reason: "The judge's grounds." };
    const turns = [
      { speaker: "User", text: question },
      { speaker: "Model", text, reasoning },
    ];
    return {
      facts: {},
      notes: finish === "length" ? ["truncated"] : [],
      verdicts: [
        { ...verdict, id: "right", kind: "right", question: "Is it right?", label, quote: text, evidence },
        { ...verdict, id: "polite", kind: "polite", question: "Is it polite?", label: "yes" },
      ],
      blocks: [
        { kind: "text", title: "Task", text: question },
        { kind: "dialogue", title: "Dialogue", turns },
        { kind: "text", title: "Answer", text, marks: [{ start: 0, end: 5, tone: "good", label: "The judge's mark" }] },
        { kind: "code", title: "Script", language: "python", code: text, output: text },
        { kind: "table", title: "Marking", columns: [text], rows: [{ cells: [label] }], showsVerdicts: true },
      ],
    };
  },
  count: (_, verdicts) => ({ right: Number(verdicts.find(({ kind }) => kind === "right").label === "yes") }),
  metrics: () => [
    {
      name: "accuracy",
      description: "Share of right answers",
      kind: "rate",
      primary: true,
      judged: true,
      measure: ({ counts }) => ({ numerator: counts.right, denominator: 1 }),
    },
  ],
  breakdowns: [{ name: "domain" }],
  exhibits: ({ cells }) => [
    {
      id: "accuracy",
      kind: "bars",
      title: "Accuracy by model",
      unit: "percent",
      data: cells.map(({ model, metrics }) => ({ series: model, category: model, estimate: metrics.accuracy })),
    },
  ],
};
