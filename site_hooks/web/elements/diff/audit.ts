import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { download } from "../../lib/download";
import { messageOf } from "../../lib/element";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { translator } from "../../lib/strings";
import type { Check } from "../../python/audit";
import type { Evidence } from "../../python/page/prediction";
import { call } from "../../runtime/client";
import type { Answer, Field } from "../exercise/types";
import { exerciseHeader, fieldView } from "../exercise/views";
import { RecordedExercise } from "./recorded";
import strings from "./strings.json";

const t = translator(strings);

const RUNS = ["first", "second"];

/** The key of an answer that says where a run came from. */
const originKey = (run: string) => `${run}_origin`;

/** 73.3: two runs kept and checked, then the same checks on artifacts that were tampered with. */
@customElement("al-audit")
export class Audit extends RecordedExercise {
  @state() private evidence?: Evidence;
  private audited = "";

  protected get answer(): Answer {
    const saved = notebook.drafts(this.props.id);
    const names = [...this.props.fields.map(({ name }) => name), ...RUNS.map(originKey)];
    const given = (name: string) => (RUNS.includes(name) ? this.artifact(name) : saved[name]);
    return this.standing.withRound(
      Object.fromEntries(names.map((name) => [name, given(name) ?? ""])),
    );
  }

  protected override updated(): void {
    if (this.loaded) this.auditIfChanged();
  }

  private async auditIfChanged(): Promise<void> {
    const { answer } = this;
    const { first = "", second = "" } = answer;
    const origins = RUNS.map((run) => answer[originKey(run)] ?? "");
    const args = { first, second, origins, name: this.standing.round };
    const inputs = first && second ? JSON.stringify(args) : "";
    if (inputs === this.audited) return;
    this.audited = inputs;
    try {
      const evidence = inputs ? await call("prediction.audit", args) : undefined;
      if (inputs === this.audited) this.evidence = evidence;
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  protected artifactKept(name: string, origin: string): void {
    notebook.saveDraft(this.props, originKey(name), origin);
    this.audited = "";
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const { props, evidence } = this;
    return html`<div class="al-panel al-stack al-exercise" role="group" aria-label=${t("audit")}
      data-exercise=${props.id}>
      ${exerciseHeader(props)}
      ${props.fields.filter(({ name }) => RUNS.includes(name)).map((field) => this.run(field))}
      <div class="al-asks"></div>
      <div role="status" class="al-stack" data-testid="checks">
        ${this.artifactStatus() ?? (evidence ? checksView(evidence.checks) : note("info", t("runTwice")))}
      </div>
      ${evidence ? this.samples(evidence) : nothing}
    </div>`;
  }

  private run({ name, label }: Field) {
    const text = this.artifact(name);
    const file = `agent-run-${RUNS.indexOf(name) + 1}.json`;
    const kept = html`<button class="al-button" data-testid="download-run" @click=${() => download(file, text)}>
      ${t("download", { file, size: new Blob([text]).size })}
    </button>`;
    return html`<div class="al-row" role="group" aria-label=${label} data-run=${name}>
      <span class="al-label">${label}</span>
      ${this.artifactButtons(t("run"), name)} ${text ? kept : nothing}
    </div>`;
  }

  private samples({ samples }: Evidence) {
    const { props, answer } = this;
    const sampleView = ({ name, story, edit, checks }: Evidence["samples"][number]) => {
      const field = props.fields.find((each) => each.name === name);
      if (!field) return nothing;
      const asked = {
        ...field,
        heading: `${field.label}: ${story}`,
        code: edit,
        label: t("which"),
      };
      const choose = (value: string) => notebook.saveDraft(props, name, value);
      return html`<div class="al-stack" role="group" aria-label=${field.label} data-sample=${name}>
        ${fieldView(asked, `${this.uid}-${name}`, answer[name] ?? "", choose)}
        <div role="status" class="al-stack">${this.standing.spent ? checksView(checks) : nothing}</div>
      </div>`;
    };
    return html`${samples.map(sampleView)}
      <div class="al-row">
        ${this.button("check", t("recordAudit"), this.submit, "al-primary")}
      </div>
      <div role="status" class="al-stack" data-testid="verdict">${this.verdict()}</div>
      ${this.standing.view()}`;
  }
}

function checksView(checks: Check[]) {
  return checks.map(
    ({ passed, message }, index) =>
      html`<p class="al-note ${passed ? "al-ok" : "al-bad"}" data-holds=${passed}>
        <strong>(${"abcd"[index]}) ${t(passed ? "holds" : "fails")}</strong> ${message}
      </p>`,
  );
}
