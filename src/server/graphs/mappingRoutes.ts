import type { FastifyRequest } from 'fastify';
import { Type } from 'typebox';
import { text } from '../../model/api/fields.ts';
import {
  carriedSchema,
  mappingViewSchema,
  savedMappingSchema,
  type Carried,
} from '../../model/graphs/editing.ts';
import { draftSchema, type DraftItem } from '../../model/graphs/mapping.ts';
import { ApiError, invalid, refusal } from '../http/errors.ts';
import { route } from '../http/route.ts';
import type { CallServices } from '../services.ts';
import { chooseMapping } from './chooseMapping.ts';
import { storedMapping } from './mappings.ts';
import { readFile } from './reading.ts';
import { findMappableGraph } from './templates.ts';

const MAP_PATH = '/workspaces/:workspace_id/files/:file_id/graphs/:graph_id/map/';
const SHORT_MAP_PATH = '/workspaces/:workspace_id/files/:file_id/map/';
const MAX_SOURCES = 5000;

const graphInQuery = {
  graph_id: Type.Optional(text(200, { description: 'For the path that does not name the graph.' })),
};

async function fileAndGraph(
  { db, remapper, requester }: CallServices,
  { params, query }: FastifyRequest,
) {
  const { workspace_id, file_id, graph_id } = { ...(query as object), ...(params as object) } as {
    workspace_id: string;
    file_id: string;
    graph_id?: string;
  };
  const file = await remapper.current(workspace_id, file_id, requester.id);
  if (!graph_id) throw invalid('graph_id', 'Graph id is required', 'required');
  return { file, graph: await findMappableGraph(db, workspace_id, graph_id) };
}

export const getMapping = route({
  method: 'GET',
  path: MAP_PATH,
  aliases: [SHORT_MAP_PATH],
  summary: "Get a file's mapping to a graph, and its sources",
  description: 'An unmapped graph comes with suggestions, where the file has candidates for it.',
  permission: 'read',
  query: Type.Object({
    ...graphInQuery,
    suggestions: Type.Boolean({ default: true }),
    source_limit: Type.Integer({
      minimum: 0,
      maximum: MAX_SOURCES,
      default: MAX_SOURCES,
      description: 'How many sources to list beside the mapped ones. `sources/` pages through all.',
    }),
  }),
  response: mappingViewSchema,
  async handle({ request, query }, services) {
    const { file, graph } = await fileAndGraph(services, request);
    const mapped = (await storedMapping(services.db, file.id, graph.id))?.items ?? [];
    const input = { graph, mapped, sourceLimit: query.source_limit, suggest: query.suggestions };
    return { mapping: mapped, ...(await readFile(services, file, 'choices', input)) };
  },
});

export const saveMapping = route({
  method: 'POST',
  path: MAP_PATH,
  aliases: [SHORT_MAP_PATH],
  summary: 'Map a file to a graph',
  description: 'Items without a source are dropped, and an empty mapping unmaps the graph.',
  permission: 'mapGraphs',
  query: Type.Object(graphInQuery),
  body: draftSchema,
  response: savedMappingSchema,
  async handle({ request, body }, services) {
    const { file, graph } = await fileAndGraph(services, request);
    const items: DraftItem[] = body.filter(({ source }) => source);
    const checked =
      items.length > 0 ? await readFile(services, file, 'check', { graph, items }) : undefined;
    await chooseMapping(services, file, graph, checked?.mapping);
    return { mapping: checked?.mapping.items ?? [], warning: checked?.doubt ?? null };
  },
});

export const applyMapping = route({
  method: 'POST',
  path: `${MAP_PATH}apply/`,
  summary: "Apply a file's mapping to other files",
  description:
    "Each file's own units and order of axes count. A file that it does not fit keeps its mapping.",
  permission: 'mapGraphs',
  body: Type.Object({ file_ids: Type.Array(text(200), { maxItems: 1000 }) }),
  response: Type.Array(carriedSchema),
  async handle({ workspace, request, body }, services) {
    const { db, remapper, requester } = services;
    const { file, graph } = await fileAndGraph(services, request);
    const mapping = await storedMapping(db, file.id, graph.id);
    if (!mapping) throw refusal(404, 'not_mapped', 'The file is not mapped to this graph.');
    const from = await readFile(services, file, 'portable', { graph, mapping });
    const results: Carried[] = [];
    for (const file_id of new Set(body.file_ids)) {
      try {
        const other = await remapper.current(workspace.id, file_id, requester.id);
        const checked = await readFile(services, other, 'adopt', { graph, from });
        await chooseMapping(services, other, graph, checked.mapping);
        results.push({ file_id, applied: true, detail: checked.doubt ?? null });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        results.push({ file_id, applied: false, detail: error.message });
      }
    }
    return results;
  },
});
