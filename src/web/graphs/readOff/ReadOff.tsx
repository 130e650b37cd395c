/** A card holds only these few lines until its numbers are asked for. */
import { lazy, Suspense, type ReactNode } from 'react';
import { kindOf } from '../../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { CheckItem } from '../CheckItem.tsx';
import { changeCard, useView } from '../view/store.ts';
import type { SpecReader } from '../view/useCardSpec.ts';

const Cursors = lazy(() => import('./Cursors.tsx'));
const Panel = lazy(() => import('./Panel.tsx'));

const useReadsOff = (graph: GraphTemplate): boolean =>
  useView((state) => !!state.cards[graph.id]?.readOff) && kindOf(graph).drawnAs === 'lines';

export function setReadOff(cardId: string, readOff: boolean): void {
  changeCard(cardId, { readOff, cursors: undefined });
}

export function ReadOffItem({ graph }: { graph: GraphTemplate }): ReactNode {
  return (
    <CheckItem
      label="Read off numbers"
      checked={useReadsOff(graph)}
      onChange={(checked) => setReadOff(graph.id, checked)}
    />
  );
}

export function ReadOffCursors({ graph }: { graph: GraphTemplate }): ReactNode {
  return (
    useReadsOff(graph) && (
      <Suspense>
        <Cursors cardId={graph.id} />
      </Suspense>
    )
  );
}

export function ReadOffPanel({ spec }: { spec: SpecReader }): ReactNode {
  const { graph, files } = spec();
  return (
    useReadsOff(graph) &&
    files.length > 0 && (
      <Suspense>
        <Panel spec={spec} />
      </Suspense>
    )
  );
}
