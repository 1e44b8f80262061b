// Wall time of the quick commands against an empty Node program: medians of 21 turns each.
import { CLI, measureNode, median, ratioRow, runArguments, withModelServer } from "../support/harness.mjs";

export default () =>
  withModelServer(async ({ folder, baseUrl }) => {
    await measureNode(runArguments({ samples: 1000, baseUrl: baseUrl(0), store: folder }));
    const commands = { empty: ["-e", ""], "--help": [CLI, "--help"], runs: [CLI, "runs", "--store", folder] };
    const times = { empty: [], "--help": [], runs: [] };
    for (let turn = 0; turn < 21; turn++) {
      for (const [name, args] of Object.entries(commands)) times[name].push((await measureNode(args)).wall * 1000);
    }
    return ["--help", "runs"].map((name) =>
      ratioRow(`\`${name}\` against an empty Node program`, {
        ours: median(times[name]),
        theirs: median(times.empty),
        unit: "ms",
        limit: 4,
      }),
    );
  });
