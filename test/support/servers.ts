import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/**
 * A loopback server that lives as long as the test. `handle({ method, url, headers, text, body }, response)` gives
 * `{ status, headers, json | body }`, or `"hang"` or `"reset"`, or undefined after answering by itself.
 */
export async function serve(handle) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const text = Buffer.concat(await incoming.toArray().catch(() => [])).toString();
    const isJson = text !== "" && incoming.headers["content-type"]?.includes("json");
    const { method, url, headers } = incoming;
    const request = { method, url, headers, text, body: isJson ? JSON.parse(text) : undefined };
    requests.push(request);
    const answer = await handle(request, response);
    if (answer === undefined || answer === "hang") return;
    if (answer === "reset") return incoming.socket.resetAndDestroy();
    const type = "json" in answer ? { "content-type": "application/json" } : {};
    response.writeHead(answer.status ?? 200, { ...type, ...answer.headers });
    response.end("json" in answer ? JSON.stringify(answer.json) : answer.body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** The body of a chat completion. `reply` is its text, or `{ content, finish, message, logprobs, usage }`. */
export function chatCompletion(request, reply) {
  const { content, finish = "stop", message, logprobs, usage } = typeof reply === "string" ? { content: reply } : reply;
  const tokens = (text) => Math.ceil((text ?? "").length / 4);
  return {
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1,
    model: request.model,
    choices: [{ index: 0, message: { role: "assistant", content, ...message }, finish_reason: finish, logprobs }],
    usage: usage ?? { prompt_tokens: tokens(promptOf(request)), completion_tokens: tokens(content) },
  };
}

function promptOf(body) {
  return body.messages.map((message) => message.content).join("\n");
}

/**
 * An OpenAI-style server for `compat/NAME`. `answer({ model, prompt, messages, body })` gives what `chatCompletion`
 * takes, or `{ http }` with anything that `serve` takes.
 */
export async function serveModel(answer) {
  const calls = [];
  const { url } = await serve(async ({ body, headers }) => {
    if (!body?.messages) return { status: 404, json: { error: { message: "no such route" } } };
    const call = { model: body.model, prompt: promptOf(body), messages: body.messages, body, headers };
    calls.push(call);
    const reply = await answer(call);
    return reply.http ?? { json: chatCompletion(body, reply) };
  });
  return { baseUrl: `${url}/v1`, calls };
}
