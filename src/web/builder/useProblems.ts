import { wrap } from 'comlink';
import { useEffect, useState } from 'react';
import { FAULTS, type findFaults } from '../../geometry/replica/validation.ts';
import { outlineOf, type Shape } from '../../model/replica/replica.ts';
import type { Editor, EditorState } from './editor/state.ts';
import { latestOnly } from '../components/latestOnly.ts';

export interface Problem {
  shapeId: string;
  message: string;
}

export interface Checked {
  /** The shapes that were last checked. If the drawing has others, its check is still to come. */
  shapes?: readonly Shape[];
  problems: Problem[];
  /** How many faults the drawing has from its published source. They are not marked. */
  publishedFaults: number;
}

const isSettled = ({ tool }: EditorState): boolean =>
  tool.name !== 'dragging' && !(tool.name === 'building' && tool.points.length > 0);

/** Checks the geometry in a worker, whenever it has changed and no gesture is under way. */
export function useProblems(editor: Editor): Checked {
  const [checked, setChecked] = useState<Checked>({ problems: [], publishedFaults: 0 });
  useEffect(() => {
    const worker = new Worker(new URL('../../../workers/replicaValidation.ts', import.meta.url), {
      type: 'module',
    });
    const validate = wrap<typeof findFaults>(worker);
    const check = latestOnly(async (shapes: readonly Shape[]) => {
      // The shapes are copied to the worker in a task of their own, so as not to lengthen the one
      // that changed them.
      await new Promise((resolve) => setTimeout(resolve));
      const faults = await validate(shapes.map(outlineOf));
      const own = faults.filter(({ isAsPublished }) => !isAsPublished);
      setChecked({
        shapes,
        publishedFaults: faults.length - own.length,
        problems: own.map(({ index, kind }) => ({
          shapeId: shapes[index].id,
          message: FAULTS[kind],
        })),
      });
    });
    let sent: readonly Shape[] | undefined;
    function notice(state: EditorState): void {
      if (state.replica.shapes !== sent && isSettled(state)) check((sent = state.replica.shapes));
    }
    notice(editor.getState());
    const unsubscribe = editor.subscribe(notice);
    return () => {
      unsubscribe();
      worker.terminate();
    };
  }, [editor]);
  return checked;
}
