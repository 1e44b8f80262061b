export const PAGE_SIZE = 50;

/** Pages count from 1. One past the end gives the last, since a list can shrink while a run goes on. */
export function paged(total: number, wanted = 1): { page: number; pages: number; range: [number, number] } {
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const page = Math.min(wanted, pages);
  return { page, pages, range: [(page - 1) * PAGE_SIZE, page * PAGE_SIZE] };
}
