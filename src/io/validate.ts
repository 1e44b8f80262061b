import type { z } from "zod";
import { UsageError } from "../errors.js";

const MAX_LISTED = 5;

/** A path such as `tasks[3].answer`. */
export function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "");
}

export function describeIssue(issue: z.core.$ZodIssue): string {
  const cause = issue.message.replace(/^Invalid input: /, "").replace(/^expected .+, received undefined$/, "missing");
  return issue.path.length > 0 ? `${formatPath(issue.path)}: ${cause}` : cause;
}

export function describeIssues(error: z.ZodError): string {
  const listed = error.issues.slice(0, MAX_LISTED).map(describeIssue).join("; ");
  const more = error.issues.length - MAX_LISTED;
  return more > 0 ? `${listed}; and ${more} more` : listed;
}

/** Checks outside data where it enters. `source` names it, such as `cases.json, case_004`. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, source: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (!result.success) throw new UsageError(`${source}: ${describeIssues(result.error)}`);
  return result.data;
}
