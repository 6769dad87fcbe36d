import { html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { download } from "../../lib/download";
import { NotebookElement } from "../../lib/notebook-element";
import { translator } from "../../lib/strings";
import { call, stop } from "../../runtime/client";
import { type Shape, written } from "./saved-file";
import strings from "./strings.json";

const t = translator(strings);

const SCRIPTS: Record<Shape, string> = {
  openai: "my_agent.py",
  anthropic: "my_agent_anthropic.py",
};

/** Saves what `workshop export` writes: the learner's file with a real host under it. */
@customElement("al-workshop-export")
export class Export extends NotebookElement {
  @property() shape: Shape = "openai";

  private save = () =>
    this.work(async () => {
      const { shape } = this;
      const source = written(shape);
      if (!source?.trim()) throw new Error(t("nothingYet"));
      download(SCRIPTS[shape], await call("workshop.script", { source, shape }));
    });

  protected override render() {
    if (!this.loaded) return nothing;
    const style = this.shape === "openai" ? "al-primary" : "";
    return html`<div class="al-stack">
      <div>${this.button("export", t("export", { name: SCRIPTS[this.shape] }), this.save, style)}</div>
      <div role="status">${this.workStatus(stop)}</div>
    </div>`;
  }
}
