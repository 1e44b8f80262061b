import type { MiddlewareHandler } from "hono";

/** With any port, since an SSH tunnel may use another than ours. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  ...["base-uri", "form-action", "frame-ancestors", "trusted-types"].map((directive) => `${directive} 'none'`),
  "require-trusted-types-for 'script'",
].join("; ");

const HEADERS = {
  "Content-Security-Policy": POLICY,
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cache-Control": "no-store",
};

/** Another site reaches loopback through the user's browser: by a name that it rebinds, or by a request of its own. */
function refusalOf(header: (name: string) => string | undefined, path: string): string | undefined {
  const [host = "", origin, site = "none"] = ["host", "origin", "sec-fetch-site"].map(header);
  if (!LOOPBACK.test(host)) return "The viewer answers only at 127.0.0.1 or localhost.";
  const foreignOrigin = origin !== undefined && origin !== `http://${host.toLowerCase()}`;
  // A link on another site may lead to the page, but to none of the data.
  const foreignFetch = path.startsWith("/api/") && site !== "same-origin" && site !== "none";
  return foreignOrigin || foreignFetch ? "The viewer answers only its own page." : undefined;
}

export const guard: MiddlewareHandler = async (context, next) => {
  for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
  const refusal = refusalOf((name) => context.req.header(name), context.req.path);
  return refusal ? context.text(refusal, 403) : next();
};
