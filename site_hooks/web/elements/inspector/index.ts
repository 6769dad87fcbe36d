import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { earlierVersions } from "../../lib/earlier";
import { typed } from "../../lib/element";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { translator } from "../../lib/strings";
import type { CallView, Inspection } from "../../python/page/inspector";
import { call } from "../../runtime/client";
import strings from "./strings.json";
import "./inspector.css";

const t = translator(strings);

const OWNER: notebook.Owner = { id: "inspector", version: 1 };
const TONES = { passed: "al-ok", refused: "al-bad", not_reached: "" };

interface Example {
  label: string;
  text: string;
}

/** Paste a model's output, and see which validation layer refuses it and why. */
@customElement("al-inspector")
export class Inspector extends NotebookElement<{ examples: Example[] }> {
  @state() private example?: Example;
  @state() private inspected?: { text: string; inspection: Inspection };

  /** What the learner typed. An example is shown over it, and does not replace it. */
  private get own(): string | undefined {
    return notebook.drafts(OWNER.id).payload;
  }

  private get text(): string {
    return this.example?.text ?? this.own ?? this.props.examples[0]?.text ?? "";
  }

  /** Only while it is about the text on show, which another tab can change too. */
  private get inspection(): Inspection | undefined {
    return this.inspected?.text === this.text ? this.inspected.inspection : undefined;
  }

  private show(example?: Example): void {
    notebook.keepDraft(OWNER, "payload");
    this.example = example;
    this.inspect();
  }

  private edit(event: Event): void {
    this.example = undefined;
    notebook.saveDraft(OWNER, "payload", typed(event));
  }

  private async inspect(): Promise<void> {
    await this.workNext(async () => {
      const { text } = this;
      this.inspected = undefined;
      this.inspected = { text, inspection: await call("inspector.inspect", { text }) };
    });
  }

  private status() {
    const { notice, calls = [] } = this.inspection ?? {};
    const summaries = calls.map(({ ok, summary }) => note(ok ? "ok" : "bad", summary));
    return this.workStatus() ?? [note("info", notice ?? ""), ...summaries];
  }

  private callView({ layers, recorded, observation }: CallView) {
    return html`<ol class="al-layers">
        ${layers.map(
          ({ name, state, text }) => html`<li class=${TONES[state]} data-state=${state}>
            <strong>${name}</strong><span class="al-layer-state">${t(state)}</span>
            <span class="al-layer-text">${text}</span>
          </li>`,
        )}
      </ol>
      <span class="al-label">${t("recorded")}</span>
      <pre class="al-pre" tabindex="0">${recorded}</pre>
      <span class="al-label">${t("observation")}</span>
      <pre class="al-pre" tabindex="0" data-testid="observation">${observation}</pre>`;
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const exampleButton = (example: Example) =>
      html`<button
        class="al-button"
        aria-pressed=${example === this.example}
        @click=${() => this.show(example)}
      >
        ${example.label}
      </button>`;
    const back = html`<button class="al-button" @click=${() => this.show()}>${t("back")}</button>`;
    return html`<div class="al-panel al-stack" role="group" aria-label=${t("inspector")}>
      <span class="al-label">${t("inspector")}</span>
      <div class="al-row">${t("examples")} ${this.props.examples.map(exampleButton)}</div>
      <al-editor
        language="json"
        .label=${t("payload")}
        .value=${this.text}
        @input=${this.edit}
        @run=${this.inspect}
      ></al-editor>
      <div class="al-row">
        <button class="al-button al-primary" @click=${this.inspect}>${t("inspect")}</button>
        ${this.own && this.example ? back : nothing}
      </div>
      ${earlierVersions(OWNER, "payload", { onRestore: () => this.show() })}
      <al-spoiler .shows=${this.inspection && this.text}>
        <div class="al-stack" role="status">${this.status()}</div>
        ${this.inspection?.calls.map((each) => this.callView(each))}
      </al-spoiler>
    </div>`;
  }
}
