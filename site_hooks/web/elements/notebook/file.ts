/** The exported file. It is written here, not in Python, so that export works when nothing else does. */

import { fromBase64 } from "../../lib/bytes";
import { download } from "../../lib/download";
import * as notebook from "../../lib/notebook";
import { translator } from "../../lib/strings";
import { noteExport } from "../../lib/unexported";
import { notebookParts } from "./split";
import strings from "./strings.json";

const t = translator(strings);

const OWN: notebook.Owner = { id: "notebook", version: 1 };

/** Browsers drop downloads that start together. */
const BETWEEN_FILES_MS = 300;

export function learner(): string {
  return notebook.drafts(OWN.id).learner ?? "";
}

export function setLearner(name: string): void {
  notebook.saveDraft(OWN, "learner", name);
}

/** Declining to give one does not stop the export. */
export function askForName(): void {
  const name = learner().trim() ? "" : prompt(t("askName"))?.trim();
  if (name) setLearner(name);
}

/** Gives what the learner must be told, if the notebook did not fit in one file. */
export function exportJson(): string {
  const name = learner();
  const { texts, apart } = notebookParts(name, notebook.entries());
  const ending = (index: number) => (texts.length > 1 ? `${index + 1}-of-${texts.length}.` : "");
  const saves = [
    ...texts.map((text, index) => () => download(fileName(name, `${ending(index)}json`), text)),
    ...apart.map((entry) => () => downloadEntry(entry)),
  ];
  for (const [index, save] of saves.entries()) setTimeout(save, index * BETWEEN_FILES_MS);
  noteExport();
  const names = apart.map(({ field }) => field).join(", ");
  const said = [
    texts.length > 1 && t("inParts", { count: texts.length }),
    names && t("apart", { names }),
  ];
  return said.filter(Boolean).join(" ");
}

/** An artifact or a file as itself. */
export function downloadEntry({ kind, field, value }: notebook.Entry): void {
  if (kind === "file") download(field.slice(field.lastIndexOf("/") + 1), fromBase64(value));
  else download(kind === "artifact" ? "artifact.json" : "text.txt", value);
}

export function fileName(name: string, extension: string): string {
  const safe = name
    .replaceAll(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .replaceAll(" ", "-");
  return `notebook${safe ? `-${[...safe].slice(0, 40).join("")}` : ""}.${extension}`;
}
