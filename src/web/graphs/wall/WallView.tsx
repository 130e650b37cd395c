import { Portal } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { MAX_PANELS } from '../../../plot/wall/grid.ts';
import { inOrder, isMapped } from '../arrangement.ts';
import { cardsOf } from '../cards.ts';
import type { LabelledFile } from '../fileLabels.ts';
import { useLayout } from '../settings.ts';
import { useView } from '../view/store.ts';
import { useSpecReaders } from '../view/useCardSpec.ts';
import { showWall } from './navigation.ts';
import { panelsOf } from './panels.ts';
import classes from './wall.module.css';
import { WallBar } from './WallBar.tsx';
import { WallGrid } from './WallGrid.tsx';

const KEEPS_ESCAPE =
  '[role=dialog], [role=menu], [aria-expanded=true], [data-mantine-stop-propagation]';

/** Covers the app, and keeps the keys and screen readers out of it. */
function Cover({ children }: { children: ReactNode }): ReactNode {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const app = document.getElementById('root')!;
    app.inert = true;
    document.documentElement.classList.add(classes.covered);
    ref.current!.focus();
    return () => {
      app.inert = false;
      document.documentElement.classList.remove(classes.covered);
      opener?.focus({ preventScroll: true });
    };
  }, []);
  // This listens before the fields and menus do, while they still show that they want the key.
  const wantsEscape = useRef(false);
  useWindowEvent(
    'keydown',
    ({ target }) => (wantsEscape.current = !!(target as Element).closest(KEEPS_ESCAPE)),
    { capture: true },
  );
  useWindowEvent(
    'keydown',
    ({ key }) => key === 'Escape' && !wantsEscape.current && showWall(undefined),
  );
  return (
    <main ref={ref} className={classes.wall} aria-label="Wall" tabIndex={-1}>
      {children}
    </main>
  );
}

interface WallViewProps {
  graphs: GraphTemplate[];
  /** The selected files. */
  files: LabelledFile[];
}

export function WallView({ graphs, files }: WallViewProps): ReactNode {
  const { cardIds, byFile, times } = useView(
    useShallow(({ wall }) => ({
      cardIds: wall?.cardIds,
      byFile: wall?.byFile,
      times: wall?.times,
    })),
  );
  const { graphOrder } = useLayout();
  const readerOf = useSpecReaders(files);
  // A link shows the same wall to everyone, whichever cards they have hidden.
  const available = useMemo(
    () =>
      inOrder(graphs, graphOrder)
        .filter((graph) => isMapped(graph, files))
        .flatMap((graph) => cardsOf(graph, files)),
    [graphs, graphOrder, files],
  );
  const cards = useMemo(
    () => (cardIds ?? []).flatMap((id) => available.find((card) => card.id === id) ?? []),
    [cardIds, available],
  );
  const all = useMemo(
    () => panelsOf(cards, { byFile, times }, readerOf),
    [cards, byFile, times, readerOf],
  );
  const panels = useMemo(() => all.slice(0, MAX_PANELS), [all]);
  const missing = (cardIds?.length ?? 0) - cards.length;
  const warning = [
    missing > 0 &&
      `${missing} of the cards ${missing === 1 ? 'is' : 'are'} not mapped to these files`,
    all.length > MAX_PANELS && `Only the first ${MAX_PANELS} of ${all.length} panels are shown`,
  ];
  return (
    <Portal>
      <Cover>
        <WallGrid panels={panels} />
        <WallBar
          cards={cards}
          available={available}
          files={files}
          warning={warning.filter(Boolean).join('. ')}
        />
      </Cover>
    </Portal>
  );
}
