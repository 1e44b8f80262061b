// Preloaded into a measured process, to hand its own CPU time and peak memory to the parent.
process.on("exit", () => require("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())));
