/**
 * Makes a movie in two passes over its frames. The first finds the ranges of the axes and colours,
 * and the second draws. Each holds the data of one time at once.
 */
import { kindOf } from '../../../model/graphs/kinds.ts';
import type { CardSpec } from '../../card/request.ts';
import { compare } from '../../compare/comparison.ts';
import type { Rasteriser } from '../../gl/rasteriser.ts';
import type { Loader } from '../../load/loader.ts';
import type { Measure } from '../../text/measure.ts';
import { typesetterLoading } from '../../text/typesetter.ts';
import { completeContents } from '../contents.ts';
import { SheetPainter, type Sheet } from '../sheet.ts';
import { MovieExtents, steadyContents, type PanelData } from './extents.ts';
import { clockOf, layOutFrame, magnification } from './frame.ts';
import type { MoviePicture, MovieProgress, MovieRequest, ProgressListener } from './request.ts';

const REPORT_EVERY_MS = 100;

function specsAt({ specs, columns }: MoviePicture, time: number): CardSpec[] {
  return specs.map((spec, index) => ({
    ...spec,
    // A panel that names its time stays at that time.
    time: kindOf(spec.graph).hasFrames && !spec.namesTime ? time : spec.time,
    playing: false,
    scheme: 'light',
    panel: { title: '', ...spec.panel, index, count: specs.length, columns },
  }));
}

/** Makes a function that reports now and then, and throws once the listener has had enough. */
function reporterFor(listener: ProgressListener): (progress: MovieProgress) => Promise<void> {
  let reported = -Infinity;
  return async (progress) => {
    if (performance.now() - reported < REPORT_EVERY_MS) return;
    if (!(await listener(progress))) throw new Error('The export was cancelled.');
    reported = performance.now();
  };
}

export class MovieMaker {
  readonly #loader: Loader;
  readonly #rasteriser: Rasteriser;
  readonly #measure: Measure;

  constructor(loader: Loader, rasteriser: Rasteriser, measure: Measure) {
    this.#loader = loader;
    this.#rasteriser = rasteriser;
    this.#measure = measure;
  }

  async movie(request: MovieRequest, listener: ProgressListener): Promise<Blob> {
    const { times } = request;
    const { encode } = await import('./encoder.ts');
    const report = reporterFor(listener);
    // A slow movie shows each time for several frames.
    const isNew = (index: number): boolean => times[index] !== times[index - 1];
    this.#loader.forgetFailures();

    const extents = request.specs.map(() => new MovieExtents());
    for (const [index, time] of times.entries()) {
      await report({ stage: 'measuring', done: index });
      if (!isNew(index)) continue;
      const panels = await this.#panelsAt(request, time);
      panels.forEach(({ comparison, spec }, i) => extents[i].include(comparison, spec));
    }

    const { canvas, draw } = this.#drawer(request, extents);
    return encode(canvas, request, async (index) => {
      await report({ stage: 'drawing', done: index });
      if (isNew(index)) await draw(times[index]);
    });
  }

  /** Draws the movie's middle frame, with ranges that follow that frame alone. */
  async preview(picture: MoviePicture): Promise<Blob> {
    const { canvas, draw } = this.#drawer(
      picture,
      picture.specs.map(() => new MovieExtents()),
    );
    await draw(picture.times[Math.floor(picture.times.length / 2)]);
    return canvas.convertToBlob();
  }

  async #panelsAt(picture: MoviePicture, time: number): Promise<PanelData[]> {
    const specs = specsAt(picture, time);
    const contents = await completeContents(this.#loader, specs);
    return contents.map(({ layers, framesByFile }, index) => {
      const spec = specs[index];
      return { spec, framesByFile, comparison: compare(layers, spec) };
    });
  }

  #drawer(
    picture: MoviePicture,
    extents: MovieExtents[],
  ): { canvas: OffscreenCanvas; draw: (time: number) => Promise<void> } {
    const { times, unit } = picture;
    const ratio = magnification(picture);
    const size = { width: picture.width / ratio, height: picture.height / ratio };
    const painter = new SheetPainter(this.#rasteriser, this.#measure, size, ratio);
    const clock = clockOf(times, unit);
    const draw = async (time: number): Promise<void> => {
      const panels = await this.#panelsAt(picture, time);
      const layOut = (): Sheet => {
        const contents = steadyContents(panels, extents);
        return layOutFrame(contents, { time, unit, clock: clock(time) }, size, this.#measure);
      };
      const draft = layOut();
      painter.paint((await typesetterLoading()?.then(layOut)) ?? draft);
    };
    return { canvas: painter.canvas, draw };
  }
}
