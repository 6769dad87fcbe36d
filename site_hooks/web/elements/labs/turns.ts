import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { CourseElement } from "../../lib/element";
import type { CallView, TurnView } from "../../python/page/labs";
import { disclosure, t } from "./controls";

/** Each turn as its three beats. */
export function turnList(turns: TurnView[], first = 1) {
  return html`<div class="al-stack" role="list">
    ${turns.map((turn, index) => turnView(turn, first + index))}
  </div>`;
}

function turnView({ text, calls, messages }: TurnView, number: number) {
  const acts = calls.map(({ call }) => html`<div class="al-mono">${call}</div>`);
  return html`<div class="al-turn" role="listitem" data-testid="turn">
    <strong>${t("turn", { number })}</strong>
    <div class="al-beats">
      ${beat(t("think"), text)}
      ${beat(t("act"), calls.length ? acts : html`<span class="al-muted">${t("noCall")}</span>`)}
      ${calls.length ? beat(t("observe"), calls.map(observation)) : nothing}
      ${messages.map(({ from, text }) => beat(t(from === "person" ? "person" : "harness"), html`<p class="al-note al-warn">${text}</p>`))}
    </div>
  </div>`;
}

export function beat(name: string, content: unknown) {
  return html`<span class="al-beat">${name}</span><div>${content}</div>`;
}

function observation({ ok, summary, more }: CallView) {
  if (!ok) return html`<p class="al-note al-bad">${summary}</p>`;
  return more ? disclosure(summary, more) : html`<div>${summary}</div>`;
}

/** Turns of a run that was made when the page was built. */
@customElement("al-lab-turns")
export class LabTurns extends CourseElement<{ turns: TurnView[]; first: number }> {
  protected override render() {
    return html`<div class="al-panel">${turnList(this.props.turns, this.props.first)}</div>`;
  }
}
