/** Joins profiles such as `forward/te/{r,val}` and `reversed/te/{r,val}`, which are signals of one graph. */
import { posix } from 'node:path';
import { isErrorBar, type SignalItem } from '../../mapping/apiItems.ts';
import { kindOfRadial } from '../../mapping/coordinates.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import { isGenericName } from '../../sources/statedUnit.ts';

const sourceOf = ({ items }: Proposal, wanted: SignalItem['variable']): string | undefined =>
  items.find(({ variable }) => variable === wanted)?.source;

/** Returns the path of the coordinate, if the profile is a group that holds it beside the values. */
function ownGrid(proposal: Proposal): string | undefined {
  const value = sourceOf(proposal, 'value') ?? '';
  const grid = sourceOf(proposal, 'radial');
  const isWhole = isGenericName(posix.basename(value)) && !sourceOf(proposal, 'time');
  return isWhole && grid && posix.dirname(grid) === posix.dirname(value) ? grid : undefined;
}

/** Returns one proposal with a signal for each profile, if they are alike in all but one group's name. */
export function joinedProfiles(file: OpenFile, rivals: Proposal[]): Proposal | undefined {
  const grids = rivals.flatMap((rival) => (rival.doubt ? [] : (ownGrid(rival) ?? [])));
  if (grids.length < 2 || grids.length < rivals.length) return undefined;
  const paths = grids.map((grid) => grid.split('/'));
  const level = paths[0].findIndex((name, i) => name !== paths[1][i]);
  const patterns = paths.map((names) => names.toSpliced(level, 1).join('/'));
  const kinds = grids.map((grid) => kindOfRadial(file, file.source(grid)));
  if (new Set(patterns).size > 1 || new Set(kinds).size > 1) return undefined;
  const items = rivals.flatMap((rival, signal) =>
    rival.items.map((item) => {
      if (item.variable === 'value') return { ...item, series_names: [paths[signal][level]] };
      return isErrorBar(item.variable) ? { ...item, signal } : item;
    }),
  );
  return { graph: rivals[0].graph, items };
}
