import { resolve } from 'node:path';

/** A path in the folder of published files and reference cases that lies beside the checkout. */
export const sharedPath = (...parts: string[]) =>
  resolve(import.meta.dirname, '../../../shared', ...parts);
