import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { translator } from "../../lib/strings";
import { Checking } from "./checking";
import type { FileProps } from "./saved-file";
import strings from "./strings.json";

const t = translator(strings);

/** A second file, for Anthropic's shape, so that porting cannot break the first. */
@customElement("al-workshop-port")
export class Port extends Checking<{ file: FileProps }> {
  protected get stage(): number {
    return this.props.file.endOfPartOne;
  }

  protected get checkLabel(): string {
    return t("checkPort");
  }

  protected override render() {
    if (!this.loaded) return nothing;
    const above = html`<p class="al-muted">${t("portHelp")}</p>`;
    const below = html`<al-workshop-export shape="anthropic"></al-workshop-export>`;
    return this.panel(t("port"), above, below);
  }
}
