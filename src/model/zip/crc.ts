/** Continues a checksum over more bytes. The checksum of nothing is 0. */
type Checksum = (bytes: Uint8Array, before?: number) => number;

function cyclicRedundancyCheck(reversedPolynomial: number): Checksum {
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte;
    for (let bit = 0; bit < 8; bit++) {
      remainder = remainder & 1 ? (remainder >>> 1) ^ reversedPolynomial : remainder >>> 1;
    }
    return remainder;
  });
  return (bytes, before = 0) => {
    let crc = ~before;
    for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 0xff] ^ (crc >>> 8);
    return ~crc >>> 0;
  };
}

/** This is the checksum of zip, which browsers do not offer. */
export const crc32 = cyclicRedundancyCheck(0xed_b8_83_20);
/** Zarr uses Castagnoli's polynomial. */
export const crc32c = cyclicRedundancyCheck(0x82_f6_3b_78);
