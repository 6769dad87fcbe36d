/** One request with its reply, and how the run began and ended. */

import { html, nothing, type TemplateResult } from "lit";
import { language, translator } from "../../lib/strings";
import type { ConversationView, RequestView, Span } from "../../python/conversations/view";
import type { Detail } from "../../python/view";
import { faultView, messageView } from "./messages";
import strings from "./strings.json";

const t = translator(strings);

/** So many messages that were sent before are shown unasked. */
const FEW = 2;
const MOST_UNFOLDED = 300;

/** "new" leaves out what was sent before, "recent" folds it, and "all" shows it. */
export type Extent = "new" | "recent" | "all";

export const count = (number: number) => number.toLocaleString(language);

/** In the server's own tokens, where the log has them. */
export const sizeOf = ({ size, tokens }: RequestView) =>
  tokens
    ? t("tokens", { sent: count(tokens.sent), cached: count(tokens.cached) })
    : t("bytes", { size: count(size) });

const indexes = ({ start, end }: Span) => Array.from({ length: end - start }, (_, i) => start + i);

export function exchangeView(
  view: ConversationView,
  at: number,
  extent: Extent,
  unfold: () => void,
): TemplateResult {
  const request = view.requests[at] as RequestView;
  const fault = view.marked === at && view.fault?.part !== "end" ? view.fault : null;
  const sent = request.sent.flatMap(indexes);
  const shown = shownOf(
    sent,
    request,
    view.requests[request.follows ?? -1],
    extent,
    fault?.message,
  );
  const inMessage = fault && shown.some((index) => index === fault.message);
  const folded = sent.length - shown.length;
  const over = view.limit !== null && request.size > view.limit;
  const message = (index: number) =>
    messageView(view, index, index === fault?.message ? fault.text : "");
  return html`${at === 0 ? detailsView(view.opening) : nothing}
    <div class="al-card al-request ${fault?.part === "request" && !inMessage ? "al-at-fault" : ""}"
      data-request=${at + 1} ?data-aside=${request.aside !== null} tabindex="-1">
      <div class="al-card-head">
        <strong>${t("request", { number: at + 1 })}</strong>
        <span class="al-muted">${t(sent.length === 1 ? "message" : "messages", { count: count(sent.length) })}</span>
        <span class=${over ? "al-badge al-bad" : "al-muted"}>${sizeOf(request)}</span>
        ${request.aside ? html`<span class="al-badge al-info" data-testid="aside">${request.aside}</span>` : nothing}
        ${request.compacted ? html`<span class="al-badge al-warn">${t("compacted")}</span>` : nothing}
        ${request.dropped ? html`<span class="al-badge al-warn">${t("dropped", { count: request.dropped })}</span>` : nothing}
      </div>
      ${
        request.tools.length && (extent !== "new" || request.follows === null)
          ? html`<div class="al-muted al-card-line">${t("tools")} <span class="al-mono">${request.tools.join(", ")}</span></div>`
          : nothing
      }
      ${
        folded && extent === "recent"
          ? html`<button class="al-card-line al-unfold" @click=${unfold}>${t("unfold", { count: count(folded) })}</button>`
          : nothing
      }
      ${folded && extent === "all" ? html`<div class="al-muted al-card-line">${t("tooMany", { count: count(folded) })}</div>` : nothing}
      ${shown.map(message)} ${fault?.part === "request" && !inMessage ? faultView(fault.text) : nothing}
      ${extent === "new" ? nothing : bodyView(request.body)}
    </div>
    ${replyView(view, request, fault?.part === "reply" && !inMessage ? fault.text : "", extent)}
    ${detailsView(request.afterwards)}`;
}

function shownOf(
  sent: number[],
  request: RequestView,
  previous: RequestView | undefined,
  extent: Extent,
  atFault?: number | null,
): number[] {
  if (extent === "all") return sent.slice(-MOST_UNFOLDED);
  // Alone, a request shows the reply that it sends back, beside the results that answer it.
  const from = extent === "recent" ? (previous?.reply.start ?? 0) : request.new.start;
  const recent = sent.filter((index) => index >= from || index === atFault);
  const isShort = extent === "recent" && sent.length - recent.length <= FEW;
  return (isShort ? sent : recent).slice(-MOST_UNFOLDED);
}

function replyView(view: ConversationView, request: RequestView, fault: string, extent: Extent) {
  const { reply, refusal, reply_body } = request;
  if (reply.end === reply.start && !refusal) {
    return html`${faultView(fault)}<p class="al-muted al-no-reply">${t("noReply")}</p>`;
  }
  return html`<div class="al-card al-reply ${fault ? "al-at-fault" : ""}" ?data-aside=${request.aside !== null}>
    <div class="al-card-head">
      <strong>${t(refusal ? "refused" : "reply")}</strong>
      ${request.stop ? html`<span class="al-muted al-mono">${request.stop}</span>` : nothing}
    </div>
    ${refusal ? html`<div class="al-card-line al-message-text al-mono">${refusal}</div>` : nothing}
    ${indexes(reply)
      .slice(-MOST_UNFOLDED)
      .map((index) => messageView(view, index))}
    ${faultView(fault)} ${extent === "new" ? nothing : bodyView(reply_body)}
  </div>`;
}

export function endingView({ ending, fault }: ConversationView) {
  const text = fault?.part === "end" ? fault.text : "";
  if (!ending.length && !text) return nothing;
  return html`<div class="al-card al-ending ${text ? "al-at-fault" : ""}" data-testid="ending">
    <div class="al-card-head"><strong>${t("ending")}</strong></div>
    ${detailsView(ending)} ${faultView(text)}
  </div>`;
}

export function detailsView(details: Detail[]) {
  return details.map(
    ({ label, text }) => html`<div class="al-logged">
      <span class="al-label al-muted">${label}</span>
      <pre class="al-pre" tabindex="0">${text.trimEnd()}</pre>
    </div>`,
  );
}

function bodyView(json: string | null) {
  if (json === null) return nothing;
  return html`<div class="al-card-line al-body"><details class="al-more">
    <summary>${t("json")}</summary>
    <pre class="al-pre" tabindex="0">${json}</pre>
  </details></div>`;
}
