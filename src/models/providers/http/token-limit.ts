import { CallError } from "../../call-error.js";
import type { ModelRequest } from "../../types.js";
import { characterCount } from "../prompt.js";
import type { ServerError } from "./classify.js";

/** With less room than this, a cut-off reply would be the context's fault rather than the model's. */
const MIN_ROOM = 64;
const TEMPLATE_TOKENS = 32;

export const LOWERED_NOTE = "maxTokens was lowered to fit the model's context or output limit";

const OUTPUT_LIMIT = [
  /max_gen_len: \d+ is not less or equal to (\d+)/,
  /supports at most (\d+) completion tokens/i,
  /> (\d+), which is the maximum allowed number of output/i,
  /range of max_\w{1,30} (?:is|should be) \[\d+, ?(\d+)\]/i,
  /tokens you requested exceeds the model limit of (\d+)/i,
  /max_?(?:\w{1,12})?tokens\W{0,3} (?:must|should) be (?:less than or equal to|at most) \W?(\d+)/i,
];
const EXCLUSIVE_OUTPUT_LIMIT = /maxOutputTokens value .{0,100} to (\d+) \(exclusive\)/;
const CONTEXT = [
  /context (?:length|window|size)(?: is| of)?(?: only)? \(?(\d+)/i,
  /max_model_len ?[=(](?:max_total_tokens=)?(\d+)/,
  /exceed context limit: \d+ \+ \d+ > (\d+)/,
  /`max_new_tokens` must be <= (\d+)/,
];
const PROMPT = [
  /\b(\d+) (?:in the messages|in your prompt|in the prompt|of text input|tokens from the input|`inputs` tokens)/i,
  /(?<!at least )\b(\d+) (?:input|prompt) tokens/i,
  /(?:messages resulted in|exceed context limit:) (\d+)/i,
];
const NAMES_THE_LIMIT = /max_?(?:new_|completion_|output_?)?tokens|output tokens|the completion/i;

function figure(text: string, patterns: RegExp[]): number | undefined {
  const digits = patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  return digits === undefined ? undefined : Number(digits);
}

/** Lowers the default limit on a reply's tokens to what the model allows, as learnt from the server's errors. */
export class TokenLimit {
  private output = Number.POSITIVE_INFINITY;

  constructor(private context: number | undefined) {}

  /** The limit to try first. */
  initial(request: ModelRequest): number | undefined {
    const { maxTokens } = request.settings;
    if (maxTokens === undefined || !request.maxTokensIsDefault) return maxTokens;
    return Math.min(maxTokens, this.output, this.roomFor(request));
  }

  /** A lower limit to try after this error, or undefined when the limit was not its cause. */
  after(error: ServerError, request: ModelRequest, sent: number): number | undefined {
    const said = error.said.replace(/(?<=\d),(?=\d{3}\b)/g, "");
    const exclusive = figure(said, [EXCLUSIVE_OUTPUT_LIMIT]);
    const output = exclusive === undefined ? figure(said, OUTPUT_LIMIT) : exclusive - 1;
    const context = output === undefined ? figure(said, CONTEXT) : undefined;
    if (!request.maxTokensIsDefault) {
      if (sent <= (output ?? (context ?? Number.POSITIVE_INFINITY) - 1)) return undefined;
      throw new CallError("fatal", `--max-tokens ${sent} is more than this model allows: ${error.said}`);
    }
    this.output = output ?? this.output;
    this.context = context ?? this.context;

    const next = this.lower(said, request, sent, context);
    return next < sent && next >= MIN_ROOM ? next : undefined;
  }

  private lower(said: string, request: ModelRequest, sent: number, context: number | undefined): number {
    if (this.output < sent) return this.output;
    const prompt = figure(said, PROMPT);
    if (context !== undefined && prompt !== undefined) return context - prompt - 1;
    if (context !== undefined && this.roomFor(request) < sent) return this.roomFor(request);
    const mayHelp =
      context !== undefined || (NAMES_THE_LIMIT.test(said) && /exceed|too (large|high|long|big)|context/i.test(said));
    return mayHelp ? Math.floor(sent / 2) : sent;
  }

  /** A cautious guess while that leaves plenty. Otherwise a hopeful one, which the server corrects exactly. */
  private roomFor({ messages }: ModelRequest): number {
    if (this.context === undefined) return Number.POSITIVE_INFINITY;
    const characters = characterCount(messages);
    const cautious = this.context - TEMPLATE_TOKENS - Math.ceil(characters / 3);
    return cautious >= this.context / 2 ? cautious : Math.max(MIN_ROOM, this.context - Math.ceil(characters / 5));
  }
}
