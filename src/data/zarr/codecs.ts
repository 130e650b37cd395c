/** Undoes the codecs that turn the bytes of a chunk into other bytes. */
import { gunzipSync, inflateSync } from 'node:zlib';
import { crc32c } from '../../model/zip/crc.ts';
import { ContainerError } from '../errors.ts';
import { decodeInCodecThread } from './codecThread.ts';

type Decode = (bytes: Buffer, maxBytes: number) => Buffer;

function withoutChecksum(bytes: Buffer): Buffer {
  const content = bytes.subarray(0, -4);
  if (crc32c(content) !== bytes.readUInt32LE(content.length)) throw new Error('Wrong checksum.');
  return content;
}

const DECODERS = new Map<string, Decode>([
  ['gzip', (bytes, maxOutputLength) => gunzipSync(bytes, { maxOutputLength })],
  ['zlib', (bytes, maxOutputLength) => inflateSync(bytes, { maxOutputLength })],
  ['blosc', (bytes, maxBytes) => decodeInCodecThread({ codec: 'blosc', bytes, maxBytes })],
  ['zstd', (bytes, maxBytes) => decodeInCodecThread({ codec: 'zstd', bytes, maxBytes })],
  ['lz4', (bytes, maxBytes) => decodeInCodecThread({ codec: 'lz4', bytes, maxBytes })],
  ['crc32c', withoutChecksum],
]);

/** Returns a clause that names the first of these codecs that is not read, if there is one. */
export function codecProblem(codecs: string[]): string | undefined {
  const unknown = codecs.find((name) => !DECODERS.has(name));
  return unknown === undefined
    ? undefined
    : `it needs the codec "${unknown.slice(0, 40)}", which is not available; save it with Blosc, zstd or gzip alone`;
}

/** @param maxBytes No codec may give more than this. */
export function decode(stored: Buffer, codecs: string[], maxBytes: number): Buffer {
  return codecs.reduceRight((bytes, name) => {
    try {
      return DECODERS.get(name)!(bytes, maxBytes);
    } catch {
      throw new ContainerError(`its data is damaged (codec ${name})`);
    }
  }, stored);
}
