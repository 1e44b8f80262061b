import { CallError } from "../../call-error.js";

type Schema = Record<string, unknown>;

/** What the binding's grammar demands after the JSON. */
export const END_OF_JSON = "\n\n\n\n";

const MAX_LISTED_INTEGERS = 1001;
const ANY_VALUE = {
  oneOf: [
    { type: ["string", "number", "boolean", "null"] },
    { type: "array" },
    { type: "object", additionalProperties: true },
  ],
};

function mapValues(schemas: unknown): Schema {
  return Object.fromEntries(Object.entries(schemas as Schema).map(([key, schema]) => [key, grammarSchema(schema)]));
}

function integersOf({ type, minimum, maximum }: Schema): number[] | undefined {
  if (type !== "integer" || typeof minimum !== "number" || typeof maximum !== "number") return undefined;
  const length = Math.floor(maximum) - Math.ceil(minimum) + 1;
  return length <= MAX_LISTED_INTEGERS ? Array.from({ length }, (_, index) => Math.ceil(minimum) + index) : undefined;
}

/** Rewrites JSON Schema in the subset that the binding knows, which would turn anything else into `null`. */
export function grammarSchema(value: unknown): Schema {
  if (typeof value !== "object" || value === null) return ANY_VALUE;
  const { anyOf, oneOf, allOf, format, $defs, ...schema } = value as Schema;
  if (allOf || (schema.$ref && !String(schema.$ref).startsWith("#/$defs/"))) {
    throw new CallError("rejected", "a local model cannot be held to a schema with allOf, or $ref outside $defs");
  }
  const defs = $defs ? { $defs: mapValues($defs) } : {};
  const byType = Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : undefined;
  const choices = anyOf ?? oneOf ?? byType;
  if (Array.isArray(choices)) return { ...defs, oneOf: choices.map(grammarSchema) };
  if (!["type", "enum", "const", "$ref"].some((key) => key in schema)) return ANY_VALUE;

  const { properties, items, prefixItems, additionalProperties = true } = schema;
  return {
    ...schema,
    ...defs,
    enum: schema.enum ?? integersOf(schema),
    properties: properties && mapValues(properties),
    additionalProperties: !properties && additionalProperties !== false && grammarSchema(additionalProperties),
    items: items ? grammarSchema(items) : undefined,
    ...(Array.isArray(prefixItems) && {
      prefixItems: prefixItems.map(grammarSchema),
      maxItems: items ? schema.maxItems : prefixItems.length,
    }),
  };
}
