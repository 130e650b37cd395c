/** What a reader thread does with an open file. */
import type { StoredMapping } from '../model/graphs/mapping.ts';
import type { Hdf5File } from './hdf5/file.ts';

export const tasks = {
  inspect(file: Hdf5File, _input: undefined): { mappings: Record<string, StoredMapping> } {
    file.paths();
    return { mappings: {} };
  },
};

export type Tasks = typeof tasks;
