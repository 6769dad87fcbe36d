import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { earlierVersions } from "../../lib/earlier";
import { isSubmit, typed } from "../../lib/element";
import { note } from "../../lib/note";
import { savedPrompt, savePrompt } from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { parsed } from "../../lib/parsed";
import { type Option, selectField } from "../../lib/select-field";
import type { Edit, Played, CodingSettings as Settings } from "../../python/page/labs";
import { comparison, identityOf } from "./comparison";
import { block, budget, button, disclosure, saveButton, t, toggle } from "./controls";
import { CODING, MOVES, savedMoves } from "./saved-moves";
import { Session, type Setup } from "./session";
import { type Latency, timelineView } from "./timeline";
import { turnList } from "./turns";

interface Props {
  policies: string[];
  defaults: Settings;
  latency: Latency;
}

type Kept = Partial<Pick<Session, "setup" | "moves">>;

/** The coding agent, with its remedies as switches and a table that compares finished runs. */
@customElement("al-coding-lab")
export class CodingLab extends NotebookElement<Props> {
  @state() private instruction = "";

  private session!: Session;
  private turnsShown = 0;

  override async connectedCallback(): Promise<void> {
    const loading = super.connectedCallback();
    const { policies, defaults } = this.props;
    const fresh = this.open({ policy: policies[0] ?? "", settings: defaults, approve: false });
    const onKey = (event: KeyboardEvent) => {
      // There Esc closes the search, or lets Tab leave the editor.
      const isTheirs = event.target instanceof Element && event.target.closest("dialog, al-editor");
      if (event.key !== "Escape" || event.isComposing || isTheirs) return;
      if (this.active) this.session.interrupt();
    };
    document.addEventListener("keydown", onKey);
    this.untilRemoved(() => document.removeEventListener("keydown", onKey));
    this.untilRemoved(() => this.session.cancel());

    await loading;
    this.instruction ||= savedPrompt(CODING, "instruction");
    if (this.session === fresh && !this.active) this.resume(savedMoves(CODING));
  }

  private resume(kept?: Kept): void {
    if (kept?.setup?.settings) this.open(kept.setup).resume(kept.moves);
  }

  private get active(): boolean {
    const { running, played } = this.session;
    return running || (played !== undefined && !played.stop);
  }

  private open(setup: Setup): Session {
    this.session?.cancel();
    this.session = new Session(setup, () => this.requestUpdate());
    this.requestUpdate();
    return this.session;
  }

  private restart(setup: Setup): void {
    const previous = this.session;
    this.open(setup).begin(previous);
  }

  private advance(keepGoing: boolean): void {
    if (this.session.over) this.restart(this.session.setup);
    this.session.advance(keepGoing);
  }

  private async instruct(): Promise<void> {
    const { instruction } = this;
    const taken = await this.session.instruct(instruction);
    if (taken && this.instruction === instruction) this.typeInstruction("");
  }

  private typeInstruction(text: string): void {
    this.instruction = text;
    savePrompt(CODING, "instruction", text);
  }

  private decide(approved: boolean): void {
    this.session.decide(approved);
    // The button that was pressed is about to go.
    this.querySelector<HTMLElement>("[data-testid=step]")?.focus();
  }

  protected override updated(): void {
    if (this.session.turns === this.turnsShown) return;
    this.turnsShown = this.session.turns;
    const log = this.querySelector(".al-turn-log");
    log?.scrollTo({ top: log.scrollHeight });
  }

  protected override render() {
    const { played, running, failure, setup } = this.session;
    const free = !running && !played?.waiting;
    return html`<div class="al-panel al-stack">
      ${this.switches()}
      <div class="al-row">
        ${button("play", t("run"), free ? () => this.advance(true) : null, true)}
        ${button("step", t("step"), free ? () => this.advance(false) : null)}
        ${button("interrupt", t("interrupt"), this.active ? () => this.session.interrupt() : null)}
        ${button("reset", t("reset"), played ? () => this.restart(setup) : null)}
      </div>
      <al-spoiler .shows=${played && identityOf(played.artifact)} @shown=${() => this.session.show()}>
      <div role="status" data-testid="outcome">${note("bad", failure)}${this.outcome()}</div>
      ${played?.waiting ? this.approval(played.waiting) : nothing}
      ${played?.turns.length ? this.progress(played) : nothing}
      </al-spoiler>
      ${comparison()}
      ${earlierVersions(CODING, MOVES, {
        label: t("instructedRuns"),
        describe: describeInstructed,
        onRestore: (value) => this.resume(parsed(value)),
      })}
    </div>`;
  }

  private switches() {
    const { setup } = this.session;
    const { settings } = setup;
    const set = (name: keyof Settings) => (value: boolean | number) =>
      this.restart({ ...setup, settings: { ...settings, [name]: value } });
    const policies = this.props.policies.map((policy): Option => [policy, policy]);
    const setPolicy = (policy: string) => this.restart({ ...setup, policy });
    return html`<div class="al-switches">
      ${selectField(t("policy"), policies, setup.policy, setPolicy, { name: "policy" })}
      ${budget("max_turns", t("maxTurns"), settings.max_turns, set("max_turns"))}
      ${toggle("verify", t("verify"), settings.verify, set("verify"))}
      ${toggle("detect_repeats", t("detectRepeats"), settings.detect_repeats, set("detect_repeats"))}
      ${toggle("approve", t("approve"), setup.approve, (approve) => this.restart({ ...setup, approve }))}
      ${toggle("race", t("race"), settings.race, set("race"))}
    </div>`;
  }

  private outcome() {
    const { played, running, turns } = this.session;
    if (!played) return running ? html`<p class="al-note">${t("starting")}</p>` : nothing;
    if (!played.stop) {
      const key = played.waiting ? "waiting" : "turnsSoFar";
      return html`<p class="al-note">${t(key, { turns })}</p>`;
    }
    return html`<p class="al-note ${played.testsPassed ? "al-ok" : "al-bad"}">
      <strong class="al-mono">${played.stop}</strong> · ${t(played.stop, { turns })}
      <strong>${t(played.testsPassed ? "testsPass" : "testsFail")}</strong>
    </p>`;
  }

  private approval(edit: Edit) {
    return html`${block(t("edit"), `${edit.path}\n- ${edit.old}\n+ ${edit.new}`)}
      <div class="al-row">
        ${button("allow", t("allow"), () => this.decide(true), true)}
        ${button("decline", t("decline"), () => this.decide(false))}
      </div>`;
  }

  private progress(played: Played) {
    const { policy, settings } = this.session.setup;
    const runs = [{ name: policy, spans: played.timeline }];
    const hasTurnsLeft = played.turns.length < settings.max_turns;
    return html`<div class="al-turn-log" role="group" tabindex="0" aria-label=${t("turns")}>
        ${turnList(played.turns)}
      </div>
      ${hasTurnsLeft ? this.instructionBox() : nothing}
      ${timelineView(runs, this.props.latency)}
      ${
        played.stop
          ? html`<div class="al-row">
                ${saveButton("save", t("download"), "fix-tests.json", played.artifact)}
              </div>
              ${played.command ? disclosure(t("inTerminal"), played.command) : html`<p class="al-muted">${t("noCommand")}</p>`}`
          : nothing
      }`;
  }

  private instructionBox() {
    return html`<div class="al-ask">
      <label class="al-field">
        <span class="al-label">${t("instruction")}</span>
        <span class="al-muted">${t("instructionExample")}</span>
        <input
          class="al-input"
          name="instruction"
          .value=${live(this.instruction)}
          @input=${(event: Event) => this.typeInstruction(typed(event))}
          @keydown=${(event: KeyboardEvent) => isSubmit(event) && this.instruct()}
        />
      </label>
      ${button("instruct", t("send"), () => this.instruct())}
    </div>`;
  }
}

function describeInstructed(value: string): string {
  const { setup, moves } = parsed<Kept>(value) ?? {};
  const given = Array.isArray(moves?.instructions) ? moves.instructions : [];
  return given
    .map((each) => `${setup?.policy} · ${t("turn", { number: each?.[0] })}: ${each?.[1]}`)
    .join("\n");
}
