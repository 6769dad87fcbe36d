/** The fields that say which server to talk to. */

import { html, nothing, type TemplateResult } from "lit";
import { readMark, writeMark } from "../../lib/marks";
import { parsed } from "../../lib/parsed";
import { translator } from "../../lib/strings";
import { choice, line } from "./fields";
import { hostedAt, PRESETS } from "./presets";
import strings from "./strings.json";

const t = translator(strings);

export interface Server {
  vendor: string;
  address: string;
  model: string;
  mode: string;
}

const MARK = "model-server";

/** The tab remembers it, and the notebook does not, since a notebook is handed in. */
export function rememberedServer(): Server {
  const remembered = parsed<Partial<Server>>(readMark("sessionStorage", MARK) ?? "");
  return { vendor: "openai", address: "", model: "", mode: "tools", ...remembered };
}

export function rememberServer(server: Server): void {
  const address = /[@?#]/.test(server.address) ? "" : server.address; // It may hold a password.
  writeMark("sessionStorage", MARK, JSON.stringify({ ...server, address }));
}

export interface ServerForm {
  server: Server;
  key: string;
  hasTools: boolean;
  change: (server: Server, key: string) => void;
}

export function serverFields({ server, key, hasTools, change }: ServerForm): TemplateResult {
  const set = (part: Partial<Server>) => {
    const [before, after] = [server.address, part.address ?? server.address];
    // A provider's key must not follow the address to another server.
    const leaves = hostedAt(`${before}/`) && hostedAt(`${before}/`) !== hostedAt(`${after}/`);
    change({ ...server, ...part }, leaves ? "" : key);
  };
  const preset = PRESETS.find(({ address }) => address === server.address);
  const providers = {
    "": t("otherServer"),
    ...Object.fromEntries(PRESETS.map((p) => [p.name, p.name])),
  };
  const choose = (name: string) => {
    const { vendor = "openai", address = "" } = PRESETS.find((each) => each.name === name) ?? {};
    change({ ...server, vendor, address }, ""); // One provider's key must not go to another.
  };
  const vendors = { openai: t("openai"), anthropic: t("anthropic") };
  const modes = { tools: t("nativeCalls"), json: t("jsonSchema"), text: t("plainText") };
  const example = { placeholder: "http://localhost:8080/v1" };
  return html`<div class="al-model-server">
      ${choice("provider", providers, preset?.name ?? "", choose)}
      ${line("address", server.address, (address) => set({ address: address.trim() }), example)}
      ${line("name", server.model, (model) => set({ model }))}
      ${line("key", key, (typed) => change(server, typed.trim()), { type: "password" })}
      ${choice("vendor", vendors, server.vendor, (vendor) => set({ vendor }))}
      ${hasTools ? choice("mode", modes, server.mode, (mode) => set({ mode })) : nothing}
    </div>
    ${preset ? html`<p class="al-muted">${t(preset.help, { name: preset.name })}</p>` : nothing}`;
}
