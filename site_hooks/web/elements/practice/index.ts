import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { isSubmit, typed } from "../../lib/element";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { translator } from "../../lib/strings";
import type { Marking, Problem, TallyRow } from "../../python/page/practice";
import { call } from "../../runtime/client";
import type { ExerciseProps } from "../exercise/types";
import { exerciseHeader, fieldView } from "../exercise/views";
import { predictionDraft } from "../prediction/draft";
import "./practice.css";
import strings from "./strings.json";
import { tries, unfinishedSeed } from "./tries";
import { markingView, scenarioView, tallyView } from "./views";

const t = translator(strings);

/** One problem at a time. Its seed lives in the address, so a link reproduces it. */
@customElement("al-practice")
export class Practice extends NotebookElement<ExerciseProps> {
  @state() private seedText = "";
  @state() private problem?: Problem;
  /** With the answer that it judged, unless it is the worked one. */
  @state() private marked?: { marking: Marking; answer?: string };
  @state() private tally: TallyRow[] = [];

  override async connectedCallback(): Promise<void> {
    carrySeedAcrossLanguages();
    await super.connectedCallback();
    const follow = () => this.followAddress();
    addEventListener("popstate", follow);
    this.untilRemoved(() => removeEventListener("popstate", follow));
    await follow();
  }

  private get answer(): string {
    const draft = { exercise: this.props.id, kind: "draft", field: this.problem?.seed } as const;
    return notebook.latest(draft)?.value ?? "";
  }

  private get isEdited(): boolean {
    return (this.marked?.answer ?? this.answer) !== this.answer;
  }

  private async followAddress(): Promise<void> {
    carrySeedAcrossLanguages();
    await this.idle();
    const seed = new URLSearchParams(location.search).get("seed") ?? unfinishedSeed(this.props);
    // A jump to a heading is a change of address too.
    if (!this.problem || seed !== this.problem.seed) await this.pose(seed, "replaceState");
  }

  /** Shows the seed's problem, or without one the problem that should come next. */
  private pose(asked: string | undefined, remember: "pushState" | "replaceState"): Promise<void> {
    return this.work(async () => {
      const luck = String(Math.random());
      const seed = asked ?? (await call("practice.next_seed", { tries: tries(this.props), luck }));
      this.problem = await call("practice.pose", { seed });
      this.seedText = this.problem.seed;
      this.marked = undefined;
      const address = new URL(location.href);
      address.searchParams.set("seed", this.problem.seed);
      history[remember](null, "", address);
      carrySeedAcrossLanguages();
      await this.count();
    });
  }

  private async next(): Promise<void> {
    await this.pose(undefined, "pushState");
    this.querySelector<HTMLElement>(".al-practice-question")?.focus({ preventScroll: true });
    this.scrollIntoView();
  }

  private check({ seed }: Problem): Promise<void> {
    return this.work(async () => {
      const attempt = { seed, answer: this.answer };
      this.marked = undefined;
      if (!attempt.answer.trim()) throw new Error(t("blank"));
      const marking = await call("practice.check", attempt);
      const outcome = marking.verdict.passed ? "passed" : "failed";
      await notebook.record(this.props, "attempt", outcome, JSON.stringify(attempt));
      this.marked = { marking, answer: attempt.answer };
      await this.count();
    });
  }

  private reveal({ seed }: Problem): Promise<void> {
    return this.work(async () => {
      this.marked = { marking: await call("practice.reveal", { seed }) };
      await notebook.record(this.props, "reveal", seed);
      await this.count();
    });
  }

  private async count(): Promise<void> {
    this.tally = await call("practice.tally", { tries: tries(this.props) });
  }

  protected override render() {
    const { problem, marked } = this;
    const load = () => this.pose(this.seedText, "pushState");
    return html`<div class="al-panel al-stack al-exercise" role="group" aria-label=${t("practice")}>
      ${exerciseHeader(this.props)}
      <div class="al-row">
        <label class="al-label" for="${this.uid}-seed">${t("seed")}</label>
        <input
          class="al-input al-practice-seed"
          id="${this.uid}-seed"
          autocomplete="off"
          autocapitalize="off"
          .value=${this.seedText}
          @input=${(event: Event) => {
            this.seedText = typed(event);
          }}
          @keydown=${(event: KeyboardEvent) => isSubmit(event) && load()}
        />
        ${this.button("load-seed", t("load"), load)}
      </div>
      <div class="al-stack al-practice-question" tabindex="-1">
        ${problem ? keyed(problem.seed, this.question(problem)) : nothing}
      </div>
      <div class="al-row">
        ${problem ? this.button("check", t("check"), () => this.check(problem), "al-primary") : nothing}
        ${problem ? this.button("reveal", t("reveal"), () => this.reveal(problem)) : nothing}
        ${this.button("next-problem", t("next"), () => this.next())}
      </div>
      <div role="status" data-testid="verdict">${this.workStatus() ?? this.outcome()}</div>
      ${marked && !(this.isEdited && marked.marking.verdict.passed) ? markingView(marked.marking) : nothing}
      ${this.tally.length ? tallyView(this.tally) : nothing}
    </div>`;
  }

  private question({ seed, order, scenario }: Problem) {
    const save = (text: string) => notebook.saveDraft(this.props, seed, text);
    return html`
      ${order ? fieldView(order, `${this.uid}-script`, this.answer, save) : nothing}
      ${scenario ? [scenarioView(scenario), predictionDraft(this.props, seed, this.answer)] : nothing}
    `;
  }

  private outcome() {
    if (!this.marked) {
      return (
        this.problem && html`<p class="al-sr-only">${t("posed", { seed: this.problem.seed })}</p>`
      );
    }
    const { verdict, kind, solution } = this.marked.marking;
    // A miss's remarks stay below, since the answer is being mended from them.
    if (this.isEdited) return note("info", t(verdict.passed ? "edited" : "editedAfterMiss"));
    if (solution !== null) return html`<p class="al-note al-info">${t("revealed", { kind })}</p>`;
    return html`<p class="al-note ${verdict.passed ? "al-ok" : "al-warn"}" data-passed=${verdict.passed}>
      ${t(verdict.passed ? "passed" : "failed", { kind })}
    </p>`;
  }
}

function carrySeedAcrossLanguages(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[hreflang]")) {
    link.search = location.search;
  }
}
