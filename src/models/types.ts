export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** Sampling settings. A user's take precedence over a benchmark's. */
export interface Settings {
  temperature?: number;
  maxTokens?: number;
  reasoningEffort?: string;
  topP?: number;
  topK?: number;
  presencePenalty?: number;
  frequencyPenalty?: number;
  seed?: number;
  stop?: string[];
  /** Passed to the provider as it is. */
  providerOptions?: Record<string, unknown>;
}

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cachedInput?: number;
}

/** A model as a user names it. It is stored with the run, so it holds the name of a key's variable, never a key. */
export interface ModelSpec extends Settings {
  /** `provider/model`. */
  name: string;
  /** Shown in place of the name, to tell apart two settings of one model. */
  label?: string;
  baseUrl?: string;
  /** Stands for the address in the record of replies, for a server that moves. */
  endpointId?: string;
  apiKeyEnv?: string;
  /** `false` sends raw text, for a base model. */
  chat?: boolean;
  /** The context in tokens, where the server does not tell. */
  contextWindow?: number;
  price?: Price;
  concurrency?: number;
  requestsPerMinute?: number;
}

export interface ModelRequest {
  messages: Message[];
  settings: Settings;
  /** Asks for JSON in this JSON Schema, where the provider can enforce it. */
  schema?: Record<string, unknown>;
  logprobs?: boolean;
  /** The user did not choose `settings.maxTokens`, so it may be lowered to fit the model. */
  maxTokensIsDefault?: boolean;
}

export interface TokenUsage {
  /** Cached tokens included. */
  inputTokens: number | null;
  /** Reasoning tokens included. */
  outputTokens: number | null;
  cachedInputTokens?: number;
  /** Input tokens written to the provider's cache, which may cost more. */
  cacheWriteTokens?: number;
}

export interface TokenLogprob {
  token: string;
  /** As the provider gave it, sentinels included. */
  logprob: number;
}

/** What a model said, with its reasoning set apart. */
export interface Reply {
  /** Empty when the content is null, or a reasoning block was never closed. */
  text: string;
  reasoning?: string;
  finish: "stop" | "length" | "refusal" | "other";
  rawFinish?: string;
  /** Of the tokens of `text` alone. */
  logprobs?: TokenLogprob[];
  usage: TokenUsage;
  /** Where the provider states the cost itself. */
  costUsd?: number;
  /** The version that answered, as the provider names it. */
  servedBy?: string;
  /** Settings that were dropped or fitted, such as "temperature was dropped". */
  adjustments?: string[];
}

export interface Embeddings {
  vectors: number[][];
  usage: TokenUsage;
}

export interface CallOptions {
  signal: AbortSignal;
  /** Differs between epochs and draws, for a model that samples in this process. */
  sampleSeed: number;
}

/** What is known of a model without a key, a download or a call: enough to plan a run and to price it. */
export interface ModelInfo {
  /** Names where replies come from. It is part of every reply's key, and holds no secret. */
  endpoint: string;
  /** Null when unknown. Where it varies with the hour or the prompt's length, the highest, for the budget. */
  price: Price | null;
  /** For estimates, where a prompt of ordinary length costs less than `price`. */
  usualPrice?: Price;
  logprobs: "yes" | "no" | "maybe";
  /** The most calls worth making at once, such as 1 for a model in this process. */
  maxConcurrency?: number;
}

/** One try at a call. Retries, limits, the cache and the budget are wrapped around it once, by the engine. */
export interface Model {
  /** Throws a `CallError`. The text may still hold `<think>` blocks, which the engine sets apart. */
  generate(request: ModelRequest, options: CallOptions): Promise<Reply>;
  embed?(texts: string[], options: CallOptions): Promise<Embeddings>;
  /** For the run's record, such as the quantisation. */
  details?: Record<string, string | number | boolean>;
  close?(): Promise<void>;
}

export interface ConnectOptions {
  use: "generate" | "embed";
  signal: AbortSignal;
  log(message: string): void;
}

export interface Provider {
  /** Whether `--base-url` applies. */
  selfHosted: boolean;
  /** Throws a `UsageError` for a spec that can never work. */
  describe(spec: ModelSpec): Promise<ModelInfo>;
  /** Throws a `UsageError` for a missing key or program. Makes no paid call. */
  connect(spec: ModelSpec, options: ConnectOptions): Promise<Model>;
  /** For a model that runs on this machine: fetches all that it needs to do so with no network. */
  prepare?(spec: ModelSpec, task: Omit<ConnectOptions, "use">): Promise<void>;
}
