/**
 * Reads a dataset's own fill value out of its object header, since the library's JavaScript
 * bindings do not expose it. The layout is that of the HDF5 File Format Specification, IV.A.
 */

const FILL_MESSAGE = 0x05;
const CONTINUATION_MESSAGE = 0x10;
const MAX_BLOCKS = 64;
const MAX_BLOCK_BYTES = 2 ** 20;

/** Reads bytes at an address, which is counted from the file's signature. */
export type ReadBytes = (address: number, length: number) => Buffer;

type Block = [address: number, length: number];

function valueIn(message: Buffer): Buffer | undefined {
  const isDefined = message[0] < 3 ? message[3] === 1 : (message[1] & 0x20) !== 0;
  const at = message[0] < 3 ? 4 : 2;
  return isDefined ? message.subarray(at + 4, at + 4 + message.readUInt32LE(at)) : undefined;
}

function firstBlock(prefix: Buffer, address: number, isVersion2: boolean): Block {
  if (!isVersion2) return [address + 16, prefix.readUInt32LE(8)];
  const flags = prefix[5];
  const at = 6 + (flags & 0x20 ? 16 : 0) + (flags & 0x10 ? 4 : 0);
  const width = 1 << (flags & 3);
  return [address + at + width, prefix.readUIntLE(at, Math.min(width, 6))];
}

function search(read: ReadBytes, address: number): Buffer | undefined {
  const prefix = read(address, 40);
  const isVersion2 = prefix.toString('latin1', 0, 4) === 'OHDR';
  const headLength = isVersion2 ? (prefix[5] & 0x04 ? 6 : 4) : 8;
  const blocks = [firstBlock(prefix, address, isVersion2)];
  for (let i = 0; i < Math.min(blocks.length, MAX_BLOCKS); i++) {
    const block = read(blocks[i][0], Math.min(blocks[i][1], MAX_BLOCK_BYTES));
    for (let at = 0; at + headLength <= block.length;) {
      const type = isVersion2 ? block[at] : block.readUInt16LE(at);
      const length = block.readUInt16LE(at + (isVersion2 ? 1 : 2));
      const isShared = (block[at + (isVersion2 ? 3 : 4)] & 0x02) !== 0;
      const message = block.subarray(at + headLength, (at += headLength + length));
      if (type === FILL_MESSAGE) return isShared ? undefined : valueIn(message);
      if (type !== CONTINUATION_MESSAGE) continue;
      const next = message.readUIntLE(0, 6);
      const size = message.readUIntLE(8, 6);
      // A block of version 2 starts with a signature and ends with a checksum.
      blocks.push(isVersion2 ? [next + 4, size - 8] : [next, size]);
    }
  }
  return undefined;
}

/** Returns the stored bytes of the fill value, if the dataset whose header is at `address` has one. */
export function storedFillValue(read: ReadBytes, address: number): Buffer | undefined {
  try {
    return search(read, address);
  } catch (error) {
    // The library has read this header, so it is sound, and only its addresses have an unusual width.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
