import { Type } from 'typebox';
import { text } from '../../model/api/fields.ts';
import {
  neighboursSchema,
  newViewSchema,
  savedViewSchema,
  viewChangesSchema,
} from '../../model/api/views.ts';
import { MAX_VIEW_FILES } from '../../model/viewRules.ts';
import { findFile } from '../files/files.ts';
import { route } from '../http/route.ts';
import { neighboursOf } from './neighbours.ts';
import { findView, thumbnailOf, visibleViews } from './reading.ts';
import { addView, applyChanges, removeView } from './writing.ts';

const VIEWS = '/workspaces/:workspace_id/views/';
const VIEW = '/workspaces/:workspace_id/views/:view_id/';
const PERSONAL_VIEWS = '/workspaces/:workspace_id/personal_views/';
const PERSONAL_VIEW = '/workspaces/:workspace_id/personal_views/:view_id/';

const CHANGES =
  'What is left out stays as it is, except that a new query or layout removes the old thumbnail.';

export const listViews = route({
  method: 'GET',
  path: VIEWS,
  summary: 'List the saved views, last changed first',
  description: 'A signed-in user also gets their personal views. An API key does not.',
  permission: 'read',
  response: Type.Array(savedViewSchema),
  handle: ({ caller, workspace }, { db }) => visibleViews(db, caller, workspace.id),
});

export const getView = route({
  method: 'GET',
  path: VIEW,
  summary: 'Get a saved view',
  permission: 'read',
  response: savedViewSchema,
  handle: ({ caller, params }, { db }) => findView(db, caller, params),
});

export const getViewThumbnail = route({
  method: 'GET',
  path: `${VIEW}thumbnail/`,
  summary: "Get a saved view's thumbnail",
  permission: 'read',
  binary: 'image/jpeg',
  handle: async ({ caller, params }, { db }) => thumbnailOf(db, await findView(db, caller, params)),
});

export const createSharedView = route({
  method: 'POST',
  path: VIEWS,
  summary: 'Save a view in the workspace',
  permission: 'saveSharedViews',
  body: newViewSchema,
  response: savedViewSchema,
  status: 201,
  handle: ({ caller, workspace, body }, services) =>
    addView(services, { caller, workspace, userId: null }, body),
});

export const changeSharedView = route({
  method: 'PATCH',
  path: VIEW,
  summary: 'Rename or update a view of the workspace',
  description: CHANGES,
  permission: 'saveSharedViews',
  body: viewChangesSchema,
  response: savedViewSchema,
  handle: ({ caller, workspace, params, body }, services) =>
    applyChanges(services, { caller, workspace, userId: null }, params.view_id, body),
});

export const deleteSharedView = route({
  method: 'DELETE',
  path: VIEW,
  summary: 'Delete a view of the workspace',
  permission: 'saveSharedViews',
  handle: ({ caller, workspace, params }, { db }) =>
    removeView(db, { caller, workspace, userId: null }, params.view_id),
});

export const createPersonalView = route({
  method: 'POST',
  path: PERSONAL_VIEWS,
  summary: 'Save a view that nobody else sees',
  permission: 'savePersonalViews',
  body: newViewSchema,
  response: savedViewSchema,
  status: 201,
  handle: ({ caller, workspace, user, body }, services) =>
    addView(services, { caller, workspace, userId: user.id }, body),
});

export const changePersonalView = route({
  method: 'PATCH',
  path: PERSONAL_VIEW,
  summary: 'Rename or update a personal view',
  description: CHANGES,
  permission: 'savePersonalViews',
  body: viewChangesSchema,
  response: savedViewSchema,
  handle: ({ caller, workspace, user, params, body }, services) =>
    applyChanges(services, { caller, workspace, userId: user.id }, params.view_id, body),
});

export const deletePersonalView = route({
  method: 'DELETE',
  path: PERSONAL_VIEW,
  summary: 'Delete a personal view',
  permission: 'savePersonalViews',
  handle: ({ caller, workspace, user, params }, { db }) =>
    removeView(db, { caller, workspace, userId: user.id }, params.view_id),
});

export const getNeighbours = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/files/:file_id/neighbours/',
  summary: 'Get the previous and the next shot',
  description:
    'Files are ordered by device, and then by shot number. Those without a number follow, by name.',
  permission: 'read',
  query: Type.Object({
    skip: Type.Optional(
      text(40 * MAX_VIEW_FILES, { description: 'The ids of files to pass over, between commas.' }),
    ),
  }),
  response: neighboursSchema,
  handle: async ({ workspace, params, query }, { db }) =>
    neighboursOf(
      db,
      await findFile(db, workspace.id, params.file_id),
      query.skip?.split(',') ?? [],
    ),
});
