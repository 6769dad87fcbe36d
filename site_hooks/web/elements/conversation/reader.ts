import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { readBase64, toBase64 } from "../../lib/bytes";
import { earlierVersions } from "../../lib/earlier";
import { messageOf, typed } from "../../lib/element";
import { fileButton } from "../../lib/file-button";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { translator } from "../../lib/strings";
import type { ConversationView } from "../../python/conversations/view";
import { call, stop } from "../../runtime/client";
import strings from "./strings.json";

const t = translator(strings);

const OWNER: notebook.Owner = { id: "conversation", version: 1 };
const FIELD = "messages";

interface Example {
  label: string;
  text: string;
}

/** Opens an agent's log. Pasted text is kept in the notebook; an opened file is not. */
@customElement("al-conversation-reader")
export class Reader extends NotebookElement<{ examples: Example[] }> {
  @state() private opened?: { name: string; view: ConversationView };

  /** The text that the result or the error is about, if it was pasted. */
  private pasted?: string;

  private get text(): string {
    return notebook.drafts(OWNER.id)[FIELD] ?? "";
  }

  private async read(name: string, data: () => Promise<string> | string, pasted?: string) {
    await this.workNext(async () => {
      this.pasted = pasted;
      this.opened = undefined;
      try {
        this.opened = { name, view: await call("conversation.read", { data: await data() }) };
      } catch (error) {
        throw new Error(`${name}: ${messageOf(error)}`);
      }
    });
  }

  private readPasted = () => {
    const { text } = this;
    return this.read(t("pasted"), () => toBase64(text), text);
  };

  private edit(event: Event): void {
    notebook.saveDraft(OWNER, FIELD, typed(event));
  }

  /** Another tab, or bringing back an earlier version, changes the text as well as typing. */
  protected override willUpdate(): void {
    if ((this.pasted ?? this.text) === this.text) return;
    this.opened = undefined;
    this.error = "";
  }

  private status() {
    if (!this.opened) return this.workStatus(stop) ?? nothing;
    const { name, view } = this.opened;
    const found = view.remarks.length;
    return note("info", t(found ? "found" : "nothingFound", { name, count: found }));
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const open = ([file]: File[]) => file && this.read(file.name, () => readBase64(file));
    const example = ({ label, text }: Example) =>
      this.button("example", label, () => this.read(label, () => toBase64(text)));
    return html`<div class="al-panel al-stack" role="group" aria-label=${t("reader")}>
      <div class="al-row">${t("examples")} ${this.props.examples.map(example)}</div>
      <span class="al-label">${t("paste")}</span>
      <al-editor language="json" .label=${t("paste")} .value=${this.text}
        @input=${this.edit} @run=${this.readPasted}></al-editor>
      <div class="al-row">
        ${this.button("read", t("read"), this.readPasted, "al-primary")} ${fileButton(t("open"), open)}
      </div>
      ${earlierVersions(OWNER, FIELD)}
      <div role="status" data-testid="status">${this.status()}</div>
      ${this.opened ? html`<al-conversation whole .view=${this.opened.view}></al-conversation>` : nothing}
    </div>`;
  }
}
