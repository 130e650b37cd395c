/** This is what the page asks for when it exports a movie, and what it hears back. */
import type { Interval } from '../../../model/graphs/arrays.ts';
import type { CardSpec } from '../../card/request.ts';
import { timeTolerance } from '../../card/timeline.ts';
import type { Size } from '../../figure/figure.ts';
import { indicesWithin, nearestIndex } from '../../search.ts';

export const MAX_MOVIE_FRAMES = 20_000;

/** These are the formats, with the most widely playable first. */
export const MOVIE_FORMATS = [
  { label: 'MP4 (H.264)', container: 'mp4', codec: 'avc' },
  { label: 'MP4 (VP9)', container: 'mp4', codec: 'vp9' },
  { label: 'MP4 (AV1)', container: 'mp4', codec: 'av1' },
  { label: 'WebM (VP9)', container: 'webm', codec: 'vp9' },
  { label: 'WebM (VP8)', container: 'webm', codec: 'vp8' },
  { label: 'WebM (AV1)', container: 'webm', codec: 'av1' },
] as const;
export type MovieFormat = (typeof MOVIE_FORMATS)[number];

export interface MoviePicture extends Size {
  /** The panels, row by row. */
  specs: CardSpec[];
  columns: number;
  /** The time that each frame of the movie shows, and the unit of those times. */
  times: Float64Array;
  unit: string;
}

export interface MovieRequest extends MoviePicture {
  format: MovieFormat;
  /** The number of frames in a second of the movie. */
  frameRate: number;
}

export interface MovieProgress {
  stage: 'measuring' | 'drawing';
  /** The number of frames that this stage has done. */
  done: number;
}

/** Hears of the progress, and answers whether to go on. */
export type ProgressListener = (progress: MovieProgress) => boolean | Promise<boolean>;

export interface Pace {
  range: Interval;
  /** The time of the data that passes in a second of the movie. Without it, every frame is shown once. */
  speed?: number;
  frameRate: number;
}

/** Picks the time that each frame of a movie shows, which is always one of `all`, or says why it cannot. */
export function movieTimes(all: Float64Array, pace: Pace): Float64Array | string {
  const { range, speed, frameRate } = pace;
  // A typed 0.3 must include the frame that was stored as 0.30000001.
  const [before, after] = range.map((end) => timeTolerance(all, nearestIndex(all, end)));
  const times = all.subarray(...indicesWithin(all, [range[0] - before, range[1] + after]));
  if (times.length < 2) return 'A movie needs at least two frames. Widen the range of time.';
  const span = times[times.length - 1] - times[0];
  const count = speed ? Math.round((span / speed) * frameRate) + 1 : times.length;
  if (count < 2) return 'At this speed the movie would have only one frame. Lower the speed.';
  if (count > MAX_MOVIE_FRAMES)
    return `The movie would have ${count.toLocaleString('en')} frames, and can have ${MAX_MOVIE_FRAMES.toLocaleString('en')}. Shorten the range of time, or choose a higher speed.`;
  if (!speed) return times.slice();
  return Float64Array.from(
    { length: count },
    (_, frame) => times[nearestIndex(times, times[0] + (frame * speed) / frameRate)],
  );
}
