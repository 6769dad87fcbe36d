import assert from "node:assert/strict";
import { test } from "node:test";
import { notebookParts } from "../../site_hooks/web/elements/notebook/split";
import { Log } from "../../site_hooks/web/lib/log";
import * as unexported from "../../site_hooks/web/lib/unexported";
import { covered } from "../../site_hooks/web/lib/versions";
import { dice } from "./dice.mjs";

const OWNER = { id: "an-exercise", version: 1 };

/** One browser's storage. A tab that is `away` hears nothing, as in the back-forward cache. */
class Browser {
  stored = new Map();
  tabs = [];
  fault = undefined;

  async open() {
    const tab = {};
    const log = new Log((hear) => {
      this.tabs.push(Object.assign(tab, { hear }));
      return {
        read: async () => [...this.stored.values()],
        write: async (changes) => this.write(changes),
        tellOtherTabs: async (change) => {
          for (const other of this.tabs) if (other !== tab && !other.away) other.hear(change);
        },
      };
    });
    await log.ready;
    return Object.assign(tab, { log, type: (text) => log.revise(OWNER, "draft", "code", text) });
  }

  write(changes) {
    if (this.fault) throw this.fault;
    for (const { added, removed } of changes) {
      for (const id of removed) this.stored.delete(id);
      for (const entry of added) this.stored.set(entry.id, entry);
    }
  }
}

const values = (entries) => entries.map(({ value }) => value);
const texts = ({ log }) => values(log.entries());

test("typing keeps one entry, and what a button covers can be had back", async () => {
  const browser = new Browser();
  const tab = await browser.open();
  for (const text of ["m", "mi", "mine"]) await tab.type(text);
  assert.deepEqual(texts(tab), ["mine"]);
  await tab.log.record(OWNER, "draft", "code", "worked");
  await tab.type("worked!");
  await tab.log.record(OWNER, "draft", "code", "");
  await tab.log.record(OWNER, "draft", "code", "mine");
  assert.deepEqual(values(covered((await browser.open()).log.entries())), ["worked!", "worked"]);
});

test("typing over what a button filled in leaves what was typed before it", async () => {
  const tab = await new Browser().open();
  await tab.type("mine");
  tab.log.keepDraft(OWNER, "code");
  for (const text of ["example", "example!"]) await tab.type(text);
  assert.deepEqual(texts(tab), ["mine", "example!"]);
});

test("a pending attempt keeps its time when settled, and goes if it has no outcome", async () => {
  const browser = new Browser();
  const { log } = await browser.open();
  for (const answer of ["judged", "withdrawn", "left"]) {
    await log.record(OWNER, "attempt", "pending", answer);
  }
  const [judged, withdrawn, left] = log.entries();
  await log.settle(judged, "passed");
  await log.settle(withdrawn);
  const kept = (await browser.open()).log.entries().map(({ at, field }) => [at, field]);
  assert.deepEqual(kept, [
    [judged.at, "passed"],
    [left.at, "pending"],
  ]);
});

test("a tab never removes a text that another has written over", async () => {
  const browser = new Browser();
  const [one, two] = [await browser.open(), await browser.open()];
  await one.type("first's");
  await two.type("second's");
  await one.type("second's, continued");
  await two.type("");
  for (const tab of [one, two, await browser.open()]) {
    assert.deepEqual(values(covered(tab.log.entries())), [
      "second's, continued",
      "second's",
      "first's",
    ]);
  }
});

test("typing comes after an import from a computer whose clock is ahead", async () => {
  const tab = await new Browser().open();
  const at = "2999-01-01T00:00:00.000Z";
  await tab.log.addAll([
    { id: "x", at, exercise: OWNER.id, kind: "draft", field: "code", value: "theirs" },
  ]);
  await tab.type("mine");
  assert.deepEqual(texts(tab), ["theirs", "mine"]);
});

test("what could not be stored outlasts a catch-up, and is stored with the next change", async () => {
  const browser = new Browser();
  const tab = await browser.open();
  browser.fault = new DOMException("", "QuotaExceededError");
  await tab.log.record(OWNER, "hint", "", "one");
  await tab.log.load();
  assert.deepEqual([tab.log.failure, texts(tab)], ["QuotaExceededError", ["one"]]);
  browser.fault = undefined;
  await tab.type("two");
  assert.deepEqual([tab.log.failure, texts(await browser.open())], [undefined, ["one", "two"]]);
});

test("a page that comes back has caught up with removals too", async () => {
  const browser = new Browser();
  const [one, two] = [await browser.open(), await browser.open()];
  await one.type("before the reset");
  one.away = true;
  await two.log.remove(two.log.entries());
  await two.type("after");
  await one.log.load();
  assert.deepEqual(texts(one), ["after"]);
});

const LIMITS = { bytes: 3000, attempts: 3, entries: 8 };
const entry = (id, kind, value) => ({
  id,
  at: "",
  exercise: "e",
  version: 1,
  kind,
  field: "",
  value,
});

test("every exported file is within the limits, and together they hold everything", () => {
  const roll = dice(7);
  for (let round = 0; round < 200; round++) {
    const entries = Array.from({ length: roll(30) }, (_, n) => {
      const kind = ["draft", "attempt", "artifact", "file"][roll(4)];
      return entry(
        `${n}`,
        kind,
        ['"', "あ", "😀", "\u0001", "a"][roll(5)].repeat(roll(3) ? 5 : roll(900)),
      );
    });
    const { texts, apart } = notebookParts("学習者", entries, LIMITS);
    const parts = texts.map((text) => JSON.parse(text).entries);
    for (const text of texts) assert.ok(Buffer.byteLength(text) <= LIMITS.bytes);
    for (const part of parts) {
      assert.ok(part.length <= LIMITS.entries);
      assert.ok(part.filter(({ kind }) => kind === "attempt").length <= LIMITS.attempts);
    }
    for (const each of apart)
      assert.ok(Buffer.byteLength(JSON.stringify(each)) > LIMITS.bytes - 400);
    assert.deepEqual(
      [...parts.flat(), ...apart].sort((a, b) => a.id - b.id),
      entries,
    );
  }
});

test("answers go in the first file, and a review makes only its own file version 2", () => {
  const long = "x".repeat(2000);
  const entries = [
    entry("a", "artifact", long),
    entry("b", "artifact", long),
    entry("c", "review", "\ud83d"),
  ];
  const files = notebookParts("", entries, LIMITS).texts.map((text) => JSON.parse(text));
  assert.deepEqual(
    files.map(({ version, entries }) => [version, values(entries)]),
    [
      [2, [long, "\ufffd"]],
      [1, [long]],
    ],
  );
});

test("the browser is asked once to keep the work, and the reminder waits, snoozes and ends", () => {
  const area = (items = new Map()) => ({
    getItem: (key) => items.get(key) ?? null,
    setItem: items.set.bind(items),
  });
  let asked = 0;
  const navigator = { value: { storage: { persist: async () => asked++ } } };
  Object.defineProperties(globalThis, {
    navigator,
    localStorage: { value: area() },
    sessionStorage: { value: area() },
  });
  const dueAfter = (...hours) =>
    hours.map((n) => unexported.isReminderDue(Date.now() + n * 3_600_000));

  unexported.beginNoting(true);
  assert.deepEqual(dueAfter(0, 1), [false, true]);
  unexported.noteExport();
  unexported.beginNoting(true);
  assert.deepEqual([asked, ...dueAfter(99)], [0, false]);
  unexported.workWasDone();
  unexported.workWasDone();
  assert.deepEqual([asked, ...dueAfter(0, 1, 3)], [1, false, false, true]);
  unexported.snoozeReminder();
  unexported.noteExport();
  unexported.workWasDone();
  assert.deepEqual(dueAfter(3, 24), [false, true]);
});
