import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { copy } from "../../lib/clipboard";
import { earlierVersions } from "../../lib/earlier";
import { typed } from "../../lib/element";
import { note } from "../../lib/note";
import { savedPrompt, savePrompt } from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { sandbox } from "../../runtime/client";
import { CONSOLE, history, ready, remember } from "./drafts";
import { Execution, runButtons, t } from "./execution";

const EARLIER_SHOWN = 30;

/** A Python prompt in the sandbox. It shares its variables with the snippets on the page. */
@customElement("al-console")
export class PythonConsole extends NotebookElement {
  @state() private source = "";
  @state() private executions: Execution[] = [];
  @state() private remark = "";

  override async connectedCallback(): Promise<void> {
    await Promise.all([super.connectedCallback(), ready]);
    this.source ||= savedPrompt(CONSOLE, "code");
  }

  private get running(): boolean {
    return this.executions.at(-1)?.state === "running";
  }

  private edit(source: string): void {
    this.source = source;
    savePrompt(CONSOLE, "code", source);
  }

  private run = async (): Promise<void> => {
    if (this.running || !this.source.trim()) return;
    const execution = new Execution(this.source);
    remember(this.source);
    this.executions = [...this.executions, execution];
    this.remark = "";
    this.showLatest();
    await execution.run(() => this.showLatest());
    // Code that failed stays in the editor to be mended, and so does anything typed meanwhile.
    if (execution.succeeded && this.source === execution.source) this.edit("");
  };

  private reset(): void {
    sandbox.reset();
    this.remark = t("wasReset");
  }

  private async copyOutput({ output }: Execution): Promise<void> {
    this.remark = await copy(output);
  }

  /** Adds to what is in the editor, because replacing it would lose that. */
  private recall(source: string): void {
    if (this.source !== source)
      this.edit(this.source.trim() ? `${this.source}\n${source}` : source);
    this.querySelector<HTMLElement>("al-editor")?.focus();
  }

  private async showLatest(): Promise<void> {
    this.requestUpdate();
    await this.updateComplete;
    const transcript = this.querySelector(".al-transcript");
    transcript?.scrollTo(0, transcript.scrollHeight);
  }

  private input(source: string) {
    return html`<div class="al-console-input">
      <pre class="al-pre">${source}</pre>
      <button class="al-button" @click=${() => this.recall(source)}>${t("again")}</button>
    </div>`;
  }

  private entry(execution: Execution) {
    return html`<div class="al-stack">${this.input(execution.source)} ${execution.outputView()}</div>`;
  }

  private earlierVisits() {
    const inSight = this.executions.map(({ source }) => source);
    const earlier = history().filter((source) => !inSight.includes(source));
    if (!earlier.length) return nothing;
    const shown = earlier.slice(0, EARLIER_SHOWN).toReversed();
    return html`<details class="al-more" data-testid="earlier">
      <summary>${t("earlier")}</summary>
      <div class="al-stack">${shown.map((source) => this.input(source))}</div>
    </details>`;
  }

  /** Code that was typed and never run: in another tab, say. */
  private neverRun() {
    const ran = new Set(history());
    return earlierVersions(CONSOLE, "code", {
      label: t("neverRun"),
      shown: this.source,
      describe: (source) => (ran.has(source) ? "" : source),
      onRestore: (source) => this.edit(source),
    });
  }

  protected override render() {
    const last = this.executions.at(-1);
    return html`<div class="al-panel al-stack" role="group" aria-label=${t("console")}>
      <span class="al-label">${t("console")}</span>
      ${this.earlierVisits()} ${this.neverRun()}
      <div
        class="al-transcript al-stack"
        role="log"
        tabindex="0"
        aria-label=${t("transcript")}
        ?hidden=${!last}
      >
        ${this.executions.map((execution) => this.entry(execution))}
      </div>
      <al-editor
        language="python"
        .label=${t("code")}
        .value=${this.source}
        @input=${(event: Event) => this.edit(typed(event))}
        @run=${this.run}
      ></al-editor>
      <div class="al-row">
        ${runButtons(this.running, this.run)}
        <button class="al-button" @click=${this.reset}>${t("reset")}</button>
        ${last?.output ? html`<button class="al-button" @click=${() => this.copyOutput(last)}>${t("copy")}</button>` : nothing}
        <span class="al-muted">${t("keys")}</span>
      </div>
      <div role="status">${this.remark ? note("info", this.remark) : last?.statusView()}</div>
    </div>`;
  }
}
