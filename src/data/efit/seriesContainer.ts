/** The container of a series. It has a group for each kind of file, and keeps no map of its own. */
import { LRUCache } from 'lru-cache';
import { TreeContainer } from '../containers/treeContainer.ts';
import { readGeqdsk, type Geqdsk } from './geqdsk.ts';
import { textWithinLimit } from './limits.ts';
import { addSlices, paddedStack, type Structure } from './sliceArrays.ts';
import type { Timeline } from './timeline.ts';

/** Returns the bytes of a file. */
type Read = () => Uint8Array;

/** A G-EQDSK without its map, which is parsed again when it is asked for. */
export type Equilibrium = Omit<Geqdsk, 'map'> & { read: Read; mapShape: number[] };

/** All the series that a thread has open share this much memory for their maps. */
const MAX_CACHED_BYTES = 2 ** 24;

const maps = new LRUCache<Read, Float64Array>({
  maxSize: MAX_CACHED_BYTES,
  sizeCalculation: (map) => map.byteLength,
  memoMethod: (read) => readGeqdsk(textWithinLimit(read())).map.values,
});

const G_STRUCTURE: Structure = {
  group: '/geqdsk',
  coordinateOf: (name) => (/^(fpol|pres|ffprim|pprime|qpsi)$/.test(name) ? 'psi_n' : undefined),
  fixedWith: (name) =>
    [['r'], ['z'], ['psi_n'], ['rlim', 'zlim']].find((names) => names.includes(name)),
};

export const A_STRUCTURE: Structure = { group: '/aeqdsk' };

export const P_STRUCTURE: Structure = {
  group: '/peqdsk',
  coordinateOf: (name) =>
    /^(psinorm|ion)_/.test(name) ? undefined : `psinorm_${name.replace(/^d(.+)_dpsiN$/, '$1')}`,
  fixedWith: (name) => (/^(psinorm|ion)_/.test(name) ? [name] : undefined),
};

export class SeriesContainer extends TreeContainer {
  #reads: Read[] = [];

  constructor() {
    super();
    this.addGroup('/', { file_format: 'EFIT text' });
  }

  addEquilibria(timeline: Timeline<Equilibrium>): void {
    const { slices } = timeline;
    const { group } = G_STRUCTURE;
    const time = addSlices(this, G_STRUCTURE, timeline);
    const { title, cocos } = slices[0];
    const isOneCocos = slices.every((slice) => slice.cocos === cocos);
    this.addGroup(group, { title, cocos: isOneCocos ? cocos : undefined });
    this.#reads = slices.map(({ read }) => read);
    const psirz = paddedStack(
      slices.map(({ mapShape }) => mapShape),
      (index) => maps.memo(this.#reads[index]),
      [time, { scale: `${group}/z`, label: 'Z' }, { scale: `${group}/r`, label: 'R' }],
    );
    this.addArray(`${group}/psirz`, psirz);
  }

  override close(): void {
    for (const read of this.#reads) maps.delete(read);
  }
}
