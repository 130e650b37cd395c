import { endpoint } from './endpoint.ts';

const CUSTOM_GRAPHS = '/workspaces/:workspace_id/graphs/';
const CUSTOM_GRAPH = `${CUSTOM_GRAPHS}:graph_id/` as const;
const FILE = '/workspaces/:workspace_id/files/:file_id/';
const FILE_GRAPH = `${FILE}graphs/:graph_id/` as const;

export const listGraphTemplates = endpoint('listGraphTemplates', 'GET', '/dicts/graph_templates/');
export const listGroupTemplates = endpoint('listGroupTemplates', 'GET', '/dicts/group_templates/');

export const listCustomGraphs = endpoint('listCustomGraphs', 'GET', CUSTOM_GRAPHS);
export const createCustomGraph = endpoint('createCustomGraph', 'POST', CUSTOM_GRAPHS, ['body']);
export const checkFormula = endpoint('checkFormula', 'GET', '/workspaces/:workspace_id/formula/');
export const editCustomGraph = endpoint('editCustomGraph', 'PATCH', CUSTOM_GRAPH, ['body']);
export const deleteCustomGraph = endpoint('deleteCustomGraph', 'DELETE', CUSTOM_GRAPH);

export const getGraphData = endpoint('getGraphData', 'GET', FILE_GRAPH);
export const getMapping = endpoint('getMapping', 'GET', `${FILE_GRAPH}map/`);
export const saveMapping = endpoint('saveMapping', 'POST', `${FILE_GRAPH}map/`, ['body']);
export const applyMapping = endpoint('applyMapping', 'POST', `${FILE_GRAPH}map/apply/`, ['body']);

export const listSources = endpoint('listSources', 'GET', `${FILE}sources/`);
export const getSource = endpoint('getSource', 'GET', `${FILE}source/`);
export const draftMapping = endpoint('draftMapping', 'GET', `${FILE}draft/`);
export const previewMapping = endpoint('previewMapping', 'POST', `${FILE}preview/`, ['body']);
