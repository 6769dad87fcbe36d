import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { toBase64 } from "../../lib/bytes";
import { download } from "../../lib/download";
import { messageOf } from "../../lib/element";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { parsed } from "../../lib/parsed";
import { translator } from "../../lib/strings";
import type { Comparison } from "../../python/page/prediction";
import { call } from "../../runtime/client";
import { gradeAndRecord, graderPreparer } from "../exercise/attempt";
import { Standing } from "../exercise/standing";
import type { Answer, ExerciseProps } from "../exercise/types";
import { exerciseHeader } from "../exercise/views";
import { predictionDraft } from "./draft";
import strings from "./strings.json";

const t = translator(strings);

const FILE = "prediction.json";

/** The locked text. An empty lock means that it was unlocked again. */
export function lockedText({ id }: notebook.Owner): string {
  return notebook.latest({ exercise: id, kind: "lock" })?.value ?? "";
}

/**
 * A prediction, saved as it is typed and then locked. The first round's verdict waits for the run,
 * which is on another page. A later round is run and compared as soon as it is locked.
 */
@customElement("al-prediction")
export class PredictionRecord extends NotebookElement<ExerciseProps> {
  @state() private notices: string[] = [];
  /** What looks mistyped in `text`. A second press locks that same text all the same. */
  @state() private doubts?: { text: string; slips: string[] };
  @state() private comparison?: Comparison;
  private compared = "";
  private readonly standing = new Standing(this, () => this.props);

  private get fieldName(): string {
    return this.standing.fields[0]?.name ?? "";
  }

  private get locked(): string {
    if (!this.standing.round) return lockedText(this.props);
    return parsed<Answer>(this.standing.lastAttempt?.value)?.[this.fieldName] ?? "";
  }

  private get text(): string {
    return this.locked || (notebook.drafts(this.props.id)[this.fieldName] ?? "");
  }

  private readonly prepare = graderPreparer(() => this.props);

  private async lock(): Promise<void> {
    const { props, text, standing } = this;
    if (!text.trim()) throw new Error(t("nothingYet"));
    const { notices, slips } = await call("prediction.check", { text });
    if (text !== this.text) throw new Error(t("editedMeanwhile"));
    const warned = this.doubts?.text === text;
    this.doubts = slips.length && !warned ? { text, slips } : undefined;
    if (this.doubts) return;
    this.notices = notices;
    // Nothing is awaited before the lock is recorded, so no keystroke can fall in between.
    const answer = standing.withRound({ [this.fieldName]: text });
    const graded = gradeAndRecord(props, answer, { readable: true });
    if (!standing.round) {
      notebook.record(props, "lock", "", text);
      notebook.saveFile(FILE, toBase64(text));
    }
    await graded;
  }

  private async unlock(): Promise<void> {
    const { props, text } = this;
    this.notices = [];
    await Promise.all([
      notebook.replaceDraft(props, this.fieldName, text),
      notebook.record(props, "lock"),
    ]);
  }

  /** The form is long, and on a phone what follows its button is below the screen. */
  private async press(action: "lock" | "unlock"): Promise<void> {
    await this.work(() => this[action]());
    await this.updateComplete;
    this.querySelector('[data-testid="verdict"]')?.scrollIntoView({ block: "nearest" });
  }

  protected override async updated(): Promise<void> {
    const [name, text] = [this.standing.round, this.locked];
    const inputs = name && text ? name + text : "";
    if (inputs === this.compared) return;
    this.compared = inputs;
    this.comparison = undefined;
    try {
      const found = inputs ? await call("prediction.compare_round", { text, name }) : undefined;
      if (inputs === this.compared) this.comparison = found;
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const { props, standing, comparison } = this;
    return html`<div class="al-panel al-stack al-exercise" role="group"
      aria-label=${t("prediction")} data-exercise=${props.id} @focusin=${this.prepare}>
      ${exerciseHeader(props)}
      ${standing.round ? nothing : standing.view()}
      ${this.fieldName ? this.editor() : nothing}
      <div role="status" class="al-stack" data-testid="verdict">
        ${this.workStatus() ?? this.status()}
      </div>
      ${comparison ? html`<al-diff-view .diff=${comparison.diff}></al-diff-view>` : nothing}
      ${standing.round ? standing.view() : nothing}
    </div>`;
  }

  private editor() {
    const { props, text, locked, fieldName } = this;
    const { round, fields } = this.standing;
    const action = locked ? "unlock" : "lock";
    const doubted = this.doubts?.text === text;
    const label = t(locked ? "unlock" : doubted ? "lockAnyway" : round ? "lockAndRun" : "lock");
    const workspace = html`<div class="al-exercise-heading">${fields[0]?.heading}</div>
      <pre class="al-pre al-question">${fields[0]?.code}</pre>`;
    return html`${round ? workspace : nothing}
      ${predictionDraft(props, fieldName, text, { questions: !round, locked: !!locked })}
      <div class="al-row">
        ${round && locked ? nothing : this.button(action, label, () => this.press(action), locked ? "" : "al-primary")}
        <button class="al-button" data-testid="download-prediction" ?disabled=${!text}
          @click=${() => download(FILE, text)}>
          ${t("download", { name: FILE })}
        </button>
        ${locked ? nothing : html`<span class="al-muted al-saved">${t("saved")}</span>`}
      </div>`;
  }

  private status() {
    const { standing, locked, doubts } = this;
    if (!locked) {
      const slips = doubts?.text === this.text ? doubts.slips : [];
      return slips.length ? [t("slips"), ...slips].map((slip) => note("warn", slip)) : nothing;
    }
    if (standing.round) return standing.verdict(t("roundPassed"), t("roundMissed"));
    const { spent, now } = standing;
    return [
      note("ok", t(spent ? "lockedAndSeen" : "locked", { name: FILE })),
      spent && now
        ? note(now.earned ? "ok" : "warn", t("standing", { label: now.label }))
        : nothing,
      this.notices.map((notice) => note("info", notice)),
    ];
  }
}
