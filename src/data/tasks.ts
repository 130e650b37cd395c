/** What a reader thread does with an open file. */
import { Encoder } from 'cbor-x';
import type { ArraysQuery, GraphExtent } from '../model/graphs/arrays.ts';
import type { DataQuery } from '../model/graphs/data.ts';
import type { StoredMapping } from '../model/graphs/mapping.ts';
import { graphArrays } from './graphs/arrays.ts';
import { graphExtent } from './graphs/extent.ts';
import { graphJson } from './graphs/json.ts';
import { openGraph, type GraphRequest } from './graphs/open-graph.ts';
import { mapAutomatically } from './mapping/automatic.ts';
import type { DataFile } from './sources/data-file.ts';

const cbor = new Encoder({ useRecords: false });

/** A copy, because the encoder reuses its buffer and this one is handed to another thread. */
const encode = (value: unknown): Uint8Array => new Uint8Array(cbor.encode(value));

export const tasks = {
  inspect(file: DataFile, _input: undefined): { mappings: Record<string, StoredMapping> } {
    file.hdf5.paths();
    return { mappings: mapAutomatically(file) };
  },
  arrays: (file: DataFile, input: GraphRequest & { query: ArraysQuery }): Uint8Array =>
    encode(graphArrays(openGraph(file, input), input.query)),
  json: (file: DataFile, input: GraphRequest & { query: DataQuery }): Uint8Array =>
    graphJson(openGraph(file, input), input.mapping.items, input.query),
  extent: (file: DataFile, input: GraphRequest): GraphExtent => graphExtent(openGraph(file, input)),
};

export type Tasks = typeof tasks;
