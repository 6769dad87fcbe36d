/** The pieces that any exercise is drawn from. */

import { html, nothing, type TemplateResult } from "lit";
import { ifDefined } from "lit/directives/if-defined.js";
import { typed } from "../../lib/element";
import { entries } from "../../lib/notebook";
import { translator } from "../../lib/strings";
import strings from "./strings.json";
import type { ExerciseProps, Field, Finding } from "./types";

const t = translator(strings);

/** Says how the exercise is judged, and warns if an earlier version of it was answered. */
export function exerciseHeader({ id, versions, basis }: ExerciseProps): TemplateResult {
  const answers = entries({ exercise: id }).filter(({ kind }) =>
    ["draft", "attempt"].includes(kind),
  );
  const outdated = answers.some(({ version }) => !versions.includes(version));
  const retried = answers.some(
    (entry) => entry.kind === "attempt" && versions.includes(entry.version),
  );
  return html`<div class="al-row">
      <span class="al-badge al-info">${t(basis)}</span>
      <span class="al-muted al-mono">${id}</span>
    </div>
    ${outdated && !retried ? html`<p class="al-note al-warn">${t("outdated")}</p>` : nothing}`;
}

export function findingView(finding: Finding): TemplateResult {
  const { ok, text, code, trace, figure } = finding;
  const tone = ok === null ? "al-info" : ok ? "al-ok" : "al-bad";
  const mark = ok === null ? "" : `${t(ok ? "right" : "wrong")} `;
  return html`<div class="al-stack al-finding">
    <p class="al-note ${tone}"><strong>${mark}</strong>${text}</p>
    ${code === null ? nothing : html`<pre class="al-pre" tabindex="0">${code}</pre>`}
    ${figure ? html`<al-diagram .svg=${figure}></al-diagram>` : nothing}
    ${trace ? html`<al-trace .view=${trace}></al-trace>` : nothing}
  </div>`;
}

/** A field with its label, its help, and the heading and code that come before it. */
export function fieldView(
  field: Field,
  id: string,
  value: string,
  onInput: (value: string) => void,
): TemplateResult {
  const help = field.help
    ? html`<span class="al-muted" id="${id}-help">${field.help}</span>`
    : nothing;
  const ticked = (event: Event) => onInput((event.target as HTMLInputElement).checked ? "yes" : "");
  const choices = field.options
    .map((each, index) => field.option_labels[index] ?? each)
    .join(" / ");
  return html`
    ${field.heading ? html`<div class="al-exercise-heading">${field.heading}</div>` : nothing}
    ${field.code === null ? nothing : html`<pre class="al-pre al-question">${field.code}</pre>`}
    <div class="al-field" data-choices=${choices && !value ? choices : nothing}>
      ${
        field.kind === "check"
          ? html`<label class="al-check">
                <input type="checkbox" name=${field.name} .checked=${!!value} @change=${ticked} />
                <span>${field.label}</span>
              </label>
              ${help}`
          : html`<label class="al-label" for=${id}>${field.label}</label>
              ${help} ${input(field, id, value, (event) => onInput(typed(event)))}`
      }
    </div>
  `;
}

function input(field: Field, id: string, value: string, onInput: (event: Event) => void) {
  const { kind, name } = field;
  const helpId = ifDefined(field.help ? `${id}-help` : undefined);
  switch (kind) {
    case "json":
    case "python":
      return html`<al-editor
        data-field=${name}
        .language=${kind}
        .label=${field.label}
        .value=${value}
        @input=${onInput}
      ></al-editor>`;
    case "choice":
      return html`<select
        class="al-input"
        id=${id}
        name=${name}
        aria-describedby=${helpId}
        @change=${onInput}
      >
        <option value="" .selected=${!value}>${t("choose")}</option>
        ${field.options.map(
          (option, index) =>
            html`<option value=${option} .selected=${option === value}>
              ${field.option_labels[index] ?? option}
            </option>`,
        )}
      </select>`;
    case "text":
      return html`<textarea
        class="al-input"
        id=${id}
        name=${name}
        spellcheck="false"
        autocapitalize="off"
        aria-describedby=${helpId}
        .value=${value}
        @input=${onInput}
      ></textarea>`;
    default:
      // Not type="number", which drops an input method's full-width digits without a word.
      return html`<input
        class="al-input"
        id=${id}
        name=${name}
        inputmode=${kind === "number" ? "numeric" : "text"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        aria-describedby=${helpId}
        .value=${value}
        @input=${onInput}
      />`;
  }
}
