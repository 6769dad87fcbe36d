import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { download } from "../../lib/download";
import { inFreshSandbox, prepareSandbox } from "../../lib/fresh-sandbox";
import { note } from "../../lib/note";
import { NotebookElement } from "../../lib/notebook-element";
import { selectField } from "../../lib/select-field";
import { translator } from "../../lib/strings";
import type { ConversationView } from "../../python/conversations/view";
import type { Checked, Failed } from "../../python/page/workshop";
import { afterStart, answerSandbox } from "../../runtime/client";
import "./file";
import type { AgentFile } from "./file";
import { covers, type FileProps, leadingTo, passes, sourceOf } from "./saved-file";
import strings from "./strings.json";

const t = translator(strings);

const MARKS = { held: "✓", failed: "✗", waiting: "" };

const loadGrader = () => answerSandbox.call("workshop.prepare", {});
const prepare = () => prepareSandbox(loadGrader);

/** The file with a Check under it, and what the last check found. */
export abstract class Checking<Props extends { file: FileProps }> extends NotebookElement<Props> {
  @state() private last?: Checked & { source: string; round: string };
  @state() private watched: ConversationView[] = [];
  @state() private chosen = 0;

  /** The last stage to check. */
  protected abstract get stage(): number;

  protected abstract get checkLabel(): string;

  protected get round(): string {
    return "";
  }

  private get result() {
    return this.last?.round === this.round ? this.last : undefined;
  }

  override connectedCallback(): Promise<void> {
    const sight = new IntersectionObserver((seen) => {
      if (seen.some(({ isIntersecting }) => isIntersecting)) afterStart.then(prepare);
    });
    sight.observe(this);
    this.untilRemoved(() => sight.disconnect());
    return super.connectedCallback();
  }

  protected get source(): string {
    return sourceOf(this.props.file);
  }

  protected async checkSource(source: string): Promise<Checked> {
    const { round } = this;
    const args = { source, stage: this.stage, shape: this.props.file.shape, round_name: round };
    const checked = await inFreshSandbox(loadGrader, () =>
      answerSandbox.call("workshop.check", args),
    );
    this.last = { ...checked, source, round };
    this.watched = [];
    return checked;
  }

  private check(): Promise<void> {
    return this.work(async () => {
      await this.querySelector<AgentFile>("al-workshop-file")?.opened();
      await this.checkSource(this.source);
    });
  }

  /** A long file pushes the verdict off the screen. Someone who has moved on is left where they are. */
  private async checkAndShow(): Promise<void> {
    const place = scrollY;
    await this.check();
    await this.updateComplete;
    if (this.source !== this.last?.source || scrollY !== place) return;
    this.querySelector(".al-workshop-verdict")?.scrollIntoView({ block: "nearest" });
  }

  /** The stages known to hold when no check has been made since the page opened. */
  protected get heldEarlier(): number[] {
    return [];
  }

  /** What to say then. */
  protected earlierStatus(): unknown {
    return nothing;
  }

  private watch(source: string): Promise<void> {
    const args = { source, stage: this.stage, shape: this.props.file.shape };
    return this.work(async () => {
      if (this.watched.length) this.watched = [];
      else
        this.watched = await inFreshSandbox(loadGrader, () =>
          answerSandbox.call("workshop.watch", args),
        );
      this.chosen = 0;
    });
  }

  /** `above` comes before the editor, and `below` after the verdict. */
  protected panel(label: string, above: unknown, below: unknown): TemplateResult {
    return html`<div class="al-panel al-stack al-exercise al-workshop" role="group" aria-label=${label}
      @run=${() => this.checkAndShow()} @focusin=${prepare}>
      ${above}
      <al-workshop-file .file=${this.props.file}></al-workshop-file>
      <div class="al-row">
        ${this.button("check", this.checkLabel, () => this.checkAndShow(), "al-primary")}
        <button class="al-button" data-testid="stop-check" aria-disabled=${!this.busy}
          @click=${() => this.busy && answerSandbox.stop()}>${t("stop")}</button>
        <span class="al-muted al-workshop-keys">${t("checkKeys")}</span>
      </div>
      ${this.stagesView()}
      <div role="status" class="al-stack al-workshop-verdict" data-testid="verdict">${this.status()}</div>
      ${below} ${this.error ? nothing : this.evidence()}
    </div>`;
  }

  private stagesView() {
    const result = this.error ? undefined : this.result;
    const held = result ? result.held : this.error ? [] : this.heldEarlier;
    const stale = result && result.source !== this.source;
    return html`<div class="al-stages ${stale ? "al-stale" : ""}" role="list" aria-label=${t("stages")}>
      ${leadingTo(this.props.file, this.stage).map(({ number, title, url }) => {
        const failed = number === result?.failed?.stage && !result.failed.unread;
        const state = held.includes(number) ? "held" : failed ? "failed" : "waiting";
        return html`<span role="listitem" data-state=${state}>
          <a href=${url}><span class="al-stage-mark" aria-hidden="true">${MARKS[state]}</span>${number}. ${title}</a>
          <span class="al-sr-only">${t(state)}</span>
        </span>`;
      })}
    </div>`;
  }

  private status() {
    const { result } = this;
    const waiting = this.workStatus();
    if (waiting) return waiting;
    if (this.busy) return note("info", t("checking"));
    if (!result) return this.earlierStatus();
    if (result.source !== this.source) return note("info", t("edited"));
    if (!result.failed) return this.passedView();
    return this.failedView(result.failed);
  }

  private failedView({ stage: at, sentence, unread }: Failed) {
    const { file } = this.props;
    const isBehind = file.shape === "openai" && !unread && at < this.stage;
    const own = isBehind && passes(file).find((pass) => covers(pass, at, file));
    const version = file.stages.find(({ number }) => number === at)?.version ?? 1;
    const isStricter = own && own.entry.version < version;
    const behind = isStricter ? "checksMore" : own ? "broke" : "earlierFails";
    const heading = unread ? "unread" : isBehind ? behind : "fails";
    const wayOn =
      own && !isStricter
        ? t("wayBack", { stage: own.numbers.join(", ") })
        : t("wayOn", { stage: file.start.stage });
    return html`<p class="al-note al-bad" data-passed="false">
      <strong>${t(heading, { stage: at })}</strong> ${sentence}
    </p>
    ${isBehind ? html`<p class="al-muted">${wayOn}</p>` : nothing}`;
  }

  protected passedView(): TemplateResult {
    return html`<p class="al-note al-ok" data-passed="true"><strong>${t("portPasses")}</strong></p>`;
  }

  /** It stays while the learner edits, since it is what they are working from. */
  private evidence() {
    const { result, watched, chosen } = this;
    if (!result) return nothing;
    const { failed, source, report } = result;
    const line = source === this.source && failed?.line;
    const editor = () => this.querySelector<AgentFile>("al-workshop-file")?.editor;
    const titles = watched.map(({ title }, index): [string, string] => [`${index}`, title ?? ""]);
    const view = failed?.conversation ?? watched[chosen];
    const choose = (index: string) => Object.assign(this, { chosen: Number(index) });
    return html`<div class="al-row">
        ${line ? this.button("go-to-line", t("goToLine", { line }), () => editor()?.goToLine(line)) : nothing}
        ${failed ? nothing : this.button("watch", t(watched.length ? "unwatch" : "watch"), () => this.watch(source))}
        ${this.button("report", t("report"), () => download("check.json", report), "al-quiet")}
      </div>
      ${titles.length > 1 ? selectField(t("scenario"), titles, `${chosen}`, choose, { testid: "scenario" }) : nothing}
      ${view ? html`<al-conversation .view=${view}></al-conversation>` : nothing}`;
  }
}
