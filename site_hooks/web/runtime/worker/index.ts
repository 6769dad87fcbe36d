/** The worker: starts one Python, then answers the page's messages in order. */

import type { PyodideAPI } from "pyodide";
import type { FromWorker, ToWorker } from "../protocol";
import { unpack } from "./pack";
import { startPyodide, writeFiles } from "./pyodide";
import { takeSnapshot } from "./snapshot";

/** The functions of `bundles/in_pyodide/course_worker.py`. */
interface CourseWorker {
  resume(): void;
  library_arrived(): void;
  answer(request: string): string | undefined;
}

let pyodide: PyodideAPI;
let python: CourseWorker;

function forwardOutput(port: MessagePort): void {
  const decoder = new TextDecoder();
  const write = (bytes: Uint8Array) => {
    port.postMessage({ kind: "output", text: decoder.decode(bytes, { stream: true }) });
    return bytes.length;
  };
  pyodide.setStdout({ write });
}

async function handle(message: ToWorker, port: MessagePort): Promise<FromWorker | undefined> {
  switch (message.kind) {
    case "start": {
      const files = Promise.all(message.packs.map(unpack)).then((each) => each.flat());
      pyodide = await startPyodide(message.wasm, files, message.snapshot);
      python = pyodide.pyimport("course_worker");
      const snapshot = message.snapshot ? undefined : takeSnapshot(pyodide);
      python.resume();
      // WebKit can end a worker only while it is in JavaScript, so a stopped loop would spin on.
      // Watching for an interrupt, though none is ever sent, takes Python there often.
      if (message.isWebKit) pyodide.setInterruptBuffer(new Int32Array(1));
      forwardOutput(port);
      return { kind: "ready", snapshot };
    }
    case "library":
      writeFiles(pyodide.FS, await unpack(message.library));
      python.library_arrived();
      return undefined;
    case "recording":
      writeFiles(pyodide.FS, await unpack(message.recording));
      return undefined;
    case "call": {
      const reply = python.answer(message.request);
      return reply === undefined ? { kind: "needs-library" } : { kind: "reply", reply };
    }
  }
}

function serve(port: MessagePort): void {
  // Pyodide logs a breakdown as a bug of its own. Here it is most often a learner's experiment,
  // and the page reports it.
  console.error = console.debug;
  const died = (error: unknown) => {
    const lines = String((error as Error)?.message ?? error).trim();
    port.postMessage({ kind: "died", reason: lines.split("\n").at(-1) });
  };
  globalThis.close = () => died("the worker was closed");
  port.onmessageerror = () => died("a message could not be read");
  let queue = Promise.resolve();
  port.onmessage = ({ data }) => {
    queue = queue
      .then(() => handle(data, port))
      .then((reply) => {
        const handedOver = (reply?.kind === "ready" && reply.snapshot) || [];
        if (reply) port.postMessage(reply, handedOver);
      })
      .catch(died);
  };
}

globalThis.onmessage = ({ ports: [port] }) => port && serve(port);
