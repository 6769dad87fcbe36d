/** One worker with one Python in it, as the page sees it. */

import { distrustFiles, runtimeFile } from "./downloads";
import { Crashed, say } from "./errors";
import type { FromWorker, OnOutput, Parcel, ToWorker } from "./protocol";
import { discardSnapshot, storedSnapshot, storeSnapshot } from "./snapshots";
import { isWebKit, parcel, spawn } from "./spawn";

export class PythonWorker {
  private readonly channel = new MessageChannel();
  private readonly worker = spawn(this.channel.port2, (reason) =>
    this.receive({ kind: "died", reason }),
  );
  private hasLibrary = false;
  private readonly recordings = new Set<string>();
  private deliver?: (message: FromWorker) => void;
  private onOutput?: OnOutput;
  private death?: FromWorker;

  private constructor() {
    this.channel.port1.onmessage = ({ data }) => this.receive(data);
  }

  /** Starts from the snapshot if there is one that works, and plainly otherwise. */
  static async start(): Promise<PythonWorker> {
    const snapshot = storedSnapshot();
    try {
      return await new PythonWorker().boot(snapshot);
    } catch (error) {
      if (!(await snapshot)) throw error;
      discardSnapshot();
      return new PythonWorker().boot(storedSnapshot());
    }
  }

  /** Passes one request to `browser.handle`. Wait for its reply before sending another. */
  async call(request: string, onOutput?: OnOutput): Promise<string> {
    this.onOutput = onOutput;
    const message = await this.ask({ kind: "call", request });
    if (message.kind === "reply") return message.reply;
    if (message.kind === "died") throw new Crashed(say("died", message.reason));
    await this.installLibrary();
    return this.call(request, onOutput);
  }

  /** After the library, which holds an empty file in each one's place. */
  async installRecordings(packs: string[]): Promise<void> {
    for (const pack of packs.filter((each) => !this.recordings.has(each))) {
      const [recording] = await Promise.all([
        runtimeFile(pack).then(parcel),
        this.installLibrary(),
      ]);
      this.channel.port1.postMessage({ kind: "recording", recording });
      this.recordings.add(pack);
    }
  }

  /** Hands over the part of the standard library that start-up does not need. */
  async installLibrary(): Promise<void> {
    const library = await runtimeFile("library.pack").then(parcel);
    if (!this.hasLibrary) this.channel.port1.postMessage({ kind: "library", library });
    this.hasLibrary = true;
  }

  terminate(): void {
    this.worker.then((worker) => worker.terminate()).catch(() => {}); // `boot` reports a failure.
    this.receive({ kind: "died", reason: "terminated" });
    this.channel.port1.close();
  }

  private async boot(stored: Promise<Parcel | undefined>): Promise<PythonWorker> {
    try {
      const [wasm, startup, boot, snapshot] = await Promise.all([
        runtimeFile("python.wasm").then(parcel),
        runtimeFile("startup.pack").then(parcel),
        stored.then((found) => (found ? undefined : runtimeFile("boot.pack").then(parcel))),
        stored,
        this.worker,
      ]);
      performance.mark("files");
      const packs = boot ? [boot, startup] : [startup];
      const message = await this.ask({ kind: "start", wasm, packs, snapshot, isWebKit });
      if (message.kind === "died") {
        if (!snapshot) distrustFiles();
        throw new Crashed(say("start", message.reason));
      }
      if (message.kind === "ready" && message.snapshot) storeSnapshot(message.snapshot);
      performance.mark("python");
      return this;
    } catch (error) {
      this.terminate();
      throw error;
    }
  }

  private ask(message: ToWorker): Promise<FromWorker> {
    return new Promise((resolve) => {
      if (this.death) return resolve(this.death);
      this.deliver = resolve;
      this.channel.port1.postMessage(message);
    });
  }

  private receive(message: FromWorker): void {
    if (message.kind === "died") this.death ??= message;
    if (message.kind === "output") this.onOutput?.(message.text);
    else this.deliver?.(message);
  }
}
