import { parseJsonFile } from '../../model/json.ts';

/** Reads a JSON file that the user chose. A failure names its cause in words for the user. */
export async function readJsonFile(file: File, maxBytes: number): Promise<unknown> {
  if (file.size > maxBytes) throw new Error(`The file is larger than ${maxBytes / 2 ** 20} MiB.`);
  return parseJsonFile(new Uint8Array(await file.arrayBuffer()));
}
