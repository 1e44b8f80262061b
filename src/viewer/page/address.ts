import { useEffect, useLayoutEffect, useState } from "preact/hooks";

export type Query = Record<string, string | number | string[] | undefined>;

const MOVED = "moved";

export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => (value === "" ? [] : [[name, String(value)]])),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** The address of a view of a run. Its data is at the same under `/api`. */
export function runPath(run: string, view = "", query?: Query): string {
  return withQuery(`/runs/${run}${view && `/${view}`}`, query);
}

export function currentQuery(): Record<string, string | undefined> {
  return Object.fromEntries(new URLSearchParams(location.search));
}

/** The present view, with some of its query changed. */
export function changed(changes: Query): string {
  return withQuery(location.pathname, { ...currentQuery(), ...changes });
}

let leftPath = "";
let presentPath = location.pathname;

/** Whether the reader came here from that path, once: a list then puts the focus back on its row. */
export function cameFrom(path: string): boolean {
  const came = path === leftPath;
  if (came) leftPath = "";
  return came;
}

export function navigate(address: string | undefined, { replace = false } = {}): void {
  if (address === undefined) return;
  const before = location.pathname;
  history[replace ? "replaceState" : "pushState"](null, "", address);
  if (location.pathname !== before) scrollTo(0, 0);
  dispatchEvent(new Event(MOVED));
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const isPlain = event.button === 0 && !event.ctrlKey && !event.metaKey && !event.shiftKey && !event.altKey;
  if (!link || !isPlain || link.target || link.hash || link.origin !== location.origin) return;
  event.preventDefault();
  navigate(link.href);
}

/** Renders again whenever the address changes, and keeps the page's own links from loading it anew. */
export function useAddress(): string[] {
  const [, setAddress] = useState(location.href);
  useLayoutEffect(() => {
    const update = (): void => {
      [leftPath, presentPath] = [presentPath, location.pathname];
      setAddress(location.href);
    };
    const stopper = new AbortController();
    for (const name of [MOVED, "popstate"]) addEventListener(name, update, stopper);
    addEventListener("click", followLink, stopper);
    return () => stopper.abort();
  }, []);
  return location.pathname.split("/").filter(Boolean);
}

export function useTitle(...parts: (string | undefined)[]): void {
  const title = [...parts.filter(Boolean), "sciassay"].join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
}
