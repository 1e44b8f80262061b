import { z } from "zod";
import { UsageError } from "../errors.js";
import { type HttpResponse, http } from "./http.js";
import { parseJson } from "./json.js";
import { retrying, throwIfBusy } from "./retry.js";
import { validate } from "./validate.js";

export interface HubFile {
  /** From the root of the repository, with `/`. It never leads out of a folder that it is joined to. */
  path: string;
  size: number;
  /** The hub states it for large files only. */
  sha256?: string;
  url: string;
}

export interface HubQuery {
  repo: string;
  type: "model" | "dataset";
  revision?: string;
  folder?: string;
  signal: AbortSignal;
  /** In place of `hubHeaders()`. */
  headers?: Record<string, string>;
  retryDelayMs?: number;
}

const PAGE_TIMEOUT_MS = 120_000;

function staysInside(path: string): boolean {
  return !/[\\\0]|^[a-z]:/i.test(path) && path.split("/").every((part) => !["", ".", ".."].includes(part));
}

const pageSchema = z.array(
  z.object({
    type: z.string(),
    path: z.string().refine(staysInside, "leads out of the repository"),
    size: z.number().default(0),
    // The sum of a gated file is shown as asterisks.
    lfs: z.object({ oid: z.hash("sha256").optional().catch(undefined) }).nullish(),
  }),
);

export function isHubRepo(name: string): boolean {
  return /^\w[\w.-]*(\/\w[\w.-]*)?$/.test(name) && !name.includes("..");
}

export function hubHeaders(token = process.env.HF_TOKEN?.trim() || process.env.HF_API_KEY): Record<string, string> {
  return token?.trim() ? { authorization: `Bearer ${token.trim()}` } : {};
}

const hubAddress = (): string => (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
const encodePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

async function fetchPage(url: string, query: HubQuery): Promise<HttpResponse> {
  const page = await retrying({ ...query, action: `list the files of ${query.repo}` }, async () => {
    const signal = AbortSignal.any([query.signal, AbortSignal.timeout(PAGE_TIMEOUT_MS)]);
    const response = await http(url, { headers: query.headers ?? hubHeaders(), signal });
    throwIfBusy(response.status, response.headers);
    return response;
  });
  if (page.status === 200) return page;
  const what = [query.repo, query.revision, query.folder].filter(Boolean).join(", ");
  throw new UsageError(
    `${what}: the Hugging Face hub answered ${page.status}. Check the name. ` +
      `For a private or gated ${query.type}, accept its terms and set HF_TOKEN.`,
  );
}

function nextPageOf(page: HttpResponse, url: string): string | undefined {
  const link = page.headers.link?.split(/,(?= ?<)/).find((entry) => /rel="?next/.test(entry));
  if (!link) return undefined;
  // Only the cursor is taken: a mirror's links name the hub itself, which must not get the mirror's token.
  return new URL(new URL(link.slice(link.indexOf("<") + 1, link.indexOf(">")), url).search, url).href;
}

/** Every file of a repository, or of one folder in it, at any depth. */
export async function listHubFiles(query: HubQuery): Promise<HubFile[]> {
  const { repo, type, folder } = query;
  if (!isHubRepo(repo)) throw new UsageError(`${repo}: not the name of a hub repository, such as owner/name`);
  const revision = encodeURIComponent(query.revision ?? "main");
  const root = `${hubAddress()}/${type === "dataset" ? "datasets/" : ""}${repo}/resolve/${revision}`;
  const within = folder ? `/${encodePath(folder.replace(/\/$/, ""))}` : "";
  const files: HubFile[] = [];
  const seen = new Set<string>();
  let url: string | undefined = `${hubAddress()}/api/${type}s/${repo}/tree/${revision}${within}?recursive=true`;
  while (url) {
    const source = `The hub's listing of ${repo}`;
    if (seen.has(url)) throw new UsageError(`${source} goes round in a circle`);
    seen.add(url);
    const page = await fetchPage(url, query);
    for (const { type, path, size, lfs } of validate(pageSchema, parseJson(page.body.toString(), source), source)) {
      if (type === "file") files.push({ path, size, sha256: lfs?.oid, url: `${root}/${encodePath(path)}` });
    }
    url = nextPageOf(page, url);
  }
  return files;
}
