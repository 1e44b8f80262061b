import { createServer } from "node:http";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../test/support/servers.js";
import { http, ReplyTooLargeError, retryAfterMs } from "./http.js";
import { proxyFor } from "./proxy.js";

function useProxies(variables) {
  for (const name of ["http_proxy", "https_proxy", "no_proxy"]) {
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
  }
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

afterEach(() => vi.unstubAllEnvs());

test("any status comes back with its headers and body", async () => {
  const { url, requests } = await serve(() => ({ status: 418, headers: { "X-Kind": "pot" }, body: "short" }));
  const reply = await http(`${url}/a?b=1`, { method: "POST", body: "tea" });
  expect([reply.status, reply.headers["x-kind"], reply.body.toString()]).toEqual([418, "pot", "short"]);
  expect(requests).toMatchObject([{ method: "POST", url: "/a?b=1", text: "tea" }]);
});

test("a reply past the limit is refused, and a hang ends with the signal", async () => {
  const { url } = await serve((request) => (request.url === "/hang" ? "hang" : { body: "x".repeat(101) }));
  await expect(http(url, { maxBytes: 100 })).rejects.toThrow(ReplyTooLargeError);
  await expect(http(`${url}/hang`, { signal: AbortSignal.timeout(20) })).rejects.toThrow(/timeout/);
});

test("keys follow a redirect within a host and never to another", async () => {
  const other = await serve(() => ({ body: "found" }));
  const first = await serve(({ url }) => ({ status: 302, headers: { location: url === "/" ? "/b" : other.url } }));
  const headers = { Authorization: "Bearer secret", "x-api-key": "secret", range: "bytes=1-" };
  expect((await http(first.url, { headers })).body.toString()).toBe("found");
  expect(first.requests[1].headers["x-api-key"]).toBe("secret");
  expect(other.requests[0].headers.range).toBe("bytes=1-");
  expect(JSON.stringify(other.requests)).not.toContain("secret");
});

test("endless redirects end with the last of them", async () => {
  const { url, requests } = await serve(() => ({ status: 307, headers: { location: "/again" } }));
  expect((await http(url, { redirects: 2 })).status).toBe(307);
  expect(requests).toHaveLength(3);
});

test.each([
  [{ "retry-after": "90" }, 90_000],
  [{ "retry-after": "90", "retry-after-ms": "250" }, 250],
  [{ "retry-after": "Wed, 21 Oct 2015 07:28:00 GMT" }, 0],
  [{ "retry-after": "soon" }, undefined],
  [{}, undefined],
])("the wait asked for by %j is %s", (headers, wait) => {
  expect(retryAfterMs(headers)).toBe(wait);
});

describe("proxies", () => {
  test("HTTP_PROXY carries the request with its password, and prints no warning; NO_PROXY goes round", async () => {
    const warn = vi.spyOn(process, "emitWarning");
    const target = await serve(() => ({ body: "direct" }));
    const proxy = await serve(() => ({ body: "proxied" }));
    useProxies({ HTTP_PROXY: proxy.url.replace("//", "//ann:pw@") });
    expect((await http(`${target.url}/a?b`)).body.toString()).toBe("proxied");
    const authorization = `Basic ${btoa("ann:pw")}`;
    expect(proxy.requests).toMatchObject([
      { url: `${target.url}/a?b`, headers: { "proxy-authorization": authorization } },
    ]);
    vi.stubEnv("NO_PROXY", "example.org, 127.0.0.1");
    expect((await http(target.url)).body.toString()).toBe("direct");
    expect(warn).not.toHaveBeenCalled();
  });

  test("HTTPS_PROXY is asked for a tunnel, and sees no key", async () => {
    const target = new URL((await serve(() => ({ body: "" }))).url).host;
    const tunnels = [];
    const proxy = createServer().on("connect", ({ url, headers }, socket) => {
      tunnels.push([url, headers.authorization]);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => proxy.close());
    useProxies({ https_proxy: `127.0.0.1:${proxy.address().port}` });
    await expect(http(`https://${target}`, { headers: { authorization: "secret" } })).rejects.toThrow("403");
    expect(tunnels).toEqual([[target, undefined]]);
  });

  test.each([
    ["https://api.example.org", "example.org", false],
    ["https://example.org", ".example.org", false],
    ["https://example.org", "example.org:443", false],
    ["https://example.org", "*", false],
    ["https://example.org", "example.org:8000", true],
    ["https://notexample.org", "example.org,", true],
    ["https://localhost:8000", "", false],
    ["http://example.org", "", false],
  ])("%s with NO_PROXY=%s uses HTTPS_PROXY: %s", (address, exempt, proxied) => {
    useProxies({ HTTPS_PROXY: "http://proxy.invalid:3128", NO_PROXY: exempt });
    expect(proxyFor(new URL(address))).toBe(proxied ? "http://proxy.invalid:3128/" : undefined);
  });
});
