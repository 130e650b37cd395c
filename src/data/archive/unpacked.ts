/** Gives the members of a zip archive as files that can be read at any position. */
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, statfsSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatFileSize } from '../../model/fileSize.ts';
import type { ZipMember } from '../../model/zip/directory.ts';
import { LocalFile } from '../containers/localFile.ts';
import { DataError } from '../errors.ts';
import { stopIfUnwanted } from '../supervision.ts';
import type { ZipArchive } from '../zip/zipArchive.ts';
import { inMember } from './messages.ts';

/** Each reader thread that opens an archive unpacks its deflated members again. */
const MAX_UNPACKED_BYTES = 2 ** 32;
/** Unpacking may take this share of the free disk, so that it never fills the disk. */
const MAX_SHARE_OF_FREE_DISK = 1 / 2;

let scratchFolder = tmpdir();

export function useScratchFolder(path: string): void {
  scratchFolder = path;
}

function checkRoom(bytes: number): void {
  const { bavail, bsize } = statfsSync(scratchFolder);
  const room = Math.min(MAX_UNPACKED_BYTES, bavail * bsize * MAX_SHARE_OF_FREE_DISK);
  if (bytes <= room) return;
  throw new DataError(
    'too_large',
    `The zip archive unpacks to ${formatFileSize(bytes)}, and the server has room for ${formatFileSize(room)}. Drop the folder itself on the Files page, or zip it without compression.`,
  );
}

/** The file has no name, so the system frees it when it is closed or its thread or process ends. */
function openScratchFile(): number {
  const path = join(scratchFolder, randomUUID());
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return descriptor;
}

/**
 * Returns a file for each member. A stored one is read in place, and the deflated ones are unpacked
 * into one scratch file. They all last until the archive's own file is closed.
 */
export function unpacked(file: LocalFile, archive: ZipArchive, members: ZipMember[]): LocalFile[] {
  const deflated = members.filter(({ isDeflated }) => isDeflated);
  let descriptor = -1;
  if (deflated.length > 0) {
    checkRoom(deflated.reduce((sum, { size }) => sum + size, 0));
    descriptor = openScratchFile();
    file.onClose(() => closeSync(descriptor));
  }
  let end = 0;
  function unpack(member: ZipMember): LocalFile {
    for (const piece of archive.pieces(member)) {
      stopIfUnwanted();
      writeFileSync(descriptor, piece);
    }
    end += member.size;
    return new LocalFile(file.path, { descriptor, start: end - member.size, size: member.size });
  }
  return members.map((member) => inMember(member, () => archive.inPlace(member) ?? unpack(member)));
}
