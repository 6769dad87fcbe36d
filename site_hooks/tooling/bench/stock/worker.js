import { loadPyodide } from "./pyodide.mjs";

const harness = fetch("harness.zip").then((response) => response.arrayBuffer());
const ready = loadPyodide().then(async (pyodide) => {
  pyodide.unpackArchive(await harness, "zip");
  return pyodide.pyimport("agent_learning.page.browser");
});

self.onmessage = async ({ data: command }) => {
  postMessage((await ready).handle(JSON.stringify({ call: "shell.run", args: { command } })));
};
