import { Type } from 'typebox';
import { CATALOGUE, GRAPH_GROUPS } from '../../model/graphs/catalogue.ts';
import { graphEditSchema, newGraphSchema } from '../../model/graphs/editing.ts';
import { graphGroupSchema, graphTemplateSchema } from '../../model/graphs/template.ts';
import { findFile } from '../files/files.ts';
import { route } from '../http/route.ts';
import { requiredText } from '../http/textFields.ts';
import { editGraph } from './editGraph.ts';
import { storeMapping } from './mappings.ts';
import { readFile } from './reading.ts';
import { addCustomGraph, customGraphs, removeCustomGraph } from './templates.ts';

export const listGraphTemplates = route({
  method: 'GET',
  path: '/dicts/graph_templates/',
  summary: 'List the graphs of the catalogue',
  permission: 'anyone',
  response: Type.Array(graphTemplateSchema),
  handle: () => CATALOGUE,
});

export const listGroupTemplates = route({
  method: 'GET',
  path: '/dicts/group_templates/',
  summary: 'List the groups of graphs',
  permission: 'anyone',
  response: Type.Array(graphGroupSchema),
  handle: () => GRAPH_GROUPS,
});

export const listCustomGraphs = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/graphs/',
  summary: "List a workspace's custom graphs",
  permission: 'read',
  response: Type.Array(graphTemplateSchema),
  handle: ({ workspace }, { db }) => customGraphs(db, workspace.id),
});

export const createCustomGraph = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/graphs/',
  summary: 'Add a graph of any dataset',
  description: 'Other files are then mapped to it like to any graph.',
  permission: 'mapGraphs',
  body: newGraphSchema,
  response: graphTemplateSchema,
  status: 201,
  async handle({ workspace, body }, services) {
    const file = await findFile(services.db, workspace.id, body.file_id);
    const name = requiredText(body.name, 'name', 'Name');
    const input = { name, type: body.type, items: body.mapping };
    const { definition, mapping } = await readFile(services, file, 'define', input);
    const graph = await addCustomGraph(services.db, workspace.id, definition);
    await storeMapping(services.db, file, graph.id, mapping);
    return graph;
  },
});

export const editCustomGraph = route({
  method: 'PATCH',
  path: '/workspaces/:workspace_id/graphs/:graph_id/',
  summary: 'Change the name, type or units of a custom graph',
  description:
    'The other files that are mapped to it follow. One that cannot is named in a refusal.',
  permission: 'mapGraphs',
  body: graphEditSchema,
  response: graphTemplateSchema,
  handle: ({ workspace, params, body }, services) =>
    editGraph(services, workspace.id, params.graph_id, body),
});

export const deleteCustomGraph = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/graphs/:graph_id/',
  summary: 'Delete a custom graph',
  permission: 'mapGraphs',
  handle: ({ workspace, params }, { db }) => removeCustomGraph(db, workspace.id, params.graph_id),
});
