/** Gives the members of a zip archive as files that can be read at any position. */
import { closeSync, writeFileSync } from 'node:fs';
import { formatFileSize } from '../../model/fileSize.ts';
import type { ZipMember } from '../../model/zip/directory.ts';
import { LocalFile } from '../containers/localFile.ts';
import { openScratchFile, scratchRoom } from '../containers/scratchFile.ts';
import { DataError } from '../errors.ts';
import { stopIfUnwanted } from '../supervision.ts';
import type { ZipArchive } from '../zip/zipArchive.ts';
import { inMember } from './messages.ts';

/** Each reader thread that opens an archive unpacks its deflated members again. */
const MAX_UNPACKED_BYTES = 2 ** 32;

function checkRoom(bytes: number): void {
  const room = Math.min(MAX_UNPACKED_BYTES, scratchRoom());
  if (bytes <= room) return;
  throw new DataError(
    'too_large',
    `The zip archive unpacks to ${formatFileSize(bytes)}, and the server has room for ${formatFileSize(room)}. Drop the folder itself on the Files page, or zip it without compression.`,
  );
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
