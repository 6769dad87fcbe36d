/** Asking before an answer is shown, and recording that it was. */

import { html, render } from "lit";
import * as notebook from "../../lib/notebook";
import { translator } from "../../lib/strings";
import { call } from "../../runtime/client";
import { pause } from "../../runtime/timing";
import { lessonsOf } from "./lessons";
import strings from "./strings.json";

const t = translator(strings);

/** `SAW_THE_RUN` in `grading/progress.py`. */
const SEEN_ELSEWHERE = "run";
/** `JUDGED` in `grading/standing.py`. */
const JUDGED: notebook.Kind[] = ["attempt", "reveal", "lock", "review", "counted"];
/** An answer has to open without Python too. Past this, the learner is asked in any case. */
const PATIENCE_MS = 1500;

/** The entries that decide the standing in these exercises. */
export function recordOf(exercises: { id: string }[]): notebook.Entry[] {
  const entries = exercises.flatMap(({ id }) => notebook.entries({ exercise: id }));
  return entries.filter(({ kind }) => JUDGED.includes(kind));
}

export function revealCosts(exercises: string[]) {
  return call("exercises.reveal_costs", {
    exercises,
    entries: recordOf(exercises.map((id) => ({ id }))),
  });
}

/** Records that the first round's answer was seen in a run, or in another exercise's answer. */
export function noteSeen(exercises: notebook.Owner[]): void {
  for (const exercise of exercises.filter(isUnseen)) {
    notebook.record(exercise, "reveal", SEEN_ELSEWHERE);
  }
}

export function isUnseen({ id, version }: notebook.Owner): boolean {
  return !notebook.latest({ exercise: id, version, kind: "reveal", value: "" });
}

/** Whether the learner will see what gives those at stake away. Call `noteSeen` once it is shown. */
export async function mayShow(place: HTMLElement, judged: Promise<string[]>): Promise<boolean> {
  const ids = await judged;
  return !ids.length || ask(place, t("givesAway", { where: lessonsOf(ids) }));
}

/** Asks about a worked answer, and records it if seen. `counts` is false if no mastery rests on it. */
export async function mayReveal(
  place: HTMLElement,
  exercise: notebook.Owner & { alsoShows: notebook.Owner[] },
  counts = true,
): Promise<boolean> {
  const ids = await atStakeOrUnsure([...(counts ? [exercise] : []), ...exercise.alsoShows]);
  const others = ids.filter((id) => id !== exercise.id);
  const warnings = [
    ids.includes(exercise.id) && t("atStake"),
    others.length && t("givesAway", { where: lessonsOf(others) }),
    !ids.length && !notebook.latest({ exercise: exercise.id, kind: "attempt" }) && t("noAttempt"),
  ].filter(Boolean);
  if (warnings.length && !(await ask(place, warnings.join(" ")))) return false;
  notebook.record(exercise, "reveal");
  noteSeen(exercise.alsoShows);
  return true;
}

export async function atStake(exercises: notebook.Owner[]): Promise<string[]> {
  const all = exercises.map(({ id }) => id);
  if (!all.length) return all;
  await notebook.ready;
  const judged = revealCosts(all).then((found) =>
    found.filter((s) => s.at_stake).map(({ id }) => id),
  );
  return judged.catch(() => all);
}

/** For what can be shown without Python. */
export async function atStakeOrUnsure(exercises: notebook.Owner[]): Promise<string[]> {
  await notebook.ready;
  const unsure = pause(PATIENCE_MS).then(() => exercises.map(({ id }) => id));
  return Promise.race([atStake(exercises), unsure]);
}

/** Puts the question at the end of `place`, in place of one that is there already. */
function ask(place: HTMLElement, warning: string): Promise<boolean> {
  place.querySelector<HTMLElement>(':scope > .al-asking [data-testid="keep-trying"]')?.click();
  const opener = document.activeElement as HTMLElement | null;
  const prompt = Object.assign(document.createElement("div"), { className: "al-asking" });
  prompt.setAttribute("role", "status");
  place.append(prompt);
  return new Promise((resolve) => {
    const answer = (agreed: boolean) => {
      prompt.remove();
      opener?.focus();
      resolve(agreed);
    };
    render(
      html`<div class="al-note al-warn al-stack al-reveal-prompt">
        <span>${warning}</span>
        <div class="al-row">
          <button class="al-button" data-testid="keep-trying" @click=${() => answer(false)}>${t("tryFirst")}</button>
          <button class="al-button" data-testid="reveal" @click=${() => answer(true)}>${t("reveal")}</button>
        </div>
      </div>`,
      prompt,
    );
    prompt.scrollIntoView({ block: "nearest" });
  });
}
