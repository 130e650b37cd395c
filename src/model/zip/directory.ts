/** Reads the list of members at the end of a zip archive, as PKWARE's APPNOTE 6.3 describes it. */

/** Bytes that can be read from any position. `read` returns fewer where they end first. */
export interface ByteSource {
  size: number;
  read(position: number, length: number): Uint8Array;
}

export interface ZipMember {
  /** The name has `/` between its folders. It is only a key, and never a path on disk. */
  name: string;
  /** The size when unpacked [bytes]. */
  size: number;
  packedSize: number;
  isDeflated: boolean;
  crc: number;
  headerPosition: number;
  /** Says why the member cannot be unpacked, as a clause. */
  problem?: string;
}

/** The message is written for the user. */
export class ZipError extends Error {
  readonly code: 'incomplete_file' | 'damaged_file' | 'too_large';

  constructor(code: ZipError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

export const MAX_ZIP_MEMBERS = 200_000;
const MAX_DIRECTORY_BYTES = 2 ** 26;
const MAX_COMMENT_BYTES = 0xffff;

export const SIGNATURES = {
  header: 0x04_03_4b_50,
  entry: 0x02_01_4b_50,
  end: 0x06_05_4b_50,
  end64: 0x06_06_4b_50,
  locator64: 0x07_06_4b_50,
};
/** The lengths of the records, without their names, extra fields and comments [bytes]. */
export const LENGTHS = { header: 30, entry: 46, end: 22, end64: 56, locator64: 20 };
/** A field of 32 bits holds this where its value is in a zip64 record. */
export const SEE_ZIP64 = 0xff_ff_ff_ff;
export const ZIP64_FIELD = 1;

const STORED = 0;
const DEFLATED = 8;
const IS_ENCRYPTED = 1;
const OTHER_METHODS: Record<number, string> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'XZ',
  98: 'PPMd',
};

const damaged = (): ZipError =>
  new ZipError(
    'damaged_file',
    'The zip archive is damaged: its list of files cannot be read. Copy it again from its source.',
  );

const tooMany = (): ZipError =>
  new ZipError(
    'too_large',
    `The zip archive holds too many files; the limit is ${MAX_ZIP_MEMBERS.toLocaleString('en-US')}.`,
  );

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const uint64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

/** Returns the record at a position, if it is whole and has this signature. */
function recordAt(
  source: ByteSource,
  position: number,
  kind: keyof typeof SIGNATURES,
): DataView | undefined {
  if (position < 0 || position + LENGTHS[kind] > source.size) return undefined;
  const record = viewOf(source.read(position, LENGTHS[kind]));
  return record.getUint32(0, true) === SIGNATURES[kind] ? record : undefined;
}

/** An archive starts with its first member, or with its end if it has none. */
export const isZip = (source: ByteSource): boolean =>
  Boolean(recordAt(source, 0, 'header') ?? recordAt(source, 0, 'end'));

function findEnd(source: ByteSource): number {
  const from = Math.max(0, source.size - LENGTHS.end - MAX_COMMENT_BYTES);
  const tail = viewOf(source.read(from, source.size - from));
  for (let at = tail.byteLength - LENGTHS.end; at >= 0; at--) {
    if (tail.getUint32(at, true) === SIGNATURES.end) return from + at;
  }
  throw new ZipError(
    'incomplete_file',
    'The zip archive is incomplete: it is truncated before its list of files. Copy it again from its source.',
  );
}

function locateDirectory(source: ByteSource): { position: number; length: number } {
  const endPosition = findEnd(source);
  const locator = recordAt(source, endPosition - LENGTHS.locator64, 'locator64');
  const end64 = locator && recordAt(source, uint64(locator, 8), 'end64');
  if (end64) return { position: uint64(end64, 48), length: uint64(end64, 40) };
  const end = recordAt(source, endPosition, 'end')!;
  return { position: end.getUint32(16, true), length: end.getUint32(12, true) };
}

/** The zip64 field holds, in this order, only those of the three values that overflowed. */
function applyZip64(member: ZipMember, extra: DataView): void {
  for (let at = 0; at + 4 <= extra.byteLength; at += 4 + extra.getUint16(at + 2, true)) {
    if (extra.getUint16(at, true) !== ZIP64_FIELD) continue;
    let next = at + 4;
    for (const key of ['size', 'packedSize', 'headerPosition'] as const) {
      if (member[key] !== SEE_ZIP64) continue;
      if (next + 8 > extra.byteLength) throw damaged();
      member[key] = uint64(extra, next);
      next += 8;
    }
    return;
  }
}

function problemOf(flags: number, method: number): string | undefined {
  if (flags & IS_ENCRYPTED) return 'it is encrypted; zip it again without a password';
  if (method === STORED || method === DEFLATED) return undefined;
  const name = OTHER_METHODS[method] ?? `method ${method}`;
  return `it is compressed with ${name}; zip it again with the usual method, Deflate`;
}

/** Lists the files of an archive, without its folders. Of two with one name, the later counts. */
export function readDirectory(source: ByteSource): Map<string, ZipMember> {
  const { position, length } = locateDirectory(source);
  if (position + length > source.size) throw damaged();
  if (length > MAX_DIRECTORY_BYTES) throw tooMany();
  const bytes = source.read(position, length);
  const view = viewOf(bytes);
  const decoder = new TextDecoder();
  const members = new Map<string, ZipMember>();
  // The count in the end record is not used, because some writers let it overflow.
  for (let at = 0; at < length;) {
    const nameAt = at + LENGTHS.entry;
    if (nameAt > length || view.getUint32(at, true) !== SIGNATURES.entry) throw damaged();
    const extraAt = nameAt + view.getUint16(at + 28, true);
    const commentAt = extraAt + view.getUint16(at + 30, true);
    const method = view.getUint16(at + 10, true);
    const member: ZipMember = {
      // Some tools of Windows write a backslash between folders.
      name: decoder.decode(bytes.subarray(nameAt, extraAt)).replaceAll('\\', '/'),
      size: view.getUint32(at + 24, true),
      packedSize: view.getUint32(at + 20, true),
      isDeflated: method === DEFLATED,
      crc: view.getUint32(at + 16, true),
      headerPosition: view.getUint32(at + 42, true),
      problem: problemOf(view.getUint16(at + 8, true), method),
    };
    applyZip64(member, viewOf(bytes.subarray(extraAt, commentAt)));
    if (!member.name.endsWith('/')) members.set(member.name, member);
    if (members.size > MAX_ZIP_MEMBERS) throw tooMany();
    at = commentAt + view.getUint16(at + 32, true);
  }
  return members;
}

/** Returns where a member's packed bytes start, or undefined if they are not within the archive. */
export function contentPosition(source: ByteSource, member: ZipMember): number | undefined {
  const header = recordAt(source, member.headerPosition, 'header');
  if (!header || (!member.isDeflated && member.size !== member.packedSize)) return undefined;
  const nameAndExtra = header.getUint16(26, true) + header.getUint16(28, true);
  const position = member.headerPosition + LENGTHS.header + nameAndExtra;
  return position + member.packedSize <= source.size ? position : undefined;
}
