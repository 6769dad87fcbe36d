/** The way back to a text that a button, an import or another tab has covered. */

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import * as notebook from "./notebook";
import { NotebookElement } from "./notebook-element";
import { language, translator } from "./strings";
import strings from "./strings.json";
import { covered } from "./versions";

const t = translator(strings);

const MAX_SHOWN = 5000;

export interface EarlierOptions {
  label?: string;
  kind?: "draft" | "file";
  /** The text on show, where that is not the newest draft. */
  shown?: string;
  /** How to show a value that is not plain text. A value described as "" is not offered. */
  describe?: (value: string) => string;
  /** For an element that does not draw straight from the notebook. */
  onRestore?: (value: string) => unknown;
}

/** A closed list of the field's earlier texts, each with a button. Nothing if there are none. */
export function earlierVersions(
  owner: notebook.Owner,
  field: string,
  options: EarlierOptions = {},
): TemplateResult {
  return html`<al-earlier .owner=${owner} .field=${field} .options=${options}></al-earlier>`;
}

export function when({ at }: notebook.Entry): string {
  return new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

export function excerpt(text: string): string {
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

interface Version {
  entry: notebook.Entry;
  text: string;
}

function holds(versions: Version[], { entry }: Version): boolean {
  return versions.some((each) => each.entry.value === entry.value);
}

@customElement("al-earlier")
export class Earlier extends NotebookElement {
  @property({ attribute: false }) owner!: notebook.Owner;
  @property({ attribute: false }) field = "";
  @property({ attribute: false }) options: EarlierOptions = {};
  @state() private open = false;
  private versions: Version[] = [];
  /** The rows as they were when one was brought back. They stay put, so a second tap is harmless. */
  @state() private pinned: Version[] = [];

  protected override willUpdate(): void {
    const { kind = "draft", shown, describe = String } = this.options;
    const all = notebook.entries({ exercise: this.owner.id, kind, field: this.field });
    this.versions = covered(all, shown)
      .map((entry) => ({ entry, text: describe(entry.value) }))
      .filter(({ text }) => text);
    if (this.pinned.some(({ entry }) => entry.field !== this.field)) this.pinned = [];
    this.hidden = !this.rows.length;
    this.open &&= !this.hidden;
  }

  private get rows(): Version[] {
    return [...this.pinned, ...this.versions.filter((version) => !holds(this.pinned, version))];
  }

  private restore({ kind, field, value }: notebook.Entry): void {
    this.pinned = this.rows;
    notebook.record(this.owner, kind, field, value);
    this.options.onRestore?.(value);
  }

  private toggled(event: Event): void {
    this.open = (event.target as HTMLDetailsElement).open;
    if (!this.open) this.pinned = [];
  }

  private row(version: Version) {
    const { entry, text } = version;
    const isBack = !holds(this.versions, version);
    return html`<div class="al-row">
        <span class="al-muted">${when(entry)}</span>
        <button class="al-button" data-testid="bring-back" aria-disabled=${isBack}
          @click=${() => isBack || this.restore(entry)}>${t("bringBack")}</button>
        <span role="status">${isBack ? html`<span class="al-badge al-ok">${t("broughtBack")}</span>` : nothing}</span>
      </div>
      <pre class="al-pre" tabindex="0">${excerpt(text)}</pre>`;
  }

  protected override render() {
    if (this.hidden) return nothing;
    const { versions, options } = this;
    return html`<details class="al-more" data-testid="earlier-versions" @toggle=${this.toggled}>
      <summary>${t("counted", { label: options.label ?? t("earlier"), count: versions.length })}</summary>
      <div class="al-stack">
        ${(this.open ? this.rows : []).map((version) => this.row(version))}
      </div>
    </details>`;
  }
}
