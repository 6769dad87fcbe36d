/** Plays the coding lab a turn at a time. Python is sent all the learner's moves on each call. */

import { messageOf } from "../../lib/element";
import { keepArtifact } from "../../lib/notebook";
import type { CodingSettings, Played } from "../../python/page/labs";
import { call } from "../../runtime/client";
import { CODING, restartMoves, saveMoves } from "./saved-moves";

/** Long enough to read a turn, and to press Esc. */
const PACE_MS = 900;

export interface Setup {
  policy: string;
  settings: CodingSettings;
  approve: boolean;
}

interface Moves {
  turns: number;
  approvals: boolean[];
  instructions: [after: number, text: string][];
  interrupted: boolean;
}

export class Session {
  played?: Played;
  running = false;
  failure = "";
  moves: Moves = { turns: 0, approvals: [], instructions: [], interrupted: false };

  private isShown = false;
  private latest = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly setup: Setup,
    private readonly changed: () => void,
  ) {}

  get turns(): number {
    return this.played?.turns.length ?? 0;
  }

  /** An interrupted session can go on. Any other stop is final. */
  get over(): boolean {
    return Boolean(this.played?.stop) && this.played?.stop !== "interrupted";
  }

  advance(keepGoing: boolean): void {
    this.running = keepGoing;
    this.play({ turns: this.turns + 1 });
  }

  interrupt(): void {
    this.running = false;
    this.play({ turns: this.turns, interrupted: true });
  }

  decide(approved: boolean): void {
    this.play({ approvals: [...this.moves.approvals, approved] });
  }

  instruct(text: string): Promise<boolean> {
    this.running = true;
    const instructions: Moves["instructions"] = [...this.moves.instructions, [this.turns, text]];
    return this.play({ turns: this.turns, instructions });
  }

  /** Comes back, paused, to where an earlier visit left off. */
  resume(moves?: Moves): void {
    if (moves?.turns) this.play(moves, false);
  }

  /** A session with an instruction holds the learner's words, so it is not written over. */
  begin(previous: Session): void {
    const keep = previous.moves.instructions.length ? restartMoves : saveMoves;
    keep(CODING, { setup: this.setup, moves: this.moves });
  }

  /** A run that is folded away stays out of the table of runs, which would tell how it ended. */
  show(): void {
    this.isShown = true;
    this.keepResult();
  }

  private keepResult(): void {
    const { played, isShown } = this;
    if (isShown && played?.stop) keepArtifact(CODING, played.name, played.artifact);
  }

  /** Drops the turn that is on its way, if there is one. */
  cancel(): void {
    clearTimeout(this.timer);
    this.latest++;
  }

  private async play(change: Partial<Moves>, isNew = true): Promise<boolean> {
    this.cancel();
    const mine = this.latest;
    const moves = { ...this.moves, interrupted: false, ...change };
    const { policy, settings, approve } = this.setup;
    const approvals = approve ? moves.approvals : null;
    this.failure = "";
    this.changed();
    try {
      const played = await call("labs.fix_tests", {
        policy,
        settings,
        ...moves,
        approvals,
      });
      if (mine !== this.latest) return false;
      this.moves = moves;
      this.played = played;
      if (isNew) saveMoves(CODING, { setup: this.setup, moves });
      this.keepResult();
      this.running &&= !played.stop;
      if (this.running && !played.waiting) {
        this.timer = setTimeout(() => this.advance(true), PACE_MS);
      }
      return true;
    } catch (error) {
      this.running = false;
      this.failure = messageOf(error);
      return false;
    } finally {
      this.changed();
    }
  }
}
