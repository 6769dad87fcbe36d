/** What the console and the examples keep in the notebook. */

import * as notebook from "../../lib/notebook";
import { covered } from "../../lib/versions";

export const CONSOLE: notebook.Owner = { id: "console", version: 1 };
/** An example's field is its original code, which both languages share. */
export const EXAMPLES: notebook.Owner = { id: "examples", version: 1 };
const INSPECTOR: notebook.Owner = { id: "inspector", version: 1 };

/** Where the first release kept these texts, in localStorage. */
const SCRATCH = "agent-learning:scratch:";

/** Settles once the notebook holds all of them. */
export const ready = notebook.ready.then(() => {
  moveScratch().catch(() => {}); // A browser that refuses localStorage has nothing in it.
});

/** Code leaves the editor when it succeeds, so it is kept here. The newest comes first. */
export function history(): string[] {
  const ran = notebook.entries({ exercise: CONSOLE.id, kind: "draft", field: "ran" });
  return covered(ran, "").map(({ value }) => value);
}

export function remember(source: string): Promise<void> {
  return notebook.replaceDraft(CONSOLE, "ran", source);
}

async function moveScratch(): Promise<void> {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(SCRATCH));
  await Promise.all(keys.map((key) => keep(key.slice(SCRATCH.length), localStorage[key])));
  if (!notebook.storageFailure()) for (const key of keys) localStorage.removeItem(key);
}

function keep(name: string, text: string): Promise<unknown> {
  if (name === "console-history") return Promise.all(text.split("\0").map(remember));
  if (name === "console") return notebook.replaceDraft(CONSOLE, "code", text);
  if (name === "inspector") return notebook.replaceDraft(INSPECTOR, "payload", text);
  return notebook.replaceDraft(EXAMPLES, name, text);
}
