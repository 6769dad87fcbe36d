/** The class's files and the teacher's work on them, kept apart from the teacher's own notebook. */

import { readBase64 } from "../../lib/bytes";
import { Log, type Owner } from "../../lib/log";
import { parsed } from "../../lib/parsed";
import { openDatabase } from "../../lib/store/database";
import type { Card } from "../../python/classroom/questions";
import type { Result } from "../../python/classroom/rerun";
import type { Review } from "../../python/grading/review";
import type { ClassContents } from "../../python/page/classroom";

const FILES: Owner = { id: "files", version: 1 };
const NAMES: Owner = { id: "names", version: 1 };
const RERUNS: Owner = { id: "reruns", version: 1 };

export class ClassStore {
  readonly log = new Log((onChange) => openDatabase(onChange, "agent-learning-class"));

  /** What each call to Python is sent. */
  contents(): ClassContents {
    const names = this.log.entries({ exercise: NAMES.id }).map((e) => [e.field, e.value]);
    return {
      files: this.files().map(({ field, value }) => [field, value]),
      names: Object.fromEntries(names),
      notes: this.reviews().map((entry) => {
        const [owner, field] = JSON.parse(entry.field);
        return { owner, entry: { ...entry, field } };
      }),
      reruns: this.log.entries({ exercise: RERUNS.id }).map(({ value }) => JSON.parse(value)),
    };
  }

  /** Changes whenever a standing or a count may have, and so not with each letter of a comment. */
  stamp(): string {
    const ids = [FILES, NAMES].flatMap(({ id }) => this.log.entries({ exercise: id }));
    const decisions = this.reviews().map((e) => {
      const review = parsed<Review>(e.value);
      return `${e.field} ${review?.decision} ${isBlank(review)}`;
    });
    return [...ids.map(({ id }) => id), ...decisions.sort()].join();
  }

  rerunCount(): number {
    return this.log.entries({ exercise: RERUNS.id }).length;
  }

  files() {
    return this.log.entries({ exercise: FILES.id });
  }

  /** False if the class has this very file. Another of the same name is kept beside it. */
  async add(file: File): Promise<boolean> {
    const [path, data] = [pathOf(file), await readBase64(file)];
    const held = new Map(this.files().map(({ field, value }) => [field, value]));
    let name = path;
    for (let copy = 2; held.has(name); copy++) {
      if (held.get(name) === data) return false;
      name = `${path} (${copy})`;
    }
    await this.log.record(FILES, "file", name, data);
    return true;
  }

  /** Its reviews stay, and find their answers again in a newer download. */
  removeFile(name: string): void {
    const isInside = (path: string) => path === name || path.startsWith(`${name}/`);
    const names = this.log.entries({ exercise: NAMES.id }).filter(({ field }) => isInside(field));
    this.log.remove([...this.log.entries({ exercise: FILES.id, field: name }), ...names]);
  }

  /** Says whose a file is. With no name, the file speaks for itself again. */
  assign(file: string, name: string): void {
    this.log.revise(NAMES, "draft", file, name);
  }

  reviewOf(card: Card): Review | undefined {
    return parsed(this.log.latest({ kind: "review", field: target(card) })?.value);
  }

  review(card: Card, change: Partial<Review>): void {
    const before = this.reviewOf(card) ?? card.handed_in ?? { decision: "", comment: "" };
    const { decision, comment } = { ...before, ...change };
    // Half of an emoji is not Unicode, and could not be written to the learner's file.
    const value = JSON.stringify({
      decision,
      comment: comment.replace(/\p{Surrogate}/gu, "\ufffd"),
    });
    this.log.revise({ id: card.progress.id, version: card.version }, "review", target(card), value);
  }

  keepRerun(result: Result): Promise<void> {
    return this.log.record(RERUNS, "artifact", "", JSON.stringify(result));
  }

  clear(): Promise<void> {
    return this.log.remove(this.log.entries());
  }

  reviewCount(): number {
    return this.reviews().filter(({ value }) => !isBlank(parsed<Review>(value))).length;
  }

  /** The newest of each answer. */
  private reviews() {
    const all = this.log.entries({ kind: "review" });
    return [...new Map(all.map((entry) => [entry.field, entry])).values()];
  }
}

export function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

function isBlank(review?: Review): boolean {
  return !(review?.decision || review?.comment.trim());
}

function target({ owner, entry }: Card): string {
  return JSON.stringify([owner, entry]);
}
