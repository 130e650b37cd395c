/** Keeps every plot on the page drawn, outside React, with one request to the worker at a time. */
import { proxy, transfer } from 'comlink';
import { shallow } from 'zustand/shallow';
import type { CardReply, CardRequest } from '../../plot/card/request.ts';
import type { Size } from '../../plot/figure/figure.ts';
import { showPicture } from './showPicture.ts';
import { onWorkerFailure, plotWorker } from './worker.ts';

/** Around the window. Near plots are loaded and drawn before they scroll in; play waits for close ones. */
export const MARGINS = { near: '1200px', close: '400px' };
const RESIZE_DELAY_MS = 100;
/** Plots out of view catch up once those in view have been still for this long. */
const IDLE_MS = 200;
const MAX_PIXEL_RATIO = 2;

export type PlotSpec = Omit<CardRequest, 'id' | 'ratio' | keyof Size>;

export interface Plot {
  id: string;
  /**
   * It is drawn at the size of its parent. It is in view when the `data-plot-place` around it is,
   * which is marked `data-far` while it is not close.
   */
  canvas: HTMLCanvasElement;
  spec: () => PlotSpec;
  onReply: (reply: CardReply, request: CardRequest) => void;
  onError: (message: string) => void;
}

interface Entry extends Plot {
  size?: Size;
  resizeTimer?: number;
  near?: boolean;
  close?: boolean;
  visible?: boolean;
  drawn?: boolean;
  /** It has had a picture, or its first data has failed. */
  isStarted?: boolean;
  awaitsFrame?: boolean;
  sent?: CardRequest;
}

/** Runs before each frame, and returns whether it wants another. */
export type Animation = (now: number, awaitsFrame: (id?: string) => boolean) => boolean;

export interface DrawnFrame {
  plots: number;
  /** From the request to the pictures. */
  ms: number;
}

const placeOf = (frame: Element): Element => frame.closest('[data-plot-place]') ?? frame;

class Stage {
  onFrame?: (frame: DrawnFrame) => void;
  #entries = new Map<Element, Entry>();
  #animation?: Animation;
  #running = false;
  #animating = false;
  #woken = false;
  #idleTimer?: number;
  #failure?: Error;
  #spare?: ArrayBuffer;
  #sizes = new ResizeObserver((changes) => changes.forEach((change) => this.#resize(change)));
  #observers = [
    this.#watch(MARGINS.near, (entry, near) => {
      entry.near = near;
      if (!near && entry.sent) this.#release(entry);
    }),
    this.#watch(MARGINS.close, (entry, close, place) => {
      entry.close = close;
      place.toggleAttribute('data-far', !close);
    }),
    this.#watch('0px', (entry, visible) => (entry.visible = visible)),
  ];

  constructor() {
    void plotWorker().listen(proxy((id: string) => this.#markStale(id)));
    onWorkerFailure((error) => {
      this.#failure = error;
      for (const entry of this.#entries.values()) entry.onError(error.message);
    });
  }

  attach(plot: Plot): () => void {
    const frame = plot.canvas.parentElement!;
    const place = placeOf(frame);
    const entry: Entry = { ...plot };
    this.#entries.set(place, entry);
    this.#sizes.observe(frame);
    for (const observer of this.#observers) observer.observe(place);
    if (this.#failure) plot.onError(this.#failure.message);
    return () => {
      this.#entries.delete(place);
      place.removeAttribute('data-far');
      this.#sizes.unobserve(frame);
      for (const observer of this.#observers) observer.unobserve(place);
      this.#release(entry);
    };
  }

  /** A plot that is in view, or not yet known to be out of it, awaits its first picture. */
  get isOpening(): boolean {
    return (
      !this.#animating &&
      [...this.#entries.values()].some(({ visible = true, isStarted }) => visible && !isStarted)
    );
  }

  animate(animation: Animation | undefined): void {
    this.#animation = animation;
    this.wake();
  }

  /** Something that a plot's `spec` reads may have changed. */
  wake = (): void => {
    this.#woken = true;
    if (!this.#running) void this.#run(false);
  };

  async #run(idle: boolean): Promise<void> {
    this.#running = true;
    clearTimeout(this.#idleTimer);
    // Changes made in the same task go out together.
    await Promise.resolve();
    let catchUp = idle;
    do {
      const nextFrame = new Promise(requestAnimationFrame);
      this.#animating =
        this.#animation?.(performance.now(), (id) => this.#awaitsFrame(id)) ?? false;
      this.#woken = this.#animating;
      await this.#draw(catchUp);
      await nextFrame;
      if (this.#woken) catchUp = false;
    } while (this.#woken);
    this.#running = false;
    if (!catchUp) this.#idleTimer = window.setTimeout(() => void this.#run(true), IDLE_MS);
  }

  async #draw(includeHidden: boolean): Promise<void> {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    // Plots in view get their first picture before any other takes a turn.
    const { isOpening } = this;
    const due = [...this.#entries.values()]
      .filter(
        ({ size, near, visible, drawn }) =>
          size && near && (visible || (!drawn && !isOpening) || includeHidden),
      )
      .filter((entry) => {
        const request = { ...entry.spec(), ...entry.size!, id: entry.id, ratio };
        const changed = !shallow(request, entry.sent);
        entry.sent = request;
        return changed;
      })
      .sort((a, b) => Number(b.visible) - Number(a.visible));
    if (due.length === 0) return;
    try {
      const requests = due.map(({ sent }) => sent!);
      const start = performance.now();
      const spare = this.#spare && transfer(this.#spare, [this.#spare]);
      this.#spare = undefined;
      const { replies, buffer } = await plotWorker().paint(requests, spare);
      this.#spare = buffer;
      for (const [index, reply] of replies.entries())
        this.#present(due[index], requests[index], reply);
      this.onFrame?.({ plots: due.length, ms: performance.now() - start });
    } catch (error) {
      for (const entry of due) entry.onError((error as Error).message);
    }
  }

  #present(entry: Entry, request: CardRequest, reply: CardReply): void {
    if (reply.picture) {
      showPicture(entry.canvas, reply.picture, request.ratio);
      entry.drawn = true;
    }
    if (!entry.isStarted && (reply.picture || !reply.status.loading))
      entry.isStarted = this.#woken = true;
    const { loading, retries } = reply.status;
    entry.awaitsFrame = retries === 0 && (loading === 'frames' || !entry.isStarted);
    entry.onReply(reply, request);
  }

  #awaitsFrame(id?: string): boolean {
    return [...this.#entries.values()].some(
      (entry) =>
        (entry.isStarted ? entry.visible : entry.close) &&
        entry.awaitsFrame &&
        (id ?? entry.id) === entry.id,
    );
  }

  #markStale(id: string): void {
    for (const entry of this.#entries.values())
      if (entry.id === id && entry.sent) entry.sent = { ...entry.sent, ratio: 0 };
    this.wake();
  }

  #release(entry: Entry): void {
    entry.sent = undefined;
    void plotWorker().release(entry.id);
  }

  #resize({ target, contentRect }: ResizeObserverEntry): void {
    const entry = this.#entries.get(placeOf(target));
    const size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    if (!entry || size.width === 0 || size.height === 0) return;
    const apply = (): void => {
      entry.size = size;
      this.wake();
    };
    clearTimeout(entry.resizeTimer);
    if (entry.drawn) entry.resizeTimer = window.setTimeout(apply, RESIZE_DELAY_MS);
    else apply();
  }

  #watch(
    rootMargin: string,
    update: (entry: Entry, inside: boolean, place: Element) => void,
  ): IntersectionObserver {
    const onChange = (changes: IntersectionObserverEntry[]): void => {
      for (const { target, isIntersecting } of changes) {
        const entry = this.#entries.get(target);
        if (entry) update(entry, isIntersecting, target);
      }
      this.wake();
    };
    return new IntersectionObserver(onChange, { rootMargin });
  }
}

let shared: Stage | undefined;

export function stage(): Stage {
  return (shared ??= new Stage());
}
