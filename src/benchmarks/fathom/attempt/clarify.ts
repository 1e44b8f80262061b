import { z } from "zod";
import type { Strategy } from "../options.js";
import type { Analyst, Request } from "./analyst.js";
import { consult, historyOf } from "./oracle.js";
import { flag, texts } from "./reply-fields.js";
import type { Attempt } from "./types.js";

interface Decision {
  questions: string[];
  calls: number[];
  plan?: string;
}

type Values = NonNullable<Request["values"]>;

const MAX_CANDIDATES = 8;
const CANDIDATE_TEMPERATURE = 0.8;

const decision = z
  .looseObject({
    need_clarification: flag.optional().catch(undefined),
    questions: texts,
    candidates: texts,
    plan: texts,
  })
  .refine(
    (reply) =>
      reply.need_clarification !== undefined ||
      reply.questions.length + reply.candidates.length + reply.plan.length > 0,
  );

async function askOnce(analyst: Analyst, strategy: Strategy, values: Values): Promise<Decision> {
  const { parsed, call } = await analyst.askForJson(
    { system: `${strategy}-system`, user: "clarify", values },
    decision,
  );
  if (!parsed.valid) return { questions: [], calls: [call] };
  const { need_clarification, questions, plan } = parsed.value;
  return {
    questions: need_clarification ? questions : [],
    calls: [call],
    plan: strategy === "planning" ? plan.join("\n") : undefined,
  };
}

async function proposeAndChoose(analyst: Analyst, values: Values): Promise<Decision> {
  const settings = { temperature: CANDIDATE_TEMPERATURE };
  const first = await analyst.askForJson({ system: "candidate-system", user: "clarify", values, settings }, decision);
  const proposed = first.parsed.valid && first.parsed.value.need_clarification ? first.parsed.value.candidates : [];
  if (proposed.length === 0) return { questions: [], calls: [first.call] };
  const candidates = proposed
    .slice(0, MAX_CANDIDATES)
    .map((text, at) => `${at + 1}. ${text}`)
    .join("\n");
  const { parsed, call } = await analyst.askForJson(
    { system: "choose-system", user: "choose", values: { ...values, candidates } },
    decision,
  );
  const questions = parsed.valid && parsed.value.need_clarification !== false ? parsed.value.questions : [];
  return { questions, calls: [first.call, call] };
}

function hintOf({ rounds, detection }: Attempt): string {
  if (rounds.length > 0) return "";
  const phrases = detection?.phrases.length ? ` The doubtful phrases: ${detection.phrases.join("; ")}.` : "";
  return `\nThis question has been flagged as ambiguous.${phrases}\n`;
}

/** Adds rounds of questions to the attempt, until the model has none or the rounds run out. */
export async function clarify(analyst: Analyst, strategy: Strategy, attempt: Attempt): Promise<void> {
  const { context, question } = analyst;
  const { maxRounds, maxQuestions } = context.options;
  while (attempt.rounds.length < maxRounds) {
    const values = { count: maxQuestions, history: historyOf(attempt.rounds), hint: hintOf(attempt) };
    const { questions, calls, plan } = await (strategy === "candidate"
      ? proposeAndChoose(analyst, values)
      : askOnce(analyst, strategy, values));
    if (plan) attempt.plan = plan;
    attempt.rounds.push({
      exchanges: await consult(context, question, attempt.rounds, questions.slice(0, maxQuestions)),
      calls,
    });
    if (questions.length === 0) return;
  }
}
