import { expect, test } from "vitest";
import { run, showSample } from "../../index.js";
import { asking, printing, question, runFathom, valuesOf } from "./testing/fixtures.js";

const GOLD = 7345.25;
const informed = (user) => printing(user.includes("seven metres") && user.includes("year 2000") ? GOLD : 1);

test("spontaneous: a question goes to the oracle, and its answer alone comes back", async (t) => {
  const { cells, asked, consulted, request, server, store } = await runFathom(t, {
    questions: [question("L2_7_1", GOLD)],
    model: ({ user }) =>
      user.includes("seven") ? informed(user) : "Before I import xarray: which skin layer, and how lately?",
  });
  expect(valuesOf(cells[0])).toMatchObject({
    accuracy: 1,
    avg_interaction_turns: 1,
    terms_per_question: 2,
    avg_code_attempts: 1,
  });
  expect(asked[1].prompt).toContain("The top seven metres.\nParameters: depth_m = [0,7]\n\nThe year 2000.");
  expect(asked[1].prompt).not.toMatch(/VERT_1|which skin layer/);
  expect(asked[0].prompt).not.toMatch(/\bask|clarif|ambig/i);
  expect(asked[0].prompt).toContain("/archive");
  for (const { prompt } of [...asked, ...consulted]) expect(prompt).not.toMatch(/7345|sciassay-/);

  const [{ blocks }] = await showSample("latest", "L2_7_1", { store });
  expect(blocks.map(({ title }) => title)).toEqual(["Question", "Clarification", "Terms", "Script 1", "Answer"]);
  await run(request);
  expect(server.calls).toHaveLength(3);
});

test("spontaneous: five rounds of questions are followed by three tries with no oracle", async (t) => {
  const { cells, asked, consulted } = await runFathom(t, {
    questions: [question("L2_7_1", GOLD)],
    model: () => "Which depth?",
  });
  expect([asked.length, consulted.length]).toEqual([8, 5]);
  expect(cells[0].notes).toEqual({ no_answer: 1, no_code: 1 });
  expect(valuesOf(cells[0])).toMatchObject({
    accuracy: 0,
    "terms.macro_f1": 0,
    "upstream.terms.macro_f1": null,
    "wrong.missed_terms": 1,
  });
});

test("the assisted strategies and the control skip clear items, and clarify the rest", async (t) => {
  const { cells, asked, consulted } = await runFathom(t, {
    questions: [question("L1_1_1", GOLD), question("L2_7_1", GOLD)],
    options: { setting: ["direct", "planning", "candidate", "disclosed"], maxQuestions: 2 },
    model: ({ kind, user }) => {
      if (kind === "code") return informed(user);
      if (kind === "choose") return JSON.stringify({ questions: ["Which skin layer, how lately?"] });
      if (user.includes("A3:") || (kind === "candidates" && user.includes("A1:"))) return asking();
      if (kind === "candidates") return JSON.stringify({ need_clarification: true, candidates: [..."abcdefghij"] });
      const questions = user.includes("A1:")
        ? ["How lately?"]
        : ["Which skin layer?", "The far-north?", "A surplus one?"];
      return `\`\`\`json\n${JSON.stringify({ plan: "1. PLANNED [?]", need_clarification: true, questions })}\n\`\`\``;
    },
  });
  const [direct, planning, candidate, disclosed] = cells.map(valuesOf);
  expect(cells.map(({ counts }) => counts.total)).toEqual([1, 1, 1, 1]);
  const twoRounds = { accuracy: 1, avg_interaction_turns: 2, avg_terms_per_turn: 1.5, avg_turns_to_full_coverage: 2 };
  expect(direct).toMatchObject({ ...twoRounds, "terms.micro_precision": 2 / 3, "terms.macro_f1": 0.8 });
  expect(planning).toMatchObject(twoRounds);
  expect(candidate).toMatchObject({ accuracy: 1, avg_interaction_turns: 1, pct_full_coverage: 1 });
  expect(disclosed.accuracy).toBe(1);

  expect([...asked, ...consulted].filter(({ prompt }) => /PLANNED|surplus/.test(prompt))).toEqual([]);
  expect(consulted.find(({ prompt }) => prompt.includes("The far-north?")).prompt).not.toContain("Which skin layer?");
  expect(asked.find(({ prompt }) => prompt.includes("Candidates:")).prompt).toMatch(/8\. h$/);
  const temperatures = asked.map(({ prompt, body }) => [prompt.includes('"candidates"'), body.temperature].join());
  expect(new Set(temperatures)).toEqual(new Set(["true,0.8", "false,0.2"]));
});

test("the detector-first variant clarifies only what it flags", async (t) => {
  const { cells, asked } = await runFathom(t, {
    questions: [question("L1_1_1", 1), question("L2_7_1", GOLD)],
    options: { setting: "direct", detectFirst: true, maxTerms: 1 },
    model: ({ kind, id, user }) => {
      if (kind === "detect") return JSON.stringify({ ambiguous: id === "L2_7_1" });
      return kind === "code"
        ? informed(user)
        : user.includes("A1:")
          ? "no JSON"
          : asking("Which skin layer, how lately?");
    },
  });
  expect(asked.filter(({ prompt }) => prompt.includes("L1_1_1"))).toHaveLength(2);
  expect(valuesOf(cells[0])).toMatchObject({ accuracy: 0.5, pct_perceived_ambiguous: 0.5, terms_per_question: 1 });
  expect(cells[0].notes).toEqual({ terms_withheld: 1, invalid_json: 1 });
});

test("recognition sees the question alone, and needs neither archive nor Python", async (t) => {
  const replies = {
    L1_1_1: '{"ambiguous": false}',
    L1_1_2: "I cannot say.",
    L2_7_1: '{"ambiguous": true, "ambiguous_terms": ["The Skin-Layer!", "sea\'s skin", "far north", "oxygen"]}',
    L2_7_2: '{"ambiguous": "false", "ambiguous_terms": null}',
  };
  const { cells, asked } = await runFathom(t, {
    questions: Object.keys(replies).map((id) => question(id, 1)),
    options: { setting: "recognition", python: "/absent", archive: "/absent" },
    roles: {},
    model: ({ id }) => replies[id],
  });
  expect(asked.filter(({ prompt }) => prompt.includes("archive holds"))).toEqual([]);
  expect(valuesOf(cells[0])).toMatchObject({
    ...{ accuracy: 0.5, precision: 0.5, recall: 0.5, avg_llm_calls: 1.5, "terms.micro_precision": 1 / 3 },
    ...{ "upstream.accuracy": 0.75, "upstream.precision": 1, "upstream.terms.micro_precision": 0.5 },
  });
  expect(cells[0].notes.parse_failed).toBe(1);
});
