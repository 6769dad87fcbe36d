/** One run of a job: the replies so far, and what Python made of them. */

import { messageOf } from "../../lib/element";
import { keepArtifact } from "../../lib/notebook";
import type { Question } from "../../python/page/answers";
import type { NextRequest, Progress } from "../../python/page/model";
import { interpreterFor } from "../../runtime/client";
import { type Job, type Recording, runsCode } from "./job";
import { type LastRun, OWNER } from "./kept";
import { post } from "./post";
import type { Server } from "./server";

export interface Host {
  requestUpdate(): void;
  /** Why no more of this run may be played, or "". It is asked before every step. */
  objection(): string;
  approvesAll(): boolean;
  progressed(progress: Progress): void;
  keep(run: LastRun): void;
}

/** All that a run has been given. Python plays it again from its start with these. */
interface Given {
  replies: string[];
  answers: string[];
}

export class Driver {
  progress?: Progress;
  /** It outlasts a failure, so that the request can be made again. */
  next: NextRequest | null = null;
  question: Question | null = null;
  failure = "";
  doing: "nothing" | "python" | "server" = "nothing";
  /** A run has one server and one model, or its artifact would credit the wrong one. */
  server?: Server;
  readonly began: number;

  private given: Given;
  private play!: (given: Given) => Promise<Progress>;
  private replaying = false;
  /** Asked for at each request, so that a key which the panel has forgotten is not sent. */
  private key = () => "";
  private fetching = new AbortController();

  constructor(
    private readonly host: Host,
    readonly job: Job,
    unfinished?: LastRun,
  ) {
    this.given = { replies: unfinished?.pasted ?? [], answers: unfinished?.answers ?? [] };
    this.began = unfinished?.began ?? Date.now();
  }

  replay({ name, data }: Recording): Promise<void> {
    const args = { ...this.job, ...(data === undefined ? { name } : { data }) };
    this.replaying = true;
    this.play = ({ answers }) => this.interpreter.call("model.replay", { ...args, answers });
    return this.goOn();
  }

  /** Goes on from the replies so far, so that a failed request can simply be tried again. */
  converse(server: Server, key: () => string): Promise<void> {
    this.server ??= server;
    this.key = key;
    const args = { ...this.job, ...this.server };
    this.play = (given) => this.interpreter.call("model.converse", { ...args, ...given });
    return this.goOn();
  }

  paste(reply?: string): Promise<void> {
    this.play = (given) => this.interpreter.call("model.paste", { ...this.job, ...given });
    return this.goOn(reply === undefined ? {} : { replies: [...this.given.replies, reply] });
  }

  /** Whether the answer was taken. */
  async answer(text: string): Promise<boolean> {
    const answers = [...this.given.answers, text];
    await this.goOn({ answers });
    return this.given.answers.length >= answers.length;
  }

  stop(): void {
    this.fetching.abort();
    if (this.doing === "python") this.interpreter.stop();
  }

  private get interpreter() {
    return interpreterFor(runsCode(this.job.panel));
  }

  /** Until the run ends, or waits for the person. */
  private goOn(more: Partial<Given> = {}): Promise<void> {
    return this.attempt(async () => {
      this.fetching = new AbortController();
      await this.advance(more);
      for (;;) {
        if (this.question?.kind === "approve" && this.host.approvesAll()) {
          await this.advance({ answers: [...this.given.answers, "yes"] });
        } else if (this.server && this.next) {
          this.become("server");
          const reply = await post(this.next, this.key(), this.fetching.signal);
          await this.advance({ replies: [...this.given.replies, reply] });
        } else return;
      }
    });
  }

  /** A reply that ends the run with no result is not used again, so its request can be. */
  private async advance(more: Partial<Given>) {
    const given = { ...this.given, ...more };
    const { recording, next, question, failure } = await this.python(() => this.play(given));
    if (!failure || !more.replies) Object.assign(this, { given, next, question });
    if (recording && !this.replaying) {
      const { command, files } = this.job;
      const { replies: pasted, answers } = this.given;
      const waits = !this.server && (this.next || this.question);
      const unfinished = waits ? { pasted, answers, files } : {};
      this.host.keep({ began: this.began, command, recording, ...unfinished });
    }
    if (failure) throw new Error(failure);
  }

  private async python(play: () => Promise<Progress>): Promise<Progress> {
    const objection = this.host.objection();
    if (objection) throw new Error(objection);
    this.become("python");
    const progress = await play();
    this.progress = progress;
    this.failure = progress.failure ?? "";
    if (progress.artifact) keepArtifact(OWNER, this.job.command, progress.artifact);
    this.host.progressed(progress);
    return progress;
  }

  private async attempt(work: () => Promise<unknown>): Promise<void> {
    if (this.doing !== "nothing") return;
    this.failure = "";
    try {
      await work();
    } catch (error) {
      this.failure = messageOf(error);
    } finally {
      this.become("nothing");
    }
  }

  private become(doing: Driver["doing"]): void {
    this.doing = doing;
    this.host.requestUpdate();
  }
}
