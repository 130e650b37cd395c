import { wrap } from 'comlink';
import { useEffect } from 'react';
import { shallow } from 'zustand/shallow';
import type { Replica } from '../../../model/replica/replica.ts';
import type { EditorState } from '../editor/state.ts';
import { useEditor, useEditorState } from '../editorContext.ts';
import { latestOnly } from '../../components/latestOnly.ts';
import type { createSolving, Solved } from './solving.ts';

export const solvedOf = ({ solution }: EditorState): Solved | undefined =>
  solution && 'circuits' in solution ? solution : undefined;

/** While solving is on, keeps the equilibrium up to date with the drawing, also during a drag. */
export function useSolving(): void {
  const editor = useEditor();
  const isSolving = useEditorState((state) => state.isSolving);
  useEffect(() => {
    if (!isSolving) return;
    const worker = new Worker(new URL('../../../../workers/equilibrium.ts', import.meta.url), {
      type: 'module',
    });
    const fail = ({ message }: { message?: string }): void =>
      editor.setState({
        solution: { failure: message ?? 'The solver did not start. Reload the page.' },
      });
    worker.addEventListener('error', fail);
    const solve = wrap<ReturnType<typeof createSolving>>(worker);
    const follow = latestOnly((replica: Replica) =>
      solve(replica).then((solution) => editor.setState({ solution }), fail),
    );

    let inputs: unknown[] = [];
    function notice(replica: Replica): void {
      const shapes = replica.shapes.filter(
        ({ element }) => element === 'coil' || element === 'limiter',
      );
      const before = inputs;
      inputs = [replica.plasmaShape, replica.discharge, ...shapes];
      if (!shallow(before, inputs)) follow({ ...replica, shapes });
    }
    notice(editor.getState().replica);
    const unsubscribe = editor.subscribe(
      (state, before) => state.replica !== before.replica && notice(state.replica),
    );
    return () => {
      unsubscribe();
      worker.terminate();
      editor.setState({ solution: undefined });
    };
  }, [editor, isSolving]);
}
