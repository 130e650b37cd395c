import { readFile } from 'node:fs/promises';
import { parseJsonFile } from '../model/json.ts';

export async function readJson(path: string): Promise<unknown> {
  const bytes = await readFile(path);
  try {
    return parseJsonFile(bytes);
  } catch (error) {
    throw new Error(`${path} is not JSON. ${(error as Error).message}`, { cause: error });
  }
}
