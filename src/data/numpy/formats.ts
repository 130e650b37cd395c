/** NumPy's .npy file of one array, and its .npz, which is a zip archive of such files. */
import { crc32 } from 'node:zlib';
import type { ZipMember } from '../../model/zip/directory.ts';
import { isNumpyArchive } from '../../model/zip/packages.ts';
import { ArrayTree } from '../binary/arrayTree.ts';
import { Inflated } from '../binary/inflated.ts';
import type { Format } from '../containers/container.ts';
import type { LocalFile } from '../containers/localFile.ts';
import { withAncestors } from '../containers/paths.ts';
import { asPathName, unreadableArray } from '../containers/treeContainer.ts';
import { attempt, ContainerError, DataError, truncatedFile } from '../errors.ts';
import { MAX_GROUP_DEPTH } from '../limits.ts';
import { reportProgress } from '../supervision.ts';
import { ZipArchive } from '../zip/zipArchive.ts';
import { addArray, CutShort, locateArray, type NpyContent } from './arrays.ts';
import { NPY_SIGNATURE } from './header.ts';

function openNpy(file: LocalFile): ArrayTree {
  const tree = new ArrayTree();
  try {
    const array = locateArray({ size: file.size, header: file, values: file });
    addArray(tree, array.dtype.holds === 'fields' ? '' : '/data', array);
  } catch (error) {
    if (error instanceof CutShort) throw truncatedFile();
    if (!(error instanceof ContainerError)) throw error;
    throw new DataError('damaged_file', `The NumPy array cannot be read: ${error.message}.`);
  }
  return tree;
}

export const npyFormat: Format = {
  name: 'NumPy',
  matches: (file) => file.hasSignature(NPY_SIGNATURE),
  open: openNpy,
};

function contentOf(archive: ZipArchive, member: ZipMember): NpyContent {
  const packed = archive.packed(member);
  if (!member.isDeflated) return { size: packed.size, header: packed, values: packed };
  const content = new Inflated(packed, { initial: 0, update: crc32, expected: member.crc });
  return { size: member.size, header: content, values: content.verified };
}

/** A slash in a key makes a group, except in brackets, where it belongs to a unit. */
function nestedPath(key: string): string {
  const [, stem, bracketed] = /^([^[(]*)(.*)$/s.exec(key) ?? [];
  const names = stem.split('/');
  names[names.length - 1] += bracketed;
  const nested = names.length < MAX_GROUP_DEPTH / 2 ? names.filter(Boolean) : [];
  return `/${(nested.length > 0 ? nested : [key]).map(asPathName).join('/')}`;
}

/** The keys `a` and `a/b` cannot both be paths, so the later one is spelled in another way. */
function freePath(tree: ArrayTree, memberName: string): string {
  const key = memberName.slice(0, -'.npy'.length);
  const isFree = (path: string): boolean =>
    !tree.entry(path) &&
    withAncestors(path).every((above) => tree.entry(above)?.kind !== 'dataset');
  return [nestedPath(key), `/${asPathName(key)}`].find(isFree) ?? `/${asPathName(memberName)}`;
}

function openNpz(file: LocalFile): ArrayTree {
  const archive = new ZipArchive(file);
  const tree = new ArrayTree();
  for (const [name, member] of archive.members) {
    reportProgress();
    const path = freePath(tree, name);
    if (member.isDeflated) tree.noteCompressed(path, member.size);
    try {
      addArray(tree, path, locateArray(contentOf(archive, member)));
    } catch (error) {
      if (!(error instanceof ContainerError)) throw error;
      tree.addArray(path, unreadableArray('unknown', error.message));
    }
  }
  return tree;
}

function isNpz(file: LocalFile): boolean {
  if (!file.hasSignature('PK\x03\x04')) return false;
  const names = attempt(() => [...new ZipArchive(file).members.keys()]);
  return !(names instanceof DataError) && isNumpyArchive(names);
}

export const npzFormat: Format = { name: 'NumPy', matches: isNpz, open: openNpz };
