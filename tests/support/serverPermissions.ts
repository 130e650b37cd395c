/** The vocabulary of the permission table. Each file in `tests/server/permissions` exports `rows`. */
import { randomUUID } from 'node:crypto';
import { SESSION_COOKIE } from '../../src/server/accounts/caller.ts';
import { issueToken } from '../../src/server/accounts/tokens.ts';
import { Account, succeed, type TestServer } from './server.ts';

export const OWNER = ['owner'] as const;
export const MEMBERS = ['owner', 'editor', 'viewer'] as const;
/** Those who may change a workspace's content. `key` is the owner's. */
export const WRITERS = ['owner', 'editor', 'key'] as const;
/** Callers who meet the workspace while it is public. All the others meet it private. */
export const VISITORS = ['visitor', 'anonymousVisitor', 'visitingKey'] as const;
/** `viewerKey` was made by an editor who has since become a viewer. */
export const READERS = [...MEMBERS, 'key', 'viewerKey', ...VISITORS] as const;
export const SIGNED_IN = [...MEMBERS, 'visitor', 'outsider'] as const;
export const KEYS = ['key', 'viewerKey', 'foreignKey', 'visitingKey'] as const;
export const EVERYONE = [...READERS, 'outsider', 'anonymous', 'foreignKey'] as const;
export type Actor = (typeof EVERYONE)[number];

export interface Scene {
  server: TestServer;
  /** Their `workspace` is the one under test. */
  owner: Account;
  editor: Account;
  viewer: Account;
  keys: { key: string; viewerKey: string };
  /** Makes something once for this workspace, for rows that only read it. */
  once<T>(name: string, make: () => Promise<T>): Promise<T>;
}

export interface Call {
  /** The path's parameters, other than `workspace_id`. */
  params?: Record<string, string>;
  query?: Record<string, string>;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Row {
  /** They must get a 2xx, and everyone else a refusal. */
  allow: readonly Actor[];
  /** Makes what a valid call needs. It runs again after each call that was allowed. */
  prepare?: (scene: Scene, actor?: Actor) => Call | Promise<Call>;
  /** A success ends a membership, a sign-in or the workspace, so the next call needs a new scene. */
  spoilsScene?: boolean;
  /** The ids that `prepare` gives are the same in every workspace. */
  sharedIds?: boolean;
}

/** By method and path, as in `GET /workspaces/{workspace_id}/files/`. Other spellings share the row. */
export type Rows = Record<string, Row>;

export async function signInAgain(server: TestServer, { user }: Account): Promise<Account> {
  const token = await issueToken(server.services.db, user.id, 'session');
  const account = new Account(server.url, { cookie: `${SESSION_COOKIE}=${token}` });
  return Object.assign(account, { user });
}

export async function createKey(account: Account, workspace = account.workspace) {
  return succeed(account.post(`${workspace}/api_keys/`, { alias: 'test' }));
}

/** A new workspace, with these three people as its owner, editor and viewer. */
export async function newScene(server: TestServer, people: Account[]): Promise<Scene> {
  const [owner, editor, viewer] = await Promise.all(people.map((one) => signInAgain(server, one)));
  const { id } = await succeed(owner.post('/workspaces/', { name: randomUUID() }));
  for (const account of [owner, editor, viewer]) account.workspaceId = id;
  await owner.admit(editor, 'EDITOR');
  await owner.admit(viewer, 'EDITOR');
  const keys = { key: (await createKey(owner)).key, viewerKey: (await createKey(viewer)).key };
  await succeed(
    owner.patch(`${owner.workspace}/collaborators/${viewer.user.id}/`, { role: 'VIEWER' }),
  );

  const made = new Map();
  const once: Scene['once'] = (name, make) => made.get(name) ?? made.set(name, make()).get(name);
  return { server, owner, editor, viewer, keys, once };
}
