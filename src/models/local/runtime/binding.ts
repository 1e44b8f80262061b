// The part of node-llama-cpp that is used. It is installed on first use, so its own types are not at hand.

export interface Sampling {
  temperature: number;
  topK: number;
  topP: number;
  minP: number;
  seed: number;
  yieldEogToken: true;
  repeatPenalty?: { punishTokens(): number[] };
  grammarEvaluationState?: object;
}

export interface Prediction {
  next: { logits?: Map<number, number>; totalLogitWeight?: number };
}

export interface Sequence {
  contextTokens: number[];
  adaptStateToTokens(tokens: number[], allowShift: boolean): Promise<void>;
  evaluate(tokens: number[], sampling: Sampling): AsyncGenerator<number, void>;
  controlledEvaluate(input: (number | [number, object])[]): Promise<(Prediction | undefined)[]>;
}

export interface Threads {
  ideal: number;
  min: number;
}

interface ContextOptions {
  contextSize: number | { max: number };
  batchSize: number;
  threads: Threads;
  flashAttention?: boolean | "auto";
}

export interface LlamaModel {
  fileInfo: {
    architectureMetadata: { pooling_type?: number };
    metadata: {
      general: { file_type?: number };
      tokenizer: { ggml: { model: string; tokens: string[] }; chat_template?: string };
      sciassay?: { max_input_tokens?: number };
    };
  };
  tokens: { bos: number | null; bosString: string | null; eosString: string | null; shouldPrependBosToken: boolean };
  gpuLayers: number;
  trainContextSize: number;
  tokenize(text: string, specialTokens: boolean): number[];
  detokenize(tokens: number[], specialTokens: boolean, before: number[]): string;
  getTokenAttributes(token: number): { control: boolean; unknown: boolean; userDefined: boolean };
  isEogToken(token: number): boolean;
  createContext(options: ContextOptions): Promise<{ contextSize: number; getSequence(): Sequence }>;
  createEmbeddingContext(
    options: ContextOptions,
  ): Promise<{ getEmbeddingFor(tokens: number[]): Promise<{ vector: readonly number[] }> }>;
  dispose(): Promise<void>;
}

export interface Llama {
  gpu: string | false;
  maxThreads: number;
  cpuMathCores: number;
  llamaCppRelease: { release: string };
  loadModel(options: { modelPath: string; loadSignal: AbortSignal }): Promise<LlamaModel>;
  createGrammarForJsonSchema(schema: object): Promise<object>;
}

export interface Binding {
  getLlama(options: object): Promise<Llama>;
  GgufFileType: Record<number, string | undefined>;
  LlamaGrammarEvaluationState: new (options: { model: LlamaModel; grammar: object }) => object;
  /** From @huggingface/jinja, which the binding depends on. */
  Template: new (
    source: string,
  ) => { render(values: Record<string, unknown>): string };
}
