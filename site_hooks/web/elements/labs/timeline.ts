import { html } from "lit";
import { customElement } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import { CourseElement } from "../../lib/element";
import type { Span } from "../../python/labs/fix_tests/timeline";
import { t } from "./controls";

/** Milliseconds, by the name of a lane. */
export type Latency = Record<string, number>;

interface TimedRun {
  name: string;
  spans: Span[];
}

function seconds(spans: Span[]): number {
  return Math.max(0, ...spans.map((span) => span.end)) / 1000;
}

/** Runs drawn to one scale, with a lane for the model and for each tool. */
export function timelineView(runs: TimedRun[], latency: Latency) {
  const scale = 100 / (1000 * seconds(runs.flatMap((run) => run.spans)));
  const lanes = Object.keys(latency);
  const stated = Object.entries(latency).map(([name, ms]) => `${name} ${ms / 1000}`);
  return html`<div class="al-stack">
    ${runs.map(({ name, spans }) => {
      const title = t("took", { name, seconds: seconds(spans), turns: spans.at(-1)?.turn ?? 0 });
      return html`<div>
        <strong>${title}</strong>
        <div class="al-lanes" role="img" aria-label=${t("timeline", { name })}>
          ${lanes.map((lane) => laneView(lane, spans, scale))}
        </div>
      </div>`;
    })}
    <p class="al-muted">${t("latency", { list: stated.join(", ") })}</p>
  </div>`;
}

function laneView(lane: string, all: Span[], scale: number) {
  const spans = all.filter((span) => span.name === lane);
  const bars = spans.map((span) => {
    // Calls that start together share the lane's height.
    const together = spans.filter((other) => other.start === span.start);
    const place = {
      left: `${span.start * scale}%`,
      width: `${(span.end - span.start) * scale}%`,
      top: `${(100 * together.indexOf(span)) / together.length}%`,
      height: `${100 / together.length}%`,
    };
    return html`<span style=${styleMap(place)}>${lane === "model" ? span.turn : ""}</span>`;
  });
  return html`<span class="al-mono">${lane}</span><div class="al-lane" data-lane=${lane}>${bars}</div>`;
}

@customElement("al-lab-timeline")
export class LabTimeline extends CourseElement<{ runs: TimedRun[]; latency: Latency }> {
  protected override render() {
    return html`<div class="al-panel">${timelineView(this.props.runs, this.props.latency)}</div>`;
  }
}
