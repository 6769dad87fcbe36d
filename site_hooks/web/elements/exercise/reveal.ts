import { customElement } from "lit/decorators.js";
import * as notebook from "../../lib/notebook";
import { atStakeOrUnsure, mayReveal, mayShow, noteSeen } from "./ask-first";

/**
 * Wraps the `<details>` of a hint or a worked answer, which works alone without JavaScript.
 * Hints appear one at a time, an answer asks first if it is early, and both are recorded.
 */
@customElement("al-reveal")
export class Reveal extends HTMLElement {
  private asking = false;

  async connectedCallback(): Promise<void> {
    this.querySelector("summary")?.addEventListener("click", (event) => this.onClick(event));
    // Locked content is not rendered, so neither Find in page nor printing gives it away.
    this.classList.add("al-locked");
    notebook.subscribe(() => this.refresh());
    await notebook.ready;
    this.refresh();
  }

  private get owner() {
    return {
      id: this.getAttribute("exercise") ?? "",
      version: Number(this.getAttribute("version")),
      alsoShows: JSON.parse(this.getAttribute("also-shows") ?? "[]") as notebook.Owner[],
    };
  }

  /** "hint", "reveal" for the worked answer, or "source" for something else that holds the answer. */
  private get kind(): string | null {
    return this.getAttribute("kind");
  }

  private get field(): string {
    return this.kind === "hint" ? (this.getAttribute("number") ?? "1") : "";
  }

  private wasOpened(field = this.field): boolean {
    const oldest = Number(this.getAttribute("since"));
    const kind = this.kind === "hint" ? "hint" : "reveal";
    const opened = notebook
      .entries({ exercise: this.owner.id, kind })
      .filter(({ version }) => version >= oldest);
    if (this.kind !== "source") return opened.some((entry) => entry.field === field);
    const wasSeen = ({ id, version }: notebook.Owner) =>
      notebook.latest({ exercise: id, version, kind });
    return opened.length > 0 && this.owner.alsoShows.every(wasSeen);
  }

  private refresh(): void {
    const number = Number(this.field);
    this.hidden = number > 1 && !this.wasOpened(String(number - 1));
    this.classList.toggle("al-locked", !this.wasOpened());
  }

  private async onClick(event: Event): Promise<void> {
    if (this.wasOpened()) return;
    event.preventDefault();
    if (this.asking) return;
    this.asking = true;
    const { owner, kind } = this;
    const shown = [owner, ...owner.alsoShows];
    if (kind === "hint") notebook.record(owner, "hint", this.field);
    else if (kind === "reveal") await mayReveal(this, owner, this.hasAttribute("at-stake"));
    else if (await mayShow(this, atStakeOrUnsure(shown))) noteSeen(shown);
    this.asking = false;
    if (this.wasOpened()) this.querySelector("details")?.setAttribute("open", "");
  }
}
