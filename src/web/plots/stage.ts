/** Keeps every plot on the page drawn, outside React. `schedule.ts` decides what is drawn when. */
import { proxy, transfer } from 'comlink';
import type { CardReply, CardRequest } from '../../plot/card/request.ts';
import type { Size } from '../../plot/figure/figure.ts';
import { DistanceObserver } from './distances.ts';
import {
  afterEvent,
  decide,
  EMPTY_SCHEDULE,
  holdsPlayback,
  isOpening,
  needsFrame,
  type Distance,
  type ScheduledPlot,
  type ScheduleEvent,
} from './schedule.ts';
import { showPicture } from './showPicture.ts';
import { onWorkerFailure, plotWorker } from './worker.ts';

const RESIZE_DELAY_MS = 100;
/** Plots out of view catch up once those in view have been still for this long. */
const SETTLING_MS = 200;
const MAX_PIXEL_RATIO = 2;

export type PlotSpec = Omit<CardRequest, 'id' | 'ratio' | keyof Size>;

export interface Plot {
  id: string;
  /** The plot is drawn on this canvas, at the size of the canvas's parent. */
  canvas: HTMLCanvasElement;
  /** The plot is in view when this element is. It has `data-far`, for styles, unless it is close. */
  container: Element;
  spec: () => PlotSpec;
  onReply: (reply: CardReply, request: CardRequest) => void;
  onError: (message: string) => void;
}

interface AttachedPlot extends Plot {
  size?: Size;
  resizeTimer?: number;
}

/** An animation runs before each frame of the display, and returns whether it is still playing. */
export type Animation = (now: number, mustWait: (cardId?: string) => boolean) => boolean;

export interface DrawTiming {
  plots: number;
  /** The time from the request until its pictures were shown [ms]. */
  ms: number;
}

const isBeyondClose = (distance?: Distance): boolean => distance === 'near' || distance === 'far';

class Stage {
  onDrawn?: (timing: DrawTiming) => void;
  #schedule = EMPTY_SCHEDULE;
  #plots = new Map<number, AttachedPlot>();
  #nextKey = 0;
  #animation?: Animation;
  #isLooping = false;
  #settlingTimer?: number;
  #workerFailure?: Error;
  /** The buffer of the last pictures, which goes back to the worker to hold the next ones. */
  #spareBuffer?: ArrayBuffer;
  #sizes = new ResizeObserver((changes) => changes.forEach((change) => this.#resize(change)));
  #distances = new DistanceObserver((distances) => this.#move(distances));

  constructor() {
    void plotWorker().listen(proxy((cardId: string) => this.#tell({ type: 'stale', cardId })));
    onWorkerFailure((error) => {
      this.#workerFailure = error;
      for (const plot of this.#plots.values()) plot.onError(error.message);
    });
  }

  /** Starts to keep a plot drawn, and returns the function that stops it. */
  attach(plot: Plot): () => void {
    const key = this.#nextKey++;
    const parent = plot.canvas.parentElement!;
    this.#plots.set(key, { ...plot });
    this.#sizes.observe(parent);
    this.#distances.observe(plot.container);
    this.#tell({ type: 'attached', key });
    if (this.#workerFailure) plot.onError(this.#workerFailure.message);
    return () => {
      this.#plots.delete(key);
      this.#sizes.unobserve(parent);
      this.#distances.unobserve(plot.container);
      plot.container.removeAttribute('data-far');
      this.#tell({ type: 'detached', key });
      void plotWorker().release(plot.id);
    };
  }

  get isOpening(): boolean {
    return isOpening(this.#schedule);
  }

  /** Whether a card's plot is known to be too far from the window to be seen soon. */
  isFar(cardId: string): boolean {
    return this.#schedule.plots.some(
      ({ key, distance }) => isBeyondClose(distance) && this.#plots.get(key)?.id === cardId,
    );
  }

  animate(animation: Animation | undefined): void {
    this.#animation = animation;
    this.wake();
  }

  /** Tells the stage that something which a plot's `spec` reads may have changed. */
  wake(): void {
    this.#tell({ type: 'changed' });
  }

  #tell(event: ScheduleEvent): void {
    this.#schedule = afterEvent(this.#schedule, event);
    if (needsFrame(this.#schedule) && !this.#isLooping) void this.#loop();
  }

  #scheduled(key: number): ScheduledPlot | undefined {
    return this.#schedule.plots.find((plot) => plot.key === key);
  }

  /** Draws at most once in each frame of the display, for as long as the schedule needs frames. */
  async #loop(): Promise<void> {
    this.#isLooping = true;
    clearTimeout(this.#settlingTimer);
    // Changes made in the same task go out together.
    await Promise.resolve();
    while (needsFrame(this.#schedule)) {
      const nextFrame = new Promise(requestAnimationFrame);
      const mustWait = (cardId?: string): boolean => holdsPlayback(this.#schedule, cardId);
      const isPlaying = this.#animation?.(performance.now(), mustWait) ?? false;
      this.#tell({ type: 'animated', isPlaying });
      const { schedule, requests } = decide(this.#schedule, (key) => this.#requestOf(key));
      this.#schedule = schedule;
      if (requests.size > 0) await this.#draw(requests);
      await nextFrame;
    }
    this.#isLooping = false;
    if (this.#schedule.phase === 'settling')
      this.#settlingTimer = window.setTimeout(() => this.#tell({ type: 'settled' }), SETTLING_MS);
  }

  #requestOf(key: number): CardRequest | undefined {
    const { id, size, spec } = this.#plots.get(key)!;
    return size && { ...spec(), ...size, id, ratio: Math.min(devicePixelRatio, MAX_PIXEL_RATIO) };
  }

  async #draw(requests: Map<number, CardRequest>): Promise<void> {
    const start = performance.now();
    const spare = this.#spareBuffer && transfer(this.#spareBuffer, [this.#spareBuffer]);
    this.#spareBuffer = undefined;
    const replies = new Map<number, CardReply>();
    try {
      const painted = await plotWorker().paint([...requests.values()], spare);
      this.#spareBuffer = painted.buffer;
      for (const [index, [key, request]] of [...requests].entries()) {
        const reply = painted.replies[index];
        // A plot may have left the page while it was being drawn.
        const plot = this.#plots.get(key);
        if (plot && reply.picture) showPicture(plot.canvas, reply.picture, request.ratio);
        replies.set(key, reply);
        plot?.onReply(reply, request);
      }
      this.onDrawn?.({ plots: requests.size, ms: performance.now() - start });
    } catch (error) {
      for (const key of requests.keys()) this.#plots.get(key)?.onError((error as Error).message);
    }
    this.#tell({ type: 'answered', replies });
  }

  #move(byElement: Map<Element, Distance>): void {
    const distances = new Map<number, Distance>();
    for (const [key, { id, container }] of this.#plots) {
      const distance = byElement.get(container);
      if (!distance) continue;
      distances.set(key, distance);
      container.toggleAttribute('data-far', isBeyondClose(distance));
      if (distance === 'far' && this.#scheduled(key)?.last.state !== 'none')
        void plotWorker().release(id);
    }
    this.#tell({ type: 'moved', distances });
  }

  #resize({ target, contentRect }: ResizeObserverEntry): void {
    const found = [...this.#plots].find(([, { canvas }]) => canvas.parentElement === target);
    const size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    if (!found || size.width === 0 || size.height === 0) return;
    const [key, plot] = found;
    const apply = (): void => {
      plot.size = size;
      this.wake();
    };
    clearTimeout(plot.resizeTimer);
    // A picture that is on show is drawn again only when the resizing pauses.
    if (this.#scheduled(key)?.firstPicture !== 'shown') apply();
    else plot.resizeTimer = window.setTimeout(apply, RESIZE_DELAY_MS);
  }
}

let shared: Stage | undefined;

export function stage(): Stage {
  return (shared ??= new Stage());
}
