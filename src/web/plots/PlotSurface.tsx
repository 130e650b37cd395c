import { useTimeout } from '@mantine/hooks';
import { useEffect, useEffectEvent, useId, useRef, useState, type ReactNode } from 'react';
import { kindOf } from '../../model/graphs/kinds.ts';
import { pixelMapper } from '../../plot/axis/scale.ts';
import type { CardReply, Readout } from '../../plot/card/request.ts';
import type { Size } from '../../plot/figure/figure.ts';
import type { PlotArea, Rect } from '../../plot/figure/primitives.ts';
import { latestOnly } from '../components/latestOnly.ts';
import { listenForGestures, type Point, type Zoom } from './gestures.ts';
import classes from './plots.module.css';
import { ReadoutBox } from './ReadoutBox.tsx';
import { stage, type PlotSpec } from './stage.ts';
import { plotWorker } from './worker.ts';

const HINT_MS = 1200;

export interface PlotSurfaceProps {
  /** The stage's name for this plot. */
  id?: string;
  /** The plot counts as in view when this element is. It defaults to the plot itself. */
  container?: () => Element | null;
  label: string;
  /**
   * The stage reads this before each drawing. What it depends on changes through `subscribe`, or
   * with a render.
   */
  spec: () => PlotSpec;
  subscribe?: (onChange: () => void) => () => void;
  /** Gives the value at which the time cursor stands on the horizontal axis. */
  cursor?: () => number | undefined;
  onZoom: (zoom: Zoom | undefined) => void;
  onClick?: (x: number) => void;
  onReply?: (reply: CardReply) => void;
  onError: (message: string) => void;
}

/** A plot that fills its parent. Its frames and its cursor move without a React render. */
export function PlotSurface({ label, subscribe, ...props }: PlotSurfaceProps): ReactNode {
  const ownId = useId();
  const id = props.id ?? ownId;
  const surfaceRef = useRef<HTMLDivElement>(null);
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const cursorRef = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<Rect>();
  const [hover, setHover] = useState<{ readout: Readout; within: Size }>();
  const [hinting, setHinting] = useState(false);
  const hintTimer = useTimeout(() => setHinting(false), HINT_MS);
  const latest = useEffectEvent(() => props);
  const showHint = useEffectEvent(() => {
    setHinting(true);
    hintTimer.start();
  });

  useEffect(() => stage().wake());

  useEffect(() => {
    const surface = surfaceRef.current!;
    const canvas = canvasRef.current!;
    const cursor = cursorRef.current!;
    let area: PlotArea | undefined;
    let drawnFor: Zoom = {};
    let pointer: Point | undefined;

    function placeCursor(): void {
      const time = latest().cursor?.();
      const at = area && time !== undefined ? pixelMapper(area.x)(time) : NaN;
      const inside = area !== undefined && at >= area.x.pixels[0] - 1 && at <= area.x.pixels[1] + 1;
      if (cursor.hidden === inside) cursor.hidden = !inside;
      if (area && inside)
        Object.assign(cursor.style, {
          height: `${area.rect.height}px`,
          transform: `translate(${Math.round(at)}px, ${area.rect.y}px)`,
        });
    }

    /** A readout may wait for the server, so only one is asked for at a time. */
    const readOut = latestOnly<void>(showReadout);
    async function showReadout(): Promise<void> {
      const readout = pointer && (await plotWorker().readout(id, ...pointer));
      setHover(
        readout &&
          pointer && {
            readout,
            within: { width: surface.clientWidth, height: surface.clientHeight },
          },
      );
    }

    const detach = stage().attach({
      id,
      canvas,
      container: latest().container?.() ?? surface,
      spec: () => latest().spec(),
      onError: (message) => latest().onError(message),
      onReply: (reply, request) => {
        if (reply.picture) {
          area = reply.picture.area;
          drawnFor = request;
        }
        placeCursor();
        if (pointer) readOut();
        latest().onReply?.(reply);
      },
    });
    const unsubscribe = subscribe?.(() => {
      placeCursor();
      stage().wake();
    });
    const listening = new AbortController();
    listenForGestures(
      surface,
      {
        // The next turn of the wheel may come before the picture of the last one does.
        area: () => {
          const { x, y } = latest().spec();
          const isAhead = x !== drawnFor.x || y !== drawnFor.y;
          return area && isAhead
            ? {
                ...area,
                x: { ...area.x, range: x ?? area.x.range },
                y: { ...area.y, range: y ?? area.y.range },
              }
            : area;
        },
        movesVertically: () => {
          const { graph, y } = latest().spec();
          const { drawnAs, horizontal } = kindOf(graph);
          return y !== undefined || (drawnAs !== 'lines' && horizontal !== 'time');
        },
        onZoom: (zoom) => latest().onZoom(zoom),
        onBox: setBox,
        onHover: (point) => {
          pointer = point;
          if (!point) setHover(undefined);
          readOut();
        },
        onClick: (x) => latest().onClick?.(x),
        onWheelIgnored: showHint,
      },
      listening.signal,
    );
    return () => {
      detach();
      unsubscribe?.();
      listening.abort();
    };
  }, [id, subscribe]);

  return (
    <div
      ref={surfaceRef}
      className={classes.surface}
      role="group"
      tabIndex={0}
      aria-label={`${label}. Arrow keys pan, plus and minus zoom, 0 resets.`}
    >
      <canvas ref={canvasRef} className={classes.canvas} role="img" aria-label={label} />
      <div ref={cursorRef} className={classes.cursor} data-time-cursor hidden />
      {box && (
        <div
          className={classes.box}
          style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
        />
      )}
      {hinting && (
        <div className={classes.hint}>To zoom with the wheel, click the plot or hold Ctrl</div>
      )}
      {hover && <ReadoutBox {...hover} />}
    </div>
  );
}
