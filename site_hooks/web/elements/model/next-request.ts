/** The request that a run waits on, and for a chatbot the place to paste its reply. */

import { html, nothing } from "lit";
import { copy } from "../../lib/clipboard";
import { translator } from "../../lib/strings";
import type { Driver } from "./driver";
import { area, button, longText } from "./fields";
import type { Panel } from "./job";
import { keepUnsent, unsent } from "./kept";
import strings from "./strings.json";

const t = translator(strings);

export function nextRequest(
  driver: Driver,
  panel: Panel,
  say: (remark: string) => void,
  onEnd: () => void,
) {
  if (!driver.next) return nothing;
  const { text } = driver.next;
  if (driver.server) return longText(t("nextRequest"), text);

  const send = async (event: MouseEvent) => {
    if (event.detail > 1 || driver.doing !== "nothing") return;
    say("");
    const reply = unsent(panel, "reply");
    await driver.paste(reply);
    if (!driver.failure && unsent(panel, "reply") === reply) keepUnsent(panel, "reply", "");
    if (!driver.next && !driver.question) onEnd();
  };
  return html`<div class="al-model-request">${longText(t("nextRequest"), text, true)}</div>
    <div class="al-row">${button("copy", true, async () => say(await copy(text)))}</div>
    ${area("reply", unsent(panel, "reply"), (reply) => keepUnsent(panel, "reply", reply))}
    <div class="al-row">${button("send", true, send)}</div>`;
}
