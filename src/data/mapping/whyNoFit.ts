/** Says why the sources of a signal cannot be laid out in a graph, in the words of the editor. */
import { mainVariable } from '../../model/graphs/apiNames.ts';
import { isCustom } from '../../model/graphs/catalogue.ts';
import { kindOf } from '../../model/graphs/kinds.ts';
import type { AxisRole, MappingItem } from '../../model/graphs/mapping.ts';
import { nameIn, type Slot } from '../../model/graphs/signals.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { coordinateRoles } from '../graphs/signals.ts';
import type { OpenFile } from '../sources/openFile.ts';

interface Roles {
  /** What the axes of the values can run along, and those of them without which nothing is drawn. */
  possible: AxisRole[];
  drawn: AxisRole[];
}

const listed = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);
const axisCount = (count: number): string => `${count} ${count === 1 ? 'axis' : 'axes'}`;
const isCoordinate = (part: string): part is Slot & AxisRole =>
  coordinateRoles.some((role) => role === part);

export function whyNoFit(
  file: OpenFile,
  graph: GraphTemplate,
  group: Partial<Record<Slot, MappingItem>>,
  { possible, drawn }: Roles,
): string {
  const lead = mainVariable(kindOf(graph));
  const name = (part: Slot | AxisRole): string => nameIn(graph, part);
  const shapeOf = (slot: Slot): number[] => file.source(group[slot]!.source).shape;
  const lengthsOf = (slot: Slot): number[] => shapeOf(slot).filter((length) => length > 1);
  const sized = (slot: Slot): string => {
    const size = lengthsOf(slot).join(' × ');
    return `${name(slot)} (${group[slot]!.source}) has ${size ? `${size} values` : '1 value'}`;
  };
  const lengths = lengthsOf(lead);
  const { axes } = group[lead]!;
  const others = (Object.keys(group) as Slot[]).filter(
    (slot) => slot !== lead && !group[slot]!.ramp,
  );

  const stranger = others.find((slot) =>
    isCoordinate(slot)
      ? lengthsOf(slot).some((length) => !lengths.includes(length))
      : lengthsOf(slot)
          .toSorted((a, b) => a - b)
          .join() !== lengths.toSorted((a, b) => a - b).join(),
  );
  if (stranger) return `The lengths do not fit: ${sized(lead)}, but ${sized(stranger)}.`;

  const varying = others.filter(isCoordinate).filter((slot) => lengthsOf(slot).length > 0);
  const needed = possible.filter(
    (role) => drawn.includes(role) || varying.some((slot) => slot === role),
  );
  if (needed.length > lengths.length) {
    const orClear =
      needed.length - 1 === lengths.length && !drawn.includes('x') && varying.includes('x');
    return `${sized(lead)} along ${axisCount(lengths.length)}, but this graph needs ${axisCount(needed.length)}, for ${listed(needed.map(name))}. Choose other values${orClear ? `, or clear ${name('x')} to draw a single frame` : ''}.`;
  }
  if (!axes && lengths.length > possible.length)
    return `${sized(lead)} along ${axisCount(lengths.length)}, but this graph can use only ${possible.length}. Hold the others at one index each.`;

  if (axes) {
    const unused = needed.find((role) => !axes.includes(role));
    if (unused) return `No axis of ${group[lead]!.source} is set to run along ${name(unused)}.`;
    const along = (role: AxisRole): number => shapeOf(lead)[axes.indexOf(role)];
    const crossed = varying.find((slot) => !lengthsOf(slot).includes(along(slot)));
    if (crossed)
      return `${sized(crossed)}, but the axis of ${group[lead]!.source} that is set to run along it has ${along(crossed)}. Swap the axes, or choose another source.`;
  }

  const vectors = varying.filter((slot) => lengthsOf(slot).length === 1);
  for (const length of new Set(lengths)) {
    const rivals = vectors.filter((slot) => lengthsOf(slot)[0] === length);
    const count = lengths.filter((each) => each === length).length;
    if (rivals.length > count)
      return `${listed(rivals.map(name))} each need an axis of length ${length}, but ${sized(lead)}, and so only ${count} such.`;
  }
  if (!group.x && !isCustom(graph))
    return `${sized(lead)}. If one of its axes is time, choose a source for ${name('x')}.`;
  return `These do not lie on one rectangular grid: ${listed([lead, ...others].map(sized))}.`;
}
