// Each vendor's requests, replies and errors, in the shapes that its API reference gives.

const openAiError = (status, code, message, type = "invalid_request_error") => ({
  status,
  json: { error: { message, type, param: null, code } },
});
const openRouterError = (code, message) => ({ status: code, json: { error: { code, message } } });
const anthropicError = (status, type, message) => ({ status, json: { type: "error", error: { type, message } } });
const googleError = (code, status, message, details) => ({
  status: code,
  json: { error: { code, message, status, details } },
});
const awsError = (status, type, message) => ({ status, headers: { "x-amzn-errortype": type }, json: { message } });

const openAiStyle = {
  model: "some-model",
  path: "/v1/chat/completions",
  key: (headers) => headers.authorization?.replace("Bearer ", ""),
  texts: (body) => body.messages.map((message) => message.content),
  maxTokens: (body) => body.max_tokens,
  temperature: (body) => body.temperature,
  schema: (body) => body.response_format.json_schema.schema,
  asksLogprobs: (body) => body.logprobs,
  reply: ({ text, reasoning, finish, tokens }) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1,
    model: "served",
    choices: [
      {
        index: 0,
        message: { role: "assistant", content: text, reasoning_content: reasoning },
        finish_reason: { stop: "stop", length: "length", refusal: "content_filter" }[finish],
        logprobs: tokens ? { content: tokens.map((token) => ({ ...token, bytes: null, top_logprobs: [] })) } : null,
      },
    ],
    usage: { prompt_tokens: 21, completion_tokens: 9, total_tokens: 30 },
  }),
  embeddings: ({ input }) => ({
    data: input.map((text, index) => ({ object: "embedding", index, embedding: [text.length, 1] })).reverse(),
    usage: { prompt_tokens: 4, total_tokens: 4 },
  }),
  rawPath: "/v1/completions",
  rawReply: { model: "served", choices: [{ index: 0, text: " Paris", finish_reason: "stop", logprobs: null }] },
  stop: (body) => body.stop,
  wrongKey: openAiError(401, "invalid_api_key", "Incorrect API key provided"),
  unknownModel: openAiError(404, "model_not_found", "The model `x` does not exist"),
  noQuota: openAiError(429, "insufficient_quota", "You exceeded your current quota", "insufficient_quota"),
  rateLimit: openAiError(429, "rate_limit_exceeded", "Rate limit reached for requests", "requests"),
  tooLong: openAiError(
    400,
    "context_length_exceeded",
    "This model's maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens.",
  ),
  outputLimit: openAiError(
    400,
    "invalid_value",
    "max_tokens is too large: 16384. This model supports at most 4096 completion tokens",
  ),
};

export const WIRES = {
  openai: { ...openAiStyle, model: "gpt-4o", variable: "OPENAI_API_KEY" },
  azure: {
    ...openAiStyle,
    variable: "AZURE_OPENAI_API_KEY",
    path: "/openai/v1/chat/completions",
    rawPath: "/openai/v1/completions",
    key: (headers) => headers["api-key"],
    wrongKey: {
      status: 401,
      json: { error: { code: "401", message: "Access denied due to invalid subscription key" } },
    },
    unknownModel: { status: 404, json: { error: { code: "DeploymentNotFound", message: "No such deployment" } } },
  },
  deepseek: {
    ...openAiStyle,
    variable: "DEEPSEEK_API_KEY",
    path: "/chat/completions",
    rawPath: "/beta/completions",
    schema: undefined,
    embeddings: undefined,
    unknownModel: openAiError(400, "invalid_request_error", "Model Not Exist"),
    noQuota: openAiError(402, "invalid_request_error", "Insufficient Balance", "unknown_error"),
    outputLimit: openAiError(400, null, "Invalid max_tokens value, the valid range of max_tokens is [1, 4096]"),
  },
  dashscope: {
    ...openAiStyle,
    variable: "DASHSCOPE_API_KEY",
    path: "/compatible-mode/v1/chat/completions",
    rawPath: undefined,
    schema: undefined,
    noQuota: openAiError(400, "Arrearage", "Access denied, please make sure your account is in good standing."),
    rateLimit: openAiError(429, "insufficient_quota", "Allocated quota exceeded, please increase your quota limit."),
    tooLong: openAiError(400, "invalid_parameter_error", "Range of input length should be [1, 30720]"),
    outputLimit: openAiError(400, "invalid_parameter_error", "Range of max_tokens should be [1, 4096]"),
  },
  openrouter: {
    ...openAiStyle,
    model: "some/model",
    variable: "OPENROUTER_API_KEY",
    path: "/api/v1/chat/completions",
    rawPath: "/api/v1/completions",
    wrongKey: openRouterError(401, "User not found."),
    unknownModel: openRouterError(400, "some/model is not a valid model ID"),
    noQuota: openRouterError(402, "Insufficient credits"),
    rateLimit: { ...openRouterError(429, "Provider returned error"), status: 200 },
  },
  vllm: {
    ...openAiStyle,
    variable: "VLLM_API_KEY",
    wrongKey: { status: 401, json: { error: "Unauthorized" } },
    unknownModel: { status: 404, json: { object: "error", message: "The model `x` does not exist.", code: 404 } },
  },
  litellm: {
    ...openAiStyle,
    variable: "LITELLM_API_KEY",
    unknownModel: openAiError(400, "400", "/chat/completions: Invalid model name passed in model=x"),
    noQuota: openAiError(400, "400", "Budget has been exceeded! Current cost: 11, Max budget: 10", "budget_exceeded"),
  },
  compat: { ...openAiStyle, variable: "COMPAT_API_KEY" },
  ollama: {
    ...openAiStyle,
    variable: "OLLAMA_API_KEY",
    path: "/api/chat",
    maxTokens: (body) => body.options.num_predict,
    temperature: (body) => body.options.temperature,
    schema: (body) => body.format,
    stop: (body) => body.options.stop,
    reply: ({ text, reasoning, finish, tokens }) => ({
      model: "served",
      message: { role: "assistant", content: text ?? "", thinking: reasoning },
      done: true,
      done_reason: finish,
      logprobs: tokens,
      prompt_eval_count: 21,
      eval_count: 9,
    }),
    neverRefuses: true,
    embeddings: ({ input }) => ({ embeddings: input.map((text) => [text.length, 1]), prompt_eval_count: 4 }),
    rawPath: "/api/generate",
    rawReply: { model: "served", response: " Paris", done: true, done_reason: "stop" },
    unknownModel: { status: 404, json: { error: "model 'x' not found" } },
    tooLong: { status: 400, json: { error: "the input length exceeds the context length" } },
    outputLimit: undefined,
  },
  anthropic: {
    model: "claude-sonnet-4-5",
    variable: "ANTHROPIC_API_KEY",
    path: "/v1/messages",
    key: (headers) => headers["x-api-key"],
    texts: (body) =>
      [...(body.system ?? []), ...body.messages.flatMap(({ content }) => content)].map(({ text }) => text),
    maxTokens: (body) => body.max_tokens,
    temperature: (body) => body.temperature,
    schema: (body) => body.output_config.format.schema,
    reply: ({ text, reasoning, finish }) => ({
      id: "msg_1",
      type: "message",
      role: "assistant",
      model: "served",
      content: [
        reasoning && { type: "thinking", thinking: reasoning, signature: "s" },
        text && { type: "text", text },
      ].filter(Boolean),
      stop_reason: { stop: "end_turn", length: "max_tokens", refusal: "refusal" }[finish],
      usage: { input_tokens: 15, cache_read_input_tokens: 6, output_tokens: 9 },
    }),
    wrongKey: anthropicError(401, "authentication_error", "invalid x-api-key"),
    unknownModel: anthropicError(404, "not_found_error", "model: x"),
    noQuota: anthropicError(
      400,
      "invalid_request_error",
      "Your credit balance is too low to access the Anthropic API.",
    ),
    rateLimit: anthropicError(429, "rate_limit_error", "This request would exceed your rate limit"),
    tooLong: anthropicError(400, "invalid_request_error", "prompt is too long: 210000 tokens > 200000 maximum"),
    outputLimit: anthropicError(
      400,
      "invalid_request_error",
      "max_tokens: 16384 > 4096, which is the maximum allowed number of output tokens for x",
    ),
  },
  google: {
    model: "gemini-2.5-pro",
    variable: "GEMINI_API_KEY",
    path: "/v1beta/models/gemini-2.5-pro:generateContent",
    key: (headers) => headers["x-goog-api-key"],
    texts: (body) => [body.systemInstruction ?? [], body.contents].flat().map(({ parts }) => parts[0].text),
    maxTokens: (body) => body.generationConfig.maxOutputTokens,
    temperature: (body) => body.generationConfig.temperature,
    schema: (body) => body.generationConfig.responseSchema,
    asksLogprobs: (body) => body.generationConfig.responseLogprobs,
    reply: ({ text, reasoning, finish, tokens }) => ({
      candidates: [
        {
          content: {
            role: "model",
            parts: [reasoning && { text: reasoning, thought: true }, text && { text }].filter(Boolean),
          },
          finishReason: { stop: "STOP", length: "MAX_TOKENS", refusal: "SAFETY" }[finish],
          logprobsResult: tokens && {
            chosenCandidates: tokens.map(({ token, logprob }) => ({ token, logProbability: logprob })),
          },
        },
      ],
      usageMetadata: { promptTokenCount: 21, candidatesTokenCount: 4, thoughtsTokenCount: 5, totalTokenCount: 30 },
      modelVersion: "served",
    }),
    embeddings: ({ requests }) => ({
      embeddings: requests.map(({ content }) => ({ values: [content.parts[0].text.length, 1] })),
    }),
    wrongKey: googleError(400, "INVALID_ARGUMENT", "API key not valid.", [{ reason: "API_KEY_INVALID" }]),
    unknownModel: googleError(404, "NOT_FOUND", "models/x is not found for API version v1beta"),
    noQuota: googleError(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota", [
      { violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel-FreeTier" }] },
      { retryDelay: "20s" },
    ]),
    rateLimit: googleError(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota", [
      { violations: [{ quotaId: "GenerateRequestsPerMinutePerProjectPerModel" }] },
    ]),
    tooLong: googleError(
      400,
      "INVALID_ARGUMENT",
      "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).",
    ),
    outputLimit: googleError(
      400,
      "INVALID_ARGUMENT",
      "It has a maxOutputTokens value of 16384 but the supported range is from 1 (inclusive) to 4097 (exclusive).",
    ),
  },
  bedrock: {
    model: "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    embeddingModel: "amazon.titan-embed-text-v2:0",
    variable: "AWS_BEARER_TOKEN_BEDROCK",
    path: "/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse",
    key: openAiStyle.key,
    texts: (body) => [...body.system, ...body.messages.flatMap(({ content }) => content)].map(({ text }) => text),
    maxTokens: (body) => body.inferenceConfig.maxTokens,
    temperature: (body) => body.inferenceConfig.temperature,
    schema: (body) =>
      body.additionalModelRequestFields?.output_config.format.schema ??
      body.toolConfig.tools[0].toolSpec.inputSchema.json,
    reply: ({ text, reasoning, finish }) => ({
      output: {
        message: {
          role: "assistant",
          content: [reasoning && { reasoningContent: { reasoningText: { text: reasoning } } }, text && { text }].filter(
            Boolean,
          ),
        },
      },
      stopReason: { stop: "end_turn", length: "max_tokens", refusal: "content_filtered" }[finish],
      usage: { inputTokens: 21, outputTokens: 9, totalTokens: 30 },
    }),
    embeddings: ({ inputText }) => ({ embedding: [inputText.length, 1], inputTextTokenCount: 2 }),
    wrongKey: awsError(403, "UnrecognizedClientException", "The security token included in the request is invalid."),
    unknownModel: awsError(400, "ValidationException", "The provided model identifier is invalid."),
    noQuota: awsError(429, "ThrottlingException", "Too many tokens per day, please wait before trying again."),
    rateLimit: awsError(429, "ThrottlingException", "Too many requests, please wait before trying again."),
    tooLong: awsError(400, "ValidationException", "Input is too long for requested model."),
    outputLimit: awsError(
      400,
      "ValidationException",
      "The maximum tokens you requested exceeds the model limit of 4096.",
    ),
  },
};
