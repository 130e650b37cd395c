/** Says why the sources of a signal cannot be arranged in a graph, in the words of the editor. */
import { isCustom } from '../../model/graphs/catalogue.ts';
import { kindOf, type DataAxis } from '../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import type { OpenFile } from '../sources/openFile.ts';
import {
  axisName,
  isCoordinate,
  mainPart,
  partName,
  type SignalItem,
  type SignalPart,
} from './apiItems.ts';
import type { ByPart } from './signalItems.ts';

/** An item whose axes are to be arranged. It has `axes` only if they were chosen already. */
export type UnarrangedSource = Pick<SignalItem, 'source' | 'axes' | 'ramp'>;

const listed = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);
const axisCount = (count: number): string => `${count} ${count === 1 ? 'axis' : 'axes'}`;

export function whyNoFit(
  file: OpenFile,
  graph: GraphTemplate,
  parts: ByPart<UnarrangedSource>,
): string {
  const { axes: possible, requiredAxes: required } = kindOf(graph);
  const main = mainPart(graph);
  const name = (axis: DataAxis): string => axisName(graph, axis);
  const shapeOf = (part: SignalPart): number[] => file.source(parts[part]!.source).shape;
  const lengthsOf = (part: SignalPart): number[] => shapeOf(part).filter((length) => length > 1);
  const describeSize = (part: SignalPart): string => {
    const size = lengthsOf(part).join(' × ');
    return `${partName(graph, part)} (${parts[part]!.source}) has ${size ? `${size} values` : '1 value'}`;
  };
  const lengths = lengthsOf(main);
  const { axes } = parts[main]!;
  const others = (Object.keys(parts) as SignalPart[]).filter(
    (part) => part !== main && !parts[part]!.ramp,
  );

  const mismatched = others.find((part) =>
    isCoordinate(graph, part)
      ? lengthsOf(part).some((length) => !lengths.includes(length))
      : lengthsOf(part)
          .toSorted((a, b) => a - b)
          .join() !== lengths.toSorted((a, b) => a - b).join(),
  );
  if (mismatched)
    return `The lengths do not fit: ${describeSize(main)}, but ${describeSize(mismatched)}.`;

  const varying = others
    .filter((part) => isCoordinate(graph, part))
    .filter((part) => lengthsOf(part).length > 0);
  const needed = possible.filter(
    (axis) => required.includes(axis) || varying.some((part) => part === axis),
  );
  if (needed.length > lengths.length) {
    const orClear =
      needed.length - 1 === lengths.length &&
      !required.includes('time') &&
      varying.includes('time');
    return `${describeSize(main)} along ${axisCount(lengths.length)}, but this graph needs ${axisCount(needed.length)}, for ${listed(needed.map(name))}. Choose other values${orClear ? `, or clear ${name('time')} to draw a single frame` : ''}.`;
  }
  if (!axes && lengths.length > possible.length)
    return `${describeSize(main)} along ${axisCount(lengths.length)}, but this graph can use only ${possible.length}. Hold the others at one index each.`;

  if (axes) {
    const unused = needed.find((axis) => !axes.includes(axis));
    if (unused) return `No axis of ${parts[main]!.source} is set to run along ${name(unused)}.`;
    const along = (axis: DataAxis): number => shapeOf(main)[axes.indexOf(axis)];
    const swapped = varying.find((part) => !lengthsOf(part).includes(along(part)));
    if (swapped)
      return `${describeSize(swapped)}, but the axis of ${parts[main]!.source} that is set to run along it has ${along(swapped)}. Swap the axes, or choose another source.`;
  }

  const vectors = varying.filter((part) => lengthsOf(part).length === 1);
  for (const length of new Set(lengths)) {
    const competing = vectors.filter((part) => lengthsOf(part)[0] === length);
    const count = lengths.filter((each) => each === length).length;
    if (competing.length > count)
      return `${listed(competing.map(name))} each need an axis of length ${length}, but ${describeSize(main)}, and so only ${count} such.`;
  }
  if (!parts.time && !isCustom(graph))
    return `${describeSize(main)}. If one of its axes is time, choose a source for ${name('time')}.`;
  return `These do not lie on one rectangular grid: ${listed([main, ...others].map(describeSize))}.`;
}
