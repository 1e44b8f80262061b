import type { VNode } from "preact";
import { changed, navigate } from "../address.js";
import { useKeys } from "../keys.js";
import { count } from "../words.js";

export type Choice = [value: string, label: string];

export const asChoices = (values: string[]): Choice[] => values.map((value) => [value, value]);

interface MenuProps {
  label: string;
  value?: string;
  choices: Choice[];
  onChoose(value: string): void;
}

export function leaveOnEscape(event: KeyboardEvent): void {
  if (event.key !== "Escape") return;
  event.preventDefault();
  (event.target as HTMLElement).blur();
}

export function Menu({ label, value = "", choices, onChoose }: MenuProps): VNode {
  // An address may name a value that is not on offer, and the menu must not hide that it applies.
  const all = choices.some(([one]) => one === value) ? choices : [...choices, ...asChoices([value])];
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChoose(event.currentTarget.value)}
        onKeyDown={leaveOnEscape}
      >
        {all.map(([one, text]) => (
          <option key={one} value={one}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function Step({ to, text }: { to?: string; text: string }): VNode {
  return to === undefined ? (
    <span class="button off">{text}</span>
  ) : (
    <a class="button" href={to}>
      {text}
    </a>
  );
}

export function Stepper({ previous, next, text }: { previous?: string; next?: string; text: string }): VNode {
  const go = (address?: string): void => {
    navigate(address);
    if (address) document.querySelector(".stepper")?.scrollIntoView({ block: "nearest" });
  };
  useKeys({ ArrowLeft: () => go(previous), ArrowRight: () => go(next) });
  return (
    <nav class="stepper push" aria-label="Previous and next">
      <Step to={previous} text="← Previous" />
      <span>{text}</span>
      <Step to={next} text="Next →" />
    </nav>
  );
}

export function Pager({ page, pages }: { page: number; pages: number }): VNode | null {
  const to = (other: number): string | undefined =>
    other >= 1 && other <= pages ? changed({ page: other }) : undefined;
  return pages > 1 ? (
    <Stepper previous={to(page - 1)} next={to(page + 1)} text={`Page ${count(page)} of ${count(pages)}`} />
  ) : null;
}
