import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { kindOf } from '../../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import type { CardReply, CardStatus, Failure } from '../../../plot/card/request.ts';
import { PlotSurface } from '../../plots/PlotSurface.tsx';
import { plotWorker } from '../../plots/worker.ts';
import { cardElement } from '../locate.ts';
import { notePlotArea } from '../readOff/plotAreas.ts';
import { ReadOffCursors } from '../readOff/ReadOff.tsx';
import { setTime, useView, zoomCard } from '../view/store.ts';
import { setTimeline } from '../view/timelines.ts';
import type { SpecReader } from '../view/useCardSpec.ts';
import classes from './card.module.css';
import { Problem, Progress } from './CardNotices.tsx';
import { FrameControls } from './FrameControls.tsx';

export const STARTING: CardStatus = {
  loading: 'first',
  retries: 0,
  retryingFiles: 0,
  failures: [],
  remarks: [],
};

interface CardPlotProps {
  graph: GraphTemplate;
  spec: SpecReader;
  /**
   * The card is in view when the page opens, so its data is asked for before the page is laid out.
   */
  isFirst: boolean;
  onFailures: (failures: Failure[]) => void;
}

export function CardPlot({ graph, spec, isFirst, onFailures }: CardPlotProps): ReactNode {
  const [status, setStatus] = useState(STARTING);
  const [error, setError] = useState<string>();
  const last = useRef({ status: '', failures: '[]' });
  const remarksRef = useRef<HTMLDivElement>(null);
  const { settings, files } = spec();
  const { hasFrames } = kindOf(graph);
  const marksTime = !hasFrames && settings.linkCursor;

  const preload = useEffectEvent(() => isFirst && void plotWorker().preload(graph.id, spec()));
  useEffect(() => void preload(), []);
  useEffect(
    () => () => {
      setTimeline(graph.id, undefined);
      notePlotArea(graph.id, undefined);
      onFailures([]);
    },
    [graph.id, onFailures],
  );

  // This is called for every frame, so it sets state only when that differs.
  function onReply({ status: { remarks, ...state }, timeline, picture }: CardReply): void {
    if (timeline) setTimeline(graph.id, timeline);
    if (picture) notePlotArea(graph.id, picture.area);
    if (picture && error) setError(undefined);
    const now = { status: JSON.stringify(state), failures: JSON.stringify(state.failures) };
    if (now.status !== last.current.status) setStatus({ ...state, remarks });
    if (now.failures !== last.current.failures) onFailures(state.failures);
    last.current = now;
    const element = remarksRef.current!;
    const text = remarks.join(' · ');
    if (element.title !== text)
      Object.assign(element, { textContent: text, title: text, hidden: !text });
  }

  return (
    <>
      <div className={classes.plot} aria-busy={!error && status.loading !== undefined}>
        <PlotSurface
          id={graph.id}
          container={() => cardElement(graph.id)}
          label={`Plot of ${graph.name}`}
          spec={spec}
          subscribe={useView.subscribe}
          cursor={() => (marksTime ? useView.getState().time : undefined)}
          onZoom={(zoom) => zoomCard(graph, zoom, settings)}
          onClick={(time) => marksTime && setTime(graph.id, time, settings)}
          onReply={onReply}
          onError={setError}
        />
        <ReadOffCursors graph={graph} />
        {error ? <Problem title={error} /> : <Progress status={status} />}
        {status.failures.length >= files.length && (
          <Problem title="Failed to load any graph data." failures={status.failures} />
        )}
      </div>
      <div ref={remarksRef} className={classes.remarks} hidden />
      {hasFrames && <FrameControls graphId={graph.id} links={settings} />}
    </>
  );
}
