import { expect, test } from "vitest";
import { extractCode, finalAnswerIn } from "./extract-code.js";

test.for([
  ["<CODE>\nx = 1\n</CODE>", "x = 1"],
  ["See <code>a</code>.\n<code>import os\nprint(1)</code> Done?", "import os\nprint(1)"],
  ["Here:\n<code>\nimport os", "import os"],
  ["<code>\n```python\nprint(1)\n```\n</code>", "print(1)"],
  ["<code>\r\n    if 1:\r\n        print(1)\r\n</code>", "if 1:\n    print(1)"],
  ["```bash\npip install xarray dask netCDF4\n```\n```python\nprint(1)\n```\nAnything else?", "print(1)"],
  ["```python\nraise SystemExit(1)\n```", "raise SystemExit(1)"],
  ["```\nimport numpy as np\n```", "import numpy as np"],
  ["# mean\nimport numpy as np, os\nprint(1)</code>", "# mean\nimport numpy as np, os\nprint(1)"],
  ["Before I import the data, which depth do you mean?", undefined],
  ["import of nutrients is unclear. Which flux?", undefined],
  ["Do you mean <code>thetao</code> or <code>tos</code>?", undefined],
  ["Is it\n```\nno3 - 16 * po4\n```\nor the reverse?", undefined],
  ["<code></code>", undefined],
  ["", undefined],
])("the script in %j is %j", ([reply, code]) => {
  expect(extractCode(reply)).toBe(code);
});

test.for([
  ["FINAL_ANSWER: 1\nFINAL_ANSWER = 2 m\r\nbye\n", "2 m"],
  ["log FINAL_ANSWER:yes", "yes"],
  ["FINAL_ANSWER:\n5", null],
  ["5", null],
])("the answer in %j is %j", ([stdout, answer]) => {
  expect(finalAnswerIn(stdout)).toBe(answer);
});
