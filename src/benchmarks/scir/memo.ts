const LONGEST_KEPT = 200;

/** Remembers the results for short texts, of which tasks have the same few again and again. Callers share them. */
export function memoised<Result>(capacity: number, compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    const result = compute(text);
    if (results.size === capacity) results.clear();
    if (text.length <= LONGEST_KEPT) results.set(text, result);
    return result;
  };
}
