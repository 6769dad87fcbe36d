import { html, nothing, type TemplateResult } from "lit";
import { translator } from "../../lib/strings";
import type { Marking, ScenarioView, TallyRow } from "../../python/page/practice";
import { findingView } from "../exercise/views";
import strings from "./strings.json";

const t = translator(strings);

export function scenarioView({ notes, budgets, player, script }: ScenarioView): TemplateResult {
  const files = notes.map(([path, text]) => `${path.padEnd(16)}${text}`).join("\n");
  const actions = script.map((action, index) => `${index + 1}. ${action}`).join("\n");
  return html`<div class="al-stack" data-testid="scenario">
    <p class="al-label">${t("predict")}</p>
    <div class="al-practice-facts">
      <span class="al-muted">${t("files")}</span>
      <pre class="al-pre" tabindex="0">${files}</pre>
      <span class="al-muted">${t("budgets")}</span>
      <span class="al-mono">${budgets}</span>
      <span class="al-muted">${t("player")}</span>
      <div class="al-stack">
        <span>${player}</span>
        ${actions ? html`<pre class="al-pre" tabindex="0">${actions}</pre>` : nothing}
      </div>
    </div>
  </div>`;
}

/** A prediction is answered by its diff and the real run; a script by remarks on its own run. */
export function markingView({ verdict, diff, solution }: Marking): TemplateResult {
  if (!diff && solution === null) return html`${verdict.findings.map(findingView)}`;
  return html`${diff && !diff.match ? html`<al-diff-view .diff=${diff}></al-diff-view>` : nothing}
    <al-trace .view=${verdict.findings[0]?.trace}></al-trace>
    ${solution ? html`<pre class="al-pre" tabindex="0" data-testid="solution">${solution}</pre>` : nothing}`;
}

export function tallyView(rows: TallyRow[]): TemplateResult {
  return html`<table class="al-practice-tally" data-testid="tally">
    <caption class="al-label">${t("tally")}</caption>
    <thead>
      <tr>
        <th scope="col">${t("kind")}</th>
        <th scope="col">${t("firstTry")}</th>
        <th scope="col">${t("frequency")}</th>
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        ({ kind, passed, tried, weight }) => html`<tr>
          <th scope="row">${kind}</th>
          <td>${passed} / ${tried}</td>
          <td>${weight > 1 ? t("oftener", { weight }) : t("usual")}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}
