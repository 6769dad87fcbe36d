import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { download } from "../../lib/download";
import { earlierVersions } from "../../lib/earlier";
import * as notebook from "../../lib/notebook";
import { NotebookElement } from "../../lib/notebook-element";
import { parsed } from "../../lib/parsed";
import { selectField } from "../../lib/select-field";
import { translator } from "../../lib/strings";
import type { Ending, Request, Turn } from "../../python/page/be_the_model";
import { call } from "../../runtime/client";
import type { Debugger } from "./debugger";
import { type Fixtures, fixtureChoice, textBox } from "./fields";
import strings from "./strings.json";

const t = translator(strings);

const OWNER = { id: "be-the-model", version: 1 };
const ARTIFACT = "my-run.json";
const SCRIPT = "my-script.json";
const GAME = "game";
const RAW = "";

interface Game {
  fixture: string;
  replies: string[];
}

/** Be the model. The game is only the replies so far: Python replays them at every turn. */
@customElement("al-be-the-model")
export class BeTheModel extends NotebookElement<{ fixtures: Fixtures }> {
  @state() private game: Game = { fixture: "", replies: [] };
  @state() private turn?: Turn;
  @state() private tool?: string;

  override async connectedCallback(): Promise<void> {
    await super.connectedCallback();
    this.game = this.savedGames().at(-1) ?? { fixture: this.props.fixtures.first, replies: [] };
    await this.work(async () => {
      this.turn = await call("be_the_model.play", { ...this.game });
    });
  }

  /** An imported notebook may hold something else. */
  private gameIn(value: string): Game[] {
    const { fixture = "", replies } = parsed<Partial<Game>>(value) ?? {};
    const isGame = this.props.fixtures.names.includes(fixture) && Array.isArray(replies);
    return isGame ? [{ fixture, replies: replies.map(String) }] : [];
  }

  private savedGames(): Game[] {
    const saved = notebook.entries({ exercise: OWNER.id, kind: "draft", field: GAME });
    return saved.flatMap(({ value }) => this.gameIn(value));
  }

  /** Each fixture has a game of its own, which goes on from where it was left. */
  private async choose(fixture: string): Promise<void> {
    await this.idle();
    const left = this.savedGames().findLast((game) => game.fixture === fixture);
    this.play(left ?? { fixture, replies: [] });
  }

  private earlierGames() {
    const isUnderWay = ({ fixture, replies }: Game) =>
      fixture === this.game.fixture && replies.every((reply, n) => reply === this.game.replies[n]);
    const describe = (value: string) =>
      this.gameIn(value)
        .filter((game) => game.replies.length && !isUnderWay(game))
        .flatMap(({ fixture, replies }) => [fixture, ...replies])
        .join("\n");
    const onRestore = (value: string) => this.gameIn(value).map((game) => this.play(game));
    return earlierVersions(OWNER, GAME, {
      label: t("earlierGames"),
      shown: "",
      describe,
      onRestore,
    });
  }

  /** Only a move writes over the saved game. Any other change leaves it as an earlier one. */
  private play(game: Game, save = notebook.replaceDraft): Promise<void> {
    return this.work(async () => {
      this.turn = await call("be_the_model.play", { ...game });
      this.game = game;
      save(OWNER, GAME, JSON.stringify(game));
      if (!this.turn.ending) return;
      notebook.keepArtifact(OWNER, ARTIFACT, this.turn.ending.artifact);
      // The button that was pressed is gone, and the keyboard must not be left nowhere.
      await this.updateComplete;
      this.querySelector<HTMLElement>('[data-testid="download-artifact"]')?.focus();
    });
  }

  protected override render() {
    const { request, ending } = this.turn ?? {};
    const restart = () => this.play({ ...this.game, replies: [] });
    return html`<div class="al-panel al-stack" role="group" aria-label=${t("beTheModel")}>
      <div class="al-row al-debug-form">
        ${fixtureChoice(this.props.fixtures, this.game.fixture, (fixture) => this.choose(fixture))}
        ${this.button("restart", t("restart"), restart)}
      </div>
      <al-spoiler .shows=${request?.history.join("\n") ?? ending?.artifact}>
      ${request ? html`${this.requestView(request)} ${this.replyForm(request)}` : nothing}
      <div role="status">${this.workStatus() ?? this.news()}</div>
      ${ending ? this.endingView(ending) : nothing}
      </al-spoiler>
      ${this.earlierGames()}
    </div>`;
  }

  private news() {
    const { request, ending } = this.turn ?? {};
    if (ending) return html`<p class="al-note al-info">${t("ended")}</p>`;
    const latest = request?.history.at(-1);
    return latest ? html`<p class="al-sr-only">${latest}</p>` : nothing;
  }

  private requestView({ task, tools, history }: Request) {
    return html`<div class="al-panel al-stack" data-testid="request">
      <span class="al-label">${t("task")}</span>
      <p lang="en">${task}</p>
      <span class="al-label">${t("tools")}</span>
      <div lang="en">
        ${tools.map(
          ({ name, description, schema }) => html`<details class="al-more">
            <summary><span class="al-mono">${name}</span>: ${description}</summary>
            <pre class="al-pre" tabindex="0">${schema}</pre>
          </details>`,
        )}
      </div>
      <span class="al-label">${t("history")}</span>
      ${(history.length ? history : ["[]"]).map(
        (event) => html`<pre class="al-pre" tabindex="0">${event}</pre>`,
      )}
    </div>`;
  }

  private replyForm({ tools }: Request) {
    const name = this.tool ?? tools[0]?.name ?? RAW;
    const keys = tools.find((tool) => tool.name === name)?.arguments ?? [];
    const drafts = notebook.drafts(OWNER.id);
    const box = (field: string, label = field) =>
      textBox(label, drafts[field] ?? "", (text) => notebook.saveDraft(OWNER, field, text));
    const send = () => {
      const filled = Object.fromEntries(keys.map((key) => [key, drafts[key] ?? ""]));
      const reply = name === RAW ? (drafts.raw ?? "") : JSON.stringify({ name, arguments: filled });
      this.play({ ...this.game, replies: [...this.game.replies, reply] }, notebook.saveDraft);
    };
    const options = tools.map((tool): [string, string] => [tool.name, tool.name]);
    return html`
      ${selectField(t("action"), [...options, [RAW, t("raw")]], name, (tool) => {
        this.tool = tool;
      })}
      ${name === RAW ? box("raw", t("reply")) : keys.map((key) => box(key))}
      <div>
        ${this.button("propose", t("propose"), send, "al-primary")}
      </div>
    `;
  }

  private endingView({ view, scores, artifact, script }: Ending) {
    const debug = () =>
      document.querySelector<Debugger>("al-debugger")?.openArtifact(ARTIFACT, artifact);
    const replay = `agent-learning run --fixture ${this.game.fixture} --script ${SCRIPT}`;
    return html`<al-trace .view=${view}></al-trace>
      <div class="al-row" data-testid="scores">
        ${scores.map(
          ([
            dimension,
            passed,
          ]) => html`<span class="al-badge al-mono ${passed ? "al-ok" : "al-bad"}">
            ${passed ? "✓" : "✗"} ${dimension}: ${passed}
          </span>`,
        )}
      </div>
      <div class="al-row">
        ${this.button("download-artifact", t("saveArtifact"), () => download(ARTIFACT, artifact))}
        ${this.button("download-script", t("saveScript"), () => download(SCRIPT, script))}
        ${this.button("debug", t("debug"), debug)}
      </div>
      <span class="al-muted">${t("replay")}</span>
      <pre class="al-pre" tabindex="0">${`agent-learning audit ${ARTIFACT}\n${replay}`}</pre>`;
  }
}
