/** How far along each of the home page's routes the learner is, and where each goes on. */

import { html, nothing } from "lit";
import { translator } from "../../lib/strings";
import type { ActivityProgress } from "../../python/grading/progress";
import strings from "./strings.json";

const t = translator(strings);

export interface Page {
  title: string;
  url: string;
}

export interface Route extends Page {
  activities: string[];
}

export function routesView(routes: Route[], pages: Record<string, Page>, all: ActivityProgress[]) {
  const mastered = all.filter(({ mastery }) => mastery.startsWith("mastered")).map(({ id }) => id);
  const row = ({ title, url, activities }: Route) => {
    const left = activities.filter((id) => !mastered.includes(id));
    const [done, total] = [activities.length - left.length, activities.length];
    const next = pages[left[0] ?? ""];
    return html`<div class="al-route" data-testid="route">
      <strong><a href=${url}>${title}</a></strong>
      <progress max=${total} value=${done} aria-label=${title}></progress>
      <span>${t("routeCount", { done, total })}</span>
      ${next ? html`<span>${t("routeNext")} <a href=${next.url}>${next.title}</a></span>` : nothing}
    </div>`;
  };
  return html`<div class="al-routes">${routes.map(row)}</div>`;
}
