import { readFile } from 'node:fs/promises';

export async function readJson(path: string): Promise<unknown> {
  const bytes = await readFile(path);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Error(`${path} is not JSON in UTF-8: ${(error as Error).message}`, { cause: error });
  }
}
