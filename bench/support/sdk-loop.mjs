// The yardstick: the AI SDK's generateText over the same prompts, storing and scoring nothing.
import { readFileSync } from "node:fs";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText } from "ai";

const [baseURL, file, concurrency] = process.argv.slice(2);
const model = createOpenAICompatible({ name: "bench", baseURL })("m");
const prompts = JSON.parse(readFileSync(file, "utf8")).values();
const work = async () => {
  for (const prompt of prompts) await generateText({ model, prompt });
};
await Promise.all(Array.from({ length: Number(concurrency) }, work));
