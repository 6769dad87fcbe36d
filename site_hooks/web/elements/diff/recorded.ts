import { html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { readBase64 } from "../../lib/bytes";
import { fileButton } from "../../lib/file-button";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { parsed } from "../../lib/parsed";
import { translator } from "../../lib/strings";
import { call } from "../../runtime/client";
import { atStake, mayShow, noteSeen } from "../exercise/ask-first";
import { gradeAndRecord } from "../exercise/attempt";
import { Standing } from "../exercise/standing";
import type { Answer, ExerciseProps, Finding } from "../exercise/types";
import { findingView } from "../exercise/views";
import strings from "./strings.json";

const t = translator(strings);

/** An exercise of 73.3: it gathers its own answer, which is graded and recorded like any other. */
export abstract class RecordedExercise extends NotebookElement<ExerciseProps> {
  @state() private graded?: { value: string; findings: Finding[] };
  /** The command box's files that hold the lesson's run. */
  @state() private saved: string[] = [];
  private filesAsked = "";
  protected readonly standing = new Standing(this, () => this.props);

  /** Whether the latest job was Record, whose news belongs by that button and not at the top. */
  private recording = false;

  protected abstract get answer(): Answer;

  /** `origin` tells one run or file from another, which their bytes cannot. */
  protected abstract artifactKept(name: string, origin: string): void;

  protected artifact(name: string): string {
    return notebook.latest({ exercise: this.props.id, kind: "artifact", field: name })?.value ?? "";
  }

  protected override willUpdate(): void {
    const small = notebook.entries({ kind: "file" }).filter((file) => !notebook.isLarge(file));
    const ids = small.map(({ id }) => id).join();
    if (ids === this.filesAsked) return;
    this.filesAsked = ids;
    const files = Object.fromEntries(small.map(({ field, value }) => [field, value]));
    // Only an offer: the other two ways to get an artifact report any trouble.
    call("prediction.own_artifacts", { files }).then(
      (paths) => {
        this.saved = paths;
      },
      () => {},
    );
  }

  /** The ways to get the lesson's artifact: run it now, take the command box's, or open a file. */
  protected artifactButtons(runLabel: string, name: string) {
    const textOf = (data = "") => call("prediction.artifact_text", { data });
    const make = () => this.keep(name, `run ${Date.now()}`, () => call("prediction.run", {}));
    const use = (path: string) => this.keep(name, path, () => textOf(notebook.files()[path]));
    const open = (file: File) =>
      this.keep(name, `${file.name} ${file.lastModified}`, async () =>
        textOf(await readBase64(file)),
      );
    return html`
      <button class="al-button al-primary" data-testid="make-run" @click=${make}>${runLabel}</button>
      ${this.saved.map(
        (path) =>
          html`<button class="al-button" @click=${() => use(path)}>${t("use", { path })}</button>`,
      )}
      ${fileButton(t("open"), ([file]) => file && open(file))}
    `;
  }

  private async keep(name: string, origin: string, fetchText: () => Promise<string>) {
    const place = this.querySelector<HTMLElement>(".al-asks") ?? this;
    const judged = atStake(this.props.alsoShows);
    this.work(() => judged); // So that a slow start of Python is announced.
    if (!(await mayShow(place, judged))) return;
    await this.workNext(async () => {
      this.recording = false;
      const text = await fetchText();
      noteSeen(this.props.alsoShows);
      await notebook.keepArtifact(this.props, name, text);
      this.artifactKept(name, origin);
    });
  }

  protected artifactStatus() {
    return this.recording ? undefined : this.workStatus();
  }

  protected submit = () =>
    this.work(async () => {
      this.recording = true;
      const { props, answer } = this;
      const { findings } = await gradeAndRecord(props, answer);
      this.graded = { value: JSON.stringify(answer), findings: findings.filter(({ ok }) => !ok) };
    });

  /** Whether it passed is read from the notebook, so that it is the same after a reload. */
  protected verdict() {
    const { answer, graded, standing } = this;
    const waiting = this.recording && this.workStatus();
    if (waiting) return waiting;
    const sent = parsed<Answer>(standing.lastAttempt?.value);
    if (!sent) return nothing;
    if (Object.entries(answer).some(([name, text]) => text !== (sent[name] ?? ""))) {
      return note("info", t("edited"));
    }
    return html`${graded?.value === JSON.stringify(answer) ? graded.findings.map(findingView) : nothing}
      ${standing.verdict(t("passed"), t("notYet"))}`;
  }
}
