import { json } from '@codemirror/lang-json';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { linter, lintGutter } from '@codemirror/lint';
import { tags } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useImperativeHandle, useRef, type ReactNode, type Ref } from 'react';
import { findJsonFault } from '../../../model/json.ts';
import classes from './jsonEditor.module.css';

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.propertyName, class: classes.key },
  { tag: tags.string, class: classes.text },
  { tag: [tags.number, tags.bool, tags.null], class: classes.literal },
]);

const SYNTAX_CHECK = linter(({ state }) => {
  const text = state.doc.toString();
  const fault = findJsonFault(text);
  return fault
    ? [{ from: fault.offset, to: fault.offset, severity: 'error', message: fault.message }]
    : [];
});

interface Props {
  label: string;
  /** What it starts with. */
  text: string;
  height: number | string;
  /** Receives the function that reads its text. Without it the text cannot be changed. */
  reader?: Ref<() => string>;
}

export default function JsonEditor({ label, text, height, reader }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const isEditable = reader !== undefined;
  useImperativeHandle(reader, () => () => view.current!.state.doc.toString(), []);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current!,
      doc: text,
      extensions: [
        basicSetup,
        json(),
        syntaxHighlighting(HIGHLIGHTS),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        isEditable ? [SYNTAX_CHECK, lintGutter()] : EditorView.editable.of(false),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [text, label, isEditable]);

  return <div ref={parent} className={classes.editor} style={{ height }} />;
}
