/** What one file and one reply may hold. docs/operating.md states the same figures. */
export const limits = {
  /** Groups, datasets and links in a file. */
  objects: 1_000_000,
  /** The library's look-up of a path takes a time that grows with the square of its depth. */
  groupDepth: 64,
  /** Requests name a source in 4,096 characters, which leaves room for a field or an attribute. */
  pathLength: 3800,
  /** Values in one reply, and so in one frame of a map sent as JSON. */
  valuesPerReply: 4_200_000,
  valuesPerFrame: 4096 * 4096,
  frames: 2_000_000,
  series: 1000,
  traceSamples: 4_000_000_000,
  /** A trace whose times do not ascend is sorted in memory. */
  unsortedSamples: 8_000_000,
  /** A dataset of more values than this must be backed by a file of a plausible size. */
  unbackedValues: 2 ** 28,
  /** Just above what deflate reaches on a run of zeros. */
  compressionRatio: 1100,
  /** HDF5 unpacks a whole chunk to read any of it. */
  chunkBytes: 2 ** 29,
};

export const grouped = (count: number): string => count.toLocaleString('en-US');
