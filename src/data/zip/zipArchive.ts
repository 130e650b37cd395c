import { constants, crc32, inflateRawSync } from 'node:zlib';
import { Inflate } from 'fflate';
import {
  contentPosition,
  readDirectory,
  ZipError,
  type ZipMember,
} from '../../model/zip/directory.ts';
import type { LocalFile } from '../containers/localFile.ts';
import { ContainerError, DataError } from '../errors.ts';
import { MAX_COMPRESSION_RATIO } from '../limits.ts';
import { reportProgress } from '../supervision.ts';

/** A member that is read whole is held in memory. A larger one is read with `pieces`. */
export const MAX_WHOLE_MEMBER_BYTES = 2 ** 28;
/** This much of a deflated member unpacks to 17 MB at most. */
const PACKED_PIECE_BYTES = 2 ** 14;
const STORED_PIECE_BYTES = 2 ** 20;

const damaged = (): ContainerError => new ContainerError('its data in the zip archive is damaged');

function unlessCorrupt<T>(inflate: () => T): T {
  try {
    return inflate();
  } catch {
    throw damaged();
  }
}

/**
 * A zip archive whose members are read on demand. The constructor throws a `DataError` if the
 * archive is unusable, and a method throws a `ContainerError` if one member is.
 */
export class ZipArchive {
  readonly members: ReadonlyMap<string, ZipMember>;
  readonly #file: LocalFile;

  constructor(file: LocalFile) {
    this.#file = file;
    try {
      this.members = readDirectory(file);
    } catch (error) {
      throw error instanceof ZipError ? new DataError(error.code, error.message) : error;
    }
  }

  /** Returns a member as it lies in the archive, whether deflated or not. */
  packed(member: ZipMember): LocalFile {
    if (member.problem) throw new ContainerError(member.problem);
    const position = contentPosition(this.#file, member);
    const isPossible = member.size <= member.packedSize * MAX_COMPRESSION_RATIO;
    if (position === undefined || !isPossible) throw damaged();
    return this.#file.part(position, member.packedSize);
  }

  /** Returns a member that is not compressed as a file, with no copy. A deflated one gives undefined. */
  inPlace(member: ZipMember): LocalFile | undefined {
    return member.isDeflated ? undefined : this.packed(member);
  }

  /** Returns the first bytes of a member, without unpacking the rest. */
  head(member: ZipMember, length: number): Buffer {
    const packed = this.packed(member);
    if (!member.isDeflated) return packed.read(0, length);
    const wanted = Math.min(length, member.size);
    for (let given = 512; ; given *= 2) {
      const head = unlessCorrupt(() =>
        inflateRawSync(packed.read(0, given), { finishFlush: constants.Z_SYNC_FLUSH }),
      );
      if (head.length >= wanted) return Buffer.from(head.subarray(0, wanted));
      // Deflate needs less than two bytes for each one, and a few hundred for its tables.
      if (given >= Math.min(packed.size, 2 * wanted + PACKED_PIECE_BYTES)) throw damaged();
    }
  }

  /** Returns a whole member, and checks it against its checksum. */
  read(member: ZipMember): Buffer {
    const packed = this.packed(member);
    if (Math.max(member.size, packed.size) > MAX_WHOLE_MEMBER_BYTES) {
      throw new ContainerError(
        `it is larger than the limit of ${MAX_WHOLE_MEMBER_BYTES / 2 ** 20} MiB`,
      );
    }
    reportProgress();
    const stored = packed.read(0, packed.size);
    const options = {
      maxOutputLength: member.size + 1,
      chunkSize: Math.max(member.size + 1, constants.Z_MIN_CHUNK),
    };
    const bytes = member.isDeflated ? unlessCorrupt(() => inflateRawSync(stored, options)) : stored;
    if (bytes.length !== member.size || crc32(bytes) !== member.crc) throw damaged();
    return bytes;
  }

  /** Yields a member of any size in order, in little memory. The checksum is checked at the end. */
  *pieces(member: ZipMember): Generator<Uint8Array> {
    const packed = this.packed(member);
    const step = member.isDeflated ? PACKED_PIECE_BYTES : STORED_PIECE_BYTES;
    const ready: Uint8Array[] = [];
    // The streams of node:zlib are asynchronous, and a container cannot wait.
    const inflater = new Inflate((piece) => ready.push(piece));
    let size = 0;
    let crc = 0;
    for (let at = 0; at < packed.size; at += step) {
      reportProgress();
      const bytes = packed.read(at, step);
      if (member.isDeflated) unlessCorrupt(() => inflater.push(bytes, at + step >= packed.size));
      else ready.push(bytes);
      for (const piece of ready.splice(0).filter(({ length }) => length > 0)) {
        size += piece.length;
        if (size > member.size) throw damaged();
        crc = crc32(piece, crc);
        yield piece;
      }
    }
    if (size !== member.size || crc !== member.crc) throw damaged();
  }
}
