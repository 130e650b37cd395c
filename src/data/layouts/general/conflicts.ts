/** Tells whether two sources that could both be a coordinate would give different graphs. */
import { conversion, convertInPlace, UNCHANGED } from '../../../model/units/convert.ts';
import { attempt, DataError } from '../../errors.ts';
import { kindOfSource } from '../../mapping/coordinates.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import { readLine, sizeOf, type SourceArray } from '../../sources/sourceArray.ts';

/** Returns the first values of a source along its longest axis. */
export function firstValuesOf(source: SourceArray): Float64Array {
  const axis = source.shape.indexOf(Math.max(...source.shape));
  const head = attempt(() =>
    readLine(
      source,
      Math.max(axis, 0),
      source.shape.map(() => 0),
      4096,
    ),
  );
  return head instanceof DataError || axis < 0 ? new Float64Array() : head;
}

export const isDate = (source: SourceArray): boolean => / since /.test(source.unit()?.text ?? '');

function isEven(values: Float64Array): boolean {
  const step = values[1] - values[0];
  return values.every(
    (value, i) => Math.abs(value - values[0] - i * step) <= 1e-4 * Math.abs(step),
  );
}

function haveSameSteps(a: SourceArray, b: SourceArray): boolean {
  const [first, second] = [a, b].map((source) => {
    const unit = source.unit()?.text ?? 's';
    return convertInPlace(firstValuesOf(source), conversion(unit, 's') ?? UNCHANGED);
  });
  const hasDate = [a, b].some(isDate);
  const shift = hasDate ? second[0] - first[0] : 0;
  const tolerance = 1e-9 * Math.abs((first.at(-1) ?? 0) - first[0]) || 0;
  const agrees = (time: number, i: number): boolean =>
    Object.is(time, second[i]) || Math.abs(time + shift - second[i]) <= tolerance;
  return first.length === second.length && first.every(agrees);
}

/** Radial coordinates of different kinds usually label the same points, but two even grids cannot. */
export function areInConflict(file: OpenFile, a: SourceArray, b: SourceArray): boolean {
  const first = firstValuesOf(a);
  const second = firstValuesOf(b);
  if (kindOfSource(file, a) !== kindOfSource(file, b) && sizeOf(a) === sizeOf(b)) {
    return kindOfSource(file, b) !== 'r' && isEven(first) && isEven(second);
  }
  // A table may give its time twice, as a date and in seconds, or in two units.
  const isTime = kindOfSource(file, a) === 'time';
  return isTime ? !haveSameSteps(a, b) : first.join() !== second.join();
}
