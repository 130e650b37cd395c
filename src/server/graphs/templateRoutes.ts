import { Type } from 'typebox';
import { text } from '../../model/api/fields.ts';
import { formulaId, MAX_SEARCHED_FILES } from '../../model/formula/address.ts';
import { FormulaError } from '../../model/formula/syntax.ts';
import { CATALOGUE, CUSTOM_GROUP, GRAPH_GROUPS } from '../../model/graphs/catalogue.ts';
import { buildTemplate } from '../../model/graphs/definition.ts';
import {
  checkedFormulaSchema,
  formulaSchema,
  graphEditSchema,
  newGraphSchema,
} from '../../model/graphs/editing.ts';
import { graphGroupSchema, graphTemplateSchema } from '../../model/graphs/template.ts';
import { findFile } from '../files/files.ts';
import { invalid } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { requiredText } from '../http/textFields.ts';
import { editGraph } from './editGraph.ts';
import { defineFormula, refuseFormula } from './formulas.ts';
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
  summary: 'Add a graph of any dataset, or of a formula',
  description:
    'Other files are mapped to the graph of a dataset like to any graph. A formula applies to every file that has its inputs.',
  permission: 'mapGraphs',
  body: newGraphSchema,
  response: graphTemplateSchema,
  status: 201,
  async handle({ workspace, body }, services) {
    const { formula, type, file_id, mapping: items } = body;
    const name = requiredText(body.name, 'name', 'Name');
    if (formula !== undefined) {
      if (items) throw invalid('mapping', 'A graph has a formula or a mapping, but not both.');
      const defining = defineFormula(services, workspace.id, formula, body.file_ids ?? []);
      const definition = await defining.catch(refuseFormula);
      return addCustomGraph(services.db, workspace.id, { ...definition, name });
    }
    if (!type) throw invalid('type', 'Type is required', 'required');
    if (file_id === undefined) throw invalid('file_id', 'File id is required', 'required');
    if (!items) throw invalid('mapping', 'Mapping is required', 'required');
    const file = await findFile(services.db, workspace.id, file_id);
    const input = { name, type, items };
    const { definition, mapping } = await readFile(services, file, 'define', input);
    const graph = await addCustomGraph(services.db, workspace.id, definition);
    await storeMapping(services.db, file, graph.id, mapping);
    return graph;
  },
});

export const checkFormula = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/formula/',
  summary: 'Check a formula, and get its graph without storing it',
  description: "The graph's id holds the formula, and is read from a file like any other.",
  permission: 'read',
  query: Type.Object({
    formula: formulaSchema,
    files: Type.Optional(
      text(40 * MAX_SEARCHED_FILES, {
        description: 'The ids of the files in which datasets are looked for, with commas between.',
      }),
    ),
  }),
  response: checkedFormulaSchema,
  async handle({ workspace, query: { formula, files } }, services) {
    try {
      const fileIds = files?.split(',').filter(Boolean) ?? [];
      const definition = await defineFormula(services, workspace.id, formula, fileIds);
      const named = { ...definition, key: formulaId(formula), name: formula };
      return { graph: buildTemplate(named, CUSTOM_GROUP, 0) };
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      return { fault: { message: error.message, ...error.span } };
    }
  },
});

export const editCustomGraph = route({
  method: 'PATCH',
  path: '/workspaces/:workspace_id/graphs/:graph_id/',
  summary: 'Change the name, formula, type or units of a custom graph',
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
