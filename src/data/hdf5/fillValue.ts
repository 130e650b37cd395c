/**
 * Reads a dataset's own fill value out of its object header, since the library's JavaScript
 * bindings do not expose it. The layout is that of the HDF5 File Format Specification, IV.A.
 */

const [fillMessage, continuationMessage] = [0x05, 0x10];
const mostBlocks = 64;
const mostBlockBytes = 2 ** 20;

/** Reads at an address of the file, which counts from its signature. */
export type ReadBytes = (address: number, length: number) => Buffer;

type Block = [address: number, length: number];

function valueIn(message: Buffer): Buffer | undefined {
  const isDefined = message[0] < 3 ? message[3] === 1 : (message[1] & 0x20) !== 0;
  const at = message[0] < 3 ? 4 : 2;
  return isDefined ? message.subarray(at + 4, at + 4 + message.readUInt32LE(at)) : undefined;
}

function firstBlock(prefix: Buffer, address: number, isModern: boolean): Block {
  if (!isModern) return [address + 16, prefix.readUInt32LE(8)];
  const flags = prefix[5];
  const at = 6 + (flags & 0x20 ? 16 : 0) + (flags & 0x10 ? 4 : 0);
  const width = 1 << (flags & 3);
  return [address + at + width, prefix.readUIntLE(at, Math.min(width, 6))];
}

function search(read: ReadBytes, address: number): Buffer | undefined {
  const prefix = read(address, 40);
  const isModern = prefix.toString('latin1', 0, 4) === 'OHDR';
  const headLength = isModern ? (prefix[5] & 0x04 ? 6 : 4) : 8;
  const blocks = [firstBlock(prefix, address, isModern)];
  for (let i = 0; i < Math.min(blocks.length, mostBlocks); i++) {
    const block = read(blocks[i][0], Math.min(blocks[i][1], mostBlockBytes));
    for (let at = 0; at + headLength <= block.length;) {
      const type = isModern ? block[at] : block.readUInt16LE(at);
      const length = block.readUInt16LE(at + (isModern ? 1 : 2));
      const isShared = (block[at + (isModern ? 3 : 4)] & 0x02) !== 0;
      const message = block.subarray(at + headLength, (at += headLength + length));
      if (type === fillMessage) return isShared ? undefined : valueIn(message);
      if (type !== continuationMessage) continue;
      const [next, size] = [message.readUIntLE(0, 6), message.readUIntLE(8, 6)];
      // A modern block starts with a signature and ends with a checksum.
      blocks.push(isModern ? [next + 4, size - 8] : [next, size]);
    }
  }
  return undefined;
}

/** The value as it is stored, if the dataset whose header is at `address` defines one. */
export function storedFillValue(read: ReadBytes, address: number): Buffer | undefined {
  try {
    return search(read, address);
  } catch (error) {
    // The library has read this header, so it is sound; its addresses are of an unusual width.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
