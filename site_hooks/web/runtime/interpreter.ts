/** A Python that outlives its workers: it queues calls, and replaces a worker that was stopped. */

import { language } from "../lib/strings";
import { recordingPacks } from "./assets";
import { Crashed, Refused, Stopped, say } from "./errors";
import type { ArgsOf, CallName, OnOutput, ReplyOf } from "./protocol";
import { PythonWorker } from "./python-worker";

/** A call that lasts this long may be stopped, so its worker's replacement is started. */
const SPARE_AFTER_MS = 400;
/** A notebook may name a recording too, and grading it must not wait for a download. */
const PLAYS_RECORDINGS = /^(shell\.run|model\.replay)/;

let spare: Promise<PythonWorker> | undefined;

function prepareSpare(): void {
  spare ??= PythonWorker.start();
  spare.catch(() => {
    spare = undefined;
  });
}

function freshWorker(): Promise<PythonWorker> {
  const worker = spare ?? PythonWorker.start();
  spare = undefined;
  return worker;
}

interface Job {
  request: string;
  recordings: string[];
  onOutput?: OnOutput;
  resolve(reply: string): void;
  reject(error: Error): void;
}

export class Interpreter {
  /** True once a worker has started, until that worker is lost. */
  started = false;
  /** Why the last start failed. */
  failure?: Crashed;
  private worker?: Promise<PythonWorker>;
  private jobs: Job[] = [];

  constructor(
    private readonly onChange: () => void,
    /** Runs on each new worker before its first call. */
    private readonly prepare: (worker: PythonWorker) => Promise<void> | void,
  ) {}

  get busy(): boolean {
    return this.jobs.length > 0;
  }

  start(): Promise<PythonWorker> {
    if (!this.worker) {
      this.failure = undefined;
      this.worker = this.launch();
      this.worker.catch(() => {});
      this.onChange();
    }
    return this.worker;
  }

  /** Calls a function of `agent_learning/page/`, as in `call("shell.run", { command })`. */
  async call<Name extends CallName>(
    name: Name,
    args: ArgsOf<Name>,
    onOutput?: OnOutput,
  ): Promise<ReplyOf<Name>> {
    const request = JSON.stringify({ call: name, lang: language, args });
    const recordings = PLAYS_RECORDINGS.test(name) ? recordingPacks(request) : [];
    const reply = JSON.parse(
      await new Promise<string>((resolve, reject) => {
        const job = { request, recordings, onOutput, resolve, reject };
        if (this.jobs.push(job) === 1) this.work(this.jobs);
        this.onChange();
      }),
    );
    if ("refused" in reply) throw new Refused(reply.refused);
    if ("crashed" in reply) throw new Crashed(reply.crashed);
    return reply.value;
  }

  /** Rejects the running call, and those that wait behind it, with `Stopped`. */
  stop(): void {
    if (this.busy) this.reset();
  }

  /** As `stop`, and forgets the interpreter's state even when nothing is running. */
  reset(): void {
    const stopped = this.jobs.splice(0);
    this.jobs = [];
    // A worker that is still starting has run nothing, so it can stay.
    if (this.started) this.replaceWorker();
    for (const job of stopped) job.reject(new Stopped());
    this.onChange();
  }

  private async launch(): Promise<PythonWorker> {
    let worker: PythonWorker | undefined;
    try {
      worker = await freshWorker();
      await this.prepare(worker);
      this.started = true;
      return worker;
    } catch (error) {
      worker?.terminate();
      this.worker = undefined;
      this.failure = error instanceof Crashed ? error : new Crashed(say("start", String(error)));
      throw this.failure;
    } finally {
      this.onChange();
    }
  }

  private replaceWorker(): void {
    this.worker?.then((worker) => worker.terminate());
    this.worker = undefined;
    this.started = false;
    this.start();
  }

  /** Works through one queue. `reset` empties that queue, which ends this loop. */
  private async work(jobs: Job[]): Promise<void> {
    for (let job = jobs[0]; job; job = jobs[0]) {
      let timer: number | undefined;
      try {
        const worker = await this.start();
        if (jobs !== this.jobs) return;
        timer = setTimeout(prepareSpare, SPARE_AFTER_MS);
        await worker.installRecordings(job.recordings);
        job.resolve(await worker.call(job.request, job.onOutput));
      } catch (error) {
        job.reject(error as Error);
        if (jobs === this.jobs && this.started) this.replaceWorker();
      }
      clearTimeout(timer);
      jobs.shift();
      this.onChange();
    }
  }
}
