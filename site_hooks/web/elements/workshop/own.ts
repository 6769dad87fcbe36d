import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { NotebookElement } from "../../lib/notebook-element";
import { translator } from "../../lib/strings";
import type { ModelPanel } from "../model";
import "./file";
import { covers, type FileProps, NAMES, passes, sourceOf } from "./saved-file";
import strings from "./strings.json";

const t = translator(strings);

/** The learner's file, handed to the model panel that follows it on the page. */
@customElement("al-workshop-own")
export class OwnAgent extends NotebookElement<{ file: FileProps }> {
  protected override updated(): void {
    const panel = this.nextElementSibling as ModelPanel;
    const source = sourceOf(this.props.file);
    panel.files = { [NAMES.openai]: source };
    // Before stage 5 an agent can only read, so it is offered a task that needs no more.
    panel.suggested = source.includes("edit_file") ? "" : "workshop-question-3b";
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const { file } = this.props;
    const pass = passes(file).find(({ source }) => source === sourceOf(file));
    const stage = pass?.numbers.join(", ");
    const tone = pass && covers(pass, file.endOfPartOne, file) ? "al-ok" : "al-warn";
    return html`<div class="al-panel al-stack al-workshop" role="group" aria-label=${t("own")}>
      <div><span class="al-badge ${tone}">${stage ? t("passedStage", { stage }) : t("unchecked")}</span></div>
      <al-workshop-file .file=${file}></al-workshop-file>
    </div>`;
  }
}
