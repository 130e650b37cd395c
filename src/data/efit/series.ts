/** Makes one container of the files that EFIT writes for the times of a shot. */
import { LRUCache } from 'lru-cache';
import type { Container } from '../containers/container.ts';
import { TreeContainer } from '../containers/treeContainer.ts';
import { attempt, DataError } from '../errors.ts';
import { formatCount } from '../limits.ts';
import { reportProgress } from '../supervision.ts';
import { readGeqdsk, type Geqdsk } from './geqdsk.ts';
import { isGeqdsk } from './geqdskHeader.ts';
import { MAX_KEPT_VALUES, MAX_SLICES, textWithinLimit } from './limits.ts';
import type { Named, Slice } from './slice.ts';
import { addSlices, areEqual, paddedStack, type Structure } from './sliceArrays.ts';
import { timelineOf, type Timeline } from './timeline.ts';

/** One file of a series. `read` is called again whenever a map is needed that is not in the cache. */
export interface Member {
  name: string;
  read(): Uint8Array;
}

/** A G-EQDSK without its map. */
type Equilibrium = Omit<Geqdsk, 'map'> & { member: Member; mapShape: number[] };

const HEAD_BYTES = 2 ** 16;
/** All the series that a thread has open share this much memory for their maps. */
const MAX_CACHED_BYTES = 2 ** 24;

const maps = new LRUCache<Member, Float64Array>({
  maxSize: MAX_CACHED_BYTES,
  sizeCalculation: (map) => map.byteLength,
  memoMethod: (member) => readGeqdsk(textWithinLimit(member.read())).map.values,
});

const G_STRUCTURE: Structure = {
  group: '/geqdsk',
  coordinateOf: (name) => (/^(fpol|pres|ffprim|pprime|qpsi)$/.test(name) ? 'psi_n' : undefined),
  fixedWith: (name) =>
    [['r'], ['z'], ['psi_n'], ['rlim', 'zlim']].find((names) => names.includes(name)),
};

class EfitSeries extends TreeContainer {
  #members: Member[] = [];

  addEquilibria(timeline: Timeline<Equilibrium>): void {
    const { slices } = timeline;
    const { group } = G_STRUCTURE;
    const time = addSlices(this, G_STRUCTURE, timeline);
    const { title, cocos } = slices[0];
    const isOneCocos = slices.every((slice) => slice.cocos === cocos);
    this.addGroup(group, { title, cocos: isOneCocos ? cocos : undefined });
    this.#members = slices.map(({ member }) => member);
    const psirz = paddedStack(
      slices.map(({ mapShape }) => mapShape),
      (index) => maps.memo(this.#members[index]),
      [time, { scale: `${group}/z`, label: 'Z' }, { scale: `${group}/r`, label: 'R' }],
    );
    this.addArray(`${group}/psirz`, psirz);
  }

  override close(): void {
    for (const member of this.#members) maps.delete(member);
  }
}

/** Collects slices within the limits. Grids and limiters seldom change, so they are kept once. */
class SliceList<S extends Slice> {
  readonly slices: Named<S>[] = [];
  #keptValues = 0;

  add(slice: Named<S>): void {
    const previous = this.slices.at(-1)?.values;
    for (const [name, value] of Object.entries(slice.values)) {
      const before = previous?.[name];
      const isArray = typeof value !== 'number';
      if (isArray && before instanceof Float64Array && areEqual(value, before)) {
        slice.values[name] = before;
      } else this.#keptValues += isArray ? value.length : 1;
    }
    this.slices.push(slice);
    if (this.slices.length <= MAX_SLICES && this.#keptValues <= MAX_KEPT_VALUES) return;
    throw new DataError(
      'too_large',
      `A series can have ${formatCount(MAX_SLICES)} times, and ${formatCount(MAX_KEPT_VALUES)} values beside its maps. Upload it in parts.`,
    );
  }
}

/** Opens g-files as one entry that plays through time. Members of other kinds are passed over. */
export function openEfitSeries(members: Member[]): Container {
  const equilibria = new SliceList<Equilibrium>();
  for (const member of members) {
    reportProgress();
    const bytes = member.read();
    if (!isGeqdsk(new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)))) continue;
    const read = attempt(() => readGeqdsk(textWithinLimit(bytes)));
    if (read instanceof DataError) {
      throw member.name ? new DataError(read.code, `${member.name}: ${read.message}`) : read;
    }
    const { map, ...slice } = read;
    equilibria.add({ ...slice, name: member.name, member, mapShape: map.shape });
  }
  if (equilibria.slices.length === 0) {
    throw new DataError('unsupported_file_type', 'None of the files is a G-EQDSK.');
  }
  const container = new EfitSeries();
  container.addGroup('/', { file_format: 'EFIT text' });
  container.addEquilibria(timelineOf(equilibria.slices));
  return container;
}
