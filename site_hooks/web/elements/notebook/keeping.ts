import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { readBase64 } from "../../lib/bytes";
import { download } from "../../lib/download";
import { excerpt } from "../../lib/earlier";
import { typed } from "../../lib/element";
import { fileButton } from "../../lib/file-button";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { language, translator } from "../../lib/strings";
import * as unexported from "../../lib/unexported";
import type { Conflict, Merge } from "../../python/grading/notebook_merge";
import type { Offer } from "../../python/page/notebook";
import { call } from "../../runtime/client";
import { coveredTexts, labelOf, largeItems, readable } from "./contents";
import { askForName, exportJson, fileName, learner, setLearner } from "./file";
import strings from "./strings.json";

const t = translator(strings);

type Side = "mine" | "theirs";

/** Export, import and reset. */
@customElement("al-notebook")
export class Keeping extends NotebookElement {
  @state() private offer?: Offer & { name: string };
  @state() private done = "";

  override connectedCallback(): Promise<void> {
    this.untilRemoved(unexported.subscribe(() => this.requestUpdate()));
    return super.connectedCallback();
  }

  private export(): void {
    askForName();
    this.error = "";
    this.done = exportJson();
  }

  private async exportMarkdown(): Promise<void> {
    askForName();
    const args = { learner: learner(), entries: notebook.lightEntries() };
    const { markdown } = await call("notebook.own_transcript", args);
    download(fileName(learner(), "md"), markdown);
  }

  private async read(file: File): Promise<void> {
    this.offer = undefined;
    this.done = "";
    const { name } = file;
    const args = { entries: notebook.lightEntries(), name, data: await readBase64(file) };
    const found = await call("notebook.merge", args);
    if (found.plan.added.length) this.offer = { name, ...found };
    else this.done = t("nothingNew", { name }) + leftOut(found);
  }

  private async merge(plan: Merge, side: Side): Promise<void> {
    this.close(t(isFeedback(plan) ? "feedbackMerged" : "merged", { count: plan.added.length }));
    const chosen = plan.conflicts.map((conflict) => sides(conflict)[side]);
    const writes = [notebook.addAll(plan.added)];
    // The newest entry is the one that shows, so the chosen text is written once more.
    for (const { exercise, version, kind, field, value } of chosen) {
      writes.push(notebook.record({ id: exercise, version }, kind, field, value));
    }
    await Promise.all(writes);
  }

  private close(done: string): void {
    this.offer = undefined;
    this.done = done;
    this.querySelector<HTMLElement>('[data-testid="import"]')?.focus();
  }

  private async reset(): Promise<void> {
    if (!confirm(t("confirmReset", { count: notebook.entries().length }))) return;
    await notebook.remove(notebook.entries());
    this.offer = undefined;
    this.done = t("wasReset");
    unexported.noteExport();
  }

  protected override render() {
    if (!this.loaded) return nothing;
    return html`<div class="al-panel al-stack">
      <label class="al-field">
        <span class="al-label">${t("name")}</span>
        <input class="al-input" name="learner" autocomplete="name" .value=${learner()}
          @input=${(event: Event) => setLearner(typed(event))} />
      </label>
      <div class="al-row">
        <button class="al-button al-primary" data-testid="export-json"
          @click=${this.export}>${t("exportJson")}</button>
        <button class="al-button" data-testid="export-markdown"
          @click=${() => this.work(() => this.exportMarkdown())}>${t("exportMarkdown")}</button>
        ${fileButton(t("import"), ([file]) => file && this.workNext(() => this.read(file)), { testid: "import" })}
        <button class="al-button" data-testid="reset" @click=${this.reset}>${t("reset")}</button>
      </div>
      <div role="status" data-testid="notebook-status">
        ${this.workStatus() ?? (this.offer ? this.offerSummary(this.offer) : note("ok", this.done))}
      </div>
      ${this.offer ? this.choices(this.offer.plan) : nothing} ${exportState()} ${coveredTexts()}
      ${largeItems((said) => this.close(said))}
    </div>`;
  }

  private offerSummary(offer: NonNullable<Keeping["offer"]>) {
    const { name, learner, plan } = offer;
    const { added, already_here: known, conflicts } = plan;
    const from = learner ? `${name} (${learner})` : name;
    if (isFeedback(plan))
      return note("info", t("feedback", { name: from, count: added.length }) + leftOut(offer));
    const clash = conflicts.length ? ` ${t("conflicts", { count: conflicts.length })}` : "";
    return note("info", t("offer", { name: from, count: added.length, known }) + clash);
  }

  private choices(plan: Merge) {
    const button = (side: Side, label: string) =>
      html`<button class="al-button" data-testid="merge-${side}"
        @click=${() => this.work(() => this.merge(plan, side))}>${label}</button>`;
    return html`${plan.conflicts.map(conflictView)}
      <div class="al-row">
        ${
          plan.conflicts.length
            ? [button("mine", t("mergeMine")), button("theirs", t("mergeTheirs"))]
            : button("mine", t("merge"))
        }
        <button class="al-button" @click=${() => this.close("")}>${t("cancel")}</button>
      </div>`;
  }
}

function leftOut({ left_out: count }: Offer): string {
  return count ? ` ${t("leftOut", { count })}` : "";
}

function isFeedback({ added }: Merge): boolean {
  return added.every(({ kind }) => kind === "review");
}

/** This browser's side is read afresh: it may have been typed in since the file was chosen. */
function sides({ mine, theirs }: Conflict): Record<Side, notebook.Entry> {
  const { exercise, kind, field } = mine;
  return { mine: notebook.latest({ exercise, kind, field }) ?? mine, theirs };
}

function conflictView(conflict: Conflict) {
  const side = (name: Side) => {
    const { kind, value } = sides(conflict)[name];
    return html`<div class="al-field">
      <span class="al-muted">${t(name)}</span>
      <div><pre class="al-pre" tabindex="0">${excerpt(readable(kind, value))}</pre></div>
    </div>`;
  };
  return html`<div class="al-notebook-conflict">
    <strong class="al-mono">${labelOf(conflict.mine)}</strong>${side("mine")}${side("theirs")}
  </div>`;
}

function exportState() {
  const since = unexported.unexportedSince();
  if (!since) return nothing;
  const date = new Date(since).toLocaleDateString(language, { dateStyle: "long" });
  return html`<p class="al-muted" data-testid="unexported">${t("unexported", { date })}</p>`;
}
