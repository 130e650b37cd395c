import { succeed } from '../../support/server.ts';
import {
  EVERYONE,
  MEMBERS,
  newScene,
  OWNER,
  SIGNED_IN,
  type Rows,
  type Scene,
} from '../../support/serverPermissions.ts';

const PEOPLE = '/workspaces/{workspace_id}/collaborators/';
const body = { role: 'VIEWER' };

/** The invite is to another workspace, so that accepting it leaves the scene as it is. */
async function inviteElsewhere({ server, owner, editor, viewer, once }: Scene) {
  const elsewhere = await once('elsewhere', () => newScene(server, [owner, editor, viewer]));
  return { query: { token: await elsewhere.owner.invite('VIEWER') } };
}

export const rows: Rows = {
  [`GET ${PEOPLE}`]: { allow: MEMBERS },
  [`PATCH ${PEOPLE}{collaborator_id}/`]: {
    allow: OWNER,
    prepare: ({ viewer }) => ({ params: { collaborator_id: viewer.user.id }, body }),
  },
  [`DELETE ${PEOPLE}{collaborator_id}/`]: {
    allow: OWNER,
    prepare: ({ viewer }) => ({ params: { collaborator_id: viewer.user.id } }),
    spoilsScene: true,
  },
  [`DELETE ${PEOPLE}leave/`]: { allow: ['editor', 'viewer'], spoilsScene: true },
  [`GET ${PEOPLE}invitees/`]: { allow: OWNER },
  [`POST ${PEOPLE}invitees/`]: { allow: OWNER, prepare: () => ({ body }) },
  [`DELETE ${PEOPLE}invitees/{invite_id}/`]: {
    allow: OWNER,
    async prepare({ owner }) {
      const { id } = await succeed(owner.post(`${owner.workspace}/collaborators/invitees/`, body));
      return { params: { invite_id: id } };
    },
  },
  'GET /workspaces/collaborators/invite/': { allow: EVERYONE, prepare: inviteElsewhere },
  'POST /workspaces/collaborators/verify/': { allow: SIGNED_IN, prepare: inviteElsewhere },
};
