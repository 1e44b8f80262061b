import { useLayoutEffect, useRef } from "preact/hooks";

export type Keys = Record<string, (() => void) | undefined>;

function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return true;
  // A digit that is held down would label one question after another.
  if (event.repeat && /^\d$/.test(event.key)) return true;
  const scrollsSideways = event.key.startsWith("Arrow") && target.matches(".scroll, pre");
  return scrollsSideways || target.matches("input, select, textarea");
}

/** Single keys, except while the user types or holds a modifier. */
export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const action = latest.current[event.key];
      if (!action || isTaken(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

/** Moves the focus among the elements that are marked as rows. */
export function stepRow(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  rows[at < 0 ? 0 : at + step]?.focus();
}
