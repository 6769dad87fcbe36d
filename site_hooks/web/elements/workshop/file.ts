import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { readBase64 } from "../../lib/bytes";
import { download } from "../../lib/download";
import { messageOf, typed } from "../../lib/element";
import { fileButton } from "../../lib/file-button";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { translator } from "../../lib/strings";
import { call, stop } from "../../runtime/client";
import type { CodeEditor } from "../editor";
import type { EditCommand } from "../editor/contract";
import { mayReveal } from "../exercise/ask-first";
import { type FileProps, NAMES, OWNER, replaceSource, sourceOf } from "./saved-file";
import "./versions";
import strings from "./strings.json";

const t = translator(strings);

/** The editor, and every way for the file to come in, go out or go back. */
@customElement("al-workshop-file")
export class AgentFile extends NotebookElement {
  @property({ attribute: false }) file!: FileProps;
  /** About the last replacement. It stays, or the editor would jump at the first key. */
  @state() private said = "";
  @state() private listing = false;

  get editor(): CodeEditor | null {
    return this.querySelector("al-editor[program]");
  }

  /** A file that is opened early is read only once Python has started. */
  opened(): Promise<void> {
    return this.idle();
  }

  private async replace(source: string, text: string): Promise<void> {
    this.error = "";
    this.said = text;
    await replaceSource(this.file.shape, source);
  }

  private open = ([file]: File[]) =>
    this.workNext(async () => {
      if (!file) return;
      try {
        const source = await call("workshop.file_text", { data: await readBase64(file) });
        await this.replace(source, t("opened", { name: file.name }));
      } catch (error) {
        throw new Error(`${file.name}: ${messageOf(error)}`);
      }
    });

  private async start(): Promise<void> {
    const { source, stage } = this.file.start;
    const alsoShows = this.file.stages.slice(0, stage);
    const exercise = alsoShows.pop();
    const place = this.querySelector(".al-workshop-question") as HTMLElement;
    if (exercise && !(await mayReveal(place, { ...exercise, alsoShows }))) return;
    await this.replace(source, t(stage ? "started" : "startedAgain"));
    this.editor?.focus();
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const { shape, starter, start } = this.file;
    const [name, source] = [NAMES[shape], sourceOf(this.file)];
    const stranded = start.stage > 0 && (!source.trim() || source === starter);
    const key = (command: EditCommand) =>
      html`<button class="al-button" @click=${() => this.editor?.perform(command)}>${t(command)}</button>`;
    return html`<div class="al-workshop-frame">
      <div class="al-row al-workshop-bar">
        <strong class="al-mono">${name}</strong>
        <span class="al-muted al-saved">${t("saved")}</span>
        <button class="al-button" data-testid="versions" aria-expanded=${this.listing}
          @click=${() => Object.assign(this, { listing: !this.listing })}>${t("versions")}</button>
        ${fileButton(t("open"), this.open)}
        ${this.button("download", t("download"), () => download(name, source))}
      </div>
      <div class="al-stack al-workshop-drawer">
        ${this.listing ? this.versions(stranded) : nothing}
        ${stranded ? html`<div class="al-note al-info al-row">${t("nothingYet")} ${this.startButton("al-primary")}</div>` : nothing}
        <div class="al-workshop-question" role="status"></div>
        <div role="status" data-testid="file-status">${this.workStatus(stop) ?? note("ok", this.said)}</div>
      </div>
      <al-editor program .label=${t("editor", { name })} .value=${source}
        @input=${(event: Event) => notebook.saveDraft(OWNER, name, typed(event))}></al-editor>
      <div class="al-workshop-keys al-muted">${t("keys")}</div>
      <div class="al-row al-workshop-touch">${key("outdent")} ${key("indent")} ${key("undo")}</div>
    </div>`;
  }

  private startButton(style = "") {
    const { shape, start } = this.file;
    const label = shape === "anthropic" ? "startPort" : start.stage ? "start" : "startAgain";
    return this.button("start-from", t(label, { stage: start.stage }), () => this.start(), style);
  }

  private versions(stranded: boolean) {
    return html`<p class="al-muted">${t("versionsHelp")}</p>
      <al-workshop-versions .file=${this.file} .onRestore=${this.restore}></al-workshop-versions>
      ${stranded ? nothing : html`<div>${this.startButton()}</div>`}`;
  }

  /** The list closes, which shows that something happened and leaves nothing for a second tap. */
  private restore = async (source: string, label: string) => {
    this.listing = false;
    await this.replace(source, t("restored", { label }));
    this.querySelector<HTMLElement>('[data-testid="versions"]')?.focus();
  };
}
