import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { readBase64, toBase64 } from "../../lib/bytes";
import { earlierVersions } from "../../lib/earlier";
import { typed } from "../../lib/element";
import { fileButton } from "../../lib/file-button";
import { note } from "../../lib/note";
import { saveDraft } from "../../lib/notebook";
import { selectField } from "../../lib/select-field";
import { translator } from "../../lib/strings";
import { WorkingElement } from "../../lib/working";
import type { AgentConfig as Budgets } from "../../python/agent";
import type { Inspection } from "../../python/page/debugger";
import { call, stop } from "../../runtime/client";
import { findingView } from "../exercise/views";
import { type Fixtures, fixtureChoice, numberBox, textBox } from "./fields";
import { FRAMES_PER_STEP, frameAt, lastPosition } from "./frames";
import { caption, runView } from "./panes";
import strings from "./strings.json";

const t = translator(strings);

type Form = Record<string, string>;

const OWNER = { id: "debugger", version: 1 };
const BUDGETS = ["max_steps", "max_retries"] as const;

function budgetForm(budgets: Budgets): Form {
  return Object.fromEntries(BUDGETS.map((name) => [name, String(budgets[name])]));
}

/** Steps forward and back through a run, or through two runs at once. */
@customElement("al-debugger")
export class Debugger extends WorkingElement<{
  fixtures: Fixtures;
  faults: string[];
  budgets: Budgets;
}> {
  @state() private setup: Form = {};
  /** A budget that is not here follows the setup's. */
  @state() private change: Form = { step: "", action: "" };
  /** It takes the place of the fixture and the fault until it is closed. */
  @state() private opened?: { name: string; artifact: string };
  @state() private inspection?: Inspection;
  @state() private position = 0;
  /** The forms as they were when the runs on show were made. */
  private ran: { setup?: Form; change?: Form } = {};

  override connectedCallback(): void {
    super.connectedCallback();
    this.setup = {
      fixture: this.props.fixtures.first,
      fault: "",
      ...budgetForm(this.props.budgets),
    };
    this.start();
  }

  /** Shows an artifact that another element made. */
  async openArtifact(name: string, text: string): Promise<void> {
    await this.open(name, async () => toBase64(text));
    this.scrollIntoView();
    this.querySelector<HTMLElement>('[data-testid="forward"]')?.focus({ preventScroll: true });
  }

  private async open(name: string, read: () => Promise<string>): Promise<void> {
    await this.workNext(async () => {
      const artifact = await read();
      const inspection = await call("debugger.inspect", { source: { artifact } });
      this.opened = { name, artifact };
      this.setup = { ...this.setup, ...budgetForm(inspection.setup.config) };
      this.show(inspection, this.setup);
    });
  }

  private closeArtifact(): void {
    this.opened = undefined;
    this.setup = { ...this.setup };
    this.querySelector<HTMLElement>('[data-testid="start"]')?.focus();
    this.start();
  }

  private start = () => this.run(false);
  private compare = () => this.run(true);

  /** Both buttons run what the forms say now, so a comparison is never with some earlier setup. */
  private async run(comparing: boolean): Promise<void> {
    await this.workNext(async () => {
      const { setup, opened } = this;
      const change = comparing ? this.change : undefined;
      const source = opened ? { ...setup, artifact: opened.artifact } : setup;
      const args = { source, change: change ? { ...setup, ...change } : null };
      this.show(await call("debugger.inspect", args), setup, change);
    });
  }

  private show(inspection: Inspection, setup: Form, change?: Form): void {
    this.inspection = inspection;
    this.ran = { setup, change };
    const { step = 0, ending = false } = inspection.parting ?? {};
    this.position = step * FRAMES_PER_STEP + Number(ending);
  }

  private get isStale(): boolean {
    const { setup = this.setup, change = this.change } = this.ran;
    return setup !== this.setup || change !== this.change;
  }

  protected override render() {
    const { inspection } = this;
    return html`<div class="al-panel al-stack" role="group" aria-label=${t("debugger")}>
      ${this.setupForm()} ${inspection ? this.changeForm(inspection) : nothing}
      <div class="al-stack" role="status" data-testid="notices">
        ${this.workStatus(stop)} ${note("warn", this.isStale && !this.busy ? t("stale") : "")}
        ${inspection?.notices.map(findingView)}
        ${inspection?.parting ? html`<p class="al-note al-info">${inspection.parting.text}</p>` : nothing}
      </div>
      <al-spoiler .shows=${inspection?.timelines}>
        ${inspection ? html`${this.controls(inspection)} ${this.runs(inspection)}` : nothing}
      </al-spoiler>
    </div>`;
  }

  private setupForm() {
    const { setup } = this;
    const edit = (name: string) => (value: string) => {
      this.setup = { ...this.setup, [name]: value };
    };
    const faults = ["", ...this.props.faults].map((f): [string, string] => [f, f || t("noFault")]);
    const open = ([file]: File[]) => file && this.open(file.name, () => readBase64(file));
    const source = this.opened
      ? this.button("close-artifact", t("close", { name: this.opened.name }), () =>
          this.closeArtifact(),
        )
      : [
          fixtureChoice(this.props.fixtures, setup.fixture ?? "", edit("fixture")),
          selectField(t("fault"), faults, setup.fault ?? "", edit("fault")),
        ];
    return html`<div class="al-row al-debug-form" data-testid="setup">
      ${source}
      ${BUDGETS.map((name) => numberBox(name, setup[name] ?? "", edit(name), this.start))}
      ${this.button("start", t("start"), this.start, "al-primary")}
      ${fileButton(t("open"), open, { testid: "open-artifact" })}
    </div>`;
  }

  private changeForm({ timelines: [original] }: Inspection) {
    const change = { ...this.setup, ...this.change };
    const steps = original?.steps ?? [];
    const edit = (name: string) => (value: string) => {
      this.change = { ...this.change, [name]: value };
    };
    const chooseStep = (step: string) => {
      const action = steps[Number(step.normalize("NFKC")) - 1]?.action;
      // An action that the learner has edited is kept.
      const untouched = !change.action || steps.some((s) => s.action === change.action);
      this.change = { ...this.change, step, ...(action && untouched ? { action } : {}) };
    };
    const typeAction = (text: string) => {
      edit("action")(text);
      saveDraft(OWNER, "action", text);
    };
    const actionBox = html`${textBox(t("changedAction"), change.action ?? "", typeAction)}
      ${earlierVersions(OWNER, "action", { shown: change.action, onRestore: edit("action") })}`;
    return html`<details class="al-more" data-testid="change">
      <summary>${t("change")}</summary>
      <div class="al-stack">
        <div class="al-row al-debug-form">
          ${BUDGETS.map((name) => numberBox(name, change[name] ?? "", edit(name), this.compare))}
          ${numberBox(t("changedStep"), change.step ?? "", chooseStep, this.compare)}
        </div>
        ${change.step?.trim() ? actionBox : nothing}
        <div>${this.button("compare", t("compare"), this.compare, "al-primary")}</div>
      </div>
    </details>`;
  }

  private controls({ timelines }: Inspection) {
    const last = Math.max(...timelines.map(lastPosition));
    const goTo = (position: number) => {
      this.position = Math.max(0, Math.min(position, last));
    };
    const move = (key: "first" | "back" | "forward" | "last", position: number) =>
      html`<button
        class="al-button"
        data-testid=${key}
        aria-disabled=${this.position === (key === "first" || key === "back" ? 0 : last)}
        @click=${() => goTo(position)}
      >
        ${t(key)}
      </button>`;
    const spoken = timelines.map((run) => caption(run, frameAt(run, this.position))).join(" / ");
    return html`<div class="al-row al-debug-controls">
        ${move("first", 0)} ${move("back", this.position - 1)} ${move("forward", this.position + 1)}
        ${move("last", last)}
        <input
          type="range"
          aria-label=${t("position")}
          max=${last}
          .valueAsNumber=${live(this.position)}
          @input=${(event: Event) => goTo(Number(typed(event)))}
        />
      </div>
      <div class="al-sr-only" role="status">${spoken}</div>`;
  }

  private runs(inspection: Inspection) {
    const both = inspection.timelines.length > 1;
    return html`<div class="al-debug-runs">
      ${inspection.timelines.map((timeline, index) => {
        const name = index ? "changed" : "original";
        return html`<div class="al-debug-run" role="group" aria-label=${t(name)} data-testid=${name}>
          ${both ? html`<div class="al-debug-title">${t(name)}</div>` : nothing}
          ${runView(inspection, timeline, frameAt(timeline, this.position))}
        </div>`;
      })}
    </div>`;
  }
}
