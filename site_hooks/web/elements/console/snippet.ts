import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { earlierVersions } from "../../lib/earlier";
import { typed } from "../../lib/element";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { EXAMPLES } from "./drafts";
import { Execution, runButtons, t } from "./execution";

/**
 * A Python block of a lesson, made runnable. The highlighted code and its printed output are
 * the element's children, so they read and print as they are until the learner edits or runs.
 */
@customElement("al-snippet")
export class Snippet extends NotebookElement {
  private original = "";
  @state() private opened = false;
  @state() private execution?: Execution;

  override connectedCallback(): Promise<void> {
    this.original ||= this.querySelector("code")?.textContent?.trimEnd() ?? "";
    return super.connectedCallback();
  }

  private get source(): string {
    return notebook.drafts(EXAMPLES.id)[this.original] ?? this.original;
  }

  private get editing(): boolean {
    return this.opened || this.source !== this.original;
  }

  private edit(source: string): void {
    this.opened = true;
    notebook.saveDraft(EXAMPLES, this.original, source);
  }

  private forgetOutput = (): void => {
    if (!this.running) this.execution = undefined;
  };

  private async toggleEditor(): Promise<void> {
    this.opened = !this.editing;
    if (!this.opened) {
      const { original } = this;
      if (this.source !== original) notebook.replaceDraft(EXAMPLES, original, original);
      this.forgetOutput();
      return;
    }
    await this.updateComplete;
    const editor = this.querySelector<HTMLElement & { updateComplete: unknown }>("al-editor");
    await editor?.updateComplete;
    editor?.focus();
  }

  private get running(): boolean {
    return this.execution?.state === "running";
  }

  private run = (): void => {
    if (this.running) return;
    this.execution = new Execution(this.source);
    this.execution.run(() => this.requestUpdate());
  };

  protected override updated(): void {
    this.toggleAttribute("editing", this.editing);
    this.toggleAttribute("ran", this.execution !== undefined);
  }

  private editor(source: string) {
    return html`<al-editor
      language="python"
      .label=${t("snippet")}
      .value=${source}
      @input=${(event: Event) => this.edit(typed(event))}
      @run=${this.run}
    ></al-editor>`;
  }

  private status() {
    const isStale = this.execution && !this.running && this.execution.source !== this.source;
    return isStale ? note("info", t("stale")) : this.execution?.statusView();
  }

  protected override render() {
    const { editing, original } = this;
    const describe = (source: string) => (source === original ? "" : source);
    return html`<div class="al-snippet-controls al-stack">
      ${editing ? this.editor(this.source) : nothing}
      <div class="al-row">
        ${runButtons(this.running, this.run)}
        <button class="al-button" @click=${this.toggleEditor}>
          ${t(editing ? "restore" : "edit")}
        </button>
        ${editing ? html`<span class="al-muted">${t("keys")}</span>` : nothing}
      </div>
      ${earlierVersions(EXAMPLES, original, { label: t("yourEdits"), describe, onRestore: this.forgetOutput })}
      ${this.execution?.outputView()}
      <div role="status">${this.status()}</div>
    </div>`;
  }
}
