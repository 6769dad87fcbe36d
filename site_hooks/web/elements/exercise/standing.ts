/** Where the learner stands in one exercise, by Python's rule, and the round that they are in. */

import { html, nothing, type ReactiveController, type ReactiveControllerHost } from "lit";
import { messageOf } from "../../lib/element";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { parsed } from "../../lib/parsed";
import { translator } from "../../lib/strings";
import type { StandingView } from "../../python/page/exercises";
import { call, Stopped } from "../../runtime/client";
import { recordOf } from "./ask-first";
import strings from "./strings.json";
import type { Answer, ExerciseProps, Field } from "./types";

const t = translator(strings);

/** `ROUND` in `grading/exercise.py`. The first round has no name. */
export const ROUND = "round";
/** Holds what was typed in a round when the learner left it, as JSON by exercise and round. */
const LEFT: notebook.Owner = { id: "rounds", version: 1 };

/** Asks Python again whenever the exercise's record changes, in this tab or another. */
export class Standing implements ReactiveController {
  private reply?: { key: string; view: StandingView };
  private later?: { name: string; fields: Field[] };
  private asked = "";
  private failure = "";
  private starting = false;

  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly props: () => ExerciseProps,
  ) {
    host.addController(this);
  }

  get round(): string {
    const { id, hasRounds } = this.props();
    return (hasRounds && notebook.drafts(id)[ROUND]) || "";
  }

  /** None while a later round's questions are on their way from Python. */
  get fields(): Field[] {
    if (!this.round) return this.props().fields;
    return this.later?.name === this.round ? this.later.fields : [];
  }

  /** Absent until Python has judged the record as it is now, and while the record is empty. */
  get now(): StandingView | undefined {
    return this.reply?.key === this.key ? this.reply.view : undefined;
  }

  /** Whether this round's answer has been shown. It never goes back, so an older reply will do. */
  get spent(): boolean {
    return !!this.key && !!this.reply?.view.spent.includes(this.round);
  }

  /** The newest attempt, if it is one at this round. */
  get lastAttempt(): notebook.Entry | undefined {
    const last = this.attempts.at(-1);
    return last && this.roundOf(last) === this.round ? last : undefined;
  }

  withRound(answer: Answer): Answer {
    return this.round ? { ...answer, [ROUND]: this.round } : answer;
  }

  hostUpdated(): void {
    const wanted = `${this.round} ${this.key}`;
    if (wanted === this.asked) return;
    this.asked = wanted;
    this.refresh();
  }

  /** The verdict on the newest attempt, with `passed` and `failed` in the element's own words. */
  verdict(passed: string, failed: string) {
    const { now, failure } = this;
    if (!now) return failure ? nothing : note("info", t("checking"));
    const right = !!now.last_passed;
    let [tone, text] = right ? ["ok", passed] : ["warn", failed];
    if (now.standing === "returned") [tone, text] = ["warn", now.label];
    else if (right && !now.last_counts && !now.earned) [tone, text] = ["info", t("practice")];
    else if (!right && now.earned) text = t("earnedBefore");
    else if (!right && this.spent) text = t("missed");
    return html`<p class="al-note al-${tone}" data-passed=${right} data-standing=${now.standing}>${text}</p>`;
  }

  /** Says when a check can no longer count, and offers the round that can. */
  view() {
    const button = (testid: string, label: string, act: () => unknown) =>
      html`<button class="al-button" data-testid=${testid} @click=${act}>${label}</button>`;
    const box = (tone: string, text: string, action: unknown) =>
      html`<div class="al-note al-${tone} al-stack al-round" data-testid="round">
        <span>${text}</span><div class="al-row">${action}</div>
      </div>`;
    if (this.failure) {
      const again = button("ask-again", t("askAgain"), () => this.refresh());
      return box("bad", `${t("unjudged")} ${this.failure}`, again);
    }
    const fresh = button("new-round", t("newRound"), () => this.start());
    const { unfinished } = this;
    const resume =
      unfinished && button("resume-round", t("resumeRound"), () => this.start(unfinished));
    if (this.props().hasRounds && this.spent && !this.reply?.view.earned) {
      return box("warn", t("roundSpent"), [resume || nothing, fresh]);
    }
    if (resume) return box("info", t("roundWaits"), resume);
    const back = button("first-round", t("firstRound"), () => this.start(""));
    return this.round ? box("info", t("laterRound"), back) : this.stricterView();
  }

  /** A pass stays when its exercise comes to check more, so a new check may fail beside it. */
  private stricterView() {
    const { runsCode, version } = this.props();
    const passes = this.attempts.filter(({ field }) => field === "passed");
    const isOld = runsCode && passes.length && passes.every((pass) => pass.version < version);
    return isOld
      ? html`<p class="al-note al-info" data-testid="stricter">${t("stricter")}</p>`
      : nothing;
  }

  /** The later round that was left for the first one, while a check there could still count. */
  private get unfinished(): string {
    const visited = notebook.entries({ exercise: this.props().id, kind: "draft", field: ROUND });
    const name = this.round ? "" : (visited.findLast(({ value }) => value)?.value ?? "");
    const isPassed = this.attempts.some((a) => this.roundOf(a) === name && a.field === "passed");
    return isPassed || this.reply?.view.spent.includes(name) ? "" : name;
  }

  private roundOf(attempt: notebook.Entry): string {
    return (this.props().hasRounds && parsed<Answer>(attempt.value)?.[ROUND]) || "";
  }

  /** By time and not by id, which changes when a pending attempt is settled. */
  private get key(): string {
    return recordOf([this.props()])
      .map(({ at, kind }) => at + kind)
      .join();
  }

  private get attempts(): notebook.Entry[] {
    const { id, versions } = this.props();
    const all = notebook.entries({ exercise: id, kind: "attempt" });
    return all.filter(({ version }) => versions.includes(version));
  }

  private async refresh(): Promise<void> {
    const { key, round } = this;
    const props = this.props();
    if (!key && !round) return;
    try {
      if (round && this.later?.name !== round) await this.load(round);
      if (key) {
        const args = { exercise: props.id, entries: recordOf([props]) };
        this.reply = { key, view: await call("exercises.standing", args) };
      }
      this.failure = "";
    } catch (error) {
      // Stop was meant for whatever ran before this in the queue.
      if (error instanceof Stopped) this.asked = "";
      else this.failure = messageOf(error);
    }
    this.host.requestUpdate();
  }

  private async load(name: string): Promise<Field[]> {
    const fields = await call("exercises.round_fields", { exercise: this.props().id, name });
    this.later = { name, fields };
    return fields;
  }

  /**
   * Goes to the round `wanted`, or else to a new one. Code is carried along. Other text is put
   * away, and comes back with its round.
   */
  private async start(wanted?: string): Promise<void> {
    if (this.starting) return;
    this.starting = true;
    const props = this.props();
    try {
      const seed = Date.now().toString(36);
      const args = { exercise: props.id, entries: recordOf([props]), seed };
      const name = wanted ?? (await call("exercises.new_round", args));
      const leaving = this.fields.filter(({ kind }) => kind !== "python");
      const fields = await this.load(name);
      const drafts = notebook.drafts(props.id);
      const typed = leaving.filter((f) => f.name in drafts).map((f) => [f.name, drafts[f.name]]);
      if (typed.length) {
        const texts = JSON.stringify(Object.fromEntries(typed));
        notebook.replaceDraft(LEFT, `${props.id} ${this.round}`, texts);
      }
      const before = parsed<Answer>(
        notebook.drafts(LEFT.id)[`${props.id} ${name}`] ??
          this.attempts.findLast((attempt) => this.roundOf(attempt) === name)?.value,
      );
      for (const field of fields.filter(({ kind }) => kind !== "python")) {
        notebook.replaceDraft(props, field.name, before?.[field.name] ?? field.initial);
      }
      notebook.replaceDraft(props, ROUND, name);
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.starting = false;
    this.host.requestUpdate();
    await this.host.updateComplete;
    this.host.querySelector<HTMLElement>("select, textarea, input[name], al-editor")?.focus();
  }
}
