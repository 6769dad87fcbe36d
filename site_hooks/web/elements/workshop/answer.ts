import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { NotebookElement } from "../../lib/notebook-element";
import { translator } from "../../lib/strings";
import { replaceSource, type Stage, written } from "./saved-file";
import strings from "./strings.json";

const t = translator(strings);

/** Stands inside a worked answer, so opening that has already been asked about and recorded. */
@customElement("al-workshop-answer")
export class TakeAnswer extends NotebookElement<{ source: string; next: Stage | null }> {
  @state() private taken = false;

  private take(): void {
    replaceSource("openai", this.props.source);
    this.taken = true;
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const { source, next } = this.props;
    const link =
      next && html`<a href=${next.url}>${t("next", { stage: next.number, title: next.title })}</a>`;
    const isInUse = this.taken && written("openai") === source;
    return html`<div class="al-stack">
      <div>${this.button("take-answer", t("take"), () => this.take())}</div>
      <div role="status">${isInUse ? html`<p class="al-note al-ok">${t("taken")} ${link}</p>` : nothing}</div>
    </div>`;
  }
}
