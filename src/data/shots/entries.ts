/** Turns the files that a user drops into the entries that will be uploaded. */
import { Inflate } from 'fflate';
import {
  contentPosition,
  isZip,
  readDirectory,
  type ByteSource,
  type ZipMember,
} from '../../model/zip/directory.ts';
import { isNumpyArchive, officeDocument } from '../../model/zip/packages.ts';
import { entryName, withDistinctNames } from './entryNames.ts';
import { groupFiles, HEAD_BYTES, separately, withoutNotes, type Group } from './grouping.ts';
import { nameOf } from './paths.ts';

/** A file that was dropped, or one member of a zip that was. */
export interface Source<Content> {
  path: string;
  size: number;
  content: Content;
  /** The member of `content` that is meant, with the position of its packed bytes. */
  member?: ZipMember & { position: number };
}

export interface Entry<Content> extends Group<Source<Content>> {
  name: string;
  /** The dropped zip that holds just these files. It is uploaded as it is. */
  zip?: Source<Content>;
}

export interface Plan<Content> {
  entries: Entry<Content>[];
  /** The paths of the notes, such as a README, that were found in folders and zips. */
  leftOut: string[];
}

/** This much of a deflated member unpacks to half a megabyte at most. */
const PACKED_PIECE_BYTES = 512;

function memberHead(zip: ByteSource, member: NonNullable<Source<unknown>['member']>): Uint8Array {
  const { position, packedSize, isDeflated } = member;
  if (!isDeflated) return zip.read(position, Math.min(packedSize, HEAD_BYTES));
  const packed = zip.read(position, Math.min(packedSize, 2 * HEAD_BYTES));
  const head: number[] = [];
  const inflater = new Inflate((piece) =>
    head.push(...piece.subarray(0, HEAD_BYTES - head.length)),
  );
  for (let at = 0; at < packed.length && head.length < HEAD_BYTES; at += PACKED_PIECE_BYTES) {
    inflater.push(packed.subarray(at, at + PACKED_PIECE_BYTES));
  }
  return Uint8Array.from(head);
}

const asEntry = <Content>(group: Group<Source<Content>>): Entry<Content> => ({
  ...group,
  name: entryName(group),
});

/** Returns the groups in a zip, or undefined for a file that is no set of files that can be unpacked. */
function groupsInZip<Content>(
  zip: Source<Content>,
  bytes: ByteSource,
): Group<Source<Content>>[] | undefined {
  if (!isZip(bytes)) return undefined;
  const members = readDirectory(bytes);
  const names = [...members.keys()];
  if (isNumpyArchive(names) || officeDocument(names)) return undefined;
  const folder = `${zip.path.replace(/\.zip$/i, '')}/`;
  const files: Source<Content>[] = [];
  for (const member of members.values()) {
    const position = contentPosition(bytes, member);
    if (member.problem || position === undefined) return undefined;
    const path = folder + member.name;
    files.push({ path, size: member.size, content: zip.content, member: { ...member, position } });
  }
  return groupFiles(files, ({ member }) => memberHead(bytes, member!));
}

/** A file that cannot be read here is uploaded as it is, and the server says what is wrong with it. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function planEntries<Content>(
  dropped: Source<Content>[],
  bytesOf: (content: Content) => ByteSource,
): Plan<Content> {
  const leftOut: string[] = [];

  function leaveOutNotes(groups: Group<Source<Content>>[]): Group<Source<Content>>[] {
    const data = new Set(withoutNotes(groups));
    // A file that was dropped by itself was meant, whatever its name.
    const isKept = (group: Group<Source<Content>>): boolean => data.has(group) || !group.folder;
    for (const group of groups) if (!isKept(group)) leftOut.push(group.files[0].path);
    return groups.filter(isKept);
  }

  function entriesOf(group: Group<Source<Content>>): Entry<Content>[] {
    if (group.kind !== 'file') return [asEntry(group)];
    const [zip] = group.files;
    const inside = unlessUnreadable(() => groupsInZip(zip, bytesOf(zip.content))) ?? [];
    const shots = withoutNotes(inside);
    if (shots.length > 1) return leaveOutNotes(inside).map(asEntry);
    return [shots.length === 1 ? { ...shots[0], name: nameOf(zip.path), zip } : asEntry(group)];
  }

  const groups = groupFiles(
    dropped,
    ({ content }) =>
      unlessUnreadable(() => bytesOf(content).read(0, HEAD_BYTES)) ?? new Uint8Array(),
  );
  return { entries: withDistinctNames(leaveOutNotes(groups).flatMap(entriesOf)), leftOut };
}

/** The chunks of a Zarr store mean nothing by themselves. */
export const canSeparate = ({ kind }: Entry<unknown>): boolean =>
  kind === 'pulse' || kind === 'series';

/** Gives each file of a group its own entry, but for the master.h5 of a pulse, which holds no data. */
export function separated<Content>({ files }: Entry<Content>): Entry<Content>[] {
  return separately(files.filter(({ path }) => nameOf(path) !== 'master.h5')).map(asEntry);
}

/** Returns the size of an entry's content, without the few bytes that packing adds to each file. */
export const sizeOfEntry = ({ zip, files }: Entry<unknown>): number =>
  zip?.size ?? files.reduce((sum, { size }) => sum + size, 0);
