import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { fromBase64 } from "../../lib/bytes";
import { download } from "../../lib/download";
import { messageOf } from "../../lib/element";
import { fileButton } from "../../lib/file-button";
import { readMark, writeMark } from "../../lib/marks";
import { note } from "../../lib/note";
import { parsed } from "../../lib/parsed";
import { type Option, selectField } from "../../lib/select-field";
import { translator } from "../../lib/strings";
import { WorkingElement } from "../../lib/working";
import type { Portfolio, Question } from "../../python/classroom/questions";
import type { Result } from "../../python/classroom/rerun";
import type { ClassContents, Download, Overview } from "../../python/page/classroom";
import { call } from "../../runtime/client";
import { anonymousView, learnerView, questionView } from "./answers";
import { ClassStore, pathOf } from "./class-store";
import "./rerun";
import { filesView, noticesView } from "./roster";
import strings from "./strings.json";
import { inMenuOrder, mistakesView, type Opener, tableView, toRead } from "./table";
import "./teacher.css";

const t = translator(strings);

const TABS = ["byClass", "byQuestion", "byLearner", "files"] as const;
/** Those that can be shown with the names hidden. */
const NAMELESS = TABS.slice(0, 2);

/** What this tab shows. It survives a reload, so that one on a projector brings no names back. */
interface View {
  tab: (typeof TABS)[number];
  exercise?: string;
  learner?: string;
  anonymous?: boolean;
}

/** A class's notebooks: regraded, read, reviewed and sent back. */
@customElement("al-teacher")
export class Teacher extends WorkingElement<{ titles: Record<string, string> }> {
  @state() private view = parsed<View>(readMark("sessionStorage", "class") ?? "") ?? {
    tab: TABS[0],
  };
  @state() private overview?: Overview;
  @state() private question?: Question;
  @state() private portfolio?: Portfolio;
  @state() private notAdded: string[] = [];
  @state() private rerunning = false;
  private readonly store = new ClassStore();
  private shown = { stamp: "", view: this.view };

  private readonly open: Opener = {
    learner: (learner) => this.jump({ tab: "byLearner", learner }),
    question: (exercise) => this.jump({ tab: "byQuestion", exercise }),
  };

  override connectedCallback(): void {
    super.connectedCallback();
    this.untilRemoved(this.store.log.subscribe(() => this.requestUpdate()));
  }

  /** Follows the store, which another tab can change too. A run of reruns is graded at its end. */
  protected override updated(): void {
    const stamp = `${this.store.stamp()} ${this.rerunning || this.store.rerunCount()}`;
    const isStale = stamp !== this.shown.stamp;
    if (this.busy || !(isStale || this.view !== this.shown.view)) return;
    this.shown = { stamp, view: this.view };
    this.work(() => this.load(isStale));
  }

  private async load(isStale: boolean): Promise<void> {
    const contents = this.store.contents();
    if (!contents.files.length) {
      this.overview = this.question = this.portfolio = undefined;
      return;
    }
    if (isStale || !this.overview) this.overview = await call("classroom.overview", { contents });
    const { exercise, learner: name } = this;
    if (this.view.tab === "byQuestion" && exercise) {
      this.question = await call("classroom.question", { contents, exercise });
    } else if (this.view.tab === "byLearner" && name) {
      this.portfolio = await call("classroom.learner", { contents, name });
    }
  }

  private get learner(): string | undefined {
    const names = this.overview?.report.learners.map(({ name }) => name);
    return names?.find((name) => name === this.view.learner) ?? names?.[0];
  }

  private get exercise(): string | undefined {
    const ids = this.exercises().map(([id]) => id);
    return ids.find((id) => id === this.view.exercise) ?? ids[0];
  }

  /** Those that somebody has answered, each with how many answers wait to be read. */
  private exercises(): Option[] {
    const { learners = [], activities = [] } = this.overview?.report ?? {};
    const everyones = learners.flatMap((learner) => learner.activities);
    const ids = inMenuOrder(activities, this.props.titles)
      .flatMap((id) => everyones.filter((activity) => activity.id === id))
      .flatMap(({ exercises }) => exercises.filter(({ standing }) => standing !== "untouched"))
      .map(({ id }) => id);
    return [...new Set(ids)].map((id) => {
      const count = toRead(learners.map(({ readings }) => readings[id]));
      return [id, count ? t("withUnread", { name: id, count }) : id];
    });
  }

  private show(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    writeMark("sessionStorage", "class", JSON.stringify(this.view));
  }

  private async jump(change: Partial<View>): Promise<void> {
    this.show(change);
    await this.updateComplete;
    this.querySelector("select")?.focus();
  }

  private add = (files: File[]) =>
    this.workNext(async () => {
      await this.store.log.ready;
      const notAdded = [];
      // A folder's files come in no order.
      for (const file of files.sort((a, b) => pathOf(a).localeCompare(pathOf(b)))) {
        try {
          if (!(await this.store.add(file))) notAdded.push(t("again", { name: file.name }));
        } catch (error) {
          notAdded.push(t("unread", { name: file.name, reason: messageOf(error) }));
        }
      }
      this.notAdded = notAdded;
    });

  private saveButton(
    testid: string,
    label: string,
    make: (contents: ClassContents) => Promise<Download>,
  ) {
    const save = async () => {
      const { name, base64 } = await make(this.store.contents());
      download(name, fromBase64(base64));
    };
    return html`<button class="al-button" data-testid=${testid}
      @click=${(event: MouseEvent) => event.detail < 2 && this.workNext(save)}>${label}</button>`;
  }

  protected override render() {
    const { overview, view } = this;
    const { learners = [], skipped = [], notices = [] } = overview?.report ?? {};
    const hidden = Boolean(view.anonymous && learners.length);
    const summary = overview && [
      note("info", t("graded", { count: learners.length, files: overview.files.length })),
      hidden ? nothing : this.notAdded.map((reason) => note("warn", reason)),
    ];
    return html`<div class="al-panel al-stack al-teacher">
      ${hidden ? nothing : this.toolbar()}
      ${this.store.log.failure ? note("bad", t("notKept")) : nothing}
      <div role="status" class="al-stack al-teacher-tight" data-testid="graded">
        ${this.workStatus() ?? summary ?? this.notAdded.map((reason) => note("warn", reason))}
      </div>
      ${hidden || view.tab !== "byClass" ? nothing : noticesView(notices, skipped, this.store)}
      <al-rerun ?hidden=${hidden} .jobs=${overview?.to_rerun ?? []}
        @result=${(event: CustomEvent<Result>) => this.store.keepRerun(event.detail)}
        @running=${(event: CustomEvent<boolean>) => {
          this.rerunning = event.detail;
        }}></al-rerun>
      ${overview ? this.tabs(hidden ? NAMELESS : TABS) : nothing}
      ${overview ? this.tab(overview) : nothing}
    </div>`;
  }

  private toolbar() {
    const { report, with_feedback: count = 0 } = this.overview ?? {};
    const file = (testid: string, label: string, kind: "table" | "prose" | "feedback") =>
      this.saveButton(testid, label, (contents) =>
        call("classroom.class_file", { contents, kind }),
      );
    return html`<div class="al-row">
      ${fileButton(t("choose"), this.add, { multiple: true, testid: "notebooks" })}
      ${fileButton(t("chooseFolder"), this.add, { folder: true, testid: "folder" })}
      ${report?.learners.length ? [file("csv", t("csv"), "table"), file("prose", t("prose"), "prose")] : nothing}
      ${count ? file("feedback", t("feedback", { count }), "feedback") : nothing}
    </div>`;
  }

  private tabs(tabs: readonly View["tab"][]) {
    const { anonymous = false, tab: shown } = this.view;
    const hide = html`<button class="al-button al-teacher-hide" data-testid="anonymous"
      aria-pressed=${anonymous} @click=${() => this.show({ anonymous: !anonymous })}>${t("hideNames")}</button>`;
    return html`<div class="al-row al-teacher-tabs">
      ${tabs.map(
        (
          tab,
        ) => html`<button class="al-button" data-testid=${tab} aria-pressed=${tab === this.view.tab}
          @click=${() => this.show({ tab })}>${t(tab)}</button>`,
      )}
      ${NAMELESS.includes(shown) && this.overview?.report.learners.length ? hide : nothing}
    </div>`;
  }

  private tab({ report, legend, files }: Overview) {
    const { tab } = this.view;
    const table = () => tableView(report, legend, this.props.titles, this.open);
    if (tab === "files") {
      const unread = report.ungraded.flatMap((row) =>
        row.files.map((file) => ({ file, learner: row.name })),
      );
      return filesView([...files, ...unread], this.store);
    }
    if (!report.learners.length) {
      return [note("warn", t("nobody")), report.ungraded.length ? table() : nothing];
    }
    if (tab === "byQuestion") return this.byQuestion();
    if (tab === "byLearner") return this.byLearner(report.learners);
    return [this.view.anonymous ? nothing : table(), mistakesView(report, this.open)];
  }

  private byQuestion() {
    const { exercise = "", question, view } = this;
    const isShown = question?.exercise === exercise;
    return html`<div class="al-row al-teacher-choice">
        ${selectField(t("exercise"), this.exercises(), exercise, (id) => this.show({ exercise: id }), { testid: "exercise" })}
      </div>
      ${isShown ? (view.anonymous ? anonymousView(question) : questionView(question, this.store)) : nothing}`;
  }

  private byLearner(learners: Overview["report"]["learners"]) {
    const { learner: name = "", portfolio } = this;
    const options = learners.map(({ name, readings }): Option => {
      const count = toRead(Object.values(readings));
      return [name, count ? t("withUnread", { name, count }) : name];
    });
    const file = (kind: "markdown" | "feedback", label: string) =>
      this.saveButton(`own-${kind}`, label, (contents) =>
        call("classroom.learner_file", { contents, name, kind }),
      );
    return html`<div class="al-row al-teacher-choice">
        ${selectField(t("learner"), options, name, (learner) => this.show({ learner }), { testid: "learner" })}
        ${file("markdown", t("markdown"))} ${file("feedback", t("ownFeedback"))}
      </div>
      ${portfolio?.learner === name ? learnerView(portfolio, this.props.titles, this.store) : nothing}`;
  }
}
