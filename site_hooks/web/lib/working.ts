import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { CourseElement, messageOf } from "./element";
import { translator } from "./strings";
import strings from "./strings.json";

const t = translator(strings);

/** A quick job shows no notice, or the page would jump at every click. */
const SLOW_MS = 400;

/** An element that asks Python one thing at a time, and says so while it waits or if it fails. */
export class WorkingElement<Props = Record<string, never>> extends CourseElement<Props> {
  @state() protected busy = false;
  @state() protected error = "";
  @state() private slow = false;
  private current = Promise.resolve();

  /** Does the job unless one is under way. A failure goes to `error`, and is not thrown. */
  protected work(job: () => Promise<unknown>): Promise<void> {
    if (!this.busy) this.current = this.attempt(job);
    return this.current;
  }

  /** `work` for a job that must not be dropped, such as reading a chosen file. It waits its turn. */
  protected async workNext(job: () => Promise<unknown>): Promise<void> {
    while (this.busy) await this.current;
    await this.work(job);
  }

  /** Await this before what must not be dropped and is not one job, such as following Back. */
  protected async idle(): Promise<void> {
    while (this.busy) await this.current;
  }

  private async attempt(job: () => Promise<unknown>): Promise<void> {
    const starter = this.querySelector<HTMLElement>(":focus");
    this.busy = true;
    this.error = "";
    const timer = setTimeout(() => {
      this.slow = true;
    }, SLOW_MS);
    try {
      await job();
    } catch (error) {
      this.error = messageOf(error);
    } finally {
      clearTimeout(timer);
      // The Stop button is about to go, and must not take the keyboard's place with it.
      if (this.querySelector(".al-waiting :focus")) starter?.focus();
      this.busy = this.slow = false;
    }
  }

  /** A button that rests while a job runs, and takes a double click as one click. */
  protected button(testid: string, label: string, act: () => unknown, style = ""): TemplateResult {
    return html`<button
      class="al-button ${style}"
      data-testid=${testid}
      aria-disabled=${this.busy}
      @click=${(event: MouseEvent) => event.detail < 2 && act()}
    >
      ${label}
    </button>`;
  }

  /** What to put in the status region in place of a result, if anything. */
  protected workStatus(stop?: () => void): TemplateResult | undefined {
    if (this.error) return html`<p class="al-note al-bad" data-testid="error">${this.error}</p>`;
    if (!this.slow) return undefined;
    return html`<div class="al-note al-info al-row al-waiting">
      ${t("working")}
      ${stop ? html`<button class="al-button" @click=${() => stop()}>${t("stop")}</button>` : nothing}
    </div>`;
  }
}
