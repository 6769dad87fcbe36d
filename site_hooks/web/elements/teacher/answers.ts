/** What learners wrote, by question and by learner, and the teacher's review of each answer. */

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { typed } from "../../lib/element";
import { note } from "../../lib/note";
import { translator } from "../../lib/strings";
import type {
  Card,
  MistakeGroup,
  Portfolio,
  Question,
  WrongAnswer,
} from "../../python/classroom/questions";
import type { Part } from "../../python/grading/answer_layout";
import type { Review } from "../../python/grading/review";
import { exerciseLine, masteryBadges } from "../notebook/activity";
import type { ClassStore } from "./class-store";
import strings from "./strings.json";

const t = translator(strings);

/** For a projector: no names, no reviews, and an order that does not follow the class list. */
export function anonymousView({ cards, mistakes }: Question) {
  const answers = inOrderOfText(cards).map(
    ({ answer, remarks }, index) =>
      html`<section class="al-panel al-stack al-teacher-tight" data-testid="card">
        <h3>${t("numbered", { number: index + 1 })}</h3>
        ${partsView([...answer, ...remarks])}
      </section>`,
  );
  return html`${mistakeGroups(mistakes, false)}
    <h2>${t("latest", { count: cards.length })}</h2>
    ${answers}`;
}

export function questionView({ cards, mistakes, unanswered }: Question, store: ClassStore) {
  return html`${mistakeGroups(mistakes, true)}
    <h2>${t("latest", { count: cards.length })}</h2>
    ${repeat(cards, keyOf, (card) => cardView(card, card.learner, store))}
    ${unanswered.length ? note("info", t("unanswered", { names: unanswered.join(", ") })) : nothing}`;
}

export function learnerView(
  { files, activities, rest }: Portfolio,
  titles: Record<string, string>,
  store: ClassStore,
) {
  return html`<span class="al-muted al-mono">${files.join("; ")}</span>
    ${activities.length || rest.length ? nothing : note("info", t("noWork"))}
    ${activities.map(
      ({ progress, cards }) => html`
        <h2 class="al-row">${titles[progress.id] ?? progress.id} ${masteryBadges(progress)}</h2>
        ${repeat(cards, keyOf, (card) => cardView(card, card.progress.id, store))}`,
    )}
    ${partsView(rest)}`;
}

function cardView(card: Card, heading: string, store: ClassStore) {
  const { answer, remarks, history, progress, is_short } = card;
  return html`<section class="al-panel al-stack al-teacher-tight al-teacher-card" data-testid="card">
    <h3 class="al-row">
      ${heading} ${is_short ? html`<span class="al-badge al-bad">${t("short")}</span>` : nothing}
    </h3>
    ${exerciseLine(progress)} ${partsView([...answer, ...remarks])}
    ${history.length ? folded(t("history"), partsView(history)) : nothing} ${reviewForm(card, store)}
  </section>`;
}

function reviewForm(card: Card, store: ClassStore) {
  const own = store.reviewOf(card);
  const { decision = "", comment = "" } = own ?? card.handed_in ?? {};
  const choice = (value: Review["decision"], label: string) =>
    html`<button class="al-button" data-testid=${value} aria-pressed=${decision === value}
      @click=${() => store.review(card, { decision: decision === value ? "" : value })}>${label}</button>`;
  const about = { name: card.learner, exercise: card.progress.id };
  return html`${!own && card.handed_in ? note("warn", t("handedIn")) : nothing}
    <div class="al-teacher-review" role="group" aria-label=${t("reviewOf", about)}>
      <textarea class="al-input" rows="1" aria-label=${t("comment")} placeholder=${t("comment")}
        .value=${comment}
        @input=${(event: Event) => store.review(card, { comment: typed(event) })}></textarea>
      ${card.progress.reviewable ? [choice("accepted", t("accept")), choice("returned", t("return"))] : nothing}
    </div>`;
}

function mistakeGroups(groups: MistakeGroup[], named: boolean) {
  if (!groups.length) return nothing;
  const group = ({ about, answers }: MistakeGroup) => {
    const shown = named ? answers : inOrderOfText(answers);
    const summary = html`<span class="al-badge al-warn">${t("learners", { count: answers.length })}</span>
      ${about ? html`${about}: ` : nothing}<span class="al-teacher-plain">${shown[0]?.remark}</span>`;
    const each = alike(shown).map(
      ({ learners, answer, remark }) => html`
        <strong>${named ? learners.join(", ") : t("learners", { count: learners.length })}</strong>
        ${partsView(answer)} ${remark === shown[0]?.remark ? nothing : note("bad", remark)}`,
    );
    return folded(summary, each);
  };
  return html`<h2>${t("byMistake")}</h2>
    <div data-testid="groups">${groups.map(group)}</div>`;
}

/** An answer that several gave is shown once. */
function alike(answers: WrongAnswer[]) {
  const found = new Map<string, WrongAnswer & { learners: string[] }>();
  for (const each of answers) {
    const key = JSON.stringify([each.answer, each.remark]);
    found.set(key, { ...each, learners: [...(found.get(key)?.learners ?? []), each.learner] });
  }
  return [...found.values()];
}

function folded(summary: string | TemplateResult, content: unknown) {
  return html`<details class="al-more">
    <summary>${summary}</summary>
    <div class="al-stack al-teacher-tight al-teacher-folded">${content}</div>
  </details>`;
}

function partsView(parts: Part[]) {
  return parts.map(({ kind, text, written }) => {
    if (kind === "right" || kind === "wrong") return note(kind === "right" ? "ok" : "bad", text);
    if (kind === "activity") return html`<h2>${text}</h2>`;
    const label = html`<span class="al-teacher-${kind}">${text}</span>`;
    if (written === null) return label;
    const block = html`<pre class="al-pre" tabindex="0">${written}</pre>`;
    if (kind === "artifact") return folded(text, block);
    if (written.length <= 30 && !written.includes("\n")) {
      return html`<div>${label} <span class="al-teacher-value">${written}</span></div>`;
    }
    return html`${label}${block}`;
  });
}

function inOrderOfText<Item extends { answer: Part[] }>(items: Item[]): Item[] {
  const text = ({ answer }: Item) => JSON.stringify(answer);
  return [...items].sort((a, b) => text(a).localeCompare(text(b)));
}

function keyOf({ learner, progress }: Card): string {
  return `${progress.id} ${learner}`;
}
