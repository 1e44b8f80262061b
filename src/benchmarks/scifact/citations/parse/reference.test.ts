import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { sharedData } from "../../../../../test/support/files.js";
import { readJsonLines } from "../../../../io/json.js";
import { STYLES } from "../testing/styles.js";
import { parseReference } from "./reference.js";

const WORK = {
  authors: [
    { family: "van der Berg", given: "Anna Maria" },
    { family: "Müller-Ruiz", given: "José" },
    { family: "O'Neil", given: "Tom" },
  ],
  year: "2014",
  venue: "Journal of Applied Widgets",
  volume: "12",
  issue: "3",
  pages: "1998-2010",
  doi: "10.1234/jaw.2014(3)-7",
};
const TITLES = [
  "Heat transfer in nanofluids: a review",
  "Does E. coli sleep?",
  "Why do cats purr? Evidence from 2.5 million recordings",
  "Wheat, barley, and rye in the U.S. economy, 1900–1950",
  "Cats vs. dogs",
];

test.each(Object.entries(STYLES).flatMap(([name, style]) => TITLES.map((title) => [name, title, style])))(
  "%s: %s",
  (_name, title, style) => {
    const parsed = parseReference(style({ ...WORK, title }));
    expect(parsed).toMatchObject({ title, year: "2014", venue: WORK.venue, doi: WORK.doi });
    expect(parsed.authors).toMatch(/van der Berg.*Müller-Ruiz.*O'Neil/);
  },
);

test.each([
  [
    "Lee, A. (2014a). Widgets. Oxford University Press.",
    { year: "2014", title: "Widgets", venue: "Oxford University Press" },
  ],
  [
    "Lee, A. (n.d.). Widgets in 1999. Retrieved March 3, 2021, from https://example.org/w",
    { year: null, title: "Widgets in 1999" },
  ],
  [
    "Aristotle. (350 BC). Nicomachean ethics. Penguin.",
    { authors: "Aristotle", year: "350 BC", title: "Nicomachean ethics" },
  ],
  [
    "Darwin, C. (1859/2003). On the origin of species (2nd ed.). Signet.",
    { year: "2003", title: "On the origin of species" },
  ],
  [
    "World Health Organization. (2020, May 4). Global report on widgets. WHO.",
    { authors: "World Health Organization", title: "Global report on widgets" },
  ],
  [
    "Lee, A. (1999). A chapter. In B. Kay & C. Roe (Eds.), The book (pp. 1–9). Wiley.",
    { title: "A chapter", venue: "The book" },
  ],
  [
    "The price of widgets. (1958). Economic Survey, 48–65.",
    { authors: null, title: "The price of widgets", year: "1958" },
  ],
  [
    '**"Deep widgets"** by Ann Lee and Bo Kay (2015), *Nature*.',
    { authors: "Ann Lee and Bo Kay", title: "Deep widgets", year: "2015" },
  ],
  ["Lee, A. (2001). _Widgets & <i>gadgets</i>_. Wiley.", { title: "Widgets & gadgets" }],
  ["[7] P. Lee and B. S. Kay, Nucl. Phys. A 867, 41 (2011).", { title: null, year: "2011", venue: "Nucl. Phys. A" }],
  [
    "Lee, A. and Kay, B.: Widgets in the rain, Atmos. Chem. Phys., 8, 1-9, 2008.",
    { title: "Widgets in the rain", year: "2008" },
  ],
  [
    "Liu, Z. K. Views and Comments on Widgets. Engineering 2020, 6, 604-608.",
    { authors: "Liu, Z. K.", title: "Views and Comments on Widgets" },
  ],
  [
    "Xin Lin, Marco Chen, Gus Kay, and Ping Yu. Effects of leaves on widgets. Oikos, 189:153-163, 2018.",
    { authors: "Xin Lin, Marco Chen, Gus Kay, and Ping Yu", title: "Effects of leaves on widgets" },
  ],
  ["Ann Lee and Ping Yu. Effects of leaves. Oikos, 1:1-9, 2018.", { title: "Effects of leaves" }],
  ["Ann Lee and Alex Yu. Gros. Knots in widgets. Oikos, 1:1-9, 2018.", { title: "Knots in widgets" }],
  ["George E. de Witt. Concerning widgets. Oikos, 2:3-18, 1919.", { authors: "George E. de Witt" }],
  ["P S Lee, N D Kay, and A M Roe. Unfit to spin. Oikos, 67:411-412, 1994.", { title: "Unfit to spin" }],
  [
    "Ann Lee, Bo Aver De Paula, Gee G., and Juliana Da Fonseca Lima Sausen. Modelling of widgets. Oikos, 1:1-9, 2020.",
    { title: "Modelling of widgets" },
  ],
  ["Ann Lee. Guns, Red Germs, and Cold Steel. Norton, 1997.", { title: "Guns, Red Germs, and Cold Steel" }],
  [
    "Liu ZK. View and Comments on the Widget System: “Ocean of Widgets”. Engineering. 2020;6(6):604-608.",
    { authors: "Liu ZK", title: expect.stringMatching(/^View and Comments.*Ocean of Widgets/) },
  ],
  ["Иванов, И. И. (2010). Теория поля. Наука.", { authors: "Иванов, И. И.", title: "Теория поля" }],
  ["I cannot think of any.", { authors: null, year: null, title: null, venue: null, doi: null }],
])("%s", (text, expected) => {
  expect(parseReference(text)).toMatchObject(expected);
});

test.each([
  ["(doi:10.1016/S0140-6736(20)30183-5).", "10.1016/s0140-6736(20)30183-5"],
  ["<https://doi.org/10.1000/a_b>", "10.1000/a_b"],
  ["[10.1000/a\\_b](https://doi.org/10.1000/a_b)", "10.1000/a_b"],
  ["https://doi.org/10.1000%2Fabc.", "10.1000/abc"],
  [
    "10.1002/(SICI)1097-0258(1998)17:8<857::AID-SIM777>3.0.CO;2-E",
    "10.1002/(sici)1097-0258(1998)17:8<857::aid-sim777>3.0.co;2-e",
  ],
  ["https://www.biorxiv.org/content/10.1101/2020.12.01.406702v2.full", "10.1101/2020.12.01.406702"],
  ["https://example.org/doi/10.1000/abc/full?utm_source=x", "10.1000/abc"],
  ["**10.1000/ab\u200Bc**", "10.1000/abc"],
])("the DOI in %s", (written, doi) => {
  expect(parseReference(`Lee, A. (2001). Widgets. Nature, 1, 2. ${written}`)).toMatchObject({ doi, title: "Widgets" });
});

test("title and year are both right for at least 85% of real references that played no part in tuning", (context) => {
  const letters = (text) =>
    text
      ?.normalize("NFKD")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");
  const outcomes = readJsonLines(sharedData(context, "scifactcheck/references-fields.jsonl"))
    .filter(({ value }) => hash("sha256", value.reference, "buffer")[0] % 3 === 0)
    .flatMap(({ value: { reference, segments } }) => {
      const segment = (name) => segments.find(({ label }) => label === name)?.text;
      const [title, year] = [segment("title"), segment("date")?.match(/\d{4}/)?.[0]];
      const parsed = parseReference(reference);
      return title && year ? [letters(parsed.title) === letters(title) && parsed.year === year] : [];
    });
  const right = outcomes.filter(Boolean).length;
  if (process.env.SCIASSAY_TEST_FIGURES) console.log(`${right} of ${outcomes.length}`);
  expect(outcomes.length).toBeGreaterThan(200);
  expect(right / outcomes.length).toBeGreaterThanOrEqual(0.85);
});
