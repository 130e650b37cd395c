/** These saves begin while their author has access, and end after the author has lost it. */
import { once } from 'node:events';
import { afterAll, expect, test, vi } from 'vitest';
import { withGuardedWrites } from '../../src/server/db/guardedWrites.ts';
import { storedIds } from '../support/clusterSettings.ts';
import { hdf5File } from '../support/hdf5.ts';
import { notebookOf } from '../support/notebooks.ts';
import { rawRequest, startTestServer, succeed, uploadForm } from '../support/server.ts';
import { newScene, type Call, type Rows, type Scene } from '../support/serverPermissions.ts';

const rows: Rows = Object.assign(
  {},
  ...Object.values(import.meta.glob('./permissions/*.ts', { eager: true, import: 'rows' })),
);
const server = await startTestServer();
afterAll(() => server.close());
const { db } = server.services;
const people = await Promise.all([1, 2, 3].map(() => server.register()));
const scene = await newScene(server, people);

const editorsPlace = ({ owner, editor }: Scene) =>
  `${owner.workspace}/collaborators/${editor.user.id}/`;

/** Sends all but the last byte, and resolves once the server has authorised the request. */
async function begin(method: string, path: string, headers: Record<string, string>, body: unknown) {
  const sent = body instanceof FormData ? new Response(body) : Response.json(body ?? {});
  const type = sent.headers.get('content-type')!;
  const bytes = Buffer.from(await sent.arrayBuffer());
  const held = rawRequest(
    `${server.url}/api${path}`,
    method,
    { ...headers, 'content-type': type, expect: '100-continue' },
    bytes,
  );
  await once(held.call, 'continue');
  // This later request makes the same look-ups, so the earlier one has made them too.
  await succeed(server.client(headers).get(scene.owner.workspace));
  return held;
}

const { paths } = await succeed(server.client().get('/openapi.json'));
/** A route that takes no body acts as soon as its request arrives. */
const editorsChanges = Object.entries(rows).flatMap(([name, { allow }]) => {
  const [method, path] = name.split(' ');
  const takesBody = paths[`/api${path}`][method.toLowerCase()].requestBody;
  return takesBody && allow.includes('editor') && !allow.includes('viewer') ? name : [];
});

test.each(editorsChanges)(
  '%s is refused if its author became a viewer while it was being sent',
  async (name) => {
    const [method, template] = name.split(' ');
    const call: Call = (await rows[name].prepare?.(scene)) ?? {};
    const params = { workspace_id: scene.owner.workspaceId, ...call.params };
    const path = template.replaceAll(/{(\w+)}/g, (_, key) => params[key]);
    await succeed(scene.owner.patch(editorsPlace(scene), { role: 'EDITOR' }));
    const held = await begin(
      method,
      `${path}?${new URLSearchParams(call.query)}`,
      scene.editor.headers,
      call.body,
    );
    await succeed(scene.owner.patch(editorsPlace(scene), { role: 'VIEWER' }));
    expect(await held.finish()).toEqual({
      status: 403,
      text: expect.stringContaining('Your role'),
    });
  },
);

test('a save is refused if its key was deleted, or its sign-in ended, while it was being sent', async () => {
  const { owner, editor, keys } = await newScene(server, people);
  const all = `${owner.workspace}/notebooks/`;
  const body = { name: 'late', content: notebookOf() };
  const byKey = rawRequest(
    `${server.url}/api${all}`,
    'POST',
    { 'x-api-key': keys.key, 'content-type': 'application/json' },
    Buffer.from(JSON.stringify(body)),
  );
  const bySignIn = await begin('POST', all, editor.headers, body);
  for (const { id } of await succeed(owner.get(`${owner.workspace}/api_keys/`)))
    await succeed(owner.delete(`${owner.workspace}/api_keys/${id}/`));
  await succeed(editor.post('/auth/logout/'));
  expect([(await byKey.finish()).status, (await bySignIn.finish()).status]).toEqual([403, 403]);
  expect(await succeed(owner.get(all))).toEqual([]);
});

test('an upload whose author is removed while its content is being stored leaves nothing behind', async () => {
  const own = await newScene(server, people);
  const { storage } = server.services;
  const store = storage.store.bind(storage);
  vi.spyOn(storage, 'store').mockImplementationOnce(async (...given) => {
    await store(...given);
    await succeed(own.owner.delete(editorsPlace(own)));
  });
  const files = `${own.owner.workspace}/files/`;
  expect((await own.editor.post(files, await uploadForm(hdf5File({ ip: [1, 2] })))).status).toBe(
    404,
  );
  expect((await succeed(own.owner.get(files))).count).toBe(0);
  expect(await storedIds(server.dataDir, own.owner.workspaceId)).toEqual([]);
});

test('a guarded transaction that fails leaves nothing, and frees the database', async () => {
  const guarded = withGuardedWrites(db, async () => {});
  const failing = guarded.transaction().execute(async (trx) => {
    await trx.updateTable('users').set({ first_name: 'Changed' }).execute();
    throw new Error('Not after all');
  });
  await expect(failing).rejects.toThrow('Not after all');
  expect(
    await db.selectFrom('users').select('id').where('first_name', '=', 'Changed').execute(),
  ).toEqual([]);
});
