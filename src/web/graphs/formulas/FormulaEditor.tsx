import { acceptCompletion, autocompletion, completionStatus } from '@codemirror/autocomplete';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { keymap, placeholder, tooltips } from '@codemirror/view';
import { EditorView, minimalSetup } from 'codemirror';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import type { CheckedFormula } from '../../../model/graphs/editing.ts';
import { complete, type Names } from './completion.ts';
import classes from './formulas.module.css';

interface Props {
  formula: string;
  fault: CheckedFormula['fault'];
  names: Names;
  takesFocus: boolean;
  onChange: (formula: string) => void;
  onEnter: () => void;
}

/** A formula is one line, so the line breaks of pasted text become spaces. */
const ONE_LINE = EditorState.transactionFilter.of((change) => {
  if (change.newDoc.lines === 1) return change;
  const insert = change.newDoc.sliceString(0, undefined, ' ');
  return {
    changes: { from: 0, to: change.startState.doc.length, insert },
    selection: change.newSelection,
  };
});

export function FormulaEditor({ formula, fault, ...props }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const latest = useEffectEvent(() => props);

  useEffect(() => {
    function enter(): boolean {
      latest().onEnter();
      return true;
    }
    const view = new EditorView({
      parent: parent.current!,
      extensions: [
        keymap.of([
          { key: 'Enter', run: enter },
          { key: 'Tab', run: acceptCompletion },
        ]),
        minimalSetup,
        ONE_LINE,
        EditorView.lineWrapping,
        placeholder('W / (P_OHM + P_AUX)'),
        tooltips({ position: 'fixed' }),
        autocompletion({
          override: [(context) => complete(context, latest().names)],
          icons: false,
        }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && latest().onChange(state.doc.toString()),
        ),
        EditorView.contentAttributes.compute([], () => ({
          'aria-label': 'Formula',
          'aria-describedby': 'formula-status',
          ...(latest().takesFocus && { 'data-autofocus': 'true' }),
        })),
        // Escape closes the list of names before it closes the dialog.
        EditorView.contentAttributes.of(({ state }) =>
          completionStatus(state) === 'active' ? { 'data-mantine-stop-propagation': 'true' } : null,
        ),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current!;
    const { doc } = view.state;
    if (doc.toString() !== formula) {
      const changes = { from: 0, to: doc.length, insert: formula };
      view.dispatch({ changes, selection: { anchor: formula.length } });
    }
    const marks = fault ? [{ ...fault, severity: 'error' as const }] : [];
    view.dispatch(setDiagnostics(view.state, marks));
  }, [formula, fault]);

  return <div ref={parent} className={classes.editor} />;
}
