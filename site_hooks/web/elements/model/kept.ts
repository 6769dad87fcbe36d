/** What the panel keeps in the notebook. Replies cost time or money, so each is kept at once. */

import { earlierVersions } from "../../lib/earlier";
import * as notebook from "../../lib/notebook";
import { parsed } from "../../lib/parsed";
import { translator } from "../../lib/strings";
import type { Panel } from "./job";
import strings from "./strings.json";

const t = translator(strings);

export const OWNER: notebook.Owner = { id: "model-panel", version: 1 };

/** Neither the key nor the address is here: an address can hold a password. */
export interface LastRun {
  /** When it began, which tells one run from another. The first release did not keep it. */
  began?: number;
  command: string;
  recording: string;
  /** The replies of a chatbot's run that still waits for another, and the files that it ran on. */
  pasted?: string[];
  files?: Record<string, string>;
  answers?: string[];
}

/** A new run covers the last one, which stays among the earlier runs. */
export function keepLastRun(panel: Panel, run: LastRun): void {
  const goesOn = run.began === lastRun(panel)?.began;
  (goesOn ? notebook.saveDraft : notebook.replaceDraft)(OWNER, panel, JSON.stringify(run));
}

export function lastRun(panel: Panel): LastRun | undefined {
  return read(notebook.drafts(OWNER.id)[panel]);
}

export function earlierRuns(panel: Panel, onRestore: (run: LastRun) => void) {
  return earlierVersions(OWNER, panel, {
    label: t("earlierRuns"),
    describe: (value) => {
      const run = read(value);
      if (!run || (run.began && furthest(panel, run.began) !== value)) return "";
      return [run.command, ...(run.pasted ?? [])].join("\n\n");
    },
    onRestore: (value) => {
      const run = read(value);
      if (run) onRestore(run);
    },
  });
}

/** A chatbot's reply or the person's own words, typed and not yet used. */
export function unsent(panel: Panel, field: "reply" | "words"): string {
  return notebook.drafts(OWNER.id)[`${panel}:${field}`] ?? "";
}

export function keepUnsent(panel: Panel, field: "reply" | "words", text: string): void {
  notebook.saveDraft(OWNER, `${panel}:${field}`, text);
}

/** A run may have been kept at several points. Only the latest is worth going back to. */
function furthest(panel: Panel, began: number): string | undefined {
  const kept = notebook.entries({ exercise: OWNER.id, kind: "draft", field: panel });
  return kept.filter(({ value }) => value.startsWith(`{"began":${began},`)).at(-1)?.value;
}

function read(value?: string): LastRun | undefined {
  const run = parsed<LastRun>(value);
  return typeof run?.command === "string" && typeof run.recording === "string" ? run : undefined;
}
