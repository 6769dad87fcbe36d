import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { readBase64 } from "../../lib/bytes";
import { earlierVersions } from "../../lib/earlier";
import { CourseElement, messageOf } from "../../lib/element";
import { fileButton } from "../../lib/file-button";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { translator } from "../../lib/strings";
import { call } from "../../runtime/client";
import { Driver, type Host } from "./driver";
import { area, button, choice, wholeFlags } from "./fields";
import { jobOf, type Panel, panelFor, type Recording, runsCode } from "./job";
import * as kept from "./kept";
import "./model.css";
import { nextRequest } from "./next-request";
import { question } from "./question";
import { results, status } from "./results";
import { rememberedServer, rememberServer, type Server, serverFields } from "./server";
import strings from "./strings.json";

const t = translator(strings);

const SOURCES = ["fromRecording", "fromServer", "fromChatbot"] as const;
type Source = (typeof SOURCES)[number];

interface Props {
  panel: Panel;
  command: string;
  recordings: Recording[];
  /** `command` is in the page's language, and the recordings are not. */
  isTranslated?: boolean;
  toReplay?: boolean;
}

/** Runs a command with a real model: a recording, the learner's server, or any chatbot. */
@customElement("al-model")
export class ModelPanel extends CourseElement<Props> {
  /** Files that the page around the panel supplies, as text by name. Start reads them. */
  @property({ attribute: false }) files: Record<string, string> = {};
  /** The recording to offer first, by name. */
  @property({ attribute: false }) suggested = "";
  @state() private source: Source = "fromRecording";
  @state() private command = "";
  @state() private recordings: Recording[] = [];
  @state() private recording?: Recording;
  @state() private server: Server = rememberedServer();
  @state() private approved = false;
  @state() private remark = "";
  @state() private driver?: Driver;
  /** Only `post.ts` uses it. It is never saved and never handed to Python. */
  @state() private key = "";
  /** The run on show remembers these, so looking at another tab does not disturb it. */
  private ranFrom?: Source;
  private ranWithApproval = false;

  private readonly host: Host = {
    requestUpdate: () => this.requestUpdate(),
    objection: () => (this.ranWithApproval && !this.approved ? t("approveFirst") : ""),
    approvesAll: () => this.approved,
    progressed: (detail) =>
      this.dispatchEvent(new CustomEvent("model-outcome", { detail, bubbles: true })),
    keep: (run) => kept.keepLastRun(this.props.panel, run),
  };

  override connectedCallback(): void {
    super.connectedCallback();
    this.untilRemoved(notebook.subscribe(() => this.requestUpdate()));
    addEventListener("pagehide", this.forgetKey);
    this.untilRemoved(() => removeEventListener("pagehide", this.forgetKey));
    this.recordings = this.props.recordings;
    this.command = this.props.command;
    if (this.recordings[0]) this.choose(this.recordings[0]);
    else this.source = "fromServer";
    if (this.props.isTranslated && !this.props.toReplay) this.source = "fromChatbot";
  }

  /** The Back button restores a page with its memory, and a run in progress holds the key too. */
  private forgetKey = (): void => {
    if (this.driver?.server) this.driver.stop();
    this.key = "";
    this.performUpdate();
  };

  private get panel(): Panel {
    return panelFor(this.props.panel, this.command);
  }

  private get commandField(): string {
    return `${this.props.panel}:command`;
  }

  private get busy(): boolean {
    return this.driver !== undefined && this.driver.doing !== "nothing";
  }

  /** Code needs a yes, unless it ships with the course or is a task that the learner named. */
  private get needsApproval(): boolean {
    if (this.panel === "workshop") return false; // Its host asks before each edit is run.
    const replaying = this.source === "fromRecording";
    if (replaying && this.recording?.data === undefined) return false;
    return this.panel === "task" ? replaying : runsCode(this.panel);
  }

  /** A server's run that stopped at a request. */
  private get stalled(): boolean {
    return !!(this.driver?.server && this.driver.failure && this.driver.next) && !this.busy;
  }

  /** The key may be corrected between two tries. Nothing else may. */
  private get changed(): boolean {
    const started = [this.driver?.server, this.driver?.job.command];
    return JSON.stringify(started) !== JSON.stringify([this.server, this.command]);
  }

  /** A run may wait at a question while the fields are given another server's key. */
  private keyFor({ address }: Server): () => string {
    return () => (this.server.address === address ? this.key : "");
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const offered = [this.props.command, this.recording?.command];
    if (changed.has("source") && this.props.isTranslated && offered.includes(this.command)) {
      this.command = offered[Number(this.source === "fromRecording")] ?? this.command;
    }
    const untouched = !this.driver && this.command === this.recording?.command;
    if (!changed.has("suggested") || !untouched || this.recording?.data !== undefined) return;
    const suggested = this.recordings.find(({ name }) => name === this.suggested);
    this.recording = suggested ?? this.recordings[0];
    this.command = this.recording?.command ?? this.command;
  }

  private choose(recording?: Recording): void {
    notebook.keepDraft(kept.OWNER, this.commandField);
    this.recording = recording;
    this.command = recording?.command ?? this.command;
  }

  private async open([file]: File[]): Promise<void> {
    if (!file) return;
    this.remark = "";
    try {
      const data = await readBase64(file);
      const about = await call("model.describe", { data });
      const opened = { ...about, name: file.name, data };
      this.recordings = [...this.props.recordings, opened];
      this.choose(opened);
    } catch (error) {
      this.remark = `${file.name}: ${messageOf(error)}`;
    }
  }

  private openKept({ recording }: kept.LastRun): Promise<void> {
    this.source = "fromRecording";
    return this.open([new File([recording], t("last"))]);
  }

  private restore(run: kept.LastRun): void {
    if (!run.pasted) return void this.openKept(run);
    this.source = "fromChatbot";
    this.start(run);
  }

  private async start(unfinished?: kept.LastRun): Promise<void> {
    await notebook.ready;
    if (this.busy) return;
    const { source, recording } = this;
    this.command = unfinished?.command ?? this.command;
    this.remark = source === "fromRecording" && !recording ? t("openFirst") : "";
    if (this.needsApproval && !this.approved) this.remark = t("approveFirst");
    if (this.remark) return;
    this.ranFrom = source;
    this.ranWithApproval = this.needsApproval;
    const job = jobOf(this.props.panel, this.command, this.files);
    this.driver = new Driver(
      this.host,
      { ...job, files: unfinished?.files ?? job.files },
      unfinished,
    );
    if (source === "fromServer") this.driver.converse(this.server, this.keyFor(this.server));
    else if (source === "fromChatbot") this.driver.paste();
    else if (recording) this.driver.replay(recording);
  }

  private focusStart(): void {
    this.querySelector<HTMLElement>(".al-primary")?.focus();
  }

  protected override render() {
    const { driver } = this;
    return html`<div class="al-panel al-stack">
      <div class="al-row" role="group" aria-label=${t("source")}>
        ${SOURCES.map(
          (source) =>
            html`<button
              class="al-button"
              data-testid="model-${source}"
              aria-pressed=${source === this.source}
              @click=${() => Object.assign(this, { source, remark: "" })}
            >
              ${t(source)}
            </button>`,
        )}
      </div>
      <p class="al-muted">${wholeFlags(t(`${this.source}Help`))}</p>
      ${this.sourceFields()}
      ${this.commandBox()}
      ${this.needsApproval || this.panel === "workshop" ? this.approval() : nothing}
      ${this.buttons()}
      <div role="status" class="al-stack" data-testid="model-status">
        ${note("info", this.remark || (this.stalled && this.changed ? t("changedSince") : ""))}
        ${driver ? status(driver, this.ranFrom === "fromChatbot") : nothing}
      </div>
      ${
        driver?.progress
          ? html`<al-spoiler .shows=${[driver.job.command, driver.progress.view]}>
              ${results(
                driver.progress,
                question(driver, this.props.panel, () => this.focusStart()),
              )}
              ${nextRequest(
                driver,
                this.props.panel,
                (remark) => Object.assign(this, { remark }),
                () => this.focusStart(),
              )}
            </al-spoiler>`
          : nothing
      }
      ${kept.earlierRuns(this.props.panel, (run) => this.restore(run))}
    </div>`;
  }

  private commandBox() {
    const type = (command: string) => {
      this.command = command;
      notebook.saveDraft(kept.OWNER, this.commandField, command);
    };
    const options = { shown: this.command, onRestore: type };
    return html`${area("command", this.command, type)}
      ${earlierVersions(kept.OWNER, this.commandField, options)}`;
  }

  private sourceFields() {
    if (this.source === "fromChatbot") return nothing;
    if (this.source === "fromServer") {
      const change = (server: Server, key: string) => {
        rememberServer(server);
        Object.assign(this, { server, key });
      };
      const hasTools = this.props.panel !== "react";
      return serverFields({ server: this.server, key: this.key, hasTools, change });
    }
    const { recordings, recording } = this;
    const options = Object.fromEntries(recordings.map((r, i) => [i, `${r.name} (${r.model})`]));
    const chosen = String(recording ? recordings.indexOf(recording) : "");
    const choose = (index: string) => this.choose(recordings[Number(index)]);
    return html`<div class="al-row al-model-recordings">
      ${recordings.length ? choice("recording", options, chosen, choose) : nothing}
      ${fileButton(t("open"), (files) => this.open(files), { testid: "model-file" })}
    </div>`;
  }

  private approval() {
    const toggle = () => {
      this.approved = !this.approved;
      if (!this.approved && this.ranWithApproval) this.driver?.stop();
    };
    return html`<label class="al-check">
      <input type="checkbox" data-testid="model-approve" .checked=${this.approved} @change=${toggle} />
      ${t(this.panel === "task" ? "approveTask" : this.panel === "workshop" ? "approveAll" : "approve")}
    </label>`;
  }

  private buttons() {
    const { driver, busy, source } = this;
    const last = kept.lastRun(this.props.panel);
    const onShow = driver && driver.began === last?.began;
    const canResume = last?.pasted && source === "fromChatbot" && !onShow && !busy;
    /** These buttons are about to go, and must not take the keyboard's place with them. */
    const leaving = (act: () => unknown) => () => {
      this.focusStart();
      act();
    };
    return html`<div class="al-row">
      <button class="al-button al-primary" data-testid="model-start" aria-disabled=${busy} @click=${() => this.start()}>
        ${t(source === "fromRecording" ? "replay" : "start")}
      </button>
      ${button(
        "stop",
        busy,
        leaving(() => driver?.stop()),
      )}
      ${button(
        "retry",
        this.stalled && !this.changed,
        leaving(() => driver?.converse(this.server, this.keyFor(this.server))),
      )}
      ${button(
        "resume",
        canResume,
        leaving(() => this.start(last)),
      )}
      ${button("openLast", source === "fromRecording" && last, () => last && this.openKept(last))}
    </div>`;
  }
}
