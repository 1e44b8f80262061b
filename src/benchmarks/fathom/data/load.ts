import type { CellRequest, ItemSet } from "../../../engine/contract/index.js";
import { UsageError } from "../../../errors.js";
import { assumesAmbiguity, type Options } from "../options.js";
import { type ItemData, itemsOf, select } from "./items.js";
import { LAYOUT, locate } from "./locate.js";
import { readCorpus, readQuestions } from "./read.js";
import type { CorpusEntry, Question } from "./schema.js";

export interface Materials {
  questions: Question[];
  corpus: CorpusEntry[];
  archive?: string;
  origin: ItemSet["origin"];
  synthetic: boolean;
}

const SYNTHETIC =
  "The ocean data are synthetic: the scores say nothing of CMIP6, and do not compare with published ones.";

async function starterMaterials({ options }: CellRequest<Options>): Promise<Materials> {
  const stray = (["archive", "corpus", "split"] as const).find((name) => options[name] !== undefined);
  if (stray)
    throw new UsageError(
      `--${stray} needs --data, since the starter questions come with their own ocean and glossary.`,
    );
  throw new UsageError("FATHOM needs --data.");
}

async function givenMaterials(request: CellRequest<Options>, path: string): Promise<Materials> {
  const { options, data } = request;
  const places = locate(path, options.split);
  const questions = readQuestions(places.questions);
  const synthetic = questions.some((question) => question.generator?.archive === "starter");
  const corpusPath = options.corpus ?? places.corpus;
  const corpus = corpusPath ? readCorpus(corpusPath) : [];
  const known = new Set(corpus.map((entry) => entry.id));
  for (const { id, ambiguous_term_ids } of select(questions, options)) {
    const unknown = ambiguous_term_ids.find((term) => !known.has(term));
    if (unknown && corpusPath) throw new UsageError(`${corpusPath}: has no term ${unknown}, which the item ${id} uses`);
    if (unknown)
      throw new UsageError(
        `${path}: these questions need a term corpus. Name it with --corpus, or put ${LAYOUT.corpus} beside them.`,
      );
  }
  return {
    questions,
    corpus,
    archive: options.archive ?? places.archive,
    origin: data?.released ? "released" : "user",
    synthetic,
  };
}

export function loadMaterials(request: CellRequest<Options>): Promise<Materials> {
  return request.data ? givenMaterials(request, request.data.path) : starterMaterials(request);
}

export function chosenQuestions(questions: Question[], options: Options): Question[] {
  const chosen = select(questions, options);
  return assumesAmbiguity(options) ? chosen.filter((question) => question.ambiguous_term_ids.length > 0) : chosen;
}

export async function loadItems(request: CellRequest<Options>): Promise<ItemSet<ItemData>> {
  const { questions, corpus, origin, synthetic } = await loadMaterials(request);
  const items = itemsOf(chosenQuestions(questions, request.options), questions, corpus);
  return { origin, items, remarks: synthetic ? [SYNTHETIC] : [] };
}
