const HDF5_SIGNATURE = '\x89HDF\r\n\x1a\n';
/** The IMAS backend puts this much before the signature, and a copy by another tool may put nothing. */
const USER_BLOCK_BYTES = 1024;

/**
 * Returns what a file of the IMAS HDF5 backend says about its pulse, and undefined for any other file.
 * Version 4 of the Access Layer writes `shot=53550;run=1;`, and version 5 the path of the folder.
 */
export function pulseLabel(start: Uint8Array): string | undefined {
  const head = String.fromCharCode(...start);
  const signatureAt = [0, USER_BLOCK_BYTES].find((at) => head.startsWith(HDF5_SIGNATURE, at));
  if (signatureAt === undefined || !head.includes('HDF5_BACKEND_VERSION')) return undefined;
  return head.slice(0, signatureAt).split('\0', 1)[0];
}
