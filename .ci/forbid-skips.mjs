// Fails the run on any skipped test, except for lack of the third-party data that CI cannot provide.
import { existsSync } from "node:fs";

const hasSharedData = existsSync(new URL("../../shared/data", import.meta.url));

export default class ForbidSkips {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      const { note = "no reason given" } = test.result();
      if (!hasSharedData && note.includes("../shared")) continue;
      console.error(`Skipped, which CI should have prevented: ${test.module.moduleId} > ${test.fullName} (${note})`);
      process.exitCode = 1;
    }
  }
}
