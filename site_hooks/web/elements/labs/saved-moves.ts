/** What the labs keep in the notebook: the learner's moves, and the artifact of each ended run. */

import * as notebook from "../../lib/notebook";
import { parsed } from "../../lib/parsed";

export const CODING: notebook.Owner = { id: "coding-lab", version: 1 };
export const CHATBOT: notebook.Owner = { id: "react-lab", version: 1 };

export const MOVES = "moves";

/** Only moves are kept. Python plays them again, and so checks those of an imported notebook. */
export function saveMoves(lab: notebook.Owner, moves: unknown): void {
  notebook.saveDraft(lab, MOVES, JSON.stringify(moves));
}

/** The moves so far become an earlier version. */
export function restartMoves(lab: notebook.Owner, moves: unknown): void {
  notebook.replaceDraft(lab, MOVES, JSON.stringify(moves));
}

export function savedMoves<Moves>(lab: notebook.Owner): Moves | undefined {
  const match = { exercise: lab.id, version: lab.version, kind: "draft", field: MOVES } as const;
  return parsed(notebook.latest(match)?.value);
}
