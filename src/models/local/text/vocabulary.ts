import { randomUUID } from "node:crypto";
import type { LlamaModel } from "../runtime/binding.js";

/** Byte-level vocabularies spell each byte that is not printable Latin-1 as a character from U+0100 on. */
const HIDDEN_BYTES = Array.from({ length: 256 }, (_, byte) => byte).filter(
  (byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173,
);

/** Text to tokens and back. */
export class Vocabulary {
  readonly #spellings: string[];
  readonly #isByteLevel: boolean;
  readonly #special = new Map<string, number>();
  readonly #specialPattern: RegExp;
  readonly #mark = randomUUID().replaceAll("-", "");

  constructor(private readonly model: LlamaModel) {
    const { tokens, model: kind } = model.fileInfo.metadata.tokenizer.ggml;
    this.#spellings = tokens;
    this.#isByteLevel = kind === "gpt2" && tokens.includes("Ġ");
    tokens.forEach((spelling, token) => {
      const { control, unknown } = model.getTokenAttributes(token);
      if ((control || unknown) && spelling !== "") this.#special.set(spelling, token);
    });
    const longestFirst = [...this.#special.keys()].sort((a, b) => b.length - a.length);
    const literals = longestFirst.map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#specialPattern = new RegExp(`(${literals.join("|") || "(?!)"})`, "g");
  }

  /** Hides what looks like a special token, so that it passes through a template and `encode` as plain text. */
  protect(text: string): string {
    return text.replace(this.#specialPattern, (spelling) => `${this.#mark}${this.#special.get(spelling)}${this.#mark}`);
  }

  /** Special tokens are read as such unless they were protected. */
  encode(text: string): number[] {
    if (!text.includes(this.#mark)) return this.model.tokenize(text, true);
    const restore = (part: string, index: number): string => (index % 2 ? (this.#spellings[Number(part)] ?? "") : part);
    return text
      .split(this.#specialPattern)
      .flatMap((part, index) =>
        index % 2
          ? this.model.tokenize(part, true)
          : this.model.tokenize(part.split(this.#mark).map(restore).join(""), false),
      );
  }

  /** Not left to llama.cpp's detokeniser, which drops the space in `a != b` and garbles half a character. */
  bytesOf(token: number): Uint8Array {
    const spelling = this.#spellings[token] ?? "";
    const { control, userDefined } = this.model.getTokenAttributes(token);
    if (control || userDefined) return Buffer.from(spelling);
    if (this.#isByteLevel) {
      return Uint8Array.from(spelling, (char) => HIDDEN_BYTES[char.charCodeAt(0) - 256] ?? char.charCodeAt(0));
    }
    const byte = /^<0x([0-9A-F]{2})>$/.exec(spelling)?.[1];
    // Given a token before it, a token keeps its leading space.
    return byte ? Buffer.from(byte, "hex") : Buffer.from(this.model.detokenize([token], true, [token]));
  }
}
