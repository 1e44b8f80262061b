import { Fragment, type VNode } from "preact";
import type { RunState, SampleDetail, SampleRow } from "../../api.js";
import { changed, currentQuery, navigate, runPath, useTitle } from "../address.js";
import { useData } from "../data.js";
import { aligned } from "../parts/alignment.js";
import { Loaded, Notice } from "../parts/basics.js";
import { BlockCard } from "../parts/blocks.js";
import { type Choice, Menu } from "../parts/controls.js";
import { OtherRunMenu, useOtherRun } from "../parts/other-run.js";
import { Outcome } from "../parts/outcome.js";
import { TranscriptCard } from "../parts/transcript.js";
import { VerdictsCard } from "../parts/verdicts.js";
import { cellName, runName } from "../words.js";
import { Unscored } from "./sample.js";

interface Side {
  name: "left" | "right";
  run: RunState;
  rows: SampleRow[];
  row: SampleRow;
}

const SCORES_IN_A_HEADING = 3;

const keyOf = ({ cell, epoch }: SampleRow): string => `${cell}-${epoch}`;

/** By preference another model under the same conditions. */
function counterpart(left: Side, run: RunState, rows: SampleRow[]): SampleRow | undefined {
  const own = left.run.cells[left.row.cell];
  const likeness = ({ cell, epoch }: SampleRow): number =>
    4 * Number(run.cells[cell]?.model !== own?.model) +
    2 * Number(run.cells[cell]?.variant === own?.variant) +
    Number(epoch === left.row.epoch);
  const others = rows.filter(({ sample }) => run.run !== left.run.run || sample !== left.row.sample);
  return others.toSorted((a, b) => likeness(b) - likeness(a))[0];
}

function SideHeading({ side: { name, run, rows, row } }: { side: Side }): VNode {
  const hasEpochs = rows.some(({ epoch }) => epoch > 1);
  const choices = rows.map(
    (one): Choice => [keyOf(one), cellName(run, one.cell) + (hasEpochs ? ` · epoch ${one.epoch}` : "")],
  );
  return (
    <header class="card side">
      <Menu
        label={`On the ${name}, from ${runName(run)}`}
        value={keyOf(row)}
        choices={choices}
        onChoose={(key) => navigate(changed({ [name]: key }))}
      />
      <div class="bar">
        <Outcome sample={row} most={SCORES_IN_A_HEADING} />
        <a class="push" href={runPath(run.run, `samples/${row.sample}`)}>
          Sample {row.sample}
        </a>
      </div>
    </header>
  );
}

function Columns({ samples }: { samples: [SampleDetail, SampleDetail] }): VNode {
  const both = (Part: typeof Unscored): VNode[] =>
    samples.map((sample, at) => (
      <div key={at}>
        <Part sample={sample} />
      </div>
    ));
  return (
    <div class="columns">
      {both(Unscored)}
      {aligned(samples[0].blocks, samples[1].blocks).map(([left, right], at) =>
        left && JSON.stringify(left) === JSON.stringify(right) ? (
          <div key={at} class="shared">
            <BlockCard block={{ ...left, title: `${left.title} (the same on both sides)` }} />
          </div>
        ) : (
          <Fragment key={at}>
            <div>{left && <BlockCard block={left} />}</div>
            <div>{right && <BlockCard block={right} stop={!left} />}</div>
          </Fragment>
        ),
      )}
      {both(VerdictsCard)}
      {both(TranscriptCard)}
    </div>
  );
}

function Sides({ left, right }: { left: Side; right: Side }): VNode {
  const first = useData<SampleDetail>(runPath(left.run.run, `samples/${left.row.sample}`));
  const second = useData<SampleDetail>(runPath(right.run.run, `samples/${right.row.sample}`));
  return (
    <>
      <div class="columns pinned">
        <SideHeading side={left} />
        <SideHeading side={right} />
      </div>
      <Loaded resource={first}>
        {(a) => <Loaded resource={second}>{(b) => <Columns samples={[a, b]} />}</Loaded>}
      </Loaded>
    </>
  );
}

function Item({ run, other, item }: { run: RunState; other: RunState; item?: string }): VNode {
  const ours = useData<SampleRow[]>(runPath(run.run, "item", { item }));
  const theirs = useData<SampleRow[]>(other === run ? undefined : runPath(other.run, "item", { item }));
  const query = currentQuery();
  const sides = (rows: SampleRow[], otherRows: SampleRow[]): VNode => {
    const row = rows.find((one) => keyOf(one) === query.left) ?? rows[0];
    if (!row) return <Notice tone="bad">This run has no such item.</Notice>;
    const left: Side = { name: "left", run, rows, row };
    const opposite = otherRows.find((one) => keyOf(one) === query.right) ?? counterpart(left, other, otherRows);
    if (!opposite)
      return <Notice>{runName(other)} holds no other sample of this item. Choose another run above.</Notice>;
    return <Sides left={left} right={{ name: "right", run: other, rows: otherRows, row: opposite }} />;
  };
  return (
    <Loaded resource={ours}>
      {(rows) => (other === run ? sides(rows, rows) : <Loaded resource={theirs}>{(more) => sides(rows, more)}</Loaded>)}
    </Loaded>
  );
}

export function ItemView({ run }: { run: RunState }): VNode {
  const { item } = currentQuery();
  useTitle(item, "Side by side", runName(run));
  return (
    <>
      <div class="bar">
        <h2>{item}</h2>
        <OtherRunMenu run={run} onChoose={(other) => navigate(changed({ other, right: undefined }))} />
      </div>
      <Loaded resource={useOtherRun(run)}>{(other) => <Item {...{ run, other, item }} />}</Loaded>
    </>
  );
}
