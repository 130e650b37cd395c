// Joins numbered siblings into one source: `time_slice/*/ip` stacks slices 0, 1, 2 … 10 along a new first axis.
import { type Dimension } from '../containers/container.ts';
import { conversion, convertInPlace, UNCHANGED } from '../../model/units/convert.ts';
import { Container } from '../containers/container.ts';
import { cannotRead } from '../errors.ts';
import { lazy } from '../memo.ts';
import { forEachRow, product, sliceOf, stridesOf, wholeOf, type Slab } from '../slabs.ts';
import type { SourceArray } from './sourceArray.ts';

/** A stack of up to this many values is kept in memory once it has been read whole. */
const MAX_KEPT_VALUES = 2 ** 16;

/** Returns the paths that the first `*` stands for, in numeric order. */
export function expandFirst(container: Container, path: string): string[] {
  const [, group, prefix, suffix, rest] = /^([^*]*)\/([^/*]*)\*([^/@]*)(.*)$/s.exec(path) ?? [];
  if (group === undefined) return [];
  return [...container.children(group || '/')]
    .filter((name) => name.startsWith(prefix) && name.endsWith(suffix))
    .map((name) => ({ name, digits: name.slice(prefix.length, name.length - suffix.length) }))
    .filter(({ digits }) => /^\d+$/.test(digits))
    .sort((a, b) => Number(a.digits) - Number(b.digits))
    .map(({ name }) => `${group}/${name}${rest}`);
}

/** Members are padded with NaN to the size of the largest, and one that is absent is all NaN. */
export function stackedSource(
  path: string,
  listed: (SourceArray | undefined)[],
): SourceArray | undefined {
  const members = listed.map((member) =>
    member && product(member.shape) > 0 ? member : undefined,
  );
  const present = members.filter((member) => member !== undefined);
  const [first] = present;
  if (!first) return undefined;
  const inner = first.shape.map((_, axis) =>
    present.reduce((most, { shape }) => Math.max(most, shape[axis]), 0),
  );
  const isUniform = present.every(({ shape }) => shape.length === inner.length);
  const problem = isUniform ? first.problem : 'its members differ in their number of axes';

  function readMember(member: SourceArray, start: number[], count: number[]): Float64Array {
    const own = member.unit()?.text;
    const common = first.unit()?.text;
    const change = own && common ? conversion(own, common) : UNCHANGED;
    if (!change) throw cannotRead(path, `it mixes the units ${own} and ${common}`);
    return convertInPlace(member.read({ start, count }), change);
  }

  function read({ start: [from, ...start], count: [length, ...count] }: Slab): Float64Array {
    if (problem) throw cannotRead(path, problem);
    const values = new Float64Array(length * product(count)).fill(NaN);
    members.slice(from, from + length).forEach((member, row) => {
      const available = count.map((n, axis) =>
        Math.min(n, (member?.shape[axis] ?? 0) - start[axis]),
      );
      if (!member || available.some((n) => n <= 0)) return;
      const own = readMember(member, start, available);
      forEachRow(available, stridesOf(count), (at, to) => {
        values.set(own.subarray(at, at + (available.at(-1) ?? 1)), row * product(count) + to);
      });
    });
    return values;
  }

  /** A scale holds for the stack only if the members share it. Otherwise only its name is kept. */
  function sharedDimension({ scale, label }: Dimension): Dimension {
    const last = present[present.length - 1];
    const isShared = scale && last.dimensions().some((other) => other.scale === scale);
    return isShared ? { scale, label } : { label: label ?? scale?.split('/').at(-1) };
  }

  const shape = [members.length, ...(isUniform ? inner : [])];
  // Each member costs a read of its own, and many graphs share a stack of times.
  const whole = lazy(() => read(wholeOf(shape)));
  const isKept = (slab: Slab): boolean =>
    slab.count[0] === shape[0] && product(shape) <= MAX_KEPT_VALUES;

  return {
    path,
    problem,
    shape,
    type: first.type,
    doubt: () => first.doubt(),
    unit: () => first.unit(),
    dimensions: lazy(() => [{}, ...(isUniform ? first.dimensions() : []).map(sharedDimension)]),
    read: (slab) => (isKept(slab) ? sliceOf(whole(), shape, slab) : read(slab)),
  };
}
