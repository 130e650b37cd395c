import { IconInfoCircle } from '@tabler/icons-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { kindOf } from '../../../model/graphs/kinds.ts';
import type { CardReply } from '../../../plot/card/request.ts';
import type { Rect } from '../../../plot/figure/primitives.ts';
import type { Shared } from '../../../plot/wall/grid.ts';
import type { Zoom } from '../../plots/gestures.ts';
import { PlotSurface } from '../../plots/PlotSurface.tsx';
import { FailureMarker } from '../card/CardMarkers.tsx';
import { Problem, Progress } from '../card/CardNotices.tsx';
import { STARTING } from '../card/CardPlot.tsx';
import { isCrossSection, type Card } from '../cards.ts';
import { changeCard, setTime, useView, zoomCard } from '../view/store.ts';
import type { SpecReader } from '../view/useCardSpec.ts';
import { changeWall } from './navigation.ts';
import type { WallPanel } from './panels.ts';
import { setPanelTimeline, WALL_ID, WALL_LINKS } from './timeline.ts';
import classes from './wall.module.css';

/** All panels in R and Z zoom together, as do all traces and all panels of one card. */
function zoomPanel(card: Card, zoom: Zoom | undefined): void {
  if (!isCrossSection(card)) return zoomCard(card, zoom, WALL_LINKS);
  if (zoom) return changeWall({ ...(zoom.x && { r: zoom.x }), ...(zoom.y && { z: zoom.y }) });
  changeWall({ r: undefined, z: undefined });
  changeCard(card.id, { x: undefined, y: undefined });
}

interface PanelPlotProps {
  panel: WallPanel;
  spec: SpecReader;
  cell: Rect;
  onShared: (shared: Shared) => void;
}

export function PanelPlot({ panel, spec, cell, onShared }: PanelPlotProps): ReactNode {
  const { id, card, name } = panel;
  const [status, setStatus] = useState(STARTING);
  const [error, setError] = useState<string>();
  const [isDrawn, setIsDrawn] = useState(false);
  const last = useRef({ status: '', shared: '' });
  const remarksRef = useRef<HTMLSpanElement>(null);
  const isTrace = !kindOf(card).hasFrames;
  useEffect(() => () => setPanelTimeline(id, undefined), [id]);

  // This is called for every frame, so it sets state only when that differs.
  function onReply({ status: { remarks, ...state }, timeline, picture, shared }: CardReply): void {
    if (timeline) setPanelTimeline(id, timeline);
    if (picture && !isDrawn) setIsDrawn(true);
    if (picture && error) setError(undefined);
    // Playback waits for frames by itself, and a mark on every panel would cost more than it says.
    if (state.loading === 'frames' && state.retries === 0 && spec().playing)
      state.loading = undefined;
    const now = {
      status: JSON.stringify(state),
      shared: shared ? JSON.stringify(shared) : last.current.shared,
    };
    if (now.status !== last.current.status) setStatus({ ...state, remarks });
    if (shared && now.shared !== last.current.shared) onShared(shared);
    last.current = now;
    const element = remarksRef.current!;
    const text = remarks.join('\n');
    if (element.title !== text) Object.assign(element, { title: text, hidden: !text });
  }

  const hasFailed = status.failures.length >= spec().files.length;
  return (
    <section
      className={classes.panel}
      style={{ left: cell.x, top: cell.y, width: cell.width, height: cell.height }}
      aria-label={name}
      aria-busy={!error && status.loading !== undefined}
    >
      <PlotSurface
        id={id}
        label={`Plot of ${name}`}
        spec={spec}
        subscribe={useView.subscribe}
        cursor={isTrace ? () => useView.getState().time : undefined}
        onZoom={(zoom) => zoomPanel(card, zoom)}
        onClick={(time) => isTrace && setTime(WALL_ID, time, WALL_LINKS)}
        onReply={onReply}
        onError={setError}
      />
      <div className={classes.markers}>
        <span ref={remarksRef} className={classes.remarks} role="img" hidden>
          <IconInfoCircle size={14} />
        </span>
        {!hasFailed && <FailureMarker failures={status.failures} />}
      </div>
      {!isDrawn && <div className={classes.placeholder}>Loading {name}…</div>}
      {status.retries > 0 && <Progress status={status} />}
      {error && <Problem title={error} />}
      {hasFailed && <Problem title={`Failed to load ${name}.`} failures={status.failures} />}
    </section>
  );
}
