// The smallest benchmark that uses every part of the engine: turns of dialogue, a judge and a scoring option.
import { z } from "zod";

const verdictSchema = z.object({ right: z.boolean() });

export default {
  name: "sums",
  options: z.object({
    turns: z.int().min(1).default(1).meta({ description: "times the question is put" }),
    judged: z.boolean().default(false).meta({ description: "let a judge mark the answer", scoring: true }),
    slack: z.number().default(0).meta({ description: "how far off an answer may be", scoring: true }),
  }),
  roles: { judge: { description: "marks the answer", stage: "score", needed: ({ judged }) => judged } },
  prompts: { question: "What is {a} + {b}?", marking: "Is {answer} the sum of {a} and {b}?" },
  scoringPrompts: ["marking"],
  items: () => ({
    origin: "built-in",
    items: Array.from({ length: 200 }, (_, a) => {
      const size = a < 20 ? "small" : "large";
      return { id: `sum-${a}`, data: { a, b: 2 * a }, groups: { size }, stratum: size };
    }),
  }),
  async attempt({ data }, context) {
    let reply;
    for (let turn = 0; turn < context.options.turns; turn++) {
      reply = await context.ask("model", { prompt: context.prompt("question", data) });
    }
    return { text: reply.text, finish: reply.finish };
  },
  baselines: { exact: ({ data }) => ({ text: String(data.a + data.b), finish: "stop" }) },
  async score({ data }, { text, finish }, context) {
    const notes = finish === "length" ? ["truncated"] : text === "" ? ["no_answer"] : [];
    const near = notes.length === 0 && Math.abs(Number(text) - data.a - data.b) <= context.options.slack;
    if (!context.options.judged) return { facts: { near }, notes };
    const prompt = context.prompt("marking", { ...data, answer: text });
    const { right } = await context.askChecked("judge", { prompt, schema: verdictSchema });
    const verdict = { id: "right", kind: "right", role: "judge", question: "Is the sum right?", subject: prompt };
    return { facts: { near }, notes, verdicts: [{ ...verdict, label: right ? "yes" : "no", choices: ["yes", "no"] }] };
  },
  count: ({ near }, [verdict]) => ({ right: Number(verdict ? verdict.label === "yes" : near) }),
  metrics: ({ judged }) => [
    {
      name: "accuracy",
      description: "Share of right sums",
      kind: "rate",
      primary: true,
      judged,
      measure: ({ counts }) => ({ numerator: counts.right, denominator: 1 }),
    },
  ],
  breakdowns: [{ name: "size" }],
};
