/** The texts that the learner's file has had, with the ones that they are likely to want first. */

import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { when } from "../../lib/earlier";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { translator } from "../../lib/strings";
import { covered } from "../../lib/versions";
import { type FileProps, NAMES, OWNER, passes, workedStage } from "./saved-file";
import strings from "./strings.json";

const t = translator(strings);

interface Version {
  entry: notebook.Entry;
  source: string;
  label: string;
  passed: number[];
}

@customElement("al-workshop-versions")
export class Versions extends NotebookElement {
  @property({ attribute: false }) file!: FileProps;
  @property({ attribute: false }) onRestore!: (source: string, label: string) => unknown;
  @state() private viewed = "";

  /** Each text once, newest first. */
  private all(): Version[] {
    const { shape, stages, starter } = this.file;
    const drafts = notebook.entries({ exercise: OWNER.id, kind: "draft", field: NAMES[shape] });
    const passed = shape === "openai" ? passes(this.file) : [];
    const others = covered(drafts)
      .filter(({ value }) => value !== starter && !passed.some(({ source }) => source === value))
      .map((entry) => ({ entry, source: entry.value, numbers: [] }));
    return [...passed, ...others]
      .sort((a, b) => Date.parse(b.entry.at) - Date.parse(a.entry.at))
      .map(({ entry, source, numbers }) => {
        const stage = workedStage(stages, source);
        return {
          entry,
          source,
          passed: numbers,
          label: stage ? t("workedAnswer", { stage }) : t("ownFile"),
        };
      });
  }

  protected override render() {
    const all = this.all();
    const own = all.filter(({ label }) => label === t("ownFile"));
    // The learner's latest text, and then their latest pass of each stage.
    const latestPasses = this.file.stages.map(({ number }) =>
      own.find(({ passed }) => passed.at(-1) === number),
    );
    const first = own.filter((each) => each === own[0] || latestPasses.includes(each));
    const rest = all.filter((each) => !first.includes(each));
    const more = html`<details class="al-more" data-testid="earlier-versions">
      <summary>${t("otherVersions", { count: rest.length })}</summary>
      <div class="al-stack">${rest.map((each) => this.row(each))}</div>
    </details>`;
    return html`<div class="al-stack">
      ${first.map((each) => this.row(each))} ${rest.length ? more : nothing}
    </div>`;
  }

  private row({ entry, source, label, passed }: Version) {
    const open = this.viewed === entry.id;
    const badge = html`<span class="al-badge al-ok">${t("passedStage", { stage: passed.join(", ") })}</span>`;
    return html`<div class="al-row" data-testid="version">
        <span>${label}</span> ${passed.length ? badge : nothing}
        <span class="al-muted al-workshop-when">${when(entry)}</span>
        <span class="al-row"><button class="al-button" data-testid="view" aria-expanded=${open}
          @click=${() => Object.assign(this, { viewed: open ? "" : entry.id })}>${t(open ? "hide" : "view")}</button>
        ${this.button("restore", t("restore"), () => this.onRestore(source, `${label}, ${when(entry)}`))}</span>
      </div>
      ${open ? html`<al-editor readonly .label=${label} .value=${source}></al-editor>` : nothing}`;
  }
}
