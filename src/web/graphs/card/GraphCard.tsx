import { useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { ActionIcon } from '@mantine/core';
import { IconGripVertical } from '@tabler/icons-react';
import { memo, useState, type ReactNode } from 'react';
import type { Failure } from '../../../plot/card/request.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { hasGraph, isOnCard, type Card } from '../cards.ts';
import { openDialog } from '../dialogs.ts';
import { cardElementId } from '../locate.ts';
import { noteUse } from '../playback/pageTransport.ts';
import { ReadOffPanel } from '../readOff/ReadOff.tsx';
import { useIsTall } from '../settings.ts';
import { useCardSpec } from '../view/useCardSpec.ts';
import classes from './card.module.css';
import { CardActions } from './CardActions.tsx';
import { ConventionMarker, FailureMarker, UnmappedMarker } from './CardMarkers.tsx';
import { LacksInputs, Unmapped } from './CardNotices.tsx';
import { CardPlot } from './CardPlot.tsx';
import { Suggestion } from './Suggestion.tsx';
import { useApproached } from './useApproached.ts';
import { useStaggered } from './useStaggered.ts';
import type { LabelledFile } from '../fileLabels.ts';

interface GraphCardProps {
  graph: Card;
  /** The selected files. */
  files: LabelledFile[];
  /** The card is in view when the page opens. */
  isFirst: boolean;
}

/** Dragging renders every card of the grid again, but these parts of them do not change. */
const MemoisedPlot = memo(CardPlot);
const MemoisedActions = memo(CardActions);

export function GraphCard({ graph, files, isFirst }: GraphCardProps): ReactNode {
  const {
    setNodeRef,
    setActivatorNodeRef,
    attributes,
    listeners,
    transform,
    transition,
    isDragging,
  } = useSortable({ id: graph.id });
  const canMap = useWorkspace().abilities.mapGraphs;
  const approached = useApproached(graph.id, isFirst);
  // The plot starts loading at once, and the buttons come in spare time.
  const hasButtons = useStaggered(graph.id, approached);
  const spec = useCardSpec(graph, files);
  const [failures, setFailures] = useState<Failure[]>([]);
  const unmapped = files.filter((file) => !hasGraph(file, graph));
  const doubted = unmapped.find((file) => graph.key in file.doubts);
  const isTall = useIsTall(graph.id);
  const id = cardElementId(graph.id);
  return (
    <section
      ref={setNodeRef}
      id={id}
      aria-labelledby={`${id}-title`}
      className={classes.cell}
      data-tall={isTall || undefined}
      onFocus={() => noteUse(graph.id)}
      data-dragging={isDragging || undefined}
      style={{ transform: CSS.Translate.toString(transform), transition }}
    >
      <div className={classes.card}>
        <div className={classes.header} {...listeners}>
          <ActionIcon
            ref={setActivatorNodeRef}
            variant="subtle"
            color="gray"
            size="sm"
            c="dimmed"
            aria-label={`Move ${graph.name}`}
            {...attributes}
          >
            <IconGripVertical size={14} />
          </ActionIcon>
          <h2
            id={`${id}-title`}
            className={classes.title}
            title={[...new Set([graph.name, graph.computed?.formula ?? graph.name])].join(' = ')}
          >
            {graph.name}
          </h2>
          <FailureMarker failures={failures} />
          {hasButtons && graph.key === 'MEP' && (
            <ConventionMarker files={files.filter((file) => isOnCard(graph, file))} />
          )}
          {hasButtons && <UnmappedMarker files={unmapped} graphId={graph.key} />}
          {hasButtons && <MemoisedActions graph={graph} spec={spec} canMap={canMap} />}
        </div>
        <div className={classes.body}>
          {unmapped.length === files.length ? (
            <div className={classes.plot}>
              {doubted ? (
                <Suggestion
                  graphId={graph.key}
                  file={doubted}
                  namesFile={files.length > 1}
                  onMap={() => openDialog({ name: 'mapping', graph })}
                />
              ) : graph.computed ? (
                <LacksInputs formula={graph.computed.formula} fileCount={files.length} />
              ) : (
                <Unmapped
                  fileCount={files.length}
                  canMap={canMap}
                  onMap={() => openDialog({ name: 'mapping', graph })}
                />
              )}
            </div>
          ) : (
            approached && (
              <MemoisedPlot graph={graph} spec={spec} isFirst={isFirst} onFailures={setFailures} />
            )
          )}
        </div>
        {approached && <ReadOffPanel spec={spec} />}
      </div>
    </section>
  );
}
