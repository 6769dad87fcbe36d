import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { copy } from "../../lib/clipboard";
import { earlierVersions } from "../../lib/earlier";
import { isSubmit, messageOf, typed } from "../../lib/element";
import { note } from "../../lib/note";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { parsed } from "../../lib/parsed";
import { type Option, selectField } from "../../lib/select-field";
import type { ChatView, ChatSettings as Settings } from "../../python/page/labs";
import { call } from "../../runtime/client";
import { chatView, replyBox } from "./chat";
import { keyOf, missingFrom, type Request, replyField, requestsIn, withChat } from "./chats";
import { budget, t, toggle } from "./controls";
import { CHATBOT, MOVES, restartMoves, savedMoves, saveMoves } from "./saved-moves";

/** The ReAct chatbot. The model is the script, or the learner, who may paste from any chatbot. */
@customElement("al-react-lab")
export class ReactLab extends NotebookElement<{ questions: string[]; defaults: Settings }> {
  @state() private settings!: Settings;
  @state() private learnerReplies = false;
  @state() private question = "";
  @state() private notice = "";
  /** Each request as Python played it, or else why it would not. */
  private readonly played = new Map<string, ChatView | string>();

  override async connectedCallback(): Promise<void> {
    const loading = super.connectedCallback();
    this.settings = this.props.defaults;
    await loading;
    this.question ||= notebook.savedPrompt(CHATBOT, "question");
    const style = this.settings.style ?? (notebook.savedPrompt(CHATBOT, "style") || null);
    this.settings = { ...this.settings, style };
  }

  private get requests(): Request[] {
    return requestsIn(savedMoves(CHATBOT));
  }

  /** Plays the chats of an earlier visit, and those that another tab adds. */
  protected override updated(): void {
    for (const request of this.requests.filter((each) => !this.played.has(keyOf(each)))) {
      this.played.set(keyOf(request), "");
      call("labs.react", request)
        .catch(messageOf)
        .then((chat) => {
          this.played.set(keyOf(request), chat);
          this.requestUpdate();
        });
    }
  }

  private typeQuestion(text: string): void {
    this.question = text;
    notebook.savePrompt(CHATBOT, "question", text);
  }

  private ask(question: string): void {
    const request = { question, settings: this.settings, replies: this.learnerReplies ? [] : null };
    this.work(async () => {
      await this.send(request);
      if (this.question === question) this.typeQuestion("");
    });
  }

  private answer(request: Request, field: string): void {
    const reply = notebook.drafts(CHATBOT.id)[field] ?? "";
    this.work(async () => {
      await this.send({ ...request, replies: [...(request.replies ?? []), reply] }, request);
      if (notebook.drafts(CHATBOT.id)[field] === reply) notebook.saveDraft(CHATBOT, field, "");
    });
  }

  private async send(asked: Request, continued?: Request): Promise<void> {
    const chat = await call("labs.react", asked);
    const request = { ...asked, question: chat.question };
    this.played.set(keyOf(request), chat);
    saveMoves(CHATBOT, withChat(this.requests, request, continued));
    this.notice = summary(chat);
    if (chat.stop) notebook.keepArtifact(CHATBOT, chat.command, chat.artifact);
    if (!request.replies) return;
    if (chat.stop) this.focusOn("[name=question]");
    else this.focusOn(`[data-chat="${this.requests.map(keyOf).indexOf(keyOf(request))}"] textarea`);
  }

  private clear(): void {
    restartMoves(CHATBOT, []);
    this.notice = t("cleared");
    this.focusOn("[name=question]");
  }

  private async focusOn(selector: string): Promise<void> {
    await this.updateComplete;
    this.querySelector<HTMLElement>(selector)?.focus();
  }

  protected override render() {
    const { requests } = this;
    const describe = (value: string) =>
      missingFrom(requests, requestsIn(parsed(value)))
        .map(({ question, replies }) => [question, ...(replies ?? [])].join("\n"))
        .join("\n\n");
    const onRestore = (value: string) =>
      restartMoves(CHATBOT, [...requests, ...missingFrom(requests, requestsIn(parsed(value)))]);
    return html`<div class="al-panel al-stack">
      ${this.switches()}
      <div class="al-ask">
        <label class="al-field">
          <span class="al-label">${t("question")}</span>
          <input
            class="al-input"
            name="question"
            .value=${live(this.question)}
            @input=${(event: Event) => this.typeQuestion(typed(event))}
            @keydown=${(event: KeyboardEvent) => isSubmit(event) && this.ask(this.question)}
          />
        </label>
        ${this.button("ask", t("ask"), () => this.ask(this.question), "al-primary")}
      </div>
      <div class="al-row al-suggestions" role="group" aria-label=${t("suggestions")}>
        ${this.props.questions.map((question) => this.button("suggestion", question, () => this.ask(question)))}
      </div>
      <div role="status">
        ${this.workStatus() ?? (this.notice && html`<p class="al-muted al-notice">${this.notice}</p>`)}
      </div>
      ${repeat(
        requests,
        (_, index) => requests.length - index,
        (request, index) => this.chat(request, index),
      )}
      ${requests.length ? html`<div>${this.button("clear", t("clear"), () => this.clear())}</div>` : nothing}
      ${earlierVersions(CHATBOT, MOVES, { label: t("clearedChats"), describe, onRestore })}
    </div>`;
  }

  /** Every unfinished chat has a box of its own. */
  private chat(request: Request, index: number) {
    const chat = this.played.get(keyOf(request)) ?? "";
    if (typeof chat === "string") return note("bad", chat && `${request.question}: ${chat}`);
    const { nextPrompt: prompt } = chat;
    if (!prompt) return chatView(chat);
    const drafts = notebook.drafts(CHATBOT.id);
    // The first release had one box, for the newest chat.
    const field = index === 0 && drafts.reply ? "reply" : replyField(request);
    const reply = drafts[field] ?? "";
    const box = replyBox(prompt, reply, {
      type: (text) => notebook.saveDraft(CHATBOT, field, text),
      send: !this.busy && reply.trim() ? () => this.answer(request, field) : null,
      copy: async () => {
        this.notice = await copy(prompt);
      },
    });
    return html`<div class="al-stack" data-chat=${index}>${chatView(chat)} ${box}</div>`;
  }

  private switches() {
    const { settings } = this;
    const set = (name: keyof Settings) => (value: boolean | number | string) => {
      this.settings = { ...this.settings, [name]: value };
    };
    const typeStyle = (event: Event) => {
      set("style")(typed(event));
      notebook.savePrompt(CHATBOT, "style", typed(event));
    };
    const models = (["scripted", "learner"] as const).map((model): Option => [model, t(model)]);
    const setModel = (model: string) => {
      this.learnerReplies = model === "learner";
    };
    return html`<div class="al-switches">
      ${selectField(t("model"), models, this.learnerReplies ? "learner" : "scripted", setModel, { name: "model" })}
      ${budget("max_iterations", t("maxIterations"), settings.max_iterations, set("max_iterations"))}
      <div class="al-stack">
        ${toggle("react", t("useReact"), settings.react, set("react"))}
        ${toggle("naive", t("naive"), settings.naive, set("naive"))}
      </div>
      <label class="al-field">
        <span class="al-label">${t("style")}</span>
        <input
          class="al-input"
          name="style"
          placeholder=${t("styleExample")}
          .value=${live(settings.style ?? "")}
          @input=${typeStyle}
        />
      </label>
    </div>`;
  }
}

function summary({ stop, answer, iterations }: ChatView): string {
  if (stop) return answer === null ? t("noAnswer") : t("answered", { answer });
  const observation = iterations.at(-1)?.observation;
  return observation ? `Observation: ${observation}` : t("yourMove");
}
