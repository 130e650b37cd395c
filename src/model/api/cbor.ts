/** The media type of a reply that holds a `Value` as CBOR. The value's type exists only for the compiler. */
export type CborMediaType<Value> = 'application/cbor' & { readonly value?: Value };

/** Bytes that decode to a `Value`. */
export type CborBytes<Value> = Uint8Array & { readonly value?: Value };

/** Declares what a route's CBOR reply holds, since no JSON schema describes typed arrays. */
export function cborOf<Value>(): CborMediaType<Value> {
  return 'application/cbor';
}
