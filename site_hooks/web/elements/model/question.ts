/** What the agent is asking the person, and the place to answer. */

import { html, nothing } from "lit";
import { translator } from "../../lib/strings";
import type { Driver } from "./driver";
import { area, button } from "./fields";
import type { Panel } from "./job";
import { keepUnsent, unsent } from "./kept";
import strings from "./strings.json";

const t = translator(strings);

export function question(driver: Driver, panel: Panel, onEnd: () => void) {
  if (!driver.question) return nothing;
  const { kind, text } = driver.question;
  const words = unsent(panel, "words");
  // The next question takes this one's place, so a double click must not answer both.
  const answer = (given: string) => async (event: MouseEvent) => {
    if (event.detail > 1 || driver.doing !== "nothing") return;
    const taken = await driver.answer(given);
    if (taken && kind === "ask" && unsent(panel, "words") === given) keepUnsent(panel, "words", "");
    if (!driver.question && !driver.next) onEnd();
  };
  const label = t(kind === "approve" ? "agentAsks" : "agentSays");
  return html`<div class="al-note al-info al-stack" data-testid="model-question">
    <strong>${label}</strong>
    <pre class="al-pre" role="group" tabindex="0" aria-label=${label}>${text}</pre>
    ${kind === "ask" ? area("words", words, (typed) => keepUnsent(panel, "words", typed)) : nothing}
    <div class="al-row">
      ${button("yes", kind === "approve", answer("yes"))}
      ${button("no", kind === "approve", answer("no"))}
      ${button("yesToAll", kind === "approve", answer("all"))}
      ${button("sendWords", kind === "ask" && words.trim(), answer(words))}
      ${button("noWords", kind === "ask", answer(""))}
    </div>
  </div>`;
}
