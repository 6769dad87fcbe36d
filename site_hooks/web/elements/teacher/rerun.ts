import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { CourseElement, messageOf } from "../../lib/element";
import { note } from "../../lib/note";
import { translator } from "../../lib/strings";
import type { Job, Remark, Result } from "../../python/classroom/rerun";
import { answerSandbox, Stopped } from "../../runtime/client";
import strings from "./strings.json";

const t = translator(strings);

const TIME_LIMIT_S = 30;

/** Offers to run the class's code again. It sends "result" for each answer, and "running". */
@customElement("al-rerun")
export class Rerun extends CourseElement {
  @property({ attribute: false }) jobs: Job[] = [];
  @state() private progress?: { done: number; count: number };
  @state() private error = "";
  private stopped = false;

  private async run(): Promise<void> {
    const { jobs } = this;
    [this.stopped, this.error] = [false, ""];
    this.dispatchEvent(new CustomEvent("running", { detail: true }));
    try {
      for (const [done, job] of jobs.entries()) {
        this.progress = { done, count: jobs.length };
        answerSandbox.reset(); // No learner's code meets what another's left behind.
        await answerSandbox.start(); // A slow start is not the learner's time.
        if (this.stopped) break;
        this.dispatchEvent(new CustomEvent("result", { detail: await rerun(job) }));
      }
    } catch (error) {
      if (!(error instanceof Stopped)) this.error = messageOf(error);
    }
    this.progress = undefined;
    this.dispatchEvent(new CustomEvent("running", { detail: false }));
  }

  private press(event: MouseEvent): void {
    if (event.detail > 1) return;
    if (!this.progress) return void this.run();
    this.stopped = true;
    answerSandbox.stop();
  }

  protected override render() {
    const { jobs, progress } = this;
    if (!jobs.length && !progress) return nothing;
    const offer = t("rerunOffer", { count: jobs.length, seconds: TIME_LIMIT_S });
    return html`<div class="al-note al-info al-teacher-notice">
        <span role="status">${progress ? t("rerunning", progress) : offer}</span>
        <button class="al-button" data-testid="rerun" @click=${this.press}>${t(progress ? "stop" : "rerun")}</button>
      </div>
      ${note("bad", this.error)}`;
  }
}

/** Throws `Stopped` if the teacher stops it. */
async function rerun(job: Job): Promise<Result> {
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    answerSandbox.stop();
  }, TIME_LIMIT_S * 1000);
  try {
    const { outcome, remarks } = await answerSandbox.call("classroom.rerun", { job });
    return { job, outcome: outcome === "passed" ? outcome : "failed", remarks: remarks.map(plain) };
  } catch (error) {
    if (error instanceof Stopped && !isLate) throw error;
    return { job, outcome: "unfinished", remarks: [] };
  } finally {
    clearTimeout(timer);
  }
}

/** The learner's code could have changed the reply, and a malformed one would be stored. */
function plain({ ok, key, field, texts }: Remark): Remark {
  return {
    ok: ok === null ? null : Boolean(ok),
    key: String(key),
    field: field === null ? null : String(field),
    texts: { en: String(texts.en), ja: String(texts.ja) },
  };
}
