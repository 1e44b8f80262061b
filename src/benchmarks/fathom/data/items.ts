import type { Groups, Item } from "../../../engine/contract/index.js";
import { UsageError } from "../../../errors.js";
import type { Selection } from "../options.js";
import { doubtsOf } from "./doubts.js";
import { type AnswerMetadata, CATEGORIES, type CorpusEntry, type Question } from "./schema.js";
import { taskTypeOf } from "./templates.js";

export interface ItemData {
  question: Question;
  doubts: string[];
  /** For a yes-or-no question, the commoner answer among the questions of its template. */
  majority?: boolean;
}

export type FathomItem = Item<ItemData>;

export const TERM_COUNTS = ["1–3", "4", "5", "6", "7", "8–12"];

function termCountOf(count: number): string {
  if (count >= 1 && count <= 3) return "1–3";
  if (count >= 8 && count <= 12) return "8–12";
  return count > 12 ? "13+" : String(count);
}

export function goldTermsOf(question: Question): string[] {
  return [...new Set(question.ambiguous_term_ids)];
}

export function categoriesOf(question: Question, corpus: CorpusEntry[] = []): string[] {
  const byPrefix: Record<string, string> = CATEGORIES;
  const categories = goldTermsOf(question).flatMap(
    (id) => corpus.find((entry) => entry.id === id)?.category ?? byPrefix[id.split("_")[0] as string] ?? [],
  );
  return [...new Set(categories)];
}

function groupsOf(question: Question, doubts: string[], corpus: CorpusEntry[]): Groups {
  const taskType = taskTypeOf(question.task_id);
  return {
    level: String(question.level),
    template: question.task_id,
    ...(taskType && { task_type: taskType }),
    ...(question.answer !== "" && { answer_type: question.answer_metadata.type }),
    category: categoriesOf(question, corpus),
    terms: termCountOf(goldTermsOf(question).length),
    doubt: doubts.length > 0 ? doubts : ["none"],
  };
}

/** For each template, how many more of its answers are yes than no. */
function leanings(questions: Question[]): Map<string, number> {
  const leaning = new Map<string, number>();
  const vote = ({ type, value }: AnswerMetadata): number => (type !== "boolean" ? 0 : value ? 1 : -1);
  for (const { task_id, answer_metadata } of questions)
    leaning.set(task_id, (leaning.get(task_id) ?? 0) + vote(answer_metadata));
  return leaning;
}

export function itemOf(data: ItemData, corpus: CorpusEntry[] = []): FathomItem {
  const { question, doubts } = data;
  return { id: question.id, data, groups: groupsOf(question, doubts, corpus), stratum: String(question.level) };
}

/** The majority is taken over `all`, so that choosing a few items does not make guessing look perfect. */
export function itemsOf(chosen: Question[], all: Question[], corpus: CorpusEntry[]): FathomItem[] {
  const leaning = leanings(all);
  return chosen.map((question) => {
    const guess = question.answer_metadata.type === "boolean" && { majority: (leaning.get(question.task_id) ?? 0) > 0 };
    return itemOf({ question, doubts: doubtsOf(question), ...guess }, corpus);
  });
}

export function select(questions: Question[], { level, template, item }: Selection): Question[] {
  for (const [flag, wanted, field] of [
    ["--template", template, "task_id"],
    ["--item", item, "id"],
  ] as const) {
    const absent = wanted?.find((name) => !questions.some((question) => question[field] === name));
    if (absent)
      throw new UsageError(`${flag}: the data have no ${absent}. They have, for example, ${questions[0]?.[field]}.`);
  }
  return questions.filter(
    (question) =>
      (level?.includes(question.level) ?? true) &&
      (template?.includes(question.task_id) ?? true) &&
      (item?.includes(question.id) ?? true),
  );
}
