import { afterEach, expect, test, vi } from "vitest";
import { serve } from "../../test/support/servers.js";
import { hubHeaders, listHubFiles } from "./hub.js";

const query = { repo: "lab/set", type: "dataset", signal: new AbortController().signal, retryDelayMs: 1 };
const file = (path, more) => ({ type: "file", path, size: 3, ...more });

async function serveHub(handle) {
  const hub = await serve(handle);
  vi.stubEnv("HF_ENDPOINT", `${hub.url}/`).stubEnv("HF_TOKEN", "secret");
  return hub;
}

afterEach(() => vi.unstubAllEnvs());

test("every page is listed from the chosen hub, wherever its links point", async () => {
  const elsewhere = await serve(() => ({ json: [] }));
  const sum = "a".repeat(64);
  const pages = [
    {
      headers: { link: `<${elsewhere.url}/tree?recursive=true&cursor=2>; rel="next"` },
      json: [{ type: "directory", path: "d/e" }, file("d/a #1.nc", { lfs: { oid: sum } })],
    },
    { status: 502 },
    { json: [file("d/e/gated.nc", { lfs: { oid: "*".repeat(64) } })] },
  ];
  const { url, requests } = await serveHub(() => pages.shift());
  expect(await listHubFiles({ ...query, revision: "refs/pr/1", folder: "d" })).toEqual([
    { path: "d/a #1.nc", size: 3, sha256: sum, url: `${url}/datasets/lab/set/resolve/refs%2Fpr%2F1/d/a%20%231.nc` },
    { path: "d/e/gated.nc", size: 3, url: `${url}/datasets/lab/set/resolve/refs%2Fpr%2F1/d/e/gated.nc` },
  ]);
  expect(requests[2].url).toBe("/api/datasets/lab/set/tree/refs%2Fpr%2F1/d?recursive=true&cursor=2");
  expect([requests[2].headers.authorization, elsewhere.requests]).toEqual(["Bearer secret", []]);
});

test.each(["../x", "a/../../x", "/x", "a\\..\\x", "C:/x", ""])("the listed path %j is refused", async (path) => {
  await serveHub(() => ({ json: [file(path)] }));
  await expect(listHubFiles(query)).rejects.toThrow("leads out of the repository");
});

test("a gated or unknown repository says what to do", async () => {
  await serveHub(() => ({ status: 401 }));
  await expect(listHubFiles(query)).rejects.toThrow(/lab\/set: .*401.*HF_TOKEN/);
  await expect(listHubFiles({ ...query, repo: "a/../b" })).rejects.toThrow("not the name of a hub repository");
});

test("HF_API_KEY serves where HF_TOKEN is not set", () => {
  vi.stubEnv("HF_TOKEN", "").stubEnv("HF_API_KEY", "");
  expect(hubHeaders()).toEqual({});
  vi.stubEnv("HF_API_KEY", "key\n");
  expect(hubHeaders()).toEqual({ authorization: "Bearer key" });
});
