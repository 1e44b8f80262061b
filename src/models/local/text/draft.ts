/** A reply as it grows, token by token, until a stop string. */
export class Draft {
  readonly tokens: number[] = [];
  /** The text of each token. One that holds the start of a character has none. */
  readonly #pieces: string[] = [];
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  text = "";
  stopped = false;

  constructor(private readonly stops: string[]) {}

  add(token: number, bytes: Uint8Array): void {
    const piece = this.#decoder.decode(bytes, { stream: true });
    this.tokens.push(token);
    this.#pieces.push(piece);
    this.text += piece;
    const places = this.stops
      .filter((stop) => stop !== "")
      .map((stop) => this.text.indexOf(stop, this.text.length - piece.length - stop.length))
      .filter((place) => place >= 0);
    this.stopped = places.length > 0;
    if (this.stopped) this.text = this.text.slice(0, Math.min(...places));
  }

  /** The pieces that spell `text`: none of a stop string. */
  pieces(): string[] {
    let room = this.text.length;
    return this.#pieces.flatMap((piece) => {
      const kept = room > 0 ? [piece.slice(0, room)] : [];
      room -= piece.length;
      return kept;
    });
  }
}
