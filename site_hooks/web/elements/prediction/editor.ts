import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { readBase64 } from "../../lib/bytes";
import { CourseElement, messageOf, typed } from "../../lib/element";
import { fileButton } from "../../lib/file-button";
import { translator } from "../../lib/strings";
import { call } from "../../runtime/client";
import { blankForm, type Form, fromDocument, fromOwnText, toText } from "./form";
import { formView } from "./form-view";
import strings from "./strings.json";

const t = translator(strings);

/**
 * Edits a prediction of any run: in a form, as JSON text, or from a file.
 * It stores nothing. `value` is the prediction's text, and `input` fires after each edit.
 * `cover` fires first if the edit drops text that was not deleted by typing.
 */
@customElement("al-prediction-editor")
export class PredictionEditor extends CourseElement {
  @property() value = "";
  @property({ type: Boolean }) disabled = false;
  /** Whether the form has a place for open questions, which only 73.3 comes back to. */
  @property({ type: Boolean }) questions = false;
  /** Absent while the JSON text is shown. */
  @state() private form?: Form;
  @state() private notes: string[] = [];
  @state() private words: Record<string, string[]> = {};
  private lastEdit?: string;

  override connectedCallback(): void {
    super.connectedCallback();
    // Suggestions are a comfort, and the form works without them.
    call("prediction.words", {}).then(
      (words) => {
        this.words = { ...words };
      },
      () => {},
    );
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("value") || this.value === this.lastEdit) return;
    this.lastEdit = undefined;
    this.form = this.ownForm();
    this.notes = [];
  }

  private ownForm(): Form | undefined {
    return this.value.trim() ? (fromOwnText(this.value) ?? undefined) : blankForm();
  }

  private edited(text: string): void {
    this.value = this.lastEdit = text;
    this.notes = [];
    this.dispatchEvent(new Event("input", { bubbles: true }));
  }

  private cover = (): void => {
    this.dispatchEvent(new Event("cover"));
  };

  private async formChanged(form: Form, focus?: string): Promise<void> {
    this.edited(toText(form));
    await this.updateComplete;
    if (focus) this.querySelector<HTMLElement>(focus)?.focus();
  }

  private showText(): void {
    if (!this.value.trim() && !this.disabled) this.edited(toText(blankForm()));
    this.form = undefined;
    this.notes = [];
  }

  private async showForm(): Promise<void> {
    this.form ??= this.ownForm();
    if (this.form) return;
    const text = this.value;
    try {
      const form = fromDocument(await call("prediction.draft", { text }));
      if (text !== this.value) return;
      this.cover();
      this.form = form ?? undefined;
      this.notes = [t(form ? "rewrites" : "beyondForm")];
    } catch (error) {
      this.notes = [t("mendFirst"), messageOf(error)];
    }
  }

  private async open(file: File): Promise<void> {
    try {
      const text = await call("prediction.file_text", { data: await readBase64(file) });
      this.cover();
      this.edited(text);
      this.form = undefined;
      this.notes = [t("opened", { name: file.name })];
    } catch (error) {
      this.notes = [`${file.name}: ${messageOf(error)}`];
    }
  }

  protected override render() {
    const { form, disabled, uid } = this;
    // Listeners outside should hear one event for one edit, with this element as its target.
    return html`<div class="al-stack" @input=${(event: Event) => event.stopPropagation()}>
      <div class="al-row">
        <button class="al-button" data-testid="as-form" aria-pressed=${!!form} @click=${this.showForm}>
          ${t("form")}
        </button>
        <button class="al-button" data-testid="as-text" aria-pressed=${!form} @click=${this.showText}>
          ${t("text")}
        </button>
        ${disabled ? nothing : fileButton(t("open"), ([file]) => file && this.open(file))}
      </div>
      <div role="status">
        ${this.notes.length ? html`<p class="al-note al-info">${this.notes.join(" ")}</p>` : nothing}
      </div>
      ${
        form
          ? html`<fieldset class="al-stack al-prediction-form" ?disabled=${disabled}>
              ${formView(form, { lists: uid, asksQuestions: this.questions, removing: this.cover, changed: (focus) => this.formChanged(form, focus) })}
            </fieldset>`
          : html`<al-editor language="json" .label=${t("text")} .value=${this.value}
              .readonly=${disabled} @input=${(event: Event) => this.edited(typed(event))}></al-editor>`
      }
      ${Object.entries(this.words).map(
        ([name, words]) =>
          html`<datalist id="${uid}-${name}">
            ${words.map((word) => html`<option value=${word}></option>`)}
          </datalist>`,
      )}
    </div>`;
  }
}
