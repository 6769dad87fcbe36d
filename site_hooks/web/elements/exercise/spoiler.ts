import { html, LitElement, nothing, type PropertyValues, render } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import * as notebook from "../../lib/notebook";
import { translator } from "../../lib/strings";
import type { RevealCost } from "../../python/page/exercises";
import { call, Stopped } from "../../runtime/client";
import { isUnseen, noteSeen, recordOf, revealCosts } from "./ask-first";
import { lessonsOf } from "./lessons";
import strings from "./strings.json";

const t = translator(strings);

/** A run that gives an answer away does so in its first steps. */
const MAX_CHARACTERS = 100_000;

/**
 * Wraps whatever shows a run. If Python finds that `shows` gives away an exercise that is still
 * at stake, the children stay folded behind a question. Seeing them is recorded. Whatever else
 * would show the run, such as a download, waits for the event "shown".
 */
@customElement("al-spoiler")
export class Spoiler extends LitElement {
  @property({ attribute: false }) shows: unknown;
  @state() private undecided = false;
  @state() private found: RevealCost[] = [];
  private text = "";
  private readonly prompt = document.createElement("div");

  override connectedCallback(): void {
    super.connectedCallback();
    this.prompt.slot = "prompt";
    this.prompt.setAttribute("role", "status");
    this.prepend(this.prompt);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("shows")) return;
    const { shows } = this;
    const whole = typeof shows === "string" ? shows : (JSON.stringify(shows) ?? "");
    const text = whole.slice(0, MAX_CHARACTERS);
    if (text === this.text) return;
    // Output that only grows is not blanked for each piece, or it would flicker.
    this.undecided = !!text && (this.undecided || !this.text || !text.startsWith(this.text));
    this.text = text;
    this.decide(text);
  }

  private async decide(text: string): Promise<void> {
    let found: RevealCost[] = [];
    try {
      const shown = text ? await call("spoilers.found_in", { text }) : [];
      await notebook.ready;
      const unseen = shown.filter(isUnseen);
      // The graders arrive after the first run, and are needed only if there is a record to judge.
      found = recordOf(unseen).length
        ? await revealCosts(unseen.map(({ id }) => id))
        : unseen.map((each) => ({ ...each, at_stake: true }));
    } catch (error) {
      // With no Python to ask, the output is shown: it may be what says why.
      if (error instanceof Stopped && text === this.text) return this.decide(text);
    }
    if (text !== this.text) return;
    this.found = found;
    this.undecided = false;
    if (!found.some(({ at_stake }) => at_stake)) this.open();
  }

  private open(): void {
    noteSeen(this.found);
    this.found = [];
    if (this.text) this.dispatchEvent(new Event("shown"));
  }

  private question() {
    const ids = this.found.filter(({ at_stake }) => at_stake).map(({ id }) => id);
    const agree = () => {
      this.open();
      this.tabIndex = -1;
      this.focus();
    };
    return html`<div class="al-note al-warn al-stack" data-testid="spoiler">
      <span>${t("runGivesAway", { where: lessonsOf(ids) })}</span>
      <div class="al-row">
        <button class="al-button" data-testid="show-run" @click=${agree}>${t("showRun")}</button>
      </div>
    </div>`;
  }

  protected override render() {
    const folded = this.found.length > 0;
    render(folded ? this.question() : nothing, this.prompt);
    return html`<slot name="prompt"></slot>
      <div part="run ${folded ? "folded" : ""} ${this.undecided ? "undecided" : ""}" ?inert=${folded}>
        <slot></slot>
      </div>`;
  }
}
