import { html, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { CourseElement } from "../../lib/element";

/** A diagram from `agent_learning/view/diagram.py`, with one state lit. */
@customElement("al-diagram")
export class Diagram extends CourseElement {
  /** Markup, so it must come from our own Python and never from a notebook or a file. */
  @property({ attribute: false }) svg = "";
  @property() lit = "";

  protected override render() {
    return html`${unsafeHTML(this.svg)}`;
  }

  protected override updated(_changed: PropertyValues): void {
    for (const box of this.querySelectorAll<SVGElement>("[data-state]")) {
      box.classList.toggle("al-lit", box.dataset.state === this.lit);
    }
  }
}
