import { interpolateLinear } from '../../numerics/interpolation.ts';
import type { Waveform } from './transportSchema.ts';

export const valueAt = (waveform: Waveform, time: number): number =>
  typeof waveform === 'number' ? waveform : interpolateLinear(waveform.time, waveform.value, time);

/** Every value below `part` that changes in time, with its path. */
export function* tablesIn(
  part: unknown,
  path: string,
  depth = 3,
): Generator<{ path: string; table: Exclude<Waveform, number> }> {
  if (typeof part !== 'object' || part === null) return;
  if ('time' in part && 'value' in part && Array.isArray(part.time) && Array.isArray(part.value)) {
    yield { path, table: { time: part.time, value: part.value } };
  } else if (depth > 0) {
    for (const [key, child] of Object.entries(part))
      yield* tablesIn(child, Array.isArray(part) ? `${path}[${key}]` : `${path}.${key}`, depth - 1);
  }
}
