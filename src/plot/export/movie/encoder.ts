/** Encodes a canvas as a video, through WebCodecs. */
import {
  BufferTarget,
  canEncodeVideo,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from 'mediabunny';
import type { Size } from '../../figure/figure.ts';
import { MOVIE_FORMATS, type MovieFormat, type MovieRequest } from './request.ts';

/** Thin lines and small text need more bits than a film does. */
const BITS_PER_PIXEL = 0.3;
const MIN_BITRATE = 2e6;
const MAX_BITRATE = 40e6;
/** The file is built in memory, so a long movie gets a lower bit rate. */
const MAX_FILE_BYTES = 250e6;

function bitrateOf({ width, height, frameRate, times }: MovieRequest): number {
  const wanted = Math.max(BITS_PER_PIXEL * width * height * frameRate, MIN_BITRATE);
  return Math.round(Math.min(wanted, MAX_BITRATE, (8 * MAX_FILE_BYTES * frameRate) / times.length));
}

export async function encodableFormats({ width, height }: Size): Promise<MovieFormat[]> {
  const verdicts = await Promise.all(
    MOVIE_FORMATS.map(({ codec }) => canEncodeVideo(codec, { width, height })),
  );
  return MOVIE_FORMATS.filter((_, index) => verdicts[index]);
}

/** `drawFrame` paints the canvas for the frame of that index. If it throws, the encoder is closed. */
export async function encode(
  canvas: OffscreenCanvas,
  request: MovieRequest,
  drawFrame: (index: number) => Promise<void>,
): Promise<Blob> {
  const { format, frameRate, times } = request;
  const output = new Output({
    format: format.container === 'mp4' ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const source = new CanvasSource(canvas, {
    codec: format.codec,
    quality: new Quality({ bitrate: bitrateOf(request) }),
  });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  try {
    for (const index of times.keys()) {
      await drawFrame(index);
      // This waits while the encoder is behind, so that frames do not pile up.
      await source.add(index / frameRate, 1 / frameRate);
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return new Blob([output.target.buffer!], { type: output.format.mimeType });
}
