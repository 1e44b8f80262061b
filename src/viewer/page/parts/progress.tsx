import type { VNode } from "preact";
import type { RunState } from "../../api.js";
import { count } from "../words.js";
import { Badge } from "./basics.js";

export function RunStatus({ run: { running, counts } }: { run: RunState }): VNode {
  if (running) return <span class="badge running">running</span>;
  return counts.scored === counts.total ? (
    <Badge tone="good">complete</Badge>
  ) : (
    <Badge tone="warning">incomplete</Badge>
  );
}

export function Meter({ done, failed = 0, total }: { done: number; failed?: number; total: number }): VNode {
  const share = (part: number): string => `${total > 0 ? (100 * part) / total : 0}%`;
  return (
    <svg class="meter" aria-hidden="true">
      <rect class="done" width={share(done)} height="100%" />
      <rect class="failed" x={share(done)} width={share(failed)} height="100%" />
    </svg>
  );
}

export function RunProgress({ run: { counts } }: { run: RunState }): VNode {
  const { scored, failed, total } = counts;
  return (
    <span class="progress">
      <Meter done={scored} failed={failed} total={total} />
      <span>
        {count(scored)} of {count(total)} scored{failed > 0 && `, ${count(failed)} failed`}
      </span>
    </span>
  );
}
