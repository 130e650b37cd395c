/** Layouts compute sources from others with these. Values are computed as they are read, and never kept. */
import { forEachRow, product, stridesOf, type Slab } from '../slabs.ts';
import type { SourceArray, SourceUnit } from '../sources/sourceArray.ts';

/** Reads what `operand` has for a slab's leading axes. Where the operand is too short, it gives NaN. */
function readLeading(operand: SourceArray, slab: Slab): Float64Array {
  const start = slab.start.slice(0, operand.shape.length);
  const wanted = slab.count.slice(0, operand.shape.length);
  const count = wanted.map((length, axis) => Math.min(length, operand.shape[axis] - start[axis]));
  if (count.every((length, axis) => length === wanted[axis])) return operand.read({ start, count });
  const values = new Float64Array(product(wanted)).fill(NaN);
  if (count.some((length) => length <= 0)) return values;
  const stored = operand.read({ start, count });
  forEachRow(count, stridesOf(wanted), (from, to) =>
    values.set(stored.subarray(from, from + (count.at(-1) ?? 1)), to),
  );
  return values;
}

/**
 * Combines each value with the operand's. The operand has the source's first axes, or all of them,
 * so that one number for each time serves a whole profile. An operand of more axes gives NaN.
 */
export function combined(
  source: SourceArray,
  operand: SourceArray,
  combine: (value: number, operand: number) => number,
): SourceArray {
  const fits = operand.shape.length <= source.shape.length;
  return {
    ...source,
    shifted: undefined,
    read(slab) {
      const values = source.read(slab);
      const operands = fits ? readLeading(operand, slab) : Float64Array.of(NaN);
      const run = values.length / operands.length;
      for (let i = 0, at = 0; i < operands.length; i++) {
        for (const end = at + run; at < end; at++) values[at] = combine(values[at], operands[i]);
      }
      return values;
    },
  };
}

/** Leaves a gap wherever a flag marks the values as bad. */
export function withGaps(
  source: SourceArray,
  flags: SourceArray | undefined,
  isBad: (flag: number) => boolean,
): SourceArray {
  return flags ? combined(source, flags, (value, flag) => (isBad(flag) ? NaN : value)) : source;
}

export function transformed(source: SourceArray, change: (value: number) => number): SourceArray {
  return { ...source, shifted: undefined, read: (slab) => source.read(slab).map(change) };
}

export const inUnit = (source: SourceArray, unit: SourceUnit | undefined): SourceArray => ({
  ...source,
  unit: () => unit,
});

/**
 * Drops the second axis, by taking one index along it for each index of the first. A choice of −1
 * gives a gap.
 */
export function picked(source: SourceArray, choices: number[]): SourceArray {
  return {
    ...source,
    shape: source.shape.toSpliced(1, 1),
    shifted: undefined,
    dimensions: () => source.dimensions().toSpliced(1, 1),
    read({ start: [first, ...start], count: [length, ...count] }) {
      const size = product(count);
      const values = new Float64Array(length * size).fill(NaN);
      // Neighbours that make the same choice are read at once.
      for (let from = 0, to = 1; from < length; from = to++) {
        const choice = choices[first + from] ?? -1;
        while (to < length && choices[first + to] === choice) to++;
        if (choice < 0 || choice >= source.shape[1]) continue;
        const slab = { start: [first + from, choice, ...start], count: [to - from, 1, ...count] };
        values.set(source.read(slab), from * size);
      }
      return values;
    },
  };
}
