import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileError } from "./files.js";

/** More than any released set holds. */
const IN_MEMORY = 5000;

const closer = new FinalizationRegistry(closeSync);

/** A list of JSON values that only grows. Past its first values it lies in a temporary file, so memory stays level. */
export class Spool<Value> {
  readonly #first: Value[] = [];
  /** Where each further value ends in the file. */
  readonly #ends: number[] = [];
  #file?: number;

  constructor(private readonly inMemory = IN_MEMORY) {}

  get length(): number {
    return this.#first.length + this.#ends.length;
  }

  push(value: Value): void {
    if (this.#first.length < this.inMemory) this.#first.push(value);
    else this.#write(Buffer.from(JSON.stringify(value)));
  }

  at(index: number): Value {
    if (index < this.#first.length) return this.#first[index] as Value;
    const slot = index - this.#first.length;
    const start = this.#ends[slot - 1] ?? 0;
    const bytes = Buffer.allocUnsafe((this.#ends[slot] as number) - start);
    readSync(this.#file as number, bytes, 0, bytes.length, start);
    return JSON.parse(bytes.toString());
  }

  *[Symbol.iterator](): Generator<Value> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  #write(bytes: Buffer): void {
    try {
      this.#file ??= this.#open();
      writeFileSync(this.#file, bytes);
    } catch (error) {
      throw fileError(tmpdir(), error);
    }
    this.#ends.push((this.#ends.at(-1) ?? 0) + bytes.length);
  }

  /** The name goes at once, so that even a kill leaves nothing behind. */
  #open(): number {
    const path = join(tmpdir(), `sciassay-${randomUUID()}`);
    const file = openSync(path, "wx+", 0o600);
    unlinkSync(path);
    closer.register(this, file);
    return file;
  }
}
