/** Asks the server for the numbers of long traces, and applies each file's shift and flip to them. */
import type { GraphStatistics, GraphValues, Statistics } from '../../model/api/readOff.ts';
import type { Interval } from '../../model/graphs/arrays.ts';
import type { PlottedFile } from '../card/request.ts';
import type { Loader } from '../load/loader.ts';

async function ask<Answer>(
  loader: Loader,
  { url, version, fileName }: PlottedFile,
  route: 'statistics' | 'values',
  parameters: [name: string, value: number][],
): Promise<Answer> {
  const given = parameters.filter(([, value]) => Number.isFinite(value));
  const query = new URLSearchParams([
    ...given.map(([name, value]) => [name, String(value)]),
    ['v', version],
  ]);
  const { value, error } = await loader.settle((reader) => {
    // Statistics can take seconds, and must not hold up the data of the plots.
    const need = route === 'statistics' ? 'needLater' : 'need';
    const lookup = reader[need]<Answer>(`${url}${route}/?${query.toString()}`);
    return lookup.value || lookup.error !== undefined ? lookup : undefined;
  });
  if (!value) throw new Error(`${fileName}: ${error}`);
  return value;
}

/** The file's own time at a time of the page. 1.1 s less a shift of 0.1 s is 1 s, and not just past it. */
function ownTime(time: number, { shift }: PlottedFile): number {
  if (shift === 0) return time;
  const rounded = Number((time - shift).toPrecision(15));
  return rounded + shift === time ? rounded : time - shift;
}

const signed = (value: number | null, { flip }: PlottedFile): number | null =>
  value && flip ? -value : value;

function adjusted(own: Statistics, file: PlottedFile): Statistics {
  const { flip, shift } = file;
  const shifted = (time: number | null): number | null => (time === null ? null : time + shift);
  return {
    count: own.count,
    mean: signed(own.mean, file),
    rms: own.rms,
    slope: signed(own.slope, file),
    min: signed(flip ? own.max : own.min, file),
    max: signed(flip ? own.min : own.max, file),
    x_at_min: shifted(flip ? own.x_at_max : own.x_at_min),
    x_at_max: shifted(flip ? own.x_at_min : own.x_at_max),
  };
}

export async function fetchStatistics(
  loader: Loader,
  file: PlottedFile,
  [min, max]: Interval,
): Promise<Statistics[]> {
  const { series } = await ask<GraphStatistics>(loader, file, 'statistics', [
    ['x_min', ownTime(min, file)],
    ['x_max', ownTime(max, file)],
  ]);
  return series.map((each) => adjusted(each, file));
}

export async function fetchValues(
  loader: Loader,
  file: PlottedFile,
  times: number[],
): Promise<(number | null)[][]> {
  const { series } = await ask<GraphValues>(
    loader,
    file,
    'values',
    times.map((time) => ['at', ownTime(time, file)]),
  );
  return series.map(({ values }) => values.map((value) => signed(value, file)));
}
