import { randomUUID } from 'node:crypto';
import { succeed } from '../../support/server.ts';
import {
  MEMBERS,
  READERS,
  WRITERS,
  type Actor,
  type Rows,
  type Scene,
} from '../../support/serverPermissions.ts';
import { sharedFile } from './files.ts';

const WORKSPACE = '/workspaces/{workspace_id}/';
const VIEW = `${WORKSPACE}views/{view_id}/`;
const PERSONAL_VIEW = `${WORKSPACE}personal_views/{view_id}/`;

async function newView(scene: Scene) {
  const query = `files=${(await sharedFile(scene)).params.file_id}`;
  return { body: { name: randomUUID(), query, layout: { cards: ['IP'] }, thumbnail: '/9j/' } };
}

async function stored(scene: Scene, account = scene.owner, path = 'views') {
  const { body } = await newView(scene);
  const { id } = await succeed(account.post(`${account.workspace}/${path}/`, body));
  return { params: { view_id: id } };
}

const shared = (scene: Scene) => stored(scene);

/** Each member can change only their own personal views. */
const personal = (scene: Scene, actor?: Actor) =>
  stored(scene, scene[MEMBERS.find((member) => member === actor) ?? 'owner'], 'personal_views');

const renaming = (prepare: typeof personal) => async (scene: Scene, actor?: Actor) => ({
  ...(await prepare(scene, actor)),
  body: { name: randomUUID() },
});

export const rows: Rows = {
  [`GET ${WORKSPACE}views/`]: { allow: READERS },
  [`POST ${WORKSPACE}views/`]: { allow: WRITERS, prepare: newView },
  [`GET ${VIEW}`]: { allow: READERS, prepare: shared },
  [`GET ${VIEW}thumbnail/`]: { allow: READERS, prepare: shared },
  [`PATCH ${VIEW}`]: { allow: WRITERS, prepare: renaming(shared) },
  [`DELETE ${VIEW}`]: { allow: WRITERS, prepare: shared },
  [`POST ${WORKSPACE}personal_views/`]: { allow: MEMBERS, prepare: newView },
  [`PATCH ${PERSONAL_VIEW}`]: { allow: MEMBERS, prepare: renaming(personal) },
  [`DELETE ${PERSONAL_VIEW}`]: { allow: MEMBERS, prepare: personal },
  [`GET ${WORKSPACE}files/{file_id}/neighbours/`]: { allow: READERS, prepare: sharedFile },
};
