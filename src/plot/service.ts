/** This is all that the plot worker does for the page. */
import { transfer } from 'comlink';
import { CardPainter } from './card/painter.ts';
import type { CardRequest, CardSpec, Painted, Readout } from './card/request.ts';
import { Exporter } from './export/exporter.ts';
import type { ImageDefaults, ImageRequest } from './export/image.ts';
import type { FigureRequest } from './export/letteredRequest.ts';
import { MovieMaker } from './export/movie/maker.ts';
import type {
  MovieFormat,
  MoviePicture,
  MovieRequest,
  ProgressListener,
} from './export/movie/request.ts';
import { canvasMeasure } from './figure/canvas.ts';
import type { Size } from './figure/figure.ts';
import { Rasteriser } from './gl/rasteriser.ts';
import { composeLayered } from './layered/compose.ts';
import type { LayeredPicture, LayeredRequest } from './layered/picture.ts';
import { download } from './load/download.ts';
import { Loader } from './load/loader.ts';
import { OVERVIEW_BATCHING } from './load/overviews.ts';
import type { CursorReading, StatisticsReading } from './readOff/readings.ts';
import { readCursors, readStatistics } from './readOff/readOff.ts';

const CACHE_BYTES = 256 * 2 ** 20;

export interface PlotService {
  /**
   * `onStale` is called for each card that would now look different, as when its data has arrived.
   */
  listen(onStale: (id: string) => void): void;
  paint(requests: CardRequest[], spare?: ArrayBuffer): Promise<Painted>;
  /** Starts fetching a card's data before its size is known. */
  preload(id: string, spec: CardSpec): void;
  readout(id: string, x: number, y: number): Promise<Readout | undefined>;
  statistics(spec: CardSpec): Promise<StatisticsReading>;
  cursorValues(spec: CardSpec): Promise<CursorReading>;
  release(id: string): void;
  retryFailures(): void;
  layered(request: LayeredRequest): Promise<LayeredPicture>;
  imageDefaults(spec: CardSpec): Promise<ImageDefaults>;
  image(request: ImageRequest): Promise<Blob>;
  table(spec: CardSpec): Promise<Blob>;
  figure(request: FigureRequest): Promise<Blob>;
  /** Lists the formats in which this browser can encode a movie of this size. */
  movieFormats(size: Size): Promise<MovieFormat[]>;
  moviePreview(picture: MoviePicture): Promise<Blob>;
  movie(request: MovieRequest, listener: ProgressListener): Promise<Blob>;
}

/** Nothing is measured or drawn before `fontsLoaded`, since widths are remembered. */
export function createPlotService(fontsLoaded: Promise<unknown>): PlotService {
  let onStale: (id: string) => void;
  const measure = canvasMeasure();
  const loader = new Loader(download, CACHE_BYTES, OVERVIEW_BATCHING);
  const rasteriser = new Rasteriser(measure, () => cards.markAllStale());
  const cards: CardPainter = new CardPainter(loader, rasteriser, measure, (id) => onStale(id));
  const exporter = new Exporter(loader, rasteriser, measure);
  const movies = new MovieMaker(loader, rasteriser, measure);
  return {
    listen: (listener) => void (onStale = listener),
    paint: async (requests, spare) => {
      await fontsLoaded;
      const painted = cards.paint(requests, spare);
      return transfer(
        painted,
        painted.buffer
          ? [painted.buffer]
          : painted.replies.flatMap(({ picture }) =>
              picture ? [picture.pixels as ImageBitmap] : [],
            ),
      );
    },
    preload: (id, spec) => void cards.preload(id, spec),
    readout: (id, x, y) => cards.readout(id, x, y),
    statistics: (spec) => readStatistics(loader, spec),
    cursorValues: (spec) => readCursors(loader, spec),
    release: (id) => cards.release(id),
    retryFailures: () => loader.forgetFailures(),
    layered: async (request) => {
      const picture = await loader.settle((reader) => composeLayered(request, reader));
      return transfer(
        picture,
        picture.solids.flatMap(({ positions, normals, indices }) => [
          positions.buffer,
          normals.buffer,
          indices.buffer,
        ]),
      );
    },
    imageDefaults: (spec) => exporter.defaults(spec),
    image: (request) => fontsLoaded.then(() => exporter.image(request)),
    table: (spec) => exporter.table(spec),
    figure: (request) => fontsLoaded.then(() => exporter.lettered(request)),
    movieFormats: async (size) =>
      (await import('./export/movie/encoder.ts')).encodableFormats(size),
    moviePreview: (picture) => fontsLoaded.then(() => movies.preview(picture)),
    movie: (request, listener) => fontsLoaded.then(() => movies.movie(request, listener)),
  };
}
