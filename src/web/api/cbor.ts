import { decode } from 'cbor-x/decode';
import type { CborBytes } from '../../model/api/cbor.ts';

/** Decodes a CBOR reply. It has a module of its own, so that only the screens that need the decoder load it. */
export function decodeReply<Value>(bytes: CborBytes<Value>): Value {
  return decode(bytes);
}
