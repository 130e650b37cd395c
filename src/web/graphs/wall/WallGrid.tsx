import { useElementSize } from '@mantine/hooks';
import { IconLayoutGrid } from '@tabler/icons-react';
import { useCallback, useEffect, useMemo, useState, type ReactNode } from 'react';
import { shallow } from 'zustand/shallow';
import { shortNames } from '../../../plot/figure/shortNames.ts';
import { flatten, plain } from '../../../plot/text/richText.ts';
import { bestColumns, cellOf, type Shared } from '../../../plot/wall/grid.ts';
import { EmptyState } from '../../components/EmptyState.tsx';
import { stage } from '../../plots/stage.ts';
import { isCrossSection } from '../cards.ts';
import { useView } from '../view/store.ts';
import { useTimelines } from '../view/timelines.ts';
import type { WallPanel } from './panels.ts';
import { PanelPlot } from './PanelPlot.tsx';
import { setShownPanels } from './shown.ts';
import classes from './wall.module.css';

/** The usual width over height of a panel that shows a cross-section, and of any other. */
const ASPECTS = { crossSection: 0.7, other: 1.5 };

const ALL_SHARED: Shared = { x: true, y: true, colourBar: true };
const NONE_SHARED: Shared = { x: false, y: false, colourBar: false };

export function WallGrid({ panels }: { panels: WallPanel[] }): ReactNode {
  const { ref, ...size } = useElementSize();
  const chosen = useView((state) => state.wall?.columns);
  const keepsColours = useView((state) => state.wall?.keepsColours);
  const [shared, setShared] = useState(ALL_SHARED);
  const onShared = useCallback(
    (next: Shared) => setShared((before) => (shallow(before, next) ? before : next)),
    [],
  );
  const count = panels.length;
  const aspect = panels.every(({ card }) => isCrossSection(card))
    ? ASPECTS.crossSection
    : ASPECTS.other;
  const columns = Math.min(chosen ?? bestColumns(count, size, aspect), count);
  const specs = useMemo(() => {
    const { names } = shortNames(panels.map(({ title }) => plain(title)));
    return panels.map(({ spec, title }, index) => {
      const shortTitle = flatten(names[index]);
      const panel = { index, count, columns, title, shortTitle, keepsColours };
      return () => ({ ...spec(), panel });
    });
  }, [panels, count, columns, keepsColours]);
  useEffect(() => {
    setShownPanels({ specs, columns });
    return () => setShownPanels(undefined);
  }, [specs, columns]);
  // The panels open at a time that their timeline gives.
  useEffect(() => useTimelines.subscribe(() => stage().wake()), []);

  return (
    <div ref={ref} className={classes.panels}>
      {count === 0 && (
        <EmptyState icon={IconLayoutGrid} title="Nothing to show">
          None of these cards is mapped to the selected files. Choose others under Cards.
        </EmptyState>
      )}
      {size.width > 0 &&
        panels.map((panel, index) => (
          <PanelPlot
            key={`${panel.id} ${panel.card.type.name}`}
            panel={panel}
            spec={specs[index]}
            cell={cellOf({ index, count, columns }, count > 1 ? shared : NONE_SHARED, size)}
            onShared={onShared}
          />
        ))}
    </div>
  );
}
