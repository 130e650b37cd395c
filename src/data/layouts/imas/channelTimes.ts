/** The channels of a diagnostic may each have their own times. A profile needs them on one time base. */
import { bisect } from '../../graphs/order.ts';
import { MAX_FRAMES } from '../../limits.ts';
import { readAll, sizeOf, sourceInMemory, type SourceArray } from '../../sources/sourceArray.ts';

const rowOf = (source: SourceArray, channel: number): Float64Array =>
  source.read({ start: [channel, 0], count: [1, source.shape[1]] });

const isTable = (source: SourceArray | undefined): source is SourceArray =>
  source?.shape.length === 2 && sizeOf(source) <= MAX_FRAMES;

/** Returns every time at which some channel has a sample, in ascending order. */
export function commonTimes(channelTimes: SourceArray | undefined): SourceArray | undefined {
  if (!isTable(channelTimes)) return undefined;
  const times = readAll(channelTimes)
    .filter(Number.isFinite)
    .sort()
    .filter((time, i, sorted) => time !== sorted[i - 1]);
  return { ...sourceInMemory('', times, [times.length]), unit: () => channelTimes.unit() };
}

/** Puts each sample at its own time among `times`. Nothing is interpolated, so the rest are gaps. */
export function onCommonTimes(
  source: SourceArray | undefined,
  channelTimes: SourceArray | undefined,
  times: SourceArray | undefined,
): SourceArray | undefined {
  if (!isTable(source) || !isTable(channelTimes) || !times) return undefined;
  return {
    ...source,
    shape: [source.shape[0], sizeOf(times)],
    dimensions: () => [{ label: 'channel' }, { label: 'time' }],
    shifted: undefined,
    read({ start: [firstChannel, firstTime], count: [channels, length] }) {
      const wanted = times.read({ start: [firstTime], count: [length] });
      const values = new Float64Array(channels * length).fill(NaN);
      for (let row = 0; row < Math.min(channels, channelTimes.shape[0] - firstChannel); row++) {
        const samples = rowOf(source, firstChannel + row);
        rowOf(channelTimes, firstChannel + row).forEach((time, sample) => {
          const at = bisect(wanted, (other) => other >= time);
          if (wanted[at] === time) values[row * length + at] = samples[sample];
        });
      }
      return values;
    },
  };
}
