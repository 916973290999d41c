// The only module that imports CodeMirror, so that it loads only when a code field is shown.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Annotation, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

export interface EditorSetup {
  parent: HTMLElement;
  text: string;
  language?: Extension;
  attributes: Record<string, string>;
  onEdit: (text: string) => void;
  onSubmit: () => void;
}

export interface Editor {
  /** Replaces the text, as one step that the user can undo. */
  show(text: string): void;
  focus(cursor?: number): void;
  destroy(): void;
}

// The page's variables follow the colour scheme, so one theme serves light and dark.
const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--accent)' },
  { tag: [tags.string, tags.regexp], color: 'var(--good)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--warn)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: tags.invalid, color: 'var(--bad)' },
]);

const theme = EditorView.theme({
  '&': { border: '1px solid var(--line-strong)', borderRadius: '6px', maxHeight: 'max(22rem, 60vh)' },
  '&.cm-focused': { outline: '2px solid var(--accent)', outlineOffset: '2px' },
  '.cm-scroller': { font: '0.8rem/1.5 var(--mono)', borderRadius: '5px' },
  '.cm-content': { caretColor: 'var(--text)', padding: '6px 0', minHeight: 'var(--editor-height, 0)' },
  '.cm-gutter': { minHeight: 'var(--editor-height, 0)' },
  '.cm-gutters': { background: 'var(--sunken)', color: 'var(--muted)', border: 'none' },
  '&.cm-focused .cm-matchingBracket': { background: 'var(--accent-soft)' },
});

const fromOutside = Annotation.define<boolean>();

export function createEditor(setup: EditorSetup): Editor {
  const { parent, text, language = typescriptLanguage, attributes, onEdit, onSubmit } = setup;
  const submit = (): boolean => {
    onSubmit();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      [lineNumbers(), EditorView.lineWrapping, theme, syntaxHighlighting(colours)],
      [language, history(), indentOnInput(), bracketMatching()],
      keymap.of([{ key: 'Mod-Enter', run: submit }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of(attributes),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((one) => one.annotation(fromOutside)))
          onEdit(state.doc.toString());
      }),
    ],
  });
  return {
    show(insert) {
      const { doc } = view.state;
      if (doc.eq(view.state.toText(insert))) return;
      view.dispatch({ changes: { from: 0, to: doc.length, insert }, annotations: fromOutside.of(true) });
    },
    focus(cursor) {
      view.focus();
      if (cursor !== undefined) view.dispatch({ selection: { anchor: cursor } });
    },
    destroy: () => view.destroy(),
  };
}
