import { parseJsonFile } from '../../model/json.ts';

/** Rejects with the cause, in words for the user. */
export async function readJsonFile(file: File, mostBytes: number): Promise<unknown> {
  if (file.size > mostBytes) throw new Error(`The file is larger than ${mostBytes / 2 ** 20} MiB.`);
  return parseJsonFile(new Uint8Array(await file.arrayBuffer()));
}
