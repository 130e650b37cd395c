/** Finds an axis that is given as a start and a step, in attributes or in scalars nearby. */
import { posix } from 'node:path';
import type { Coordinate } from '../../../model/graphs/kinds.ts';
import { withAncestors } from '../../containers/paths.ts';
import type { SignalItem } from '../../mapping/apiItems.ts';
import { meaningsOf } from '../../mapping/names.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import { sizeOf, type SourceArray } from '../../sources/sourceArray.ts';
import type { NameIndex } from './indexByName.ts';

/** Finds the nearest single number with this meaning, first on the dataset and then in each group above. */
export function nearestNumber(
  file: OpenFile,
  index: NameIndex,
  source: SourceArray,
  meaning: string,
): string | undefined {
  for (const owner of withAncestors(source.path)) {
    const entry = file.container.entry(owner);
    const names =
      entry && entry.kind !== 'unresolved' ? file.container.attributes(owner).names : [];
    const attributes = names
      .flatMap((name) => meaningsOf(name).map((found) => ({ ...found, path: `${owner}@${name}` })))
      .filter((found) => found.meaning === meaning);
    const scalars = index(meaning).filter(({ path }) => posix.dirname(path) === owner);
    const nearest = [...attributes, ...scalars]
      .sort((a, b) => a.rank - b.rank)
      .find(({ path }) => {
        const found = file.usable(path);
        return found && sizeOf(found) === 1;
      });
    if (nearest) return nearest.path;
  }
  return undefined;
}

export function findRamp(
  file: OpenFile,
  index: NameIndex,
  source: SourceArray,
  variable: Coordinate,
): SignalItem | undefined {
  const axis = variable === 'radial' ? 'rho' : variable;
  const part = (name: string): string | undefined =>
    nearestNumber(file, index, source, `${axis} ${name}`);
  const start = part('start');
  const middle = part('middle');
  const label = axis === 'rho' ? '$\\rho$' : undefined;
  for (const given of ['step', 'rate', 'end', 'span'] as const) {
    const path = part(given);
    if (!path) continue;
    const isSpacing = given === 'step' || given === 'rate';
    // R₀ and Z₀ are as often the middle of the machine as the corner of its grid.
    const isSure = start && (isSpacing || !/[rz]_?0$/i.test(start));
    if (given === 'span' && middle)
      return { variable, source: path, ramp: { given: 'centred_span', start: middle } };
    if (isSure) return { variable, source: path, ramp: { given, start }, label };
    if (isSpacing && axis === 'time') {
      return { variable, source: path, ramp: { given }, label: 'Time since the first sample' };
    }
  }
  return undefined;
}
