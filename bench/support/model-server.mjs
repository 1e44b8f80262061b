// An OpenAI-style server that answers after the delay in its path, such as /200/v1. GET /calls counts the answers.
import { createServer } from "node:http";

const reply = JSON.stringify({
  id: "chatcmpl-1",
  object: "chat.completion",
  created: 1,
  model: "m",
  choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: "So: <answer>True</answer>" } }],
  usage: { prompt_tokens: 450, completion_tokens: 10, total_tokens: 460 },
});

let calls = 0;
const server = createServer((request, response) => {
  if (request.url === "/calls") return response.end(String(calls));
  const delay = Number(request.url.split("/")[1]);
  const answer = () => response.writeHead(200, { "content-type": "application/json" }).end(reply);
  request.resume().on("end", () => {
    calls++;
    if (delay > 0) setTimeout(answer, delay);
    else answer();
  });
});
server.keepAliveTimeout = 60_000;
server.listen(0, "127.0.0.1", () => process.send(server.address().port));
process.on("disconnect", () => process.exit());
