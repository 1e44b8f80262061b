import type { VNode } from "preact";
import type { BenchmarkSummary, CellSummary, RunSummary } from "../../../engine/results/types.js";
import { formatValue } from "../../../format.js";
import type { Results, RunState } from "../../api.js";
import { changed, currentQuery, navigate, runPath, useTitle } from "../address.js";
import { following, useData } from "../data.js";
import { Fold, Json, Loaded, Notice, Table } from "../parts/basics.js";
import { isTruncated, Remarks, Warnings } from "../parts/caveats.js";
import { asChoices, Menu } from "../parts/controls.js";
import { EstimateText, MetricName, scaleOf, unitOf } from "../parts/estimate.js";
import { cellName, distinct, runName } from "../words.js";

interface CellProps {
  cell: CellSummary;
  benchmark: BenchmarkSummary;
}

function AllMetrics({ cell, benchmark }: CellProps): VNode {
  return (
    <Table columns={["Metric", "Value", "Meaning"]}>
      {Object.entries(cell.metrics).map(([name, estimate]) => {
        const definition = benchmark.metrics[name];
        const unit = unitOf(definition);
        const scale = unit === "percent" ? scaleOf([estimate], unit) : undefined;
        return (
          <tr key={name}>
            <td class={cell.primary.includes(name) ? "strong" : undefined}>
              <MetricName name={name} definition={definition} />
            </td>
            <td>
              <EstimateText {...{ estimate, unit, scale }} truncated={isTruncated(cell)} />
            </td>
            <td class="faint">{definition?.description}</td>
          </tr>
        );
      })}
    </Table>
  );
}

function Breakdown({ cell, benchmark, name }: CellProps & { name: string }): VNode {
  const parts = Object.entries(cell.breakdowns[name] ?? {});
  const metrics = distinct(parts.flatMap(([, estimates]) => Object.keys(estimates)));
  const metric =
    [currentQuery()[`by.${name}`], ...cell.primary].find((one) => metrics.includes(one ?? "")) ?? metrics[0] ?? "";
  const unit = unitOf(benchmark.metrics[metric]);
  const scale = scaleOf(
    parts.map(([, estimates]) => estimates[metric]),
    unit,
  );
  const choose = (chosen: string): void => navigate(changed({ [`by.${name}`]: chosen }));
  return (
    <section class="card">
      <div class="bar">
        <h3>By {name}</h3>
        <Menu label="Metric" value={metric} choices={asChoices(metrics)} onChoose={choose} />
      </div>
      <Table columns={[name, metric]}>
        {parts.map(([key, estimates]) => (
          <tr key={key}>
            <td>{key}</td>
            <td>
              <EstimateText estimate={estimates[metric]} unit={unit} scale={scale} />
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

function Cell({ run, summary, at }: { run: RunState; summary: RunSummary; at: number }): VNode {
  const cell = summary.cells[at];
  const benchmark = summary.benchmarks[cell?.benchmark ?? ""];
  if (!cell || !benchmark) return <Notice tone="bad">The run has no such cell.</Notice>;
  const { cells, ...record } = summary.record;
  const setting = Object.entries({ ...cell.options, ...cell.roles }).filter(([, value]) => formatValue(value));
  return (
    <>
      <div class="bar">
        <h2>{cellName(run, at)}</h2>
        <a class="button push" href={runPath(run.run, "samples", { cell: at })}>
          Its samples
        </a>
      </div>
      <p class="footnote">{setting.map(([name, value]) => `${name} ${formatValue(value)}`).join(" · ")}</p>
      <Warnings cells={[cell]} />
      <div class="gallery">
        {Object.keys(cell.breakdowns).map((name) => (
          <Breakdown key={name} {...{ cell, benchmark, name }} />
        ))}
      </div>
      <section class="card">
        <h3>Every metric</h3>
        <AllMetrics cell={cell} benchmark={benchmark} />
        <Remarks cells={[cell]} />
      </section>
      <section class="card">
        <Fold title={<h3>How to repeat it</h3>}>
          <Json value={{ ...record, options: cell.options, ...cells[at] }} />
        </Fold>
      </section>
    </>
  );
}

export function CellView({ run, at }: { run: RunState; at: number }): VNode {
  useTitle(run.cells[at]?.model, runName(run));
  return (
    <Loaded resource={useData<Results>(runPath(run.run, "results"), following(run))}>
      {({ summary }) => <Cell {...{ run, summary, at }} />}
    </Loaded>
  );
}
