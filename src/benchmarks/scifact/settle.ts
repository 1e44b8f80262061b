/** As `Promise.all`, but a failure waits for the other calls, which are paid for and should be kept. */
export async function settle<const Work extends readonly unknown[]>(
  work: Work,
): Promise<{ -readonly [Key in keyof Work]: Awaited<Work[Key]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
