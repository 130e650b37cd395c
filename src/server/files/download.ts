import { Readable } from 'node:stream';
import contentDisposition from 'content-disposition';
import type { FastifyReply, FastifyRequest } from 'fastify';
import parseRange from 'range-parser';
import type { FileRow } from '../db/tables.ts';
import { refusal } from '../http/errors.ts';
import type { ByteRange, Storage } from '../storage/storage.ts';
import { storageKey } from './files.ts';

/** The plain name is ASCII, since clients disagree on other bytes; the encoded one is exact. */
export const attachment = (name: string): string =>
  contentDisposition(name, { fallback: name.replaceAll(/[^\x20-\x7e]/gu, '_') });

/** As HTTP allows, a malformed header or one with several ranges gets the whole file. */
function requestedRange(
  { headers }: FastifyRequest,
  size: number,
  etag: string,
): ByteRange | undefined {
  if (!headers.range?.startsWith('bytes=') || (headers['if-range'] ?? etag) !== etag) return;
  // A suffix longer than the file means all of it, which the parser would call unsatisfiable.
  const range = headers.range.replace(/^bytes=-(\d+)$/, (_, length: string) => {
    return `bytes=-${Math.min(Number(length), size)}`;
  });
  const ranges = parseRange(size, range, { combine: true });
  if (ranges === -1) {
    throw refusal(416, 'range_not_satisfiable', `The file has only ${size} bytes.`, {
      'content-range': `bytes */${size}`,
    });
  }
  return ranges !== -2 && ranges.length === 1 ? ranges[0] : undefined;
}

export async function sendFile(
  file: FileRow,
  reply: FastifyReply,
  storage: Storage,
): Promise<Readable> {
  const { request } = reply;
  const size = file.original_size;
  const etag = `"${file.id}"`;
  const range = requestedRange(request, size, etag);
  const content =
    request.method === 'HEAD' ? Readable.from([]) : await storage.read(storageKey(file), range);

  void reply.headers({
    etag,
    'accept-ranges': 'bytes',
    'content-disposition': attachment(file.original_name),
    'content-length': range ? range.end - range.start + 1 : size,
  });
  if (range) {
    void reply.status(206).header('content-range', `bytes ${range.start}-${range.end}/${size}`);
  }
  return content;
}
