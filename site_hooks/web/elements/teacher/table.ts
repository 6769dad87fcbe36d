/** The class at a glance: mastery by learner and activity, and the commonest mistakes. */

import { html, nothing } from "lit";
import { translator } from "../../lib/strings";
import type { ClassReport, Learner } from "../../python/classroom/report";
import type { Ungraded } from "../../python/classroom/ungraded";
import type { ActivityProgress } from "../../python/grading/progress";
import { masteryMark } from "../notebook/activity";
import strings from "./strings.json";

const t = translator(strings);

/** In order of urgency: a cell shows the first that any of its answers has. */
const FLAGS = { short: "!", returned: "↩", unread: "", accepted: "✓" } as const;
const TONES = { short: "al-bad", returned: "al-warn", unread: "", accepted: "al-ok" };
const SHOWN = ["short", "returned", "accepted"] as const;

export interface Opener {
  learner(name: string): void;
  question(exercise: string): void;
}

/** `titles` names the activities, in the order of the menu. */
export function tableView(
  { learners, activities, ungraded }: ClassReport,
  legend: string,
  titles: Record<string, string>,
  open: Opener,
) {
  const ids = inMenuOrder(activities, titles);
  const groups = [...new Set(ids.map((id) => partsOf(id)[0]))];
  const within = (group: string) => ids.filter((id) => partsOf(id)[0] === group);
  const columns = groups.flatMap(within);
  const starts = (id: string) => (within(partsOf(id)[0])[0] === id ? "al-teacher-first" : "");
  const row = (learner: Learner) =>
    html`<tr>
      <th scope="row">
        <button class="al-teacher-link" title=${learner.file}
          @click=${() => open.learner(learner.name)}>${learner.name}</button>
      </th>
      ${columns.map((id) => {
        const activity = learner.activities.find((each) => each.id === id);
        return html`<td class=${starts(id)} data-activity=${id} data-mastery=${activity?.mastery}
          >${activity && [masteryMark(activity), flag(learner, activity)]}</td>`;
      })}
      <td class="al-teacher-first">${toRead(Object.values(learner.readings)) || nothing}</td>
    </tr>`;
  const ungradedRow = ({ name, files }: Ungraded) =>
    html`<tr data-testid="ungraded">
      <th scope="row" title=${files.join("; ")}>${name}</th>
      <td class="al-teacher-first al-teacher-ungraded" colspan=${columns.length + 1}>${t("ungraded")}</td>
    </tr>`;
  // The legend is the terminal's, which parts its items with three spaces.
  const marks = [...legend.split("   "), ...SHOWN.map((name) => `${FLAGS[name]} ${t(name)}`)];
  return html`<div class="al-muted al-teacher-legend">${marks.map((m) => html`<span>${m}</span>`)}</div>
    <div class="al-teacher-scroll" tabindex="0" role="region" aria-label=${t("table")}>
      <table class="al-teacher-table">
        <thead>
          <tr>
            <th scope="col" rowspan="2">${t("learner")}</th>
            ${groups.map(
              (group) => html`<th scope="colgroup" class="al-teacher-first"
                colspan=${within(group).length}>${group}</th>`,
            )}
            <th scope="col" rowspan="2" class="al-teacher-first">${t("toRead")}</th>
          </tr>
          <tr>
            ${columns.map(
              (id) => html`<th scope="col" class=${starts(id)} title=${titles[id] ?? id}>
                <span aria-hidden="true">${partsOf(id)[1]}</span><span class="al-sr-only">${id}</span>
              </th>`,
            )}
          </tr>
        </thead>
        <tbody>${learners.map(row)}${ungraded.map(ungradedRow)}</tbody>
      </table>
    </div>`;
}

export function mistakesView({ mistakes }: ClassReport, open: Opener) {
  return html`<h2>${t("mistakes")}</h2>
    ${mistakes.length ? nothing : html`<span class="al-muted">${t("noMistakes")}</span>`}
    ${mistakes.map(
      ({ learners, exercise, field, example }) =>
        html`<div class="al-teacher-mistake" data-testid="mistake">
          <span class="al-badge al-warn">${t("learners", { count: learners })}</span>
          <span>
            <button class="al-teacher-link" @click=${() => open.question(exercise)}>${exercise}</button>
            <span class="al-mono">${field}</span> ${example}
          </span>
        </div>`,
    )}`;
}

export function inMenuOrder(ids: string[], titles: Record<string, string>): string[] {
  return [...new Set([...Object.keys(titles), ...ids])].filter((id) => ids.includes(id));
}

export function toRead(readings: (string | undefined)[]): number {
  return readings.filter((reading) => reading === "short" || reading === "unread").length;
}

/** 73.1 goes under 73, and lab-react under lab. */
function partsOf(id: string): [group: string, name: string] {
  const [, group = id, name = ""] = /^([^.-]+)[.-](.+)$/.exec(id) ?? [];
  return [group, name];
}

function flag({ readings }: Learner, { exercises }: ActivityProgress) {
  const present = exercises.map(({ id }) => readings[id]);
  const first = (Object.keys(FLAGS) as (keyof typeof FLAGS)[]).find((f) => present.includes(f));
  if (!first || first === "unread") return nothing;
  return html`<span class="al-teacher-flag ${TONES[first]}" title=${t(first)} aria-hidden="true"
    >${FLAGS[first]}</span><span class="al-sr-only">${t(first)}</span>`;
}
