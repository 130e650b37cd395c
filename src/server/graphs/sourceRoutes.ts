import { Type } from 'typebox';
import { cborOf } from '../../model/api/cbor.ts';
import { text } from '../../model/api/fields.ts';
import {
  sourceEntrySchema,
  sourcePageSchema,
  sourceQuerySchema,
  startingDraftSchema,
  targetFields,
  type Preview,
} from '../../model/graphs/editing.ts';
import { draftSchema } from '../../model/graphs/mapping.ts';
import { findFile } from '../files/files.ts';
import { route } from '../http/route.ts';
import { readFile } from './reading.ts';
import { findMappableGraph } from './templates.ts';

const source = text(4096, { description: 'The path of a source.' });

export const listSources = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/sources/',
  summary: 'Browse or search the datasets of a file',
  permission: 'read',
  query: sourceQuerySchema,
  response: sourcePageSchema,
  handle: async ({ workspace, params, query }, services) =>
    readFile(services, await findFile(services.db, workspace.id, params.file_id), 'sources', query),
});

export const getSource = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/source/',
  summary: 'Describe one dataset',
  permission: 'read',
  query: Type.Object({ source }),
  response: sourceEntrySchema,
  async handle({ workspace, params, query }, services) {
    const file = await findFile(services.db, workspace.id, params.file_id);
    return readFile(services, file, 'describe', query.source);
  },
});

export const draftMapping = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/draft/',
  summary: 'Draft a mapping for a dataset',
  description: 'Finds its coordinates and error bars, and a type of graph unless one is given.',
  permission: 'mapGraphs',
  query: Type.Object({ source, ...targetFields }),
  response: startingDraftSchema,
  async handle({ workspace, params, query: { source, type, graph_id } }, services) {
    const file = await findFile(services.db, workspace.id, params.file_id);
    const graph = graph_id
      ? await findMappableGraph(services.db, workspace.id, graph_id)
      : undefined;
    return readFile(services, file, 'draft', { source, type, graph });
  },
});

export const previewMapping = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/files/:file_id/preview/',
  summary: 'Try a mapping without saving it',
  description: 'CBOR with the completed mapping, and a short trace or the middle frame.',
  permission: 'mapGraphs',
  worksOnFullDisk: true,
  body: Type.Object({ mapping: draftSchema, ...targetFields }),
  binary: cborOf<Preview>(),
  async handle({ workspace, params, body: { mapping, type, graph_id } }, services) {
    const file = await findFile(services.db, workspace.id, params.file_id);
    const graph = graph_id
      ? await findMappableGraph(services.db, workspace.id, graph_id)
      : undefined;
    return readFile(services, file, 'preview', { items: mapping, type, graph });
  },
});
