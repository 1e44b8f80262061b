const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function variable(name: string): string | undefined {
  return process.env[name]?.trim() || process.env[name.toUpperCase()]?.trim() || undefined;
}

/** As in curl, an entry of `NO_PROXY` covers its subdomains, with or without a leading dot. */
function isExempt(url: URL): boolean {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const names = [url.hostname, `${url.hostname}:${port}`];
  const entries =
    variable("no_proxy")
      ?.toLowerCase()
      .split(/[,\s]+/) ?? [];
  return entries.some((entry) => {
    const domain = entry.replace(/^\*?\./, "");
    return entry === "*" || (domain !== "" && names.some((name) => `.${name}`.endsWith(`.${domain}`)));
  });
}

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` choose for an address. */
export function proxyFor(url: URL): string | undefined {
  const named = variable(url.protocol === "https:" ? "https_proxy" : "http_proxy");
  if (!named || isExempt(url)) return undefined;
  const proxy = new URL(named.includes("://") ? named : `http://${named}`);
  // A proxy on another machine cannot reach a server that listens only on this one.
  return LOOPBACK.test(url.hostname) && !LOOPBACK.test(proxy.hostname) ? undefined : proxy.href;
}
