import type { Node } from '../../tests/support/hdf5.ts';

export const BLOCK = 1_000_000;

/** Describes a dataset that is written a block at a time. `samples` is a multiple of the block. */
export function longSignal(
  samples: number,
  Values: typeof Float32Array | typeof Float64Array,
  at: (index: number) => number,
): Node {
  return {
    shape: [samples],
    *blocks() {
      const block = new Values(BLOCK);
      for (let start = 0; start < samples; start += BLOCK) {
        for (let i = 0; i < BLOCK; i++) block[i] = at(start + i);
        yield block;
      }
    },
  };
}
