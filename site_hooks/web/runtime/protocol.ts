/** What the page and a worker say to each other. A worker fetches nothing: it is handed its files. */

import type { Calls } from "../python/calls";

export type OnOutput = (text: string) => void;

/** A function of `agent_learning/page/`. Its types are generated from its annotations. */
export type CallName = keyof Calls;
export type ArgsOf<Name extends CallName> = Calls[Name]["args"];
export type ReplyOf<Name extends CallName> = Calls[Name]["reply"];

/** The parts of one file. See `worker/snapshot.ts`. */
export type Snapshot = ArrayBuffer[];

export type Parcel = Blob | ArrayBuffer;

export type ToWorker =
  | { kind: "start"; wasm: Parcel; packs: Parcel[]; snapshot?: Parcel; isWebKit: boolean }
  | { kind: "library"; library: Parcel }
  | { kind: "recording"; recording: Parcel }
  | { kind: "call"; request: string };

export type FromWorker =
  /** After a plain start, `snapshot` is the memory of an interpreter that has answered no call. */
  | { kind: "ready"; snapshot?: Snapshot }
  /** What Python has just written to `sys.__stdout__`, while the call goes on. */
  | { kind: "output"; text: string }
  | { kind: "reply"; reply: string }
  /** The call imports something that start-up does not. Send the library, then the call again. */
  | { kind: "needs-library" }
  | { kind: "died"; reason: string };
