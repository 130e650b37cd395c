import { useMemo } from 'react';
import { shapeNames } from '../../../model/replica/replica.ts';
import { settledReplica } from '../editor/state.ts';
import { useEditorState } from '../editorContext.ts';

/** The name of each shape, by its id. */
export function useShapeNames(): Map<string, string> {
  const shapes = useEditorState((state) => settledReplica(state).shapes);
  return useMemo(
    () => new Map(shapeNames(shapes).map((name, index) => [shapes[index].id, name])),
    [shapes],
  );
}
