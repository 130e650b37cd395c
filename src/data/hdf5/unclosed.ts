/**
 * The library refuses a file whose writer never closed it. Where that is sound, it is shown the
 * superblock that closing would have left (HDF5 File Format Specification, II.A). The file never changes.
 */
import type { LocalFile } from '../containers/localFile.ts';
import { DataError } from '../errors.ts';
import type { LibrarySource } from './localStreams.ts';

/** These are the positions in a superblock of version 3 whose addresses have 8 bytes. */
const AT = { version: 8, addressWidth: 9, flags: 11, base: 12, end: 28, checksum: 44 };
const SUPERBLOCK_BYTES = 48;
const SWMR_FLAG = 0b100;

export const neverClosed = (): DataError =>
  new DataError(
    'incomplete_file',
    'The file is incomplete: the program that wrote it never closed it. Close it there, or run "h5clear -s" on it.',
  );

const rotated = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** This is Bob Jenkins's hash lookup3, which HDF5 takes as the checksum of its metadata. */
function lookup3(bytes: Buffer): number {
  const blocks = Buffer.concat([bytes], 12 * Math.ceil(bytes.length / 12));
  const state = new Int32Array(3).fill(0xde_ad_be_ef + bytes.length);
  for (let at = 0; at < blocks.length; at += 12) {
    for (let i = 0; i < 3; i++) state[i] += blocks.readInt32LE(at + 4 * i);
    if (at + 12 === blocks.length) break;
    [4, 6, 8, 16, 19, 4].forEach((bits, step) => {
      const own = step % 3;
      const next = (step + 1) % 3;
      const last = (step + 2) % 3;
      state[own] = (state[own] - state[last]) ^ rotated(state[last], bits);
      state[last] += state[next];
    });
  }
  [14, 11, 25, 16, 4, 14, 24].forEach((bits, step) => {
    const own = (step + 2) % 3;
    const last = (step + 1) % 3;
    state[own] = (state[own] ^ state[last]) - rotated(state[last], bits);
  });
  return state[2] >>> 0;
}

/** Returns the bytes that the library is to read. The superblock lies at `base`. */
export function asClosed(file: LocalFile, base: number): LibrarySource {
  const block = file.read(base, SUPERBLOCK_BYTES);
  const checksum = (): number => lookup3(block.subarray(0, AT.checksum));
  const isOpen = block[AT.version] === 3 && block[AT.addressWidth] === 8 && block[AT.flags] !== 0;
  if (!isOpen || block.readUInt32LE(AT.checksum) !== checksum()) return file;

  const end = BigInt(file.size - base) + block.readBigUInt64LE(AT.base);
  if (end > block.readBigUInt64LE(AT.end)) {
    // A SWMR writer keeps the file consistent at every moment. Any other does so only when it
    // flushes, and this one has written more since.
    if (!(block[AT.flags] & SWMR_FLAG)) throw neverClosed();
    block.writeBigUInt64LE(BigInt.asUintN(64, end), AT.end);
  }
  block[AT.flags] = 0;
  block.writeUInt32LE(checksum(), AT.checksum);

  function readInto(target: Uint8Array, position: number): number {
    const count = file.readInto(target, position);
    const from = Math.max(base, position);
    const to = Math.min(base + SUPERBLOCK_BYTES, position + count);
    if (from < to) target.set(block.subarray(from - base, to - base), from - position);
    return count;
  }
  return { path: file.path, size: file.size, readInto };
}
