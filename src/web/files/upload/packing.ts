/** This runs in a worker, where a file can be read synchronously and its checksum holds up no page. */
import {
  planEntries,
  sizeOfEntry,
  type Entry,
  type Plan,
  type Source,
} from '../../../data/shots/entries.ts';
import { folderOf } from '../../../data/shots/paths.ts';
import { crc32 } from '../../../model/zip/crc.ts';
import type { ByteSource } from '../../../model/zip/directory.ts';
import { zipParts, type NewMember } from '../../../model/zip/write.ts';
import type { Picked } from './pickedFiles.ts';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const PIECE_BYTES = 2 ** 20;
/** Each read of a file waits for the browser, so this many small ones are under way together. */
const FILES_AT_ONCE = 32;

const compareNaturally = new Intl.Collator('en', { numeric: true }).compare;

function bytesOf(blob: Blob): ByteSource {
  const reader = new FileReaderSync();
  return {
    size: blob.size,
    read: (position, length) =>
      new Uint8Array(reader.readAsArrayBuffer(blob.slice(position, position + length))),
  };
}

async function checksumOf(blob: Blob, onRead: (bytes: number) => void): Promise<number> {
  let crc = 0;
  for (let at = 0; at < blob.size; at += PIECE_BYTES) {
    const piece = blob.size > PIECE_BYTES ? blob.slice(at, at + PIECE_BYTES) : blob;
    crc = crc32(new Uint8Array(await piece.arrayBuffer()), crc);
    onRead(piece.size);
  }
  return crc;
}

/** A blob only refers to its file. The browser keeps one that was inflated on disk, if it is large. */
function blobOf({ content, member }: Source<File>): Blob | Promise<Blob> {
  if (!member) return content;
  const packed = content.slice(member.position, member.position + member.packedSize);
  if (!member.isDeflated) return packed;
  return new Response(packed.stream().pipeThrough(new DecompressionStream('deflate-raw'))).blob();
}

async function checked(
  source: Source<File>,
  onRead: (bytes: number) => void,
): Promise<Omit<NewMember<Blob>, 'name'>> {
  try {
    const content = await blobOf(source);
    const crc = await checksumOf(content, onRead);
    if (crc === (source.member?.crc ?? crc)) {
      return { content, crc, size: content.size, modified: new Date(source.content.lastModified) };
    }
  } catch {
    // The browser's own messages name neither the file nor a cause.
  }
  throw new Error(
    source.member
      ? `${source.path} cannot be unpacked. Its zip archive is damaged, or the browser has no room for it.`
      : `${source.path} cannot be read. It may have been changed or moved since you chose it.`,
  );
}

export const packing = {
  plan(picked: Picked[]): Plan<File> {
    const dropped = picked.map((file) => ({ ...file, size: file.content.size }));
    return planEntries(
      dropped.sort((a, b) => compareNaturally(a.path, b.path)),
      bytesOf,
    );
  },

  /** Returns a group as an uncompressed zip that has the group's folder, or a lone member unpacked. */
  async pack(entry: Entry<File>, onProgress: (fraction: number) => void): Promise<Blob> {
    const total = sizeOfEntry(entry);
    let done = 0;
    function onRead(bytes: number): void {
      const percentBefore = Math.floor((100 * done) / total);
      done += bytes;
      if (Math.floor((100 * done) / total) > percentBefore) onProgress(done / total);
    }
    const above = folderOf(entry.folder.slice(0, -1));
    const members: NewMember<Blob>[] = [];
    for (let at = 0; at < entry.files.length; at += FILES_AT_ONCE) {
      const batch = entry.files.slice(at, at + FILES_AT_ONCE).map(async (source) => ({
        name: source.path.slice(above.length),
        ...(await checked(source, onRead)),
      }));
      members.push(...(await Promise.all(batch)));
    }
    return entry.kind === 'file' ? members[0].content : new Blob(zipParts(members));
  },
};
