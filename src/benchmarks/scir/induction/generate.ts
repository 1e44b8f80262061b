import type { Random } from "../../../stats/random.js";
import { type Candidate, type Choice, type Draw, lettered } from "../track.js";
import { CATALOGUE, type WordedRule } from "./catalogue.js";
import type { Fact, Pair, Rule, Study } from "./formal.js";
import { inventDrugs, PROTEINS } from "./vocabulary.js";

type Relation = Pick<Fact, "kind" | "role">;

/** A tested pair of drugs and what is known of them. */
interface Trial {
  pair: Pair;
  facts: Fact[];
}

const RELATIONS: Relation[] = CATALOGUE.filter(({ roles }) => roles[0] === roles[1]).map(({ kind, roles }) => ({
  kind,
  role: roles[0],
}));

/** A fact on one of these proteins cannot link the pair's drugs by accident. */
function unusedProteins(trial: Trial, kind: Fact["kind"]): string[] {
  return PROTEINS[kind as keyof typeof PROTEINS].filter((name) => trial.facts.every(({ protein }) => protein !== name));
}

/** Makes the rule hold for each of the pairs, through a different protein each time. */
function plant({ kind, roles }: Rule, trials: Trial[], random: Random): void {
  const witnesses = new Set<string>();
  for (const trial of trials) {
    const protein = random.pick(unusedProteins(trial, kind).filter((name) => !witnesses.has(name)));
    witnesses.add(protein);
    const [first, second] = random.shuffled(trial.pair) as Pair;
    trial.facts.push({ drug: first, role: roles[0], kind, protein }, { drug: second, role: roles[1], kind, protein });
  }
}

/** Adds irrelevant facts until every relation is as common as any other, so that counting words tells nothing. */
function pad(trials: Trial[], random: Random): void {
  const planted = trials.flatMap(({ facts }) => facts);
  const countOf = ({ kind, role }: Relation): number =>
    planted.filter((fact) => fact.kind === kind && fact.role === role).length;
  const level = Math.max(...RELATIONS.map(countOf), Math.ceil((planted.length + 2 * trials.length) / RELATIONS.length));
  const lacking = RELATIONS.flatMap((relation) => Array<Relation>(level - countOf(relation)).fill(relation));
  const takers = random.shuffled(trials.flatMap((trial) => trial.pair.map((drug) => ({ trial, drug }))));
  random.shuffled(lacking).forEach(({ kind, role }, index) => {
    const { trial, drug } = takers[index % takers.length] as (typeof takers)[number];
    trial.facts.push({ drug, role, kind, protein: random.pick(unusedProteins(trial, kind)) });
  });
}

export function* inductionCandidates({ tier, random, inTurn }: Draw): Iterable<Candidate<Study>> {
  const [distractorCount, positiveCount] = tier.values;
  const rules = random.shuffled(CATALOGUE);
  const truth = inTurn(rules.length);
  const target = rules[truth] as WordedRule;
  const distractors = random.sample(rules.toSpliced(truth, 1), distractorCount);
  const drugs = inventDrugs(2 * (positiveCount + distractorCount), random);
  const newTrial = (): Trial => ({ pair: drugs.splice(0, 2) as Pair, facts: [] });
  const positives = Array.from({ length: positiveCount }, newTrial);
  const negatives = distractors.map(newTrial);
  plant(target, positives, random);
  for (const [index, rule] of distractors.entries()) plant(rule, [...positives, negatives[index] as Trial], random);
  pad([...positives, ...negatives], random);
  const formal = {
    facts: random.shuffled([...positives, ...negatives].flatMap(({ facts }) => facts)),
    interacting: positives.map(({ pair }) => pair),
    not_interacting: negatives.map(({ pair }) => pair),
  };
  const choices = lettered(rules.map(({ text }) => text));
  yield { formal, choices, answer: (choices[truth] as Choice).label };
}
