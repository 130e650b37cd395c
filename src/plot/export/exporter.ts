import type { Content } from '../card/content.ts';
import { sharedPlace } from '../card/layer.ts';
import type { CardSpec } from '../card/request.ts';
import { sceneOf } from '../card/scene.ts';
import { compare, type Comparison } from '../compare/comparison.ts';
import { layOutFigure, type Figure } from '../figure/figure.ts';
import { imageStyle } from '../figure/style.ts';
import type { Rasteriser } from '../gl/rasteriser.ts';
import type { Loader } from '../load/loader.ts';
import { MAX_EXACT_SAMPLES } from '../load/traces.ts';
import { isOutline } from '../scene.ts';
import type { Measure } from '../text/measure.ts';
import { flatten } from '../text/richText.ts';
import { typesetterLoading } from '../text/typesetter.ts';
import { completeContents } from './contents.ts';
import { toCsv } from './csv.ts';
import { restyled, sizeProblem, type ImageDefaults, type ImageRequest } from './image.ts';
import { layOutLettered } from './lettered.ts';
import { figureProblem, type FigureRequest } from './letteredRequest.ts';
import { SheetPainter, type Sheet } from './sheet.ts';
import { sheetToSvg, toSvg } from './svg.ts';

const LOSSY_QUALITY = 0.95;

function defaultTitle({ layers }: Comparison, { graph }: CardSpec): string {
  const place = sharedPlace(layers);
  return place ? `${graph.name} at ${place}` : graph.name;
}

/** Exports a card as an image or a table, or several as a figure, once all their data has arrived. */
export class Exporter {
  readonly #loader: Loader;
  readonly #rasteriser: Rasteriser;
  readonly #measure: Measure;

  constructor(loader: Loader, rasteriser: Rasteriser, measure: Measure) {
    this.#loader = loader;
    this.#rasteriser = rasteriser;
    this.#measure = measure;
  }

  async image(request: ImageRequest): Promise<Blob> {
    const { image } = request;
    const problem = sizeProblem(image);
    if (problem) throw new Error(problem);
    const figure = await this.#figure(request);
    if (image.format === 'svg')
      return new Blob([toSvg(figure, image.scale, this.#measure)], { type: 'image/svg+xml' });

    // JPEG has no transparency, and would show black through.
    if (image.format === 'jpeg')
      figure.primitives.unshift({ ...figure.primitives[0], colour: '#ffffff' });
    const canvas = new OffscreenCanvas(1, 1);
    this.#rasteriser.paint([{ figure, ratio: image.scale, canvas }]);
    const blob = await canvas.convertToBlob({
      type: `image/${image.format}`,
      quality: LOSSY_QUALITY,
    });
    if (blob.type !== `image/${image.format}`)
      throw new Error(`This browser cannot write ${image.format} images.`);
    return blob;
  }

  async lettered(request: FigureRequest): Promise<Blob> {
    const problem = figureProblem(request);
    if (problem) throw new Error(problem);
    const contents = await completeContents(this.#loader, request.specs);
    const layOut = (): Sheet => layOutLettered(contents, request, this.#measure);
    const draft = layOut();
    const sheet = (await typesetterLoading()?.then(layOut)) ?? draft;
    if (request.format === 'svg')
      return new Blob([sheetToSvg(sheet, this.#measure)], { type: 'image/svg+xml' });
    if (request.format === 'pdf') return (await import('./pdf.ts')).toPdf(sheet);
    const painter = new SheetPainter(this.#rasteriser, this.#measure, sheet, request.scale);
    painter.paint(sheet);
    return painter.canvas.convertToBlob();
  }

  /** The texts and colours that an export has unless they are changed. */
  async defaults(spec: CardSpec): Promise<ImageDefaults> {
    const comparison = await this.#comparison(spec);
    const { x, y, value, marks } = sceneOf(comparison, { ...spec, scheme: 'light' });
    const series = marks
      .filter((mark) => !isOutline(mark))
      .map(({ name, colour }) => ({ name: flatten(name), colour }));
    const hasAssumedUnit = [x, y, value].some((quantity) => quantity?.assumed);
    const title = defaultTitle(comparison, spec);
    return { title, x: x.label, y: y.label, value: value?.label, series, hasAssumedUnit };
  }

  async table(spec: CardSpec): Promise<Blob> {
    const { layers } = await this.#content(spec, true);
    if (layers.some(({ decimated, frame }) => decimated && frame.kind === 'map'))
      throw new Error(
        'A table needs every time to have its own column. Zoom in to a shorter time.',
      );
    if (layers.some(({ decimated }) => decimated)) {
      throw new Error(
        `A table holds at most ${MAX_EXACT_SAMPLES.toLocaleString('en')} samples of one file. Zoom in to a shorter time.`,
      );
    }
    const comparison = compare(layers, spec);
    return new Blob([toCsv(sceneOf(comparison, spec), comparison, spec)], { type: 'text/csv' });
  }

  async #figure(request: ImageRequest): Promise<Figure> {
    const { spec, image, texts } = request;
    const comparison = await this.#comparison(spec);
    // The legend states the time whenever the title does not.
    const namesTime = !image.title.show || !!texts.title;
    const scene = sceneOf(comparison, { ...spec, scheme: 'light', namesTime });
    const style = imageStyle(image, spec.settings, texts.title || defaultTitle(comparison, spec));
    const layOut = (): Figure =>
      layOutFigure(restyled(scene, request), style, image, this.#measure);
    const figure = layOut();
    return typesetterLoading()?.then(layOut) ?? figure;
  }

  async #comparison(spec: CardSpec): Promise<Comparison> {
    return compare((await this.#content(spec)).layers, spec);
  }

  async #content(spec: CardSpec, exact?: boolean): Promise<Content> {
    const [content] = await completeContents(this.#loader, [spec], exact);
    return content;
  }
}
