import { Type } from 'typebox';
import { catalogue, graphGroups } from '../../model/graphs/catalogue.ts';
import { graphGroupSchema, graphTemplateSchema } from '../../model/graphs/template.ts';
import { route } from '../http/route.ts';
import { customGraphs, removeCustomGraph } from './templates.ts';

export const listGraphTemplates = route({
  method: 'GET',
  path: '/dicts/graph_templates/',
  summary: 'List the graphs of the catalogue',
  permission: 'anyone',
  response: Type.Array(graphTemplateSchema),
  handle: () => catalogue,
});

export const listGroupTemplates = route({
  method: 'GET',
  path: '/dicts/group_templates/',
  summary: 'List the groups of graphs',
  permission: 'anyone',
  response: Type.Array(graphGroupSchema),
  handle: () => graphGroups,
});

export const listCustomGraphs = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/graphs/',
  summary: "List a workspace's custom graphs",
  permission: 'read',
  response: Type.Array(graphTemplateSchema),
  handle: ({ workspace }, { db }) => customGraphs(db, workspace.id),
});

export const deleteCustomGraph = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/graphs/:graph_id/',
  summary: 'Delete a custom graph',
  permission: 'mapGraphs',
  handle: ({ workspace, params }, { db }) => removeCustomGraph(db, workspace.id, params.graph_id),
});
