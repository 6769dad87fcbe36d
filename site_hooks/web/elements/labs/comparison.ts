/** The table of the coding lab's ended runs, read from their artifacts in the notebook. */

import { html, nothing } from "lit";
import * as notebook from "../../lib/notebook";
import { parsed } from "../../lib/parsed";
import { t } from "./controls";
import { CODING } from "./saved-moves";

/** The part of `artifact` in `agent_learning/labs/fix_tests/record.py` that the table shows. */
interface Artifact {
  stop?: string;
  turns?: { messages?: { from: string }[]; events?: { observation?: { error?: string } }[] }[];
  tests_passed?: boolean;
  simulated?: { duration_ms: number };
}

/** What says which run this is. Unlike the turns, it is the same from the first to the last. */
export function identityOf(artifact: string): unknown {
  const { evidence, setup } = parsed<Record<string, unknown>>(artifact) ?? {};
  return { evidence, setup };
}

export function comparison() {
  const kept = notebook.entries({ exercise: CODING.id, kind: "artifact" });
  const runs = new Map(kept.map((entry) => [settingsOf(entry) + entry.value, entry]));
  if (!runs.size) return nothing;
  const headings = [t("settings"), "stop", t("turns"), "tests_passed", t("seconds")];
  return html`<div class="al-comparison" role="group" tabindex="0" aria-label=${t("finishedRuns")}>
    <table class="al-runs" data-testid="comparison">
      <caption>${t("finishedRuns")}</caption>
      <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${[...runs.values()].map(row)}</tbody>
    </table>
  </div>`;
}

function settingsOf({ field }: notebook.Entry): string {
  return field.split("--policy ")[1] ?? "";
}

/** The settings alone would give another run. This is read from the run, whatever it is named. */
function steering({ turns }: Artifact): string[] {
  return (Array.isArray(turns) ? turns : []).flatMap((turn, index) => {
    const instructed = turn?.messages?.some?.((message) => message?.from === "person");
    const declined = turn?.events?.some?.((event) => event?.observation?.error === "declined");
    const number = index + 1;
    return [
      ...(declined ? [t("declinedIn", { number })] : []),
      ...(instructed ? [t("instructedAfter", { number })] : []),
    ];
  });
}

function row(entry: notebook.Entry) {
  const artifact = parsed<Artifact>(entry.value) ?? {};
  const { stop, turns, tests_passed: passed, simulated } = artifact;
  return html`<tr>
    <td>
      <span class="al-mono">${settingsOf(entry)}</span>
      ${steering(artifact).map((move) => html`<div class="al-muted">${move}</div>`)}
    </td>
    <td class="al-mono">${stop}</td>
    <td>${turns?.length}</td>
    <td><span class="al-badge ${passed ? "al-ok" : "al-bad"}">${String(passed)}</span></td>
    <td>${(simulated?.duration_ms ?? 0) / 1000}</td>
  </tr>`;
}
