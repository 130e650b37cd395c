/** Exports from DIII-D and MDSplus have a group for each signal, with its values and unnamed axes. */
import { posix } from 'node:path';
import type { Dimension } from '../containers/container.ts';
import { kindOfSource } from '../mapping/coordinates.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { sizeOf, type SourceArray } from '../sources/sourceArray.ts';
import { isGenericName } from '../sources/statedUnit.ts';
import { withDimensions, withUnit } from './refine.ts';

const AXIS_NAME = /^(dim(_?of)?_?\d?|[xyt]data|x)$/i;

/** Both systems list the fastest axis first, but some exporters reverse the list. The lengths decide. */
function axesOf(source: SourceArray, file: OpenFile): (Dimension | undefined)[] {
  const group = posix.dirname(source.path);
  const axes = [...file.container.children(group)]
    .filter((name) => AXIS_NAME.test(name))
    .sort((a, b) => Number(/^t/i.test(a)) - Number(/^t/i.test(b)) || a.localeCompare(b))
    .flatMap((name) => file.usable(posix.join(group, name)) ?? [])
    .filter((axis) => sizeOf(axis) > 1);
  const lengths = source.shape.filter((length) => length > 1);
  const orders = [axes, ...(axes.length > 1 ? [axes.toReversed()] : [])];
  const fitting = orders.filter((order) => order.map(sizeOf).join() === lengths.join());
  if (fitting.length !== 1) return [];
  // The only axis of a signal is its time, unless it says otherwise.
  const [first] = axes;
  const isTime =
    axes.length === 1 && !first.unit() && !kindOfSource(file, first) && first.path.at(-1) !== 'x';
  const queue = [...fitting[0]];
  return source.shape.map((length) =>
    length > 1 ? { scale: queue.shift()?.path, ...(isTime && { label: 'time' }) } : undefined,
  );
}

/** The unit of `zdata` is in `zunits`, which is a dataset of text or an attribute. */
function gadataUnit(source: SourceArray, file: OpenFile): string | undefined {
  const letter = /\/([xyzt])data$/.exec(source.path)?.[1];
  const group = posix.dirname(source.path);
  if (!letter || file.container.entry(group)?.kind !== 'group') return undefined;
  const name = `${letter}units`;
  return (
    file.container.texts(posix.join(group, name))?.[0] ??
    file.container.attributes(group).text(name)
  );
}

export function refineSignalGroup(source: SourceArray, file: OpenFile): SourceArray {
  const measured = withUnit(source, () => {
    const text = gadataUnit(source, file);
    return text ? { text } : undefined;
  });
  return isGenericName(posix.basename(source.path)) &&
    !source.dimensions().some(({ scale }) => scale)
    ? withDimensions(measured, () => axesOf(source, file))
    : measured;
}
