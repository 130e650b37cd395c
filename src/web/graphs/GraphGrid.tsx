import {
  closestCenter,
  DndContext,
  KeyboardSensor,
  MouseSensor,
  useSensor,
  useSensors,
  type Announcements,
  type DragEndEvent,
} from '@dnd-kit/core';
import {
  rectSortingStrategy,
  SortableContext,
  sortableKeyboardCoordinates,
} from '@dnd-kit/sortable';
import { useMemo, type CSSProperties, type ReactNode } from 'react';
import type { GraphLayoutSettings } from '../../model/graphs/settings.ts';
import { ASPECT_RATIOS } from './arrangement.ts';
import { GraphCard } from './card/GraphCard.tsx';
import type { Card } from './cards.ts';
import classes from './graphs.module.css';
import { useView } from './view/store.ts';
import type { LabelledFile } from './fileLabels.ts';

const MOUSE = { activationConstraint: { distance: 15 } };
const KEYBOARD = { coordinateGetter: sortableKeyboardCoordinates };

interface GraphGridProps {
  graphs: Card[];
  files: LabelledFile[];
  layout: GraphLayoutSettings;
  onMove: (graphId: string, targetId: string) => void;
}

/** These lengths repeat the style sheets roughly, since measuring the page would force its layout [px]. */
const ROOM = { besideGrid: 280, aboveGrid: 150, cardHeader: 50, leastPlot: 200 };

/** Estimates how many cards are in the window when the page opens. */
function cardsInView({ columns, cellAspectRatio }: GraphLayoutSettings): number {
  const [across, up] = ASPECT_RATIOS[cellAspectRatio - 1].split('/').map(Number);
  const plotHeight = (((innerWidth - ROOM.besideGrid) / columns) * up) / across;
  const rowHeight = ROOM.cardHeader + Math.max(ROOM.leastPlot, plotHeight);
  return columns * Math.max(2, Math.round((innerHeight - ROOM.aboveGrid) / rowHeight));
}

function Grid(props: { style: CSSProperties; children: ReactNode }): ReactNode {
  const isPlaying = useView((state) => state.playing.length > 0);
  return <div className={classes.grid} data-playing={isPlaying || undefined} {...props} />;
}

export function GraphGrid({ graphs, files, layout, onMove }: GraphGridProps): ReactNode {
  const sensors = useSensors(useSensor(MouseSensor, MOUSE), useSensor(KeyboardSensor, KEYBOARD));
  const cardOf = (id?: string | number): Card | undefined =>
    graphs.find((graph) => graph.id === id);
  const nameOf = (id?: string | number): string | undefined => cardOf(id)?.name;
  /** The cards of one graph move together. */
  function move({ active, over }: DragEndEvent): void {
    const [moved, target] = [active.id, over?.id].map((id) => cardOf(id)?.key);
    if (moved && target && moved !== target) onMove(moved, target);
  }
  const announcements: Announcements = {
    onDragStart: ({ active }) => `Moving ${nameOf(active.id)}.`,
    onDragOver: ({ over }) => (over ? `At the place of ${nameOf(over.id)}.` : undefined),
    onDragEnd: ({ active }) => `Dropped ${nameOf(active.id)}.`,
    onDragCancel: () => 'Not moved.',
  };
  const firstCount = useMemo(() => cardsInView(layout), [layout]);
  const style = {
    '--columns': layout.columns,
    '--cell-aspect': ASPECT_RATIOS[layout.cellAspectRatio - 1],
  } as CSSProperties;
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={closestCenter}
      accessibility={{ announcements }}
      onDragEnd={move}
    >
      <SortableContext items={graphs} strategy={rectSortingStrategy}>
        <Grid style={style}>
          {graphs.map((graph, index) => (
            <GraphCard
              key={`${graph.id} ${graph.type.name}`}
              graph={graph}
              files={files}
              isFirst={index < firstCount}
            />
          ))}
        </Grid>
      </SortableContext>
    </DndContext>
  );
}
