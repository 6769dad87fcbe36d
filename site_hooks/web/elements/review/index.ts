import { html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { parsed } from "../../lib/parsed";
import { language, translator } from "../../lib/strings";
import "./review.css";
import strings from "./strings.json";

const t = translator(strings);

const TONES = { accepted: "al-ok", returned: "al-warn", commented: "al-info" };

/** What a teacher wrote about one exercise, once the learner has imported it. */
@customElement("al-review")
export class Review extends NotebookElement {
  @property() exercise = "";

  protected override render() {
    if (!this.loaded) return nothing;
    const log = notebook.entries({ exercise: this.exercise });
    const reviews = log.filter(({ kind }) => kind === "review");
    // A second review of one answer replaces the first.
    const newest = new Map(reviews.map((entry) => [entry.field, entry]));
    return [...newest.values()].map((entry) => reviewView(entry, log));
  }
}

function reviewView({ field, value, at }: notebook.Entry, log: notebook.Entry[]) {
  const { decision, comment: said } = parsed<Record<string, unknown>>(value) ?? {};
  const comment = typeof said === "string" ? said.trim() : "";
  const kind = decision === "accepted" || decision === "returned" ? decision : "commented";
  const read = log.find(({ id }) => id === field);
  if (!read || (kind === "commented" && !comment)) return nothing;
  const latest = log.findLast((entry) => entry.kind === "attempt");
  const earlier = read.kind === "attempt" && read.value !== latest?.value;
  const same = log.filter((entry) => entry.kind === "attempt" && entry.value === latest?.value);
  const wasRead = log.some((e) => e.kind === "review" && same.some(({ id }) => id === e.field));
  return html`<div class="al-note al-review ${earlier ? "al-info" : TONES[kind]}"
    data-testid="review" data-decision=${kind}>
    <div>
      <strong>${t(kind)}</strong>
      <span class="al-muted">${new Date(at).toLocaleDateString(language)}</span>
    </div>
    ${comment ? html`<div class="al-review-comment">${comment}</div>` : nothing}
    ${earlier ? html`<div class="al-muted">${t(wasRead ? "superseded" : "earlier")}</div>` : nothing}
    ${!earlier && kind === "returned" ? html`<div>${t("wayOn")}</div>` : nothing}
  </div>`;
}
