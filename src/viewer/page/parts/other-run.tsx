import type { VNode } from "preact";
import type { RunList, RunState } from "../../api.js";
import { currentQuery, runPath } from "../address.js";
import { type Resource, useData } from "../data.js";
import { benchmarksOf, modelsOf, runName } from "../words.js";
import { type Choice, Menu } from "./controls.js";

/** The run that the address sets against this one, which by default is this one itself. */
export function useOtherRun(run: RunState): Resource<RunState> {
  const { other } = currentQuery();
  const resource = useData<RunState>(other && runPath(encodeURIComponent(other)));
  return other ? resource : { ...resource, data: run, error: undefined, loading: false };
}

export function OtherRunMenu({ run, onChoose }: { run: RunState; onChoose(other: string): void }): VNode {
  const own = benchmarksOf(run);
  const others = (useData<RunList>("/runs").data?.runs ?? [])
    .filter((other) => other.run !== run.run && benchmarksOf(other).some((name) => own.includes(name)))
    .map((other): Choice => [other.run, `${runName(other)} (${modelsOf(other).join(", ")})`]);
  return (
    <Menu label="Against" value={currentQuery().other} choices={[["", "this run"], ...others]} onChoose={onChoose} />
  );
}
