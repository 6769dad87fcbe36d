/** The controls and text blocks that both labs use. */

import { html } from "lit";
import { download } from "../../lib/download";
import { type Option, selectField } from "../../lib/select-field";
import { translator } from "../../lib/strings";
import strings from "./strings.json";

export const t = translator(strings);

/** The page draws every turn or iteration, so it offers less than the command line does. */
const MAX_BUDGET = 50;

/** A button that keeps the keyboard's focus while it has nothing to do. */
export function button(id: string, label: string, act: (() => void) | null, primary = false) {
  return html`<button
    class="al-button ${primary ? "al-primary" : ""}"
    data-testid=${id}
    aria-disabled=${act === null}
    @click=${() => act?.()}
  >${label}</button>`;
}

export function toggle(name: string, label: string, on: boolean, set: (on: boolean) => void) {
  return html`<label class="al-check">
    <input type="checkbox" name=${name} .checked=${on} @change=${() => set(!on)} />
    <span>${label}</span>
  </label>`;
}

export function budget(name: string, label: string, value: number, set: (value: number) => void) {
  const choices = Array.from({ length: MAX_BUDGET }, (_, index) => String(index + 1));
  const options = choices.map((choice): Option => [choice, choice]);
  return selectField(label, options, String(value), (text) => set(Number(text)), { name });
}

export function block(label: string, text: string) {
  return html`<pre class="al-pre" role="group" tabindex="0" aria-label=${label}>${text}</pre>`;
}

export function disclosure(label: string, text: string) {
  return html`<details class="al-more"><summary>${label}</summary>${block(label, text)}</details>`;
}

/** Python's own text is saved, so the file equals the one that the command line writes. */
export function saveButton(id: string, label: string, name: string, text: string) {
  return button(id, label, () => download(name, text));
}
