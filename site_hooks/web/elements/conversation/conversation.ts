import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { CourseElement, typed } from "../../lib/element";
import { note } from "../../lib/note";
import { translator } from "../../lib/strings";
import type { ConversationView, RequestView } from "../../python/conversations/view";
import { count, detailsView, endingView, exchangeView, sizeOf } from "./exchange";
import strings from "./strings.json";

const t = translator(strings);

/** A longer conversation is drawn so many requests at a time, and its bars are a sample. */
const PAGE = 40;
const MOST_REMARKS = 30;

/** A conversation, one request at a time or all in a column, with the size of each request. */
@customElement("al-conversation")
export class Conversation extends CourseElement<{ view?: ConversationView; whole?: boolean }> {
  @property({ attribute: false }) view?: ConversationView;
  @property({ type: Boolean }) whole = false;
  /** A run that is still growing is shown at its newest request. */
  @property({ type: Boolean }) live = false;
  @state() private at = 0;
  @state() private unfolded = false;
  @state() private printing = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.view ??= this.props.view;
    this.whole ||= this.props.whole ?? false;
    // Paper cannot be stepped through.
    const onPrint = ({ type }: Event) => {
      this.printing = type === "beforeprint";
      this.performUpdate();
    };
    for (const type of ["beforeprint", "afterprint"]) {
      addEventListener(type, onPrint);
      this.untilRemoved(() => removeEventListener(type, onPrint));
    }
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("view")) this.goTo(this.view?.marked ?? (this.live ? this.length : 0));
  }

  private get length(): number {
    return this.view?.requests.length ?? 0;
  }

  private goTo(at: number): void {
    this.at = Math.max(0, Math.min(at, this.length - 1));
    this.unfolded = false;
  }

  /** For a control that is far from the request, or about to go. */
  private async focusOn(at: number, unfolded = false): Promise<void> {
    this.goTo(at);
    this.unfolded = unfolded;
    await this.updateComplete;
    this.querySelector<HTMLElement>(`[data-request="${at + 1}"]`)?.focus();
  }

  protected override render() {
    const { view, at, length } = this;
    if (!view) return nothing;
    const whole = this.whole || this.printing;
    const first = whole ? at - (at % PAGE) : at;
    const end = Math.min(first + (whole ? PAGE : 1), length);
    const extent = whole ? "new" : this.unfolded ? "all" : "recent";
    const exchanges = view.requests
      .slice(first, end)
      .map((_, i) => exchangeView(view, first + i, extent, () => this.focusOn(at, true)));
    return html`<div class="al-panel al-stack" role="group" aria-label=${t("conversation")}>
      ${
        view.title || view.scripted
          ? html`<div class="al-row">
              ${view.title ? html`<strong>${view.title}</strong>` : nothing}
              ${view.scripted ? html`<span class="al-badge al-info">${t("scripted")}</span>` : nothing}
            </div>`
          : nothing
      }
      ${this.remarks(view)}
      ${view.notes.length ? html`<p class="al-muted al-read-notes" data-testid="notes">${view.notes.map((text) => html`<span>${text}</span>`)}</p>` : nothing}
      ${length > 1 ? html`${this.bars(view)} ${this.controls(view)}` : nothing}
      ${length ? nothing : html`${note("info", t("noRequest"))} ${detailsView(view.opening)}`}
      ${keyed(view, keyed(`${first} ${extent}`, html`<div class="al-talk">${exchanges}</div>`))}
      ${end === length ? endingView(view) : nothing}
      ${whole && end < length ? this.button("later", false, () => this.focusOn(end)) : nothing}
    </div>`;
  }

  private remarks({ remarks }: ConversationView) {
    const left = remarks.length - MOST_REMARKS;
    // A long day has many repeats, and they must not hide how it ended.
    const listed = left > 0 ? [...remarks].sort((a, b) => +a.minor - +b.minor) : remarks;
    return html`${listed.slice(0, MOST_REMARKS).map(
      ({ text, request }) => html`<p class="al-note al-warn" data-testid="remark">
        <button class="al-jump" @click=${() => this.focusOn(request)}>${t("request", { number: request + 1 })}</button>
        ${text}
      </p>`,
    )}
    ${left > 0 ? html`<p class="al-muted">${t("moreRemarks", { count: count(left) })}</p>` : nothing}`;
  }

  /** For the eye and the pointer. The sentence and the controls below say and do the same. */
  private bars({ requests, limit, marked, growth }: ConversationView) {
    const inTokens = requests.filter(({ tokens }) => tokens).length > 1;
    const amount = ({ size, tokens }: RequestView) => (inTokens ? (tokens?.sent ?? 0) : size);
    const largest = Math.max(...requests.map(amount));
    // A limit far above every request would only flatten the bars.
    const ceiling = limit !== null && limit < 1.5 * largest ? limit : 0;
    const share = (size: number) => `${(100 * size) / Math.max(largest, ceiling, 1)}%`;
    const stride = Math.ceil(requests.length / PAGE);
    const bar = (request: RequestView, at: number) => {
      const { tokens, aside } = request;
      const holds = (index: number | null) => index !== null && index >= at && index < at + stride;
      return html`<span class="al-bar ${holds(marked) ? "al-bad" : "al-info"}"
        ?data-current=${holds(this.at) && !this.whole} ?data-aside=${aside !== null}
        title="${t("request", { number: at + 1 })}: ${sizeOf(request)}"
        @click=${() => (this.whole ? this.focusOn(at) : this.goTo(at))}
        ><span style="height: ${share(amount(request))}"></span>${
          inTokens && tokens?.cached
            ? html`<span class="al-cached" style="height: ${share(tokens.cached)}"></span>`
            : nothing
        }</span>`;
    };
    return html`<div class="al-growth">
      <div class="al-bars" aria-hidden="true">
        ${requests.map((request, at) => (at % stride ? nothing : bar(request, at)))}
        ${ceiling ? html`<span class="al-ceiling" style="bottom: ${share(ceiling)}"></span>` : nothing}
      </div>
      <p class="al-muted" data-testid="growth">
        ${growth} ${ceiling ? t("limit", { size: count(ceiling) }) : nothing}
        ${inTokens && requests.some(({ tokens }) => tokens?.cached) ? t("cachedKey") : nothing}
        ${requests.some(({ aside }) => aside) ? t("asideKey") : nothing}
      </p>
    </div>`;
  }

  private controls({ marked }: ConversationView) {
    const { at, length, whole } = this;
    const step = (key: "back" | "next" | "toFault", off: boolean, to: number | null) =>
      whole || to === null ? nothing : this.button(key, off, () => this.goTo(to));
    return html`<div class="al-row al-conversation-controls">
      ${step("back", at === 0, at - 1)}
      <span role="status" class="al-position">${whole ? t("all", { length }) : t("position", { number: at + 1, length })}</span>
      ${step("next", at === length - 1, at + 1)}
      ${
        length > PAGE
          ? html`<input type="range" aria-label=${t("goTo")} min="1" max=${length} .valueAsNumber=${at + 1}
              @input=${(event: Event) => this.goTo(Number(typed(event)) - 1)} />`
          : nothing
      }
      ${step("toFault", at === marked, marked)}
      <button class="al-button al-whole" data-testid="conversation-whole"
        @click=${() => Object.assign(this, { whole: !whole })}>${t(whole ? "stepwise" : "whole")}</button>
    </div>`;
  }

  private button(key: "back" | "next" | "toFault" | "later", off: boolean, act: () => void) {
    return html`<button class="al-button" data-testid="conversation-${key}" aria-disabled=${off}
      @click=${act}>${t(key)}</button>`;
  }
}
