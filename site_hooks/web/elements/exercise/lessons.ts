/** Exercises as a learner knows them: by the titles of their lessons. */

import { parsed } from "../../lib/parsed";
import { translator } from "../../lib/strings";
import strings from "./strings.json";

const t = translator(strings);

/** A phrase that stays short, however many there are. */
export function lessonsOf(ids: string[]): string {
  // `lesson_titles` in macros/exercises.py writes it, in the order of the menu.
  const data = document.getElementById("al-lessons")?.textContent ?? "";
  const lessons = parsed<[title: string, ids: string[]][]>(data) ?? [];
  const found = lessons.filter(([, own]) => own.some((id) => ids.includes(id)));
  const titles = found.length ? found.map(([title]) => title) : ids;
  const count = titles.length;
  const params = { count, first: titles[0] ?? "", last: titles.at(-1) ?? "" };
  return t(count > 2 ? "manyLessons" : count > 1 ? "twoLessons" : "oneLesson", params);
}
