import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../../src/cli/commands.js";
import * as library from "../../src/index.js";
import { commandFor } from "../support/commands.js";
import { blocksOf, PAGES, proseOf, ROOT } from "./pages.js";

/** As GitHub makes them. */
function anchorsOf(page) {
  const headings = Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\p{L}\d _-]/gu, "").replaceAll(" ", "-"));
}

function commandLinesOf(page) {
  const inline = Array.from(proseOf(page).matchAll(/`(sciassay [^`]*)`/g), ([, line]) => line.replaceAll("\n", " "));
  const listed = blocksOf(page, "bash", "text").flatMap(({ code }) => code.replaceAll("\\\n", " ").split("\n"));
  return [...inline, ...listed].flatMap((line) => /(?:^| )sciassay ([a-z][^#]*)/.exec(line)?.[1] ?? []);
}

async function unknownWordsOf(line) {
  const words = line.split(/\s+/);
  if (!(words[0] in COMMANDS)) return [words[0]];
  // These take the flags of the benchmark that a reader's own file or run names.
  if (/\.(yaml|mjs)$|^[A-Z]+$/.test(words[1])) words.splice(1, 1);
  if (words[0] === "score") return [];
  let command = await commandFor(words);
  if (command.commands.length > 0 && words[1]) command = command.commands.find((child) => child.name() === words[1]);
  if (!command) return [words[1]];
  const known = ["--help", ...command.options.map(({ long }) => long)];
  return (line.match(/--[a-z-]+/g) ?? []).filter((flag) => !known.includes(flag));
}

test.for(PAGES)("the links of %s lead somewhere", (page) => {
  const links = Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g));
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.for(PAGES)("the commands and flags in %s exist", async (page) => {
  for (const line of commandLinesOf(page)) expect(await unknownWordsOf(line), line).toEqual([]);
});

test("the library's page names only what is exported", () => {
  const rows = proseOf("docs/library.md").matchAll(/^\|.*\|(.*)\|$/gm);
  const names = Array.from(rows).flatMap(([, cell]) => cell.match(/(?<=`)\w+(?=[`(])/g) ?? []);
  expect(names.length).toBeGreaterThan(30);
  expect(names.filter((name) => !(name in library))).toEqual([]);
});
