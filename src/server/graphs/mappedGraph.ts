import type { GraphRequest } from '../../data/graphs/openGraph.ts';
import type { FileRow } from '../db/tables.ts';
import { refusal } from '../http/errors.ts';
import type { CallServices } from '../services.ts';
import { storedMapping } from './mappings.ts';
import { findGraph } from './templates.ts';

/** Finds a file, a graph, and the mapping between them. */
export async function mappedGraph(
  { db, remapper, requester }: CallServices,
  params: Record<'workspace_id' | 'file_id' | 'graph_id', string>,
): Promise<{ file: FileRow; request: GraphRequest }> {
  const file = await remapper.current(params.workspace_id, params.file_id, requester.id);
  const graph = await findGraph(db, params.workspace_id, params.graph_id);
  const mapping = await storedMapping(db, file.id, graph.id);
  if (!mapping) throw refusal(404, 'not_mapped', 'The file is not mapped to this graph.');
  return { file, request: { graph, mapping } };
}
