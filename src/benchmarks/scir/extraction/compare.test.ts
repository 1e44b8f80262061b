import { expect, test } from "vitest";
import { compareFormal } from "./compare.js";

const kinds = ({ discrepancies }) => discrepancies.map(({ kind }) => kind).sort();

const argument = {
  formal: {
    premises: ["Sox1(Q)", "all x (Sox1(x) -> mast_cells(x))", "all x (mast_cells(x) & Sox12(x) -> -limb_bud(x))"],
    hypothesis: "mast_cells(Q)",
  },
  aliases: { "KT-1000": "Sox1" },
};
const [first, second, third] = argument.formal.premises;
const compareArgument = (premises, hypothesis = "mast_cells(Q)") =>
  compareFormal("deduction", { premises, hypothesis }, argument);

test("equivalent formulas under other names are the same facts", () => {
  const premises = [
    "∀y ¬(ReachesLimbBud(y) ∧ ExpressesSox12(y) ∧ MastCell(y))",
    "ExpressesSox1(popQ) & all x (-MastCell(x) -> -ExpressesSox1(x))",
  ];
  expect(compareArgument(premises, "MastCell(popQ)")).toEqual({
    expected: 4,
    stated: 4,
    matched: 4,
    discrepancies: [],
  });
});

test("a name given as a predicate's second argument is the same fact", () => {
  const premises = [
    "expresses(Q, Sox1)",
    "all x (expresses(x, Sox1) -> yields(x, mast_cells))",
    "all x (yields(x, mast_cells) & expresses(x, Sox12) -> reaches(x, limb_bud))",
  ];
  const comparison = compareArgument(premises, "yields(Q, mast_cells)");
  expect([comparison.matched, kinds(comparison)]).toEqual([3, ["altered"]]);
});

test.for([
  ["a dropped premise", [first, second], ["missed"]],
  ["a converse", [first, "all x (mast_cells(x) -> Sox1(x))", third], ["altered"]],
  ["a rule made a fact", [first, "Sox1(Q) -> mast_cells(Q)", third], ["altered"]],
  ["an added premise", [first, second, third, "Sox12(Q)"], ["invented"]],
  ["a repeated premise", [first, first, second, third], []],
  ["a code used throughout", ["KT-1000(Q)", "all x (KT_1000(x) -> mast_cells(x))", third], []],
  ["a code beside its name", [first, "all x (KT_1000(x) -> mast_cells(x))", third], ["invented", "missed"]],
])("deduction: %s", ([, premises, expected]) => {
  expect(kinds(compareArgument(premises))).toEqual(expected);
});

test("a hypothesis that lost its sign is altered", () => {
  expect(compareArgument([first, second, third], "-mast_cells(Q)").discrepancies).toEqual([
    { kind: "altered", expected: "hypothesis: mast_cells(Q)", found: "hypothesis: -mast_cells(Q)" },
  ]);
});

test("induction: a wrong role or outcome is altered, and spelling and order are nothing", () => {
  const fact = (drug, role, protein) => ({ drug, role, kind: "enzyme", protein });
  const formal = {
    facts: [fact("Ana", "inhibitor", "CYP3A4"), fact("Bo", "inducer", "CYP3A4"), fact("Bo", "substrate", "NAT2")],
    interacting: [
      ["Ana", "Bo"],
      ["Cy", "Di"],
    ],
    not_interacting: [],
  };
  const written = {
    facts: [fact("ana", "inhibitor", "cyp-3a4"), fact("Bo", "inhibitor", "CYP3A4"), fact("Cy", "inducer", "NAT2")],
    interacting: [["Bo", "ANA"]],
    not_interacting: [["Di", "Cy"]],
  };
  const comparison = compareFormal("induction", written, { formal, aliases: {} });
  expect(comparison).toMatchObject({ expected: 5, stated: 5, matched: 2 });
  expect(kinds(comparison)).toEqual(["altered", "altered", "invented", "missed"]);
});

const experiment = (nodes, rows, edges = [["Raf", "Mek"]]) => ({
  nodes,
  edges,
  environments: [{ targets: ["Raf"], rows }],
});
const compareTable = (...parts) =>
  compareFormal("causal", experiment(...parts), {
    formal: experiment(
      ["Raf", "XYZ"],
      [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    ),
    aliases: {},
  });

test("causal: the order of rows and columns is nothing, and a dropped row does not shift the rest", () => {
  expect(
    compareTable(
      ["xyz", "Raf"],
      [
        [6, 5],
        [2, 1],
        [4, 3],
      ],
    ),
  ).toMatchObject({ expected: 7, matched: 7, discrepancies: [] });
  expect(
    kinds(
      compareTable(
        ["Raf", "XYZ"],
        [
          [3, 4],
          [5, 6],
        ],
      ),
    ),
  ).toEqual(["missed", "missed"]);
});

test("causal: a wrong number is miscopied, and so are numbers moved between replicates", () => {
  expect(
    compareTable(
      ["Raf", "XYZ"],
      [
        [1, 2],
        [3, 4.5],
        [5, 6],
      ],
    ).discrepancies,
  ).toEqual([{ kind: "miscopied", expected: "do(Raf), row 2, XYZ: 4", found: "do(Raf), row 2, XYZ: 4.5" }]);
  expect(
    kinds(
      compareTable(
        ["Raf", "XYZ"],
        [
          [1, 4],
          [3, 2],
          [5, 6],
        ],
        [["Mek", "Raf"]],
      ),
    ),
  ).toEqual(["altered", "miscopied", "miscopied"]);
});
