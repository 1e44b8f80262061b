// `npm start`: a first evaluation, with no key and no server.
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

// At 8 bits it reads a prompt about twice as fast.
const MODEL = "local/HuggingFaceTB/SmolLM2-135M-Instruct:Q8_0";
const TASKS = 3;
const COMMAND = `run scir --tier e4d1 d2p2 5n1c --model ${MODEL} baseline/random --limit ${TASKS} --temperature 0 --max-tokens 256`;

console.log(`Evaluating a 135M-parameter model in this process, on ${TASKS} generated SciR tasks each of deduction (e4d1),
induction (d2p2) and causal inference (5n1c), beside random guessing. The first time, this downloads about 360 MB.

  sciassay ${COMMAND}
`);

const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const child = spawn(process.execPath, [main, ...COMMAND.split(" "), ...process.argv.slice(2)], { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
process.exitCode = await new Promise((resolve) => child.on("close", (code) => resolve(code ?? 1)));

if (process.exitCode === 0) {
  console.log(`
So small a model scores near chance, and ${TASKS} tasks leave wide intervals. To read what it wrote:

  npx sciassay show latest 1

To evaluate your own model:

  OPENAI_API_KEY=... npx sciassay run scir --model openai/gpt-5 --limit 50 --max-cost 5
  npx sciassay run scir --model ollama/qwen3:8b --limit 50
  npx sciassay run scir --model local/./my-model.gguf --limit 50

Add --dry-run to see the cost first. docs/models.md lists every provider.`);
}
