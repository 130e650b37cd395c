/** Draws the cards of a page, and remembers what each shows. */
import type { GraphArrays, Interval } from '../../model/graphs/arrays.ts';
import { toValue, type Scale } from '../axis/scale.ts';
import { compare } from '../compare/comparison.ts';
import { layOutFigure, type Figure } from '../figure/figure.ts';
import { screenStyle } from '../figure/style.ts';
import type { PatchJob } from '../gl/patcher.ts';
import type { CanvasJob, Rasteriser } from '../gl/rasteriser.ts';
import { deviceSize } from '../gl/tiles.ts';
import type { Loader, Reader } from '../load/loader.ts';
import type { Mark, Scene } from '../scene.ts';
import type { Measure } from '../text/measure.ts';
import { typesetterLoading } from '../text/typesetter.ts';
import type { Arranged } from '../wall/arrange.ts';
import { layOutPanel } from '../wall/panelFigure.ts';
import { isAmongPanels, Panels } from '../wall/panels.ts';
import { gatherContent, type Content, type Purpose } from './content.ts';
import { marksOf } from './marks.ts';
import { readoutAt } from './readout.ts';
import {
  ALL_PANELS,
  type CardReply,
  type CardRequest,
  type CardSpec,
  type Painted,
  type Readout,
} from './request.ts';
import { sceneOf } from './scene.ts';
import { timelineKey, timelineOf } from './timeline.ts';

interface Card {
  canvas: OffscreenCanvas;
  figure?: Figure;
  /** The request that the figure answers. */
  request?: CardRequest;
  sizeKey?: string;
  /** This key holds all that the figure depends on, apart from the data of its marks. */
  layoutKey?: string;
  /** This is the part of that key which other panels can change. */
  sceneKey?: string;
  timelineKey?: string;
  remarks: string[];
}

/** Makes a reader that answers every request for arrays with the given ones. */
function readerOf(arrays: GraphArrays): Reader {
  const need: Reader['need'] = <T>(url: string) => ({
    value: (url.includes('arrays/') ? arrays : {}) as T,
    retries: 0,
  });
  return {
    need,
    needLater: need,
    prefetch: () => undefined,
    peek: () => undefined,
  };
}

/** The part of a scene that its axes, legend and colour bar show. It seldom changes during play. */
const withoutData = (scene: Scene): object => ({
  ...scene,
  marks: scene.marks.map((mark) => ({ ...mark, frame: undefined, series: undefined })),
});

const sceneKeyOf = ({ scene, plan }: Arranged): string =>
  JSON.stringify([withoutData(scene), plan]);

const dataOf = (mark: Mark): object => (mark.kind === 'map' ? mark.frame : mark.series);

const showsData = (figure: Figure | undefined, { marks }: Scene): boolean =>
  !!figure?.scene.marks.every((mark, i) => dataOf(mark) === dataOf(marks[i]));

/** While a frame is on its way the last picture stays, rather than one with a file missing. */
function arrangedAlone(request: CardRequest, { layers, status }: Content): Arranged | undefined {
  if (layers.length === 0 || status.loading === 'frames') return undefined;
  const comparison = compare(layers, request);
  return { comparison, scene: sceneOf(comparison, request) };
}

export class CardPainter {
  readonly #panels = new Panels();
  readonly #cards = new Map<string, Card>();
  readonly #loader: Loader;
  readonly #rasteriser: Rasteriser;
  readonly #measure: Measure;
  readonly #onStale: (id: string) => void;

  /** `onStale` is called for a card that would look different if it were drawn again. */
  constructor(
    loader: Loader,
    rasteriser: Rasteriser,
    measure: Measure,
    onStale: (id: string) => void,
  ) {
    this.#loader = loader;
    this.#rasteriser = rasteriser;
    this.#measure = measure;
    this.#onStale = onStale;
  }

  paint(requests: CardRequest[], spare?: ArrayBuffer): Painted {
    const contents = requests.map((request) =>
      request.arrays
        ? gatherContent(request, readerOf(request.arrays))
        : this.#gather(request.id, request, this.#purposeOf(request)),
    );
    const wall = this.#panels.update(requests, contents);
    const layouts = requests.map((request, index) => {
      const content = contents[index];
      const arranged = isAmongPanels(request)
        ? wall.get(request.id)
        : arrangedAlone(request, content);
      wall.delete(request.id);
      return this.#layOut(request, content, arranged);
    });
    const isOutdated = ([id, arranged]: [string, Arranged]): boolean => {
      const card = this.#cards.get(id);
      return sceneKeyOf(arranged) !== card?.sceneKey || !showsData(card.figure, arranged.scene);
    };
    if ([...wall].some(isOutdated)) this.#onStale(ALL_PANELS);
    const { pictures, buffer } = this.#rasteriser.forScreen(
      layouts.flatMap(({ job }) => job ?? []),
      spare,
    );
    void typesetterLoading()?.then(() => this.markAllStale());
    const replies = layouts.map(({ reply, job }) => ({
      ...reply,
      picture: job && { pixels: pictures.shift()!, size: deviceSize(job), area: job.figure.area },
    }));
    return { replies, buffer };
  }

  preload(id: string, spec: CardSpec): void {
    this.#gather(id, spec, { pixels: 'unknown' });
  }

  /** Returns the data of a card that has arrived, and asks for the rest. */
  #gather(id: string, spec: CardSpec, purpose: Purpose): Content {
    return this.#loader.read(
      id,
      () => this.#onStale(spec.panel ? ALL_PANELS : id),
      (reader) => gatherContent(spec, reader, purpose),
    );
  }

  #purposeOf({ id, width, height, ratio }: CardRequest): Purpose {
    const { figure, request } = this.#cards.get(id) ?? {};
    const isKnown = figure && request?.width === width && request.height === height;
    if (!isKnown) return { pixels: 'unknown' };
    return { pixels: [figure.area.rect.width * ratio, figure.area.rect.height * ratio] };
  }

  /** A map that is drawn from an overview has its exact values fetched around the pointer. */
  async readout(id: string, x: number, y: number): Promise<Readout | undefined> {
    const { figure, request } = this.#cards.get(id) ?? {};
    if (!figure || !request) return undefined;
    if (!figure.scene.marks.some((mark) => mark.kind === 'map' && mark.frame.isCoarse))
      return readoutAt(figure, x, y);
    const around = (scale: Scale, pixel: number): Interval =>
      [toValue(scale, pixel - 1), toValue(scale, pixel + 1)].sort((a, b) => a - b) as Interval;
    const still = {
      ...request,
      playing: false,
      x: around(figure.area.x, x),
      y: around(figure.area.y, y),
    };
    const { layers } = await this.#loader.settle((reader) => {
      const content = gatherContent(still, reader, this.#purposeOf(request));
      return content.status.loading ? undefined : content;
    });
    // Playback has moved on meanwhile, so each value names its time.
    const marks = marksOf(compare(layers, still), { ...still, namesTime: request.playing });
    return readoutAt({ ...figure, scene: { ...figure.scene, marks } }, x, y);
  }

  /** Releases a card's data. Its picture stays on the page. */
  release(id: string): void {
    this.#cards.delete(id);
    this.#panels.release(id);
    this.#loader.release(id);
  }

  markAllStale(): void {
    for (const [id, card] of this.#cards) {
      card.layoutKey = undefined;
      this.#onStale(id);
    }
  }

  #layOut(
    request: CardRequest,
    { framesByFile, status }: Content,
    arranged: Arranged | undefined,
  ): { reply: CardReply; job?: CanvasJob & PatchJob } {
    const { id, ratio } = request;
    const card = this.#cards.get(id) ?? { canvas: new OffscreenCanvas(1, 1), remarks: [] };
    this.#cards.set(id, card);

    let job: (CanvasJob & PatchJob) | undefined;
    if (arranged) {
      const { comparison, scene, plan } = arranged;
      const style = screenStyle(request.settings, request.scheme);
      const sizeKey = [request.width, request.height, ratio].join();
      card.sceneKey = sceneKeyOf(arranged);
      const layoutKey = JSON.stringify([sizeKey, style]) + card.sceneKey;
      const shown = sizeKey === card.sizeKey ? card.figure?.primitives : undefined;
      const kept = layoutKey === card.layoutKey ? card.figure : undefined;
      if (kept) card.figure = { ...kept, scene };
      else if (plan) card.figure = layOutPanel(scene, plan, style, request, this.#measure);
      else card.figure = layOutFigure(scene, style, request, this.#measure);
      // Every panel is asked for when the data of one arrives, though most of them stay the same.
      const isSame = plan && showsData(kept, scene);
      card.sizeKey = sizeKey;
      card.request = request;
      card.layoutKey = layoutKey;
      card.remarks = comparison.remarks;
      // Only now is it known how many nodes the map needs.
      if (!shown && scene.value && !request.arrays)
        this.#gather(id, request, this.#purposeOf(request));
      if (!isSame) job = { figure: card.figure, ratio, canvas: card.canvas, shown };
    }
    const key = timelineKey(framesByFile);
    const isNew = key !== card.timelineKey && (framesByFile.length > 0 || !status.loading);
    if (isNew) card.timelineKey = key;
    const timeline = isNew ? timelineOf(framesByFile) : undefined;
    const shared = arranged?.plan?.shared;
    return { reply: { id, status: { ...status, remarks: card.remarks }, timeline, shared }, job };
  }
}
