/** The files of a class and whose they are, with the means of correcting that. */

import { html, nothing } from "lit";
import { typed } from "../../lib/element";
import { translator } from "../../lib/strings";
import type { Notice } from "../../python/classroom/roster";
import type { Owned } from "../../python/page/classroom";
import type { ClassStore } from "./class-store";
import strings from "./strings.json";

const t = translator(strings);

/** A class that hands in twice has a notice for everyone, so many are folded. */
const OPEN_UP_TO = 6;

export function noticesView(notices: Notice[], skipped: string[], store: ClassStore) {
  const count = notices.length + skipped.length;
  if (!count) return nothing;
  return html`<details class="al-more" data-testid="notices" ?open=${count <= OPEN_UP_TO}>
    <summary>${t("notices", { skipped: skipped.length, notices: notices.length })}</summary>
    <div class="al-stack al-teacher-tight">
      ${skipped.map((reason) => html`<p class="al-note al-bad">${reason}</p>`)}
      ${notices.map((notice) => noticeView(notice, store))}
    </div>
  </details>`;
}

function noticeView({ kind, text, correction }: Notice, store: ClassStore) {
  const button = (label: string) =>
    html`<button class="al-button" data-testid=${kind} @click=${() => {
      for (const [file, name] of Object.entries(correction)) store.assign(file, name);
    }}>${label}</button>`;
  return html`<div class="al-note al-teacher-notice ${kind === "combined" ? "al-info" : "al-warn"}">
    <span>${text}</span>
    ${kind === "combined" ? button(t("keepApart")) : nothing}
    ${kind === "namesakes" || kind === "one_box" ? button(t("combine")) : nothing}
  </div>`;
}

export function filesView(owned: Owned[], store: ClassStore) {
  const notebookRow = ({ file, learner }: Owned) =>
    html`<label class="al-teacher-file">
      <span class="al-mono">${file}</span>
      <input class="al-input" autocomplete="off" .value=${learner}
        @change=${(event: Event) => store.assign(file, typed(event))} />
    </label>`;
  const chosenRow = ({ field: name }: { field: string }) =>
    html`<div class="al-teacher-file">
      <span class="al-mono">${name}</span>
      <button class="al-button" aria-label=${t("removeFile", { name })}
        @click=${() => store.removeFile(name)}>${t("remove")}</button>
    </div>`;
  const clear = () => confirm(t("confirmClear", { count: store.reviewCount() })) && store.clear();
  return html`<h2>${t("whose")}</h2>
    <span class="al-muted">${t("whoseHelp")}</span>
    ${owned.map(notebookRow)}
    <h2>${t("chosen")}</h2>
    ${store.files().map(chosenRow)}
    <div><button class="al-button" data-testid="clear" @click=${clear}>${t("clear")}</button></div>`;
}
