import { describe, expect, test } from "vitest";
import { groupBy } from "../../../group-by.js";
import { hashOf } from "../../../io/hash.js";
import { toItem } from "../items.js";
import { factsOf, premiseIn } from "../testing/reader.js";
import { tasksOf } from "../testing/tasks.js";
import { parseTier } from "../tiers.js";
import { generateTask } from "./generate.js";

const bullets = (text) => [...text.matchAll(/^- (.+)\.$/gm)].map((match) => match[1]);
const tally = (values) => Object.fromEntries([...groupBy(values, String)].map(([value, all]) => [value, all.length]));

test("a task depends on its tier, seed and index alone", () => {
  const task = (tier, seed, index) => generateTask(parseTier(tier), seed, index).record;
  expect(task("5n1c", 1, 7)).toEqual(tasksOf("5N1C", 8, 1)[7].record);
  expect(
    new Set([task("e4d1", 1, 0), task("e4d1", 2, 0), task("e4d1", 1, 1)].map((each) => each.problem_nl)).size,
  ).toBe(3);
});

test("tasks and documents do not change unless their versions are raised", () => {
  const items = ["e4d1", "d2p2", "6n2c"]
    .flatMap((tier) => tasksOf(tier, 3))
    .map((task) => toItem(task, "50_obfuscated"));
  expect(hashOf(items.map(({ data }) => data.text))).toMatchInlineSnapshot(`"c59d3dc3e3a3ca2a43efcb6389b867ae"`);
});

test("a deduction task's printed text has its label, by truth table", () => {
  for (const { record, formal } of [...tasksOf("e2d1", 45), ...tasksOf("e5d0", 45)]) {
    const names = [...new Set(factsOf("deduction", formal).names)];
    const holdsIn = (world, sentence) =>
      sentence.some(([, sign, name]) => Boolean(world & (1 << names.indexOf(name))) === (sign === "+"));
    const read = (sentence) => [...premiseIn(sentence, names).matchAll(/([+-])(.+?)(?= [+-]|$)/g)];
    const premises = bullets(record.problem_nl).map(read);
    const hypothesis = read(/Hypothesis: (.+)\./.exec(record.problem_nl)[1]);
    const worlds = [...Array(2 ** names.length).keys()].filter((world) =>
      premises.every((each) => holdsIn(world, each)),
    );
    const values = [...new Set(worlds.map((world) => holdsIn(world, hypothesis)))].sort().join();
    expect({ true: "True", false: "False", "false,true": "Unknown" }[values]).toBe(record.answer);
  }
});

test("in an induction task's printed text, each distractor fits the positives and one negative refutes it", () => {
  for (const { record, choices } of tasksOf("d3p3", 40)) {
    const lines = bullets(record.problem_nl);
    const roles = (drug) =>
      lines.flatMap(
        (line) => new RegExp(`^${drug} (?:is a )?(\\w+).* the (\\w+) (\\w+)$`).exec(line)?.slice(1).join(" ") ?? [],
      );
    const links = (line) => {
      const [first, , second] = line.split(" ");
      return roles(first).flatMap((a) =>
        roles(second)
          .filter((b) => a.split(" ")[2] === b.split(" ")[2])
          .map((b) => `${a} ${b}`),
      );
    };
    const words = (text) =>
      [...new Set(text.match(/inhibit|induce|substrate|bind|enzyme|transporter|target/g))].sort().join();
    const [positives, negatives] = [/ \w+ interact$/, / not interact$/].map((form, at) =>
      lines
        .filter((line) => form.test(line) && line.includes(" not ") === Boolean(at))
        .map((line) => links(line).map(words)),
    );
    expect([positives.length, negatives.length]).toEqual([3, 3]);
    const covering = choices.filter(({ text }) => positives.every((rules) => rules.includes(words(text))));
    expect(covering).toHaveLength(4);
    expect(covering.filter(({ text }) => !negatives.flat().includes(words(text))).map(({ label }) => label)).toEqual([
      record.answer,
    ]);
  }
});

test("in a causal task's printed table, clamping moves the right option's effect and not its cause", () => {
  for (const { record, choices } of tasksOf("5n1c", 44)) {
    const [header, ...rows] = record.problem_nl
      .match(/^(condition|observational|do\().*/gm)
      .map((line) => line.split(", "));
    expect([header.length, rows.length, choices.length]).toEqual([7, 70, 11]);
    const levels = (condition, protein) =>
      rows.filter((row) => row[0] === condition).map((row) => Number(row[header.indexOf(protein)]));
    const mean = (values) => values.reduce((a, b) => a + b) / values.length;
    const shift = (clamped, protein) =>
      Math.abs(mean(levels(`do(${clamped})`, protein)) - mean(levels("observational", protein)));
    const [cause, effect] = choices.find(({ label }) => label === record.answer).text.split(" -> ");
    if (effect) expect(shift(cause, effect)).toBeGreaterThan(shift(effect, cause));
    else for (const protein of header.slice(1, -1)) expect(shift(protein, "XYZ")).toBeLessThan(1.8);
  }
});

test("every prefix is balanced", () => {
  expect(tally(tasksOf("e4d1", 9).map(({ accepted }) => accepted))).toEqual({ True: 3, False: 3, Unknown: 3 });
  expect(Object.values(tally(tasksOf("5n1c", 22).map(({ accepted }) => accepted)))).toEqual(Array(11).fill(2));
});

test.for(["e0d0", "e20d8", "d0p1", "d0p12", "d9p1", "d2p12", "d9p12", "1n1c", "2n2c", "11n1c", "11n11c"])(
  "the corner tier %s has distinct tasks",
  (tier) => {
    expect(new Set(tasksOf(tier, 12).map(({ record }) => record.problem_nl)).size).toBe(12);
  },
);

test.for([
  ["3n4c", "cannot exist"],
  ["12n1c", "known proteins must be from 1 to 11"],
  ["5n0c", "connections must be from 1 to 11"],
  ["e999999999999999999999999d1", "expansions must be from 0 to 20"],
  ["d10p2", "distractor rules must be from 0 to 9"],
  ["d2p0", "positive pairs must be from 1 to 12"],
  ["easy", "is not a tier"],
])("the tier %s is refused", ([tier, message]) => {
  expect(() => parseTier(tier)).toThrow(message);
});

describe.for(["e4d1", "d2p2", "5n1c"])("no surface rule beats chance by 5 points on 2,000 tasks of %s", (tier) => {
  const occurrences = (text, word) => text.split(word).length - 1;
  const best = (choices, merit) => choices.reduce((a, b) => (merit(b) > merit(a) ? b : a));

  function surfaceOf({ record, choices, formal, track }) {
    const [evidence, question] = record.problem_nl.split("Question: ");
    const names = [...new Set(factsOf(track, formal).names)].filter((name) => name !== "XYZ");
    const commonest = best(names, (name) => occurrences(evidence, name));
    const mentions = ({ text }) => {
      const words = text.match(/inhibit|induce|substrate|bind|enzyme|transporter|target|\b[A-Z]\w+/g);
      return words.reduce((sum, word) => sum + occurrences(evidence, word), 0) / words.length;
    };
    const asked = /Hypothesis: Population Q (.+)\./.exec(question)?.[1] ?? "?";
    return {
      features: {
        nothing: 0,
        premises: bullets(evidence).length,
        length: Math.round(evidence.length / 200),
        negations: occurrences(evidence, " not "),
        negatedQuestion: asked.includes(" not "),
        questionRepeated: occurrences(evidence, ` ${asked}`),
        namesUsedOnce: names.filter((name) => occurrences(evidence, name) === 1).length,
        commonestName: commonest,
        commonestKind: new RegExp(`(\\w+) ${commonest}\\b`).exec(evidence)?.[1],
        commonestIsAsked: question.includes(commonest),
      },
      picks: [
        best(choices, ({ text }) => text.length),
        best(choices, ({ text }) => -text.length),
        best(choices, mentions),
        best(choices, (choice) => -mentions(choice)),
        best(choices, ({ text }) => Number(text.includes(commonest))),
      ],
    };
  }

  test("whether fixed, or learnt from the other half of the tasks", () => {
    const tasks = tasksOf(tier, 2000, 1).map((task) => ({
      ...surfaceOf(task),
      chance: 1 / task.choices.length,
      truth: task.choices.find(({ label }) => label === task.record.answer),
    }));
    const ceiling = tasks[0].chance + 0.05;
    for (const rule of tasks[0].picks.keys()) {
      expect(tasks.filter(({ picks, truth }) => picks[rule] === truth).length / 2000, `rule ${rule}`).toBeLessThan(
        ceiling,
      );
    }
    const halves = [tasks.slice(0, 1000), tasks.slice(1000)];
    for (const feature of Object.keys(tasks[0].features)) {
      for (const field of ["label", "text"]) {
        const hits = halves.flatMap((learning, half) => {
          const learnt = new Map(
            Array.from(
              groupBy(learning, ({ features }) => String(features[feature])),
              ([value, alike]) => {
                const counts = Object.entries(tally(alike.map(({ truth }) => truth[field])));
                return [value, best(counts, ([, count]) => count)[0]];
              },
            ),
          );
          return halves[1 - half].filter(
            ({ features, truth }) => learnt.get(String(features[feature])) === truth[field],
          );
        });
        expect(hits.length / 2000, `${field} from ${feature}`).toBeLessThan(ceiling);
      }
    }
  });
});
