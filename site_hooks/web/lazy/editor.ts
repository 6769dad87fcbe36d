/** CodeMirror, in a bundle of its own so that a page with no editor never downloads it. */

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  indentWithTab,
  undo,
} from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { EditorOptions, EditorSettings, MountedEditor } from "../elements/editor/contract";

// The colours of the page's other code blocks, so both palettes follow.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--md-code-hl-keyword-color)" },
  { tag: tags.string, color: "var(--md-code-hl-string-color)" },
  { tag: tags.number, color: "var(--md-code-hl-number-color)" },
  { tag: tags.comment, color: "var(--md-code-hl-comment-color)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--md-code-hl-function-color)",
  },
]);

// Mod-Enter is the element's: it means "run".
const keys = [...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap];

const COMMANDS = { indent: indentMore, outdent: indentLess, undo };
const A_DAY_MS = 86_400_000;
/** In characters. More would leave no room on a phone. */
const MAX_HANG = 20;

// Escape and then Tab leaves. So does Tab alone until a click or another key, so that someone who
// is only passing through the page is not caught, and does not indent their first line.
const forPrograms = [
  keymap.of([indentWithTab]),
  highlightActiveLine(),
  EditorView.domEventObservers({
    focus: (_, view) => view.setTabFocusMode(A_DAY_MS),
    click: (_, view) => view.setTabFocusMode(false),
    input: (_, view) => view.setTabFocusMode(false),
  }),
];

/** The rest of a wrapped line starts to the right of its start, so indentation still reads. */
const hangingIndents = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = [];
  for (let at = viewport.from; at <= viewport.to; ) {
    const { from, to, text } = doc.lineAt(at);
    const style = `--al-indent: ${Math.min(text.search(/[^ ]|$/), MAX_HANG)}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(from));
    at = to + 1;
  }
  return Decoration.set(lines);
});

const setByPage = Annotation.define<true>();

function extensionsFor({ language, label, readonly, program }: EditorSettings): Extension {
  return [
    language === "python" ? [python(), indentUnit.of("    ")] : json(),
    program ? forPrograms : [],
    EditorState.readOnly.of(readonly),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

function mount({ parent, text, selection, settings, onEdit }: EditorOptions): MountedEditor {
  const configurable = new Compartment();
  const view = new EditorView({
    parent,
    // Else its styles go to the shadow root of any slot around it, where they do nothing.
    root: document,
    doc: text,
    selection,
    extensions: [
      configurable.of(extensionsFor(settings)),
      lineNumbers(),
      EditorView.lineWrapping,
      hangingIndents,
      history(),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(colours),
      keymap.of(keys),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((change) => change.annotation(setByPage))) {
          onEdit(state.doc.toString());
        }
      }),
    ],
  });
  return {
    setText(insert) {
      if (view.state.doc.eq(view.state.toText(insert))) return;
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: setByPage.of(true) });
    },
    configure: (next) => view.dispatch({ effects: configurable.reconfigure(extensionsFor(next)) }),
    focus: () => view.focus(),
    perform(command) {
      COMMANDS[command](view);
      view.focus();
    },
    goToLine(number) {
      const { doc } = view.state;
      const { to } = doc.line(Math.max(1, Math.min(number, doc.lines)));
      const effects = EditorView.scrollIntoView(to, { y: "center" });
      view.dispatch({ selection: { anchor: to }, effects });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}

window.mountCourseEditor = mount;
