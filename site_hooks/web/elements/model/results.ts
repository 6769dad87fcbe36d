/** What a run has to show: a line of status, and everything that it made. */

import { html, nothing } from "lit";
import { download } from "../../lib/download";
import { note } from "../../lib/note";
import { translator } from "../../lib/strings";
import type { Progress } from "../../python/page/model";
import type { Driver } from "./driver";
import { button, longText, wholeFlags } from "./fields";
import strings from "./strings.json";

const t = translator(strings);

export function status({ progress, next, question, failure, doing }: Driver, pasted: boolean) {
  const number = (progress?.calls ?? 0) + 1;
  let text = "";
  if (doing === "python") text = t("running");
  else if (doing === "server") text = t("asking", { number });
  else if (question) text = t("questionBelow");
  else if (progress?.artifact) text = t("finished");
  else if (next && !failure) text = t("yourTurn", { number });
  const usage = progress?.calls && !pasted ? progress.usage : "";
  return [
    failure ? html`<p class="al-note al-bad al-model-lines">${wholeFlags(failure)}</p>` : nothing,
    text || usage ? html`<p>${text} <span class="al-muted">${usage}</span></p>` : nothing,
    progress?.notice
      ? html`<div class="al-model-lines">${note("warn", progress.notice)}</div>`
      : nothing,
  ];
}

/** `between` is what the run waits for, which belongs right under the conversation. */
export function results(progress: Progress, between: unknown) {
  const { view, conversation, account, scores, last, artifact } = progress;
  const trace = view?.events.length ? html`<al-trace .view=${view}></al-trace>` : nothing;
  const badges = Object.entries(scores).map(
    ([name, passed]) =>
      html`<span class="al-badge ${passed ? "al-ok" : "al-bad"}">${name}: ${passed}</span>`,
  );
  const ending = account
    ? html`<p class="al-note al-${account.tone} al-model-lines" data-testid="model-ending">${account.lines.join("\n")}</p>`
    : nothing;
  const talk = html`<al-conversation live .view=${conversation}></al-conversation>`;
  return html`${conversation ? talk : trace} ${ending} ${between}
    ${badges.length ? html`<div class="al-row" data-testid="model-scores">${badges}</div>` : nothing}
    ${last.map(({ label, text }) => longText(label, text))}
    ${artifact ? longText(t("artifact"), artifact) : nothing} ${downloads(progress)}`;
}

function downloads({ artifact, recording, replay_command }: Progress) {
  if (!artifact && !recording) return nothing;
  return html`<div class="al-row">
      ${button("saveArtifact", artifact, () => download("artifact.json", artifact ?? ""))}
      ${button("saveRecording", recording, () => download("recording.json", recording ?? ""))}
    </div>
    <p class="al-muted">
      ${t("replayWith")} <code class="al-model-line" data-testid="model-replayWith">${wholeFlags(replay_command)}</code>
    </p>`;
}
