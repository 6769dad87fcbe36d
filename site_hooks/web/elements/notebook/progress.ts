import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { messageOf } from "../../lib/element";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { translator } from "../../lib/strings";
import type { ActivityProgress, Progress } from "../../python/grading/progress";
import type { Transcript } from "../../python/page/notebook";
import { call } from "../../runtime/client";
import { exerciseLine, masteryBadges } from "./activity";
import { type Page, type Route, routesView } from "./routes";
import strings from "./strings.json";
import { transcriptView } from "./transcript";

const t = translator(strings);

const SETTLE_MS = 300;

interface Props {
  pages: Record<string, Page>;
  routes: Route[];
}

/** Every activity, regraded from the notebook whenever that changes. */
@customElement("al-progress")
export class ProgressTable extends NotebookElement<Props> {
  @state() private progress?: Progress;
  @state() private record?: Transcript;
  private timer?: number;

  override async connectedCallback(): Promise<void> {
    await super.connectedCallback();
    const later = () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.regrade(), SETTLE_MS);
    };
    this.untilRemoved(notebook.subscribe(later));
    await this.regrade();
  }

  private async regrade(): Promise<void> {
    const entries = notebook.lightEntries();
    try {
      this.progress = await call("notebook.progress", { entries });
      if (this.querySelector<HTMLDetailsElement>('[data-testid="record"]')?.open) {
        this.record = await call("notebook.own_transcript", { learner: "", entries });
      }
      this.error = "";
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  protected override render() {
    const { progress, error } = this;
    const retry = html`${note("bad", error)}
      <div><button class="al-button" @click=${this.regrade}>${t("retry")}</button></div>`;
    return html`<div class="al-panel al-stack">
      <div role="status" class="al-stack" data-testid="totals">
        ${error ? retry : note("info", progress ? this.totals(progress) : t("regrading"))}
      </div>
      ${progress ? this.table(progress) : nothing}
    </div>`;
  }

  private totals({ activities }: Progress): string {
    const gradable = activities.filter(({ exercises }) => exercises.some((e) => e.required));
    return t("totals", {
      total: gradable.length,
      mastered: gradable.filter(({ mastery }) => mastery.startsWith("mastered")).length,
      complete: activities.filter((activity) => activity.marked_complete).length,
    });
  }

  private table({ activities, retired }: Progress) {
    const order = Object.keys(this.props.pages);
    const sorted = activities.toSorted((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
    return html`${routesView(this.props.routes, this.props.pages, activities)}
      <div>${sorted.map((activity) => this.activity(activity))}</div>
      ${note("warn", retired.length ? t("retired", { ids: retired.join(", ") }) : "")}
      <details class="al-more" data-testid="record" @toggle=${this.regrade}>
        <summary>${t("record")}</summary>
        ${this.record ? transcriptView(this.record) : nothing}
      </details>`;
  }

  private activity(activity: ActivityProgress) {
    const { id, mastery, exercises } = activity;
    const page = this.props.pages[id];
    return html`<div class="al-notebook-activity" data-activity=${id} data-mastery=${mastery}>
      <div class="al-row">
        <strong>${page ? html`<a href=${page.url}>${page.title}</a>` : id}</strong>
        ${masteryBadges(activity)}
      </div>
      ${mastery === "not_started" ? nothing : exercises.map((each) => html`${exerciseLine(each)}<al-review exercise=${each.id}></al-review>`)}
    </div>`;
  }
}
