import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { messageOf, typed } from "../../lib/element";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { parsed } from "../../lib/parsed";
import { translator } from "../../lib/strings";
import type { Mismatch } from "../../python/grading/diff";
import type { StandingView } from "../../python/page/exercises";
import type { Comparison } from "../../python/page/prediction";
import { call } from "../../runtime/client";
import { noteSeen, recordOf } from "../exercise/ask-first";
import { ROUND } from "../exercise/standing";
import type { Answer } from "../exercise/types";
import { exerciseHeader } from "../exercise/views";
import { lockedText } from "../prediction/record";
import { RecordedExercise } from "./recorded";
import strings from "./strings.json";
import { diffSummary } from "./view";

const t = translator(strings);

/** 73.3: the run against the locked prediction, with a root cause for each mismatch. */
@customElement("al-diff")
export class Analysis extends RecordedExercise {
  @state() private comparison?: Comparison;
  /** Where the prediction stands, in the words of the progress page. */
  @state() private record?: StandingView;
  /** Only a run made on this visit plays by itself. */
  private justRan = false;
  private compared = "";

  private get prediction(): string {
    const { prediction } = this.props.reads;
    return prediction ? lockedText(prediction) : "";
  }

  /** For one who saw the run before locking anything: their latest prediction of a new set. */
  private get later(): { answer: Answer; name: string; text: string } | undefined {
    const predicted = this.props.reads.prediction;
    if (!predicted || this.prediction) return undefined;
    const attempts = notebook.entries({ exercise: predicted.id, kind: "attempt" });
    const answer = attempts.map(({ value }) => parsed<Answer>(value)).findLast((a) => a?.[ROUND]);
    const { [ROUND]: name = "", ...texts } = answer ?? {};
    return answer && { answer, name, text: Object.values(texts)[0] ?? "" };
  }

  protected get answer(): Answer {
    const { mismatches = [], open_questions = [] } = this.comparison?.diff ?? {};
    const names = [
      ...mismatches.map(({ id }) => `cause:${id}`),
      ...open_questions.map((_, index) => `question:${index + 1}`),
    ];
    const saved = notebook.drafts(this.props.id);
    const written = Object.fromEntries(names.map((name) => [name, saved[name] ?? ""]));
    return { ...(this.later?.answer ?? { prediction: this.prediction }), ...written };
  }

  protected override updated(): void {
    if (this.loaded) this.compareIfChanged();
  }

  /** The comparison follows the notebook, so a reload or a lock in another tab needs no click. */
  private async compareIfChanged(): Promise<void> {
    const [text, artifact] = [this.prediction, this.artifact("run")];
    const predicted = this.props.reads.prediction;
    if (!predicted) return;
    if (text && artifact) noteSeen([predicted]);
    const entries = recordOf([predicted]);
    const { later } = this;
    const inputs = later || (text && artifact) ? entries.map(({ at }) => at).join() + artifact : "";
    if (inputs === this.compared) return;
    this.compared = inputs;
    try {
      const [comparison, record] = inputs
        ? await Promise.all([
            later
              ? call("prediction.compare_round", { text: later.text, name: later.name })
              : call("prediction.compare", { text, artifact_text: artifact }),
            call("exercises.standing", { exercise: predicted.id, entries }),
          ])
        : [];
      if (inputs === this.compared) [this.comparison, this.record] = [comparison, record];
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  protected artifactKept(): void {
    this.justRan = true;
    this.compared = "";
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const { comparison, prediction, later } = this;
    return html`<div class="al-panel al-stack al-exercise" role="group" aria-label=${t("diff")}
      data-exercise=${this.props.id}>
      ${exerciseHeader(this.props)}
      ${
        prediction
          ? html`<div class="al-row">
              ${this.artifactButtons(t("runAndCompare"), "run")}
            </div>`
          : note(later ? "info" : "warn", t(later ? "laterSet" : "lockFirst"))
      }
      <div class="al-asks"></div>
      <div role="status" class="al-stack" data-testid="summary">${this.artifactStatus() ?? this.summary()}</div>
      ${comparison && (prediction || later) ? this.analysis(comparison) : nothing}
    </div>`;
  }

  private summary() {
    const { comparison, record, prediction } = this;
    if (!comparison || !record) return nothing;
    const { diff } = comparison;
    const verdict = t(diff.actions_match ? "actionsRight" : "actionsWrong");
    const standing = [
      !prediction || record.locked === prediction ? "" : t("notTheOne"),
      t("standing", { label: record.label }),
      record.earned ? "" : t("newWorkspace"),
    ];
    return html`${note(diff.actions_match ? "ok" : "warn", `${diffSummary(diff)} ${verdict}`)}
      <p class="al-note al-${record.earned ? "ok" : "warn"}" data-prediction=${record.standing}>${standing.join(" ").trim()}</p>`;
  }

  private analysis({ diff, view }: Comparison) {
    const cause = ({ id }: Mismatch) => this.field(`cause:${id}`, t("cause"));
    return html`
      <al-trace .autoplay=${this.justRan} .view=${view}></al-trace>
      <div class="al-exercise-heading">${t("diff")}</div>
      <al-diff-view .diff=${diff} .under=${cause}></al-diff-view>
      ${diff.open_questions.length ? html`<div class="al-exercise-heading">${t("questions")}</div>` : nothing}
      ${diff.open_questions.map((question, index) => this.field(`question:${index + 1}`, question))}
      ${this.firstGuess()}
      <div class="al-row">
        ${this.button("check", t("record"), this.submit, "al-primary")}
        <span class="al-muted al-saved">${t("saved")}</span>
      </div>
      <div role="status" class="al-stack" data-testid="verdict">${this.verdict()}</div>
      ${this.standing.view()}
    `;
  }

  private field(name: string, label: string) {
    return html`<label class="al-field">
      <span class="al-label">${label}</span>
      <textarea class="al-input" name=${name}
        .value=${live(notebook.drafts(this.props.id)[name] ?? "")}
        @input=${(event: Event) => notebook.saveDraft(this.props, name, typed(event))}></textarea>
    </label>`;
  }

  private firstGuess() {
    const { actions, ...result } = notebook.drafts(this.props.reads.guess?.id ?? "");
    if (!actions) return nothing;
    const lines = Object.entries(result).map(([name, value]) => `${name}: ${value}`);
    return html`<details class="al-more">
      <summary>${t("firstGuess")}</summary>
      <pre class="al-pre" tabindex="0">${[actions, "", ...lines].join("\n")}</pre>
    </details>`;
  }
}
