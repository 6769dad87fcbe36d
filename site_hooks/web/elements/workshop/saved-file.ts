/** The learner's file in the notebook. It belongs to no one stage, so it follows them through all. */

import * as notebook from "../../lib/notebook";
import { parsed } from "../../lib/parsed";
import type { ArgsOf } from "../../runtime/client";

export const OWNER: notebook.Owner = { id: "workshop", version: 1 };

export type Shape = ArgsOf<"workshop.check">["shape"];

export const NAMES: Record<Shape, string> = { openai: "agent.py", anthropic: "agent_anthropic.py" };

export interface Stage extends notebook.Owner {
  number: number;
  title: string;
  url: string;
  answers: { start: string; length: number }[];
}

/** `_file` in `macros/workshop.py`. */
export interface FileProps {
  shape: Shape;
  starter: string;
  stages: Stage[];
  endOfPartOne: number;
  start: { stage: number; source: string };
}

export interface Pass {
  /** The last stage of part one that it passed, or else those of part two. */
  numbers: number[];
  entry: notebook.Entry;
  source: string;
}

/** Nothing until the learner has written. The port follows the first file until it is edited. */
export function written(shape: Shape): string | undefined {
  const drafts = notebook.drafts(OWNER.id);
  return drafts[NAMES[shape]] ?? drafts[NAMES.openai];
}

export function sourceOf({ shape, starter }: FileProps): string {
  return written(shape) ?? starter;
}

export function replaceSource(shape: Shape, source: string): Promise<void> {
  return notebook.replaceDraft(OWNER, NAMES[shape], source);
}

export function checkedSource({ value }: notebook.Entry): string | undefined {
  const source = parsed<{ code?: unknown }>(value)?.code;
  return typeof source === "string" ? source : undefined;
}

/** The stages that a check of `last` runs. Each of part two needs only part one. */
export function leadingTo({ stages, endOfPartOne }: FileProps, last: number): Stage[] {
  return stages.filter(({ number }) => number === last || number <= Math.min(last, endOfPartOne));
}

export function workedStage(stages: Stage[], source: string): number | undefined {
  const isIt = ({ start, length }: Stage["answers"][number]) =>
    source.length === length && source.startsWith(start);
  return stages.find(({ answers }) => answers.some(isIt))?.number;
}

/** Each text that has passed, newest first. */
export function passes({ stages, endOfPartOne }: FileProps): Pass[] {
  const bySource = new Map<string, Pass>();
  for (const { id, number } of stages) {
    for (const entry of notebook.entries({ exercise: id, kind: "attempt", field: "passed" })) {
      const source = checkedSource(entry);
      if (!source) continue;
      const beside = bySource.get(source)?.numbers.filter((n) => n > endOfPartOne && n !== number);
      bySource.set(source, { numbers: [...(beside ?? []), number], entry, source });
    }
  }
  return [...bySource.values()].sort((a, b) => Date.parse(b.entry.at) - Date.parse(a.entry.at));
}

/** Whether a text that passed `numbers` has passed `stage` too. */
export function covers({ numbers }: Pass, stage: number, { endOfPartOne }: FileProps): boolean {
  return numbers.some((number) => number === stage || stage <= Math.min(number, endOfPartOne));
}
