import type { ParsedReference } from "../types.js";
import { type Fields, referenceFromFields } from "./fields.js";

const RECORD_START = /^TY {1,2}- /m;

export function isRis(text: string): boolean {
  return RECORD_START.test(text) && /^ER {1,2}-/m.test(text);
}

/** The format that EndNote, Zotero and the databases export. Each author has a line, and a long value may wrap. */
export function parseRis(text: string): ParsedReference[] {
  return text
    .split(RECORD_START)
    .slice(1)
    .map((record, index) => {
      const fields: Fields = new Map();
      for (const line of record.split(/^(?=[A-Z][A-Z\d] {1,2}-)/m).slice(1)) {
        const [name, value] = [line.slice(0, 2).toLowerCase(), line.slice(line.indexOf("-") + 1).trim()];
        const earlier = fields.get(name);
        if (earlier === undefined) fields.set(name, value);
        else if (name === "au" || name === "a1") fields.set(name, `${earlier}; ${value}`);
      }
      return referenceFromFields(fields, `record ${index + 1}`);
    });
}
