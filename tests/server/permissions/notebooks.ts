import { randomUUID } from 'node:crypto';
import { notebookOf } from '../../support/notebooks.ts';
import { succeed } from '../../support/server.ts';
import {
  EVERYONE,
  MEMBERS,
  READERS,
  WRITERS,
  type Rows,
  type Scene,
} from '../../support/serverPermissions.ts';

const ALL = '/workspaces/{workspace_id}/notebooks/';
const ONE = `${ALL}{notebook_id}/`;
const newNotebook = () => ({ name: randomUUID(), content: notebookOf('1 + 1') });

const withBody =
  (body?: () => object) =>
  async ({ owner }: Scene) => {
    const { id } = await succeed(owner.post(`${owner.workspace}/notebooks/`, newNotebook()));
    return { params: { notebook_id: id }, body: body?.() };
  };

export const rows: Rows = {
  [`GET ${ALL}`]: { allow: READERS },
  [`POST ${ALL}`]: { allow: WRITERS, prepare: () => ({ body: newNotebook() }) },
  [`GET ${ONE}`]: { allow: READERS, prepare: withBody() },
  [`PUT ${ONE}`]: { allow: WRITERS, prepare: withBody(() => ({ ...newNotebook(), version: 1 })) },
  [`PATCH ${ONE}`]: { allow: WRITERS, prepare: withBody(newNotebook) },
  [`DELETE ${ONE}`]: { allow: WRITERS, prepare: withBody() },
  'POST /workspaces/{workspace_id}/notebook_token/': {
    allow: [...MEMBERS, 'visitor', 'anonymousVisitor'],
  },
  'GET /separatrix.py/': { allow: EVERYONE },
};
