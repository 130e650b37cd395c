/** Draws the cards of a page, and remembers what each shows. */
import type { GraphArrays } from '../../model/graphs/arrays.ts';
import { compare } from '../compare/comparison.ts';
import { layOutFigure, type Figure } from '../figure/figure.ts';
import { screenStyle } from '../figure/style.ts';
import type { PatchJob } from '../gl/patcher.ts';
import type { CanvasJob, Rasteriser } from '../gl/rasteriser.ts';
import { deviceSize } from '../gl/tiles.ts';
import type { Loader, Reader } from '../load/loader.ts';
import type { Scene } from '../scene.ts';
import type { Measure } from '../text/measure.ts';
import { typesetterLoading } from '../text/typesetter.ts';
import { gatherContent, type Content } from './content.ts';
import { readoutAt } from './readout.ts';
import type { CardReply, CardRequest, CardSpec, Painted, Readout } from './request.ts';
import { sceneOf } from './scene.ts';
import { timelineKey, timelineOf } from './timeline.ts';

interface Card {
  canvas: OffscreenCanvas;
  figure?: Figure;
  sizeKey?: string;
  /** All that the figure depends on, apart from its marks' data. */
  layoutKey?: string;
  timelineKey?: string;
  remarks: string[];
}

/** Answers every request for arrays with the same ones. */
function readerOf(arrays: GraphArrays): Reader {
  return {
    need: <T>(url: string) => ({ value: (url.includes('arrays/') ? arrays : {}) as T, retries: 0 }),
    prefetch: () => undefined,
    peek: () => undefined,
  };
}

/** All of a scene that its axes, legend and colour bar show. During play it seldom changes. */
const withoutData = (scene: Scene): object => ({
  ...scene,
  marks: scene.marks.map((mark) => ({ ...mark, frame: undefined, series: undefined })),
});

export class CardPainter {
  #cards = new Map<string, Card>();

  constructor(
    private readonly loader: Loader,
    private readonly rasteriser: Rasteriser,
    private readonly measure: Measure,
    /** The card would look different if it were drawn again. */
    private readonly onStale: (id: string) => void,
  ) {}

  paint(requests: CardRequest[], spare?: ArrayBuffer): Painted {
    const contents = requests.map((request) =>
      request.arrays
        ? gatherContent(request, readerOf(request.arrays))
        : this.preload(request.id, request),
    );
    const drafts = requests.map((request, index) => this.#draft(request, contents[index]));
    const { pictures, buffer } = this.rasteriser.forScreen(
      drafts.flatMap(({ job }) => job ?? []),
      spare,
    );
    void typesetterLoading()?.then(() => {
      for (const card of this.#cards.values()) card.layoutKey = undefined;
      this.markAllStale();
    });
    const replies = drafts.map(({ reply, job }) => ({
      ...reply,
      picture: job && { pixels: pictures.shift()!, size: deviceSize(job), area: job.figure.area },
    }));
    return { replies, buffer };
  }

  /** What is at hand for a card. The rest is asked for. */
  preload(id: string, spec: CardSpec): Content {
    return this.loader.read(
      id,
      () => this.onStale(id),
      (reader) => gatherContent(spec, reader),
    );
  }

  readout(id: string, x: number, y: number): Readout | undefined {
    const figure = this.#cards.get(id)?.figure;
    return figure && readoutAt(figure, x, y);
  }

  /** Lets go of a card's data; its picture stays on the page. */
  release(id: string): void {
    this.#cards.delete(id);
    this.loader.release(id);
  }

  markAllStale(): void {
    for (const id of this.#cards.keys()) this.onStale(id);
  }

  #draft(
    request: CardRequest,
    { layers, heads, status }: Content,
  ): { reply: CardReply; job?: CanvasJob & PatchJob } {
    const { id, ratio } = request;
    const card = this.#cards.get(id) ?? {
      canvas: new OffscreenCanvas(1, 1),

      remarks: [],
    };
    this.#cards.set(id, card);

    let job: (CanvasJob & PatchJob) | undefined;
    // While a frame is on its way the last picture stays, rather than one with a file missing.
    if (layers.length > 0 && status.loading !== 'frames') {
      const comparison = compare(layers, request);
      const scene = sceneOf(comparison, request);
      const style = screenStyle(request.settings, request.scheme);
      const sizeKey = [request.width, request.height, ratio].join();
      const layoutKey = JSON.stringify([sizeKey, style, withoutData(scene)]);
      const shown = sizeKey === card.sizeKey ? card.figure?.shapes : undefined;
      card.figure =
        card.figure && layoutKey === card.layoutKey
          ? { ...card.figure, scene }
          : layOutFigure(scene, style, request, this.measure);
      Object.assign(card, { sizeKey, layoutKey });
      card.remarks = comparison.remarks;
      job = { figure: card.figure, ratio, canvas: card.canvas, shown };
    }
    const key = timelineKey(heads);
    const isNew = key !== card.timelineKey && (heads.length > 0 || !status.loading);
    if (isNew) card.timelineKey = key;
    const timeline = isNew ? timelineOf(heads) : undefined;
    return { reply: { id, status: { ...status, remarks: card.remarks }, timeline }, job };
  }
}
