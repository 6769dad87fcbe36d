/** A notebook as files that `agent_learning/grading/notebook.py` will read, however large it is. */

import type { Entry, Kind } from "../../lib/store/types";
import LIMITS from "./limits.json";

export interface Parts {
  /** One file, unless that would be past a limit. Each is a notebook, and imports by itself. */
  texts: string[];
  /** Entries that are too large for any notebook. */
  apart: Entry[];
}

/** The version that added each kind. A file is written in the oldest that holds it. */
const SINCE: Partial<Record<Kind, number>> = { review: 2, counted: 3 };

/** More than the indents that an entry gains inside a file. */
const INDENTS = 64;

/** Artifacts and files are placed last, the largest last of all, so the answers stay together. */
export function notebookParts(learner: string, entries: Entry[], limits = LIMITS): Parts {
  const room = limits.bytes - bytesOf(fileText(learner, [])) - INDENTS;
  const bulk = ({ kind, value }: Entry) => (["artifact", "file"].includes(kind) ? value.length : 0);
  const emptyPart = () => ({ held: new Set<Entry>(), bytes: 0, attempts: 0 });
  let part = emptyPart();
  const parts = [part];
  const apart: Entry[] = [];
  for (const entry of entries.toSorted((a, b) => bulk(a) - bulk(b))) {
    const bytes = bytesOf(json(entry)) + INDENTS;
    const attempts = Number(entry.kind === "attempt");
    if (bytes > room) {
      apart.push(entry);
      continue;
    }
    const isFull = part.held.size === limits.entries || part.attempts + attempts > limits.attempts;
    if (isFull || part.bytes + bytes > room) {
      part = emptyPart();
      parts.push(part);
    }
    part.held.add(entry);
    part.bytes += bytes;
    part.attempts += attempts;
  }
  const inOrder = parts.map(({ held }) => entries.filter((entry) => held.has(entry)));
  return { texts: inOrder.map((held) => fileText(learner, held)), apart };
}

function fileText(learner: string, entries: Entry[]): string {
  const version = entries.reduce((oldest, { kind }) => Math.max(oldest, SINCE[kind] ?? 1), 1);
  return `${json({ format: "agent-learning-notebook", version, learner, entries })}\n`;
}

function json(value: unknown): string {
  // Half of an emoji is not Unicode, and would get the whole file refused.
  const mend = (_: string, each: unknown) =>
    typeof each === "string" ? each.replaceAll(/\p{Surrogate}/gu, "\ufffd") : each;
  return JSON.stringify(value, mend, 2);
}

function bytesOf(text: string): number {
  return new TextEncoder().encode(text).length;
}
