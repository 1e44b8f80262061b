import type { VNode } from "preact";
import type { RoleUsage } from "../../../engine/results/types.js";
import { formatUsd } from "../../../format.js";
import { count } from "../words.js";
import { Name, Table } from "./basics.js";

export function UsageTable({ rows }: { rows: RoleUsage[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <section class="card">
      <h3>Calls and cost</h3>
      <Table columns={["For", "Role", "Played by", "Calls", "Reused", "Tokens in", "Tokens out", "Cost", "Latency"]}>
        {rows.map(({ model, role, source, calls, cached, inputTokens, outputTokens, costUsd, meanLatencyMs }) => (
          <tr key={`${model} ${role} ${source}`}>
            {[model, role, source, ...[calls, cached, inputTokens, outputTokens].map(count)].map((text, at) => (
              <td key={at}>
                <Name text={text} />
              </td>
            ))}
            <td>{formatUsd(costUsd)}</td>
            <td>{meanLatencyMs === null ? "unknown" : `${(meanLatencyMs / 1000).toFixed(2)} s`}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
