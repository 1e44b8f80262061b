/**
 * A successful `Response` whose body has already arrived, with the members that the AI SDK reads.
 * Node's own wraps the bytes in a web stream, which costs a tenth of a sample's CPU time.
 */
export function wholeResponse(bytes: Buffer): Response {
  let unread: Buffer | undefined = bytes;
  const reader = {
    async read(): Promise<{ done: boolean; value?: Buffer }> {
      const value = unread;
      unread = undefined;
      return { done: value === undefined, value };
    },
    cancel: async (): Promise<void> => undefined,
    releaseLock: (): void => undefined,
  };
  const text = async (): Promise<string> => bytes.toString();
  const response = { ok: true, status: 200, headers: new Map(), body: { getReader: () => reader }, text };
  return response as unknown as Response;
}
