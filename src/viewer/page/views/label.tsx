import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../../errors.js";
import type { BlindVerdict } from "../../../evidence/audit/sheet.js";
import type { BlindPage, RunState } from "../../api.js";
import { runPath, useTitle } from "../address.js";
import { put, useData } from "../data.js";
import { useKeys } from "../keys.js";
import { Loaded, Notice } from "../parts/basics.js";
import { BlockCard } from "../parts/blocks.js";
import { Stepper } from "../parts/controls.js";
import { Meter } from "../parts/progress.js";
import { EvidenceList, Text } from "../parts/text.js";
import { count, runName } from "../words.js";

const DIGITS = [..."123456789"];

interface QuestionProps {
  verdict: BlindVerdict;
  label?: string | null;
  onLabel(label: string): void;
}

function Question({ verdict: { question, subject, choices, evidence = [] }, label, onLabel }: QuestionProps): VNode {
  return (
    <section class="card question" tabIndex={-1} data-row aria-label={question}>
      <div class="subject">
        <Text text={subject} />
      </div>
      {evidence.length > 0 && <EvidenceList evidence={evidence} />}
      <p>{question}</p>
      <div class="pills">
        {choices.map((choice, at) => (
          <button key={choice} type="button" aria-pressed={choice === label} onClick={() => onLabel(choice)}>
            {DIGITS[at] && <kbd>{DIGITS[at]}</kbd>} {choice}
          </button>
        ))}
      </div>
    </section>
  );
}

function Sheet({ run, number, page }: { run: RunState; number: number; page: BlindPage }): VNode {
  const { blocks, verdicts, total, othersLabelled } = page;
  const [labels, setLabels] = useState(() => verdicts.map(({ label }): string | null => label ?? null));
  const [error, setError] = useState<string>();
  const list = useRef<HTMLDivElement>(null);

  // The questions, and after them the link that leads on. The one with the focus is the one that a digit answers.
  const stops = (): HTMLElement[] => [...(list.current?.querySelectorAll<HTMLElement>("[data-row]") ?? [])];
  const focused = (): number => stops().findIndex((stop) => stop.contains(document.activeElement));
  useLayoutEffect(() => stops()[Math.max(0, labels.indexOf(null))]?.focus(), []);

  // A label shows as given only once it is stored.
  const give = (at: number, label: string | null): void => {
    const { key } = verdicts[at] as BlindVerdict;
    put(runPath(run.run, `labels/${key}`), { label }).then(
      () => setLabels((before) => before.with(at, label)),
      (cause) => setError(`A label was not stored. ${messageOf(cause)}`),
    );
    setError(undefined);
    if (label !== null) stops()[at + 1]?.focus();
  };
  const answer = (choice: number | null): void => {
    const at = focused();
    const label = choice === null ? null : verdicts[at]?.choices[choice];
    if (at < 0) stops()[Math.max(0, labels.indexOf(null))]?.focus();
    else if (verdicts[at] && label !== undefined) give(at, label);
  };
  useKeys({ ...Object.fromEntries(DIGITS.map((digit, at) => [digit, () => answer(at)])), 0: () => answer(null) });

  const to = (other: number): string | undefined =>
    other >= 1 && other <= total ? runPath(run.run, `audit/${other}`) : undefined;
  const open = labels.filter((label) => label === null).length;
  const done = othersLabelled + Number(open === 0);
  return (
    <>
      <div class="bar">
        <h2>Blind labelling</h2>
        <span class="progress">
          <Meter done={done} total={total} />
          {count(done)} of {count(total)} labelled
        </span>
        <Stepper previous={to(number - 1)} next={to(number + 1)} text={`Sample ${count(number)} of ${count(total)}`} />
      </div>
      {error && <Notice tone="bad">{error}</Notice>}
      <div class="labelling">
        <div class="scroll">
          {blocks.map((block, at) => (
            <BlockCard key={at} block={block} stop={false} />
          ))}
        </div>
        <div ref={list} class="questions">
          {verdicts.map((verdict, at) => (
            <Question key={verdict.key} verdict={verdict} label={labels[at]} onLabel={(label) => give(at, label)} />
          ))}
          <div class="bar">
            <a class="button main" href={to(number + 1) ?? runPath(run.run, "audit")} data-row>
              {number < total ? "Next sample" : "See the agreement"}
            </a>
            <span class="faint" role="status">
              {open === 0 ? "All labels are stored." : `${count(open)} still to label.`}
            </span>
          </div>
        </div>
      </div>
    </>
  );
}

export function LabelView({ run, number }: { run: RunState; number: number }): VNode {
  useTitle(`Labelling ${number}`, runName(run));
  return (
    <Loaded resource={useData<BlindPage>(runPath(run.run, `audit/${number}`))}>
      {(page) => <Sheet {...{ run, number, page }} />}
    </Loaded>
  );
}
