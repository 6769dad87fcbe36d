/** One question of the ReAct lab: the answer, and the process log beside it. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { typed } from "../../lib/element";
import type { Iteration } from "../../python/labs/react/loop";
import type { ChatView } from "../../python/page/labs";
import { block, button, disclosure, saveButton, t } from "./controls";
import { beat } from "./turns";

export function chatView(chat: ChatView) {
  return html`<div class="al-panel al-chat" data-testid="chat">
    <div class="al-stack">
      <p class="al-bubble al-asked"><span class="al-sr-only">${t("question")}: </span>${chat.question}</p>
      ${chat.stop ? ending(chat) : nothing}
    </div>
    <div class="al-stack" role="group" aria-label=${t("processLog")}>
      ${chat.exchanges.map(([prompt, reply], index) => {
        const iteration = chat.iterations[index];
        return html`<div class="al-turn" data-testid="iteration">
          <strong>${iteration ? t("iteration", { number: index + 1 }) : t("oneCall")}</strong>
          ${iteration ? iterationView(iteration) : nothing}
          ${disclosure(t("exactPrompt"), prompt)} ${disclosure(t("exactReply"), reply)}
        </div>`;
      })}
    </div>
  </div>`;
}

interface ReplyActions {
  type(text: string): void;
  send: (() => void) | null;
  copy(): void;
}

/** Where the learner, as the model, answers an unfinished chat's next prompt. */
export function replyBox(prompt: string, reply: string, { type, send, copy }: ReplyActions) {
  return html`<div class="al-panel al-stack al-reply-box">
    <span class="al-label">${t("promptForYou")}</span>
    ${block(t("promptForYou"), prompt)}
    <label class="al-field">
      <span class="al-label">${t("yourReply")}</span>
      <textarea
        class="al-input al-mono"
        name="reply"
        placeholder=${"Reason: …\nAct: search: …"}
        spellcheck="false"
        .value=${live(reply)}
        @input=${(event: Event) => type(typed(event))}
      ></textarea>
    </label>
    <div class="al-row">
      ${button("send-reply", t("send"), send, true)} ${button("copy", t("copy"), copy)}
    </div>
  </div>`;
}

function ending({ answer, stop, replies, artifact, command }: ChatView) {
  return html`${
    answer === null
      ? html`<p class="al-note al-bad" data-testid="no-answer">${t("noAnswer")}</p>`
      : html`<p class="al-bubble" data-testid="answer">${answer}</p>`
  }
    <div class="al-row">
      <span class="al-badge al-mono ${stop === "finished" ? "al-ok" : "al-bad"}">${stop}</span>
      <span class="al-badge">${t(replies === null ? "scripted" : "yourReplies")}</span>
    </div>
    <div class="al-row">
      ${saveButton("save", t("download"), "react.json", artifact)}
      ${replies === null ? nothing : saveButton("save-replies", t("downloadReplies"), "replies.json", replies)}
    </div>
    ${disclosure(t("inTerminal"), command)}`;
}

function iterationView({ reason, tool, input, observation }: Iteration) {
  const act = tool === "finish" ? "FINISH" : tool;
  const tone = observation?.startsWith("Error:") ? "al-bad" : "al-info";
  return html`<div class="al-beats">
    ${beat("Reason", reason)}
    ${beat("Act", html`<span class="al-mono">${tool ? `${act}: ${input}` : input}</span>`)}
    ${observation === null ? nothing : beat("Observation", html`<p class="al-note ${tone}">${observation}</p>`)}
  </div>`;
}
