import type { MessagePort } from 'node:worker_threads';

/** A whole chunk is unpacked to read any part of it. Dask's chunks have this size at most by default. */
export const MAX_ZARR_CHUNK_BYTES = 2 ** 27;

export interface CodecRequest {
  codec: 'blosc' | 'zstd' | 'lz4';
  bytes: Uint8Array;
  maxBytes: number;
}

/** The thread posts the decoded bytes on `port`, or null if it cannot, and then sets `isAnswered`. */
export interface CodecChannel {
  port: MessagePort;
  isAnswered: Int32Array;
}
