import { json } from '@codemirror/lang-json';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { linter, lintGutter } from '@codemirror/lint';
import { tags } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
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

/** A long text is joined into one string only when it is needed. */
type LazyText = { toString(): string };

interface Props {
  label: string;
  /** The text that the editor starts with. Later values of this property are not shown. */
  text: LazyText;
  height: number | string;
  /** Receives each edit. Without it the text is read-only. */
  onEdit?: (text: LazyText) => void;
}

export default function JsonEditor({ label, text, height, onEdit }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const [firstText] = useState(text);
  const isEditable = onEdit !== undefined;
  const reportEdit = useEffectEvent((edited: LazyText) => onEdit?.(edited));

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current!,
      doc: firstText.toString(),
      extensions: [
        basicSetup,
        json(),
        syntaxHighlighting(HIGHLIGHTS),
        EditorView.lineWrapping,
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && reportEdit(state.doc),
        ),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        isEditable ? [SYNTAX_CHECK, lintGutter()] : EditorView.editable.of(false),
      ],
    });
    return () => editor.destroy();
  }, [firstText, label, isEditable]);

  return <div ref={parent} className={classes.editor} style={{ height }} />;
}
