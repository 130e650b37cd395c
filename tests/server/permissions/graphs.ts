import { randomUUID } from 'node:crypto';
import { succeed } from '../../support/server.ts';
import {
  EVERYONE,
  READERS,
  WRITERS,
  type Rows,
  type Scene,
} from '../../support/serverPermissions.ts';
import { sharedFile } from './files.ts';

const GRAPHS = '/workspaces/{workspace_id}/graphs/';
const FILE = '/workspaces/{workspace_id}/files/{file_id}/';
const GRAPH = `${FILE}graphs/{graph_id}/`;

/** The body that adds a custom graph of the shared file's plasma current. */
async function newGraph(scene: Scene) {
  const { file_id } = (await sharedFile(scene)).params;
  const address = `${scene.owner.workspace}/files/${file_id}/graphs/IP/map/`;
  const { mapping } = await scene.once('mapping', () => succeed(scene.owner.get(address)));
  return { name: randomUUID(), type: '0D', file_id, mapping };
}

async function addGraph(scene: Scene): Promise<string> {
  const { owner } = scene;
  return (await succeed(owner.post(`${owner.workspace}/graphs/`, await newGraph(scene)))).id;
}

/** Maps a custom graph, since the catalogue's graphs have the same ids in every workspace. */
async function mapped(scene: Scene) {
  const graph_id = await scene.once('graph', () => addGraph(scene));
  return { params: { ...(await sharedFile(scene)).params, graph_id } };
}

async function oneSource(scene: Scene) {
  const { file_id, mapping } = await newGraph(scene);
  return { params: { file_id }, query: { source: mapping.at(-1).source } };
}

export const rows: Rows = {
  'GET /dicts/graph_templates/': { allow: EVERYONE },
  'GET /dicts/group_templates/': { allow: EVERYONE },
  'POST /workspaces/{workspace_id}/overviews/': {
    allow: READERS,
    prepare: async () => ({ body: [] }),
  },
  'GET /workspaces/{workspace_id}/formula/': {
    allow: READERS,
    prepare: async () => ({ query: { formula: '2 * IP' } }),
  },
  [`GET ${GRAPHS}`]: { allow: READERS },
  [`POST ${GRAPHS}`]: {
    allow: WRITERS,
    prepare: async (scene) => ({ body: await newGraph(scene) }),
  },
  [`PATCH ${GRAPHS}{graph_id}/`]: {
    allow: WRITERS,
    async prepare(scene) {
      const { name, ...definition } = await newGraph(scene);
      return {
        params: { graph_id: (await mapped(scene)).params.graph_id },
        body: { name, definition },
      };
    },
  },
  [`DELETE ${GRAPHS}{graph_id}/`]: {
    allow: WRITERS,
    prepare: async (scene) => ({ params: { graph_id: await addGraph(scene) } }),
  },
  [`GET ${GRAPH}`]: { allow: READERS, prepare: mapped },
  [`GET ${GRAPH}arrays/`]: { allow: READERS, prepare: mapped },
  [`GET ${GRAPH}extent/`]: { allow: READERS, prepare: mapped },
  [`GET ${GRAPH}statistics/`]: { allow: READERS, prepare: mapped },
  [`GET ${GRAPH}values/`]: {
    allow: READERS,
    prepare: async (scene) => ({ ...(await mapped(scene)), query: { at: '0.5' } }),
  },
  [`GET ${GRAPH}map/`]: { allow: READERS, prepare: mapped },
  [`POST ${GRAPH}map/`]: {
    allow: WRITERS,
    prepare: async (scene) => ({ ...(await mapped(scene)), body: (await newGraph(scene)).mapping }),
  },
  [`POST ${GRAPH}map/apply/`]: {
    allow: WRITERS,
    prepare: async (scene) => ({ ...(await mapped(scene)), body: { file_ids: [] } }),
  },
  [`GET ${FILE}sources/`]: { allow: READERS, prepare: sharedFile },
  [`GET ${FILE}source/`]: { allow: READERS, prepare: oneSource },
  [`GET ${FILE}draft/`]: { allow: WRITERS, prepare: oneSource },
  [`POST ${FILE}preview/`]: {
    allow: WRITERS,
    async prepare(scene) {
      const { file_id, graph_id } = (await mapped(scene)).params;
      return { params: { file_id }, body: { graph_id, mapping: (await newGraph(scene)).mapping } };
    },
  },
};
