import { Type } from 'typebox';
import pythonModule from '../../../python/separatrix.py?raw';
import {
  newNotebookSchema,
  notebookNameSchema,
  notebookRevisionSchema,
  notebookSchema,
  notebookSummarySchema,
  notebookTokenSchema,
} from '../../model/api/notebooks.ts';
import { MAX_NOTEBOOK_BYTES } from '../../model/notebook/content.ts';
import { SESSION_COOKIE } from '../accounts/caller.ts';
import { notFound } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { withStoredJson } from '../http/storedJson.ts';
import { assertQuota, SAVING_ALLOWANCE_BYTES } from '../storage/quota.ts';
import {
  addNotebook,
  changeContent,
  changeName,
  findNotebook,
  readSaveIds,
  SUMMARY_COLUMNS,
} from './notebooks.ts';
import { issueNotebookToken } from './tokens.ts';

const NOTEBOOKS = '/workspaces/:workspace_id/notebooks/';
const NOTEBOOK = '/workspaces/:workspace_id/notebooks/:notebook_id/';

export const listNotebooks = route({
  method: 'GET',
  path: NOTEBOOKS,
  summary: 'List the notebooks, last saved first',
  permission: 'read',
  response: Type.Array(notebookSummarySchema),
  handle: ({ workspace }, { db }) =>
    db
      .selectFrom('notebooks')
      .select(SUMMARY_COLUMNS)
      .where('workspace_id', '=', workspace.id)
      .orderBy('updated_at', 'desc')
      .execute(),
});

export const createNotebook = route({
  method: 'POST',
  path: NOTEBOOKS,
  summary: 'Add a notebook',
  permission: 'saveNotebooks',
  body: newNotebookSchema,
  textField: 'content',
  bodyLimit: MAX_NOTEBOOK_BYTES,
  response: notebookSummarySchema,
  status: 201,
  async handle({ workspace, body }, services) {
    await assertQuota(services, workspace, body.content.length);
    return addNotebook(services.db, workspace.id, body);
  },
});

export const getNotebook = route({
  method: 'GET',
  path: NOTEBOOK,
  summary: 'Get a notebook with its content',
  permission: 'read',
  loadsDocument: true,
  response: notebookSchema,
  async handle({ params, reply }, { db }) {
    const { content, save_ids, ...summary } = await db
      .selectFrom('notebooks')
      .select([...SUMMARY_COLUMNS, 'save_ids', 'content'])
      .where('id', '=', (await findNotebook(db, params)).id)
      .executeTakeFirstOrThrow(() => notFound('Notebook'));
    return withStoredJson(
      reply,
      { ...summary, save_ids: readSaveIds(save_ids) },
      'content',
      content,
    );
  },
});

export const saveNotebook = route({
  method: 'PUT',
  path: NOTEBOOK,
  summary: "Replace a notebook's content",
  description: 'A version that is not the latest gets a 409, and changes nothing.',
  permission: 'saveNotebooks',
  body: notebookRevisionSchema,
  textField: 'content',
  bodyLimit: MAX_NOTEBOOK_BYTES,
  response: notebookSummarySchema,
  async handle({ workspace, params, body }, services) {
    const { id } = await findNotebook(services.db, params);
    await assertQuota(services, workspace, body.content.length - SAVING_ALLOWANCE_BYTES);
    return changeContent(services.db, id, body);
  },
});

export const renameNotebook = route({
  method: 'PATCH',
  path: NOTEBOOK,
  summary: 'Rename a notebook',
  permission: 'saveNotebooks',
  body: notebookNameSchema,
  response: notebookSummarySchema,
  handle: async ({ params, body }, { db }) =>
    changeName(db, (await findNotebook(db, params)).id, body.name),
});

export const deleteNotebook = route({
  method: 'DELETE',
  path: NOTEBOOK,
  summary: 'Delete a notebook',
  permission: 'saveNotebooks',
  async handle({ params }, { db }) {
    const { id } = await findNotebook(db, params);
    await db.deleteFrom('notebooks').where('id', '=', id).execute();
  },
});

export const createNotebookToken = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/notebook_token/',
  summary: "Get or prolong a token for a notebook's code",
  description:
    'It works as an API key of this workspace that cannot delete or overwrite, for 15 minutes or until sign-out.',
  permission: 'runNotebooks',
  worksOnFullDisk: true,
  body: Type.Partial(notebookTokenSchema),
  response: notebookTokenSchema,
  async handle({ caller, workspace, body, request }, { db }) {
    if (caller.kind !== 'session') return { token: null };
    const session = request.cookies[SESSION_COOKIE]!;
    return { token: await issueNotebookToken(db, workspace.id, session, body.token) };
  },
});

export const getPythonModule = route({
  method: 'GET',
  path: '/separatrix.py/',
  summary: 'Download the Python module',
  permission: 'anyone',
  binary: 'text/x-python; charset=utf-8',
  handle: () => Buffer.from(pythonModule),
});
