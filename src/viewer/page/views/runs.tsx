import type { VNode } from "preact";
import { formatUsd } from "../../../format.js";
import type { RunList, RunState } from "../../api.js";
import { runPath, useTitle } from "../address.js";
import { LIVE, useData } from "../data.js";
import { Loaded, Notice, Table } from "../parts/basics.js";
import { RunProgress, RunStatus } from "../parts/progress.js";
import { benchmarksOf, counted, modelsOf, moment, runName } from "../words.js";

const KINDS: Record<string, string> = { score: "scored again", import: "imported" };

function RunRow({ run }: { run: RunState }): VNode {
  return (
    <tr>
      <td>
        <a href={runPath(run.run)} class="strong" data-row>
          {runName(run)}
        </a>
        <small class="below">{[run.names.length > 0 && run.run, KINDS[run.kind]].filter(Boolean).join(" · ")}</small>
      </td>
      <td>{benchmarksOf(run).join(", ")}</td>
      <td>{modelsOf(run).join(", ")}</td>
      <td>
        <RunStatus run={run} />
      </td>
      <td>
        <RunProgress run={run} />
      </td>
      <td>{formatUsd(run.costUsd)}</td>
      <td class="unbroken">{moment(run.updatedAt)}</td>
    </tr>
  );
}

export function RunsView(): VNode {
  useTitle("Runs");
  return (
    <Loaded resource={useData<RunList>("/runs", LIVE)}>
      {({ store, runs }) => (
        <>
          <div class="bar">
            <h1>Runs</h1>
            <span class="faint">
              {counted(runs.length, "run")} in {store}
            </span>
          </div>
          {runs.length === 0 ? (
            <Notice>No run yet. One that you start with sciassay run will appear here.</Notice>
          ) : (
            <section class="card">
              <Table columns={["Run", "Benchmarks", "Models", "State", "Samples", "Cost", "Last started"]} kind="list">
                {runs.map((run) => (
                  <RunRow key={run.run} run={run} />
                ))}
              </Table>
            </section>
          )}
        </>
      )}
    </Loaded>
  );
}
