/** The only place where the key is used. It goes into one header of one request. */

import { translator } from "../../lib/strings";
import type { NextRequest } from "../../python/page/model";
import { call } from "../../runtime/client";
import { hostedAt } from "./presets";
import strings from "./strings.json";
import { withoutKey } from "./without-key";

const t = translator(strings);

const PRIVATE = { credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" } as const;

/** Posts a request that Python built, and returns the reply's body. */
export async function post(next: NextRequest, key: string, signal: AbortSignal): Promise<string> {
  if (!/^[!-~]*$/.test(key)) throw new Error(t("badKey"));
  const { url, body } = next;
  const name = hostedAt(url);
  if (name && !key) throw new Error(t("needsKey", { name }));
  const headers = headersFor(next, key);
  let response: Response;
  let text: string;
  try {
    // Following a redirect would carry the key to an address that the learner did not type.
    const redirect = "manual";
    response = await fetch(url, { ...PRIVATE, method: "POST", headers, body, redirect, signal });
    text = withoutKey(await response.text(), key, body);
  } catch {
    if (name) throw new Error(signal.aborted ? t("stopped") : t("hostedSilent", { name }));
    throw new Error(await whyNoReply(url, headersFor(next, key && "none"), signal));
  }
  if (response.type === "opaqueredirect") throw new Error(t("redirected", { url }));
  if (response.ok) return text;
  const [status, said] = [response.status, text.slice(0, 10_000)];
  const amended = await call("model.amend", { request: body, status, body: said });
  if (amended) return post({ ...next, body: amended }, key, signal);
  const failure = { status, body: said, url };
  throw new Error(await call("model.explain_failure", failure));
}

function headersFor({ key_headers }: NextRequest, key: string): Record<string, string> {
  const keyed = Object.entries(key ? key_headers : {});
  const filled = keyed.map(([name, value]) => [name, value.replace("[key]", () => key)]);
  return { "content-type": "application/json", ...Object.fromEntries(filled) };
}

/** A browser reports a dead server, CORS and a dropped line alike. Two keyless requests tell. */
async function whyNoReply(url: string, headers: HeadersInit, signal: AbortSignal): Promise<string> {
  const answers = (options: RequestInit) =>
    fetch(url, { ...PRIVATE, ...options, signal }).then(Boolean, () => false);
  const readable = await answers({ headers, redirect: "manual" });
  const running = readable || (await answers({ mode: "no-cors" }));
  if (signal.aborted) return t("stopped");
  if (readable) return t("dropped", { url });
  if (running) {
    return location.protocol === "file:"
      ? t("corsFromDisk")
      : t("cors", { origin: location.origin });
  }
  const mixed = location.protocol === "https:" && /^http:/i.test(url);
  return t(mixed ? "unreachableFromHttps" : "unreachable", { url });
}
