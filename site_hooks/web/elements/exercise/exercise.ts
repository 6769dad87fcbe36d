import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { parsed } from "../../lib/parsed";
import { translator } from "../../lib/strings";
import { answerSandbox, call, stop } from "../../runtime/client";
import { gradeAndRecord, graderPreparer } from "./attempt";
import { Standing } from "./standing";
import strings from "./strings.json";
import type { Answer, ExerciseProps, Field, Finding, Verdict } from "./types";
import { exerciseHeader, fieldView, findingView } from "./views";

const t = translator(strings);

const PREVIEW_DELAY_MS = 200;

/** Any exercise: its fields, saved as they are typed, and Python's verdict on them. */
@customElement("al-exercise")
export class Exercise extends NotebookElement<ExerciseProps> {
  @state() private verdict?: Verdict;
  private judged: Answer = {};
  @state() private preview: Finding[] = [];
  private readonly standing = new Standing(this, () => this.props);
  private round = "";
  private previewTimer?: number;
  private readonly prepare = graderPreparer(() => this.props);

  override async connectedCallback(): Promise<void> {
    await super.connectedCallback();
    if (Object.values(notebook.drafts(this.props.id)).some(Boolean)) this.schedulePreview();
  }

  private get answer(): Answer {
    const saved = notebook.drafts(this.props.id);
    const texts = this.standing.fields.map((f) => [f.name, saved[f.name] ?? f.initial]);
    return this.standing.withRound(Object.fromEntries(texts));
  }

  /** Remarks belong to their round, which can also change in another tab. */
  protected override willUpdate(): void {
    if (this.round === this.standing.round) return;
    this.round = this.standing.round;
    this.verdict = undefined;
    this.preview = [];
  }

  private async edit(field: Field, value: string): Promise<void> {
    notebook.saveDraft(this.props, field.name, value);
    this.schedulePreview();
    if (this.props.basis !== "declared") return;
    // A declaration is one tick, and a second click to confirm it would only be forgotten. It does
    // not wait for the last one's verdict, and `standing` reports any failure.
    await gradeAndRecord(this.props, this.answer).catch(() => {});
  }

  private schedulePreview(): void {
    if (!this.props.hasPreview) return;
    clearTimeout(this.previewTimer);
    this.previewTimer = window.setTimeout(async () => {
      // With the drafts, since a later round's fields may not be here yet.
      const answer = { ...notebook.drafts(this.props.id), ...this.answer };
      const args = { exercise: this.props.id, answer };
      // Half-typed text may well be refused. Checking it says why.
      this.preview = await call("exercises.preview", args).catch(() => []);
    }, PREVIEW_DELAY_MS);
  }

  /** The old remarks stay until the new ones come, so that nothing moves under the pointer. */
  private check = () =>
    this.work(async () => {
      const { props, answer } = this;
      if (!this.standing.fields.length) return;
      this.verdict = await gradeAndRecord(props, answer);
      this.judged = answer;
    });

  protected override render() {
    if (!this.loaded) return nothing;
    const { id, basis } = this.props;
    const { answer } = this;
    const { fields } = this.standing;
    const previewed = ({ text }: Finding) => this.preview.some((shown) => shown.text === text);
    // A miss's remarks stay while it is mended. Praise is only for the text that earned it.
    const holds = ({ ok, field }: Finding) =>
      !ok || (field && field in answer ? [field] : Object.keys(answer)).every(isAsJudged);
    const isAsJudged = (name: string) => answer[name] === this.judged[name];
    const remarks = this.error ? [] : (this.verdict?.findings.filter(holds) ?? []);
    const verdictFindings = remarks.filter((finding) => !previewed(finding));
    const about = (name: string, findings: Finding[]) =>
      findings.filter(({ field }) => field === name).map(findingView);
    const general = (findings: Finding[]) =>
      findings.filter(({ field }) => !fields.some(({ name }) => name === field)).map(findingView);
    return html`<div
      class="al-panel al-stack al-exercise"
      role="group"
      aria-label=${t("exercise", { id })}
      data-exercise=${id}
      @run=${this.check}
      @focusin=${this.prepare}
    >
      ${exerciseHeader(this.props)}
      ${fields.map(
        (field, index) => html`
          ${fieldView(field, `${this.uid}-${index}`, answer[field.name] ?? "", (value) =>
            this.edit(field, value),
          )}
          ${about(field.name, this.preview)}
          ${basis === "declared" ? nothing : about(field.name, verdictFindings)}
        `,
      )}
      ${general(this.preview)} ${basis === "declared" ? nothing : this.buttons()}
      <div role="status" data-testid="verdict">${this.status(answer)}</div>
      ${general(verdictFindings)} ${this.standing.view()}
    </div>`;
  }

  private buttons() {
    const { basis, runsCode } = this.props;
    const stopButton = html`<button class="al-button" data-testid="stop-check"
      aria-disabled=${!this.busy} @click=${() => this.busy && answerSandbox.stop()}>${t("stop")}</button>`;
    return html`<div class="al-row">
      ${this.button("check", t(basis === "run" ? "check" : "record"), this.check, "al-primary")}
      ${runsCode ? stopButton : nothing}
      <span class="al-muted al-saved">${t("saved")}</span>
    </div>`;
  }

  /** Read from the notebook, so that it is the same after a reload. */
  private status(answer: Answer) {
    const { basis, runsCode } = this.props;
    const waiting = this.workStatus(runsCode ? undefined : stop);
    if (waiting) return waiting;
    if (this.busy) return note("info", t("checking"));
    const last = this.standing.lastAttempt;
    if (!last) return nothing;
    const sent = parsed<Answer>(last.value) ?? {};
    if (Object.entries(answer).some(([name, text]) => text !== (sent[name] ?? ""))) {
      return note("info", t("edited"));
    }
    const failed = basis === "run" && !this.verdict ? "failedEarlier" : (`${basis}Failed` as const);
    const passed = this.verdict?.self_assessed ? "ownWordPassed" : (`${basis}Passed` as const);
    return this.standing.verdict(t(passed), t(failed));
  }
}
