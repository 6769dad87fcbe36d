import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { translator } from "../../lib/strings";
import type { Checked } from "../../python/page/workshop";
import { Standing } from "../exercise/standing";
import type { ExerciseProps } from "../exercise/types";
import { exerciseHeader } from "../exercise/views";
import { Checking } from "./checking";
import { checkedSource, covers, type FileProps, leadingTo, passes, type Stage } from "./saved-file";
import strings from "./strings.json";

const t = translator(strings);

type Props = ExerciseProps & {
  stage: number;
  file: FileProps;
  next: Stage | null;
  homeUrl: string;
  moreUrl: string;
};

/** One stage of the workshop, as an exercise. */
@customElement("al-workshop")
export class WorkshopStage extends Checking<Props> {
  private readonly standing = new Standing(this, () => this.props);

  protected get stage(): number {
    return this.props.stage;
  }

  protected get checkLabel(): string {
    return t("check", { stage: this.stage });
  }

  protected override get round(): string {
    return this.standing.round;
  }

  protected override async checkSource(code: string): Promise<Checked> {
    const answer = this.standing.withRound({ code });
    const checked = await super.checkSource(code);
    const { held, failed } = checked;
    // An earlier stage that holds has been passed too, even if its page was skipped.
    for (const stage of this.props.file.stages) {
      if (stage.number === this.stage || !held.includes(stage.number)) continue;
      if (notebook.latest({ exercise: stage.id, kind: "attempt", field: "passed" })) continue;
      notebook.record(stage, "attempt", "passed", JSON.stringify({ code }));
    }
    const outcome = failed ? "failed" : "passed";
    await notebook.record(this.props, "attempt", outcome, JSON.stringify(answer));
    return checked;
  }

  protected override get heldEarlier(): number[] {
    const { file } = this.props;
    const pass = passes(file).find(({ source }) => source === this.source);
    const isOpen = this.round && this.standing.lastAttempt?.field !== "passed";
    return leadingTo(file, this.stage)
      .map(({ number }) => number)
      .filter((number) => pass && covers(pass, number, file) && !(isOpen && number === this.stage));
  }

  protected override earlierStatus() {
    const last = this.standing.lastAttempt;
    if (!last || checkedSource(last) !== this.source) return nothing;
    return last.field === "passed" ? this.passedView() : note("warn", t("failedEarlier"));
  }

  protected override passedView() {
    const { next, homeUrl, moreUrl, file } = this.props;
    const said = this.stage === file.endOfPartOne ? "allPass" : "passes";
    const onwards = next
      ? html`<a href=${next.url}>${t("next", { stage: next.number, title: next.title })}</a>`
      : html`<a href=${homeUrl}>${t("takeHome")}</a> · <a href=${moreUrl}>${t("partTwo")}</a>`;
    return html`<p class="al-note al-ok" data-passed="true">
      <strong>${t(said, { stage: this.stage })}</strong> ${t("versionKept")} ${onwards}
    </p>`;
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const requirement = note("warn", this.standing.fields[0]?.help ?? "");
    const below = html`${requirement} ${this.standing.view()}`;
    return html`<div data-exercise=${this.props.id}>
      ${this.panel(t("stage", { stage: this.stage }), exerciseHeader(this.props), below)}
    </div>`;
  }
}
