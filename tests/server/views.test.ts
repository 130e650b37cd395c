import { afterAll, expect, test } from 'vitest';
import { MAX_VIEW_QUERY_LENGTH, MAX_VIEWS } from '../../src/model/viewRules.ts';
import { removeAccount } from '../../src/server/accounts/administration.ts';
import { dischargeFile } from '../support/hdf5.ts';
import { startTestServer, succeed, type Account } from '../support/server.ts';
import { newScene } from '../support/serverPermissions.ts';

const server = await startTestServer();
afterAll(() => server.close());
const { db } = server.services;
const SHOT = dischargeFile({ frames: 2, nr: 5, nz: 5 });
const JPEG = Buffer.from([0xff, 0xd8, 0xff, 0xe0, 1, 2, 3]);

async function setUp() {
  const scene = await newScene(server, await Promise.all([1, 2, 3].map(() => server.register())));
  const file = await scene.owner.upload(SHOT, 'a.h5');
  const { workspace } = scene.owner;
  const body = (more = {}) => ({
    name: 'Overview',
    query: `files=${file.id}`,
    layout: { cards: ['IP'] },
    thumbnail: JPEG.toString('base64'),
    ...more,
  });
  const [views, personal] = [`${workspace}/views/`, `${workspace}/personal_views/`];
  return { ...scene, file, workspace, views, personal, body };
}

const rowsOf = ({ workspaceId }: Account) =>
  db.selectFrom('saved_views').selectAll().where('workspace_id', '=', workspaceId).execute();

test('a view keeps its query as it is, and is renamed, updated and deleted', async () => {
  const { owner, editor, file, workspace, views, body } = await setUp();
  const query = `files=${file.id}&formula=W+%2F+P&formula=IP*2&x.%3DIP*2=0,1&unknown=é`;
  const layout = { cards: ['=IP*2', 'TE'], tall_cards: ['TE'], columns: 3, aspect_ratio: 6 };
  const view = await succeed(owner.post(views, body({ name: ' <b>Ramp</b> ', query, layout })));
  expect(view).toMatchObject({ name: '<b>Ramp</b>', shared: true, query, layout });
  expect(view.files).toEqual([{ id: file.id, name: 'a.h5', deleted: false }]);
  expect(await succeed(editor.get(views))).toEqual([view]);
  const address = `${views}${view.id}/`;
  const picture = await editor.get(`${address}thumbnail/`);
  expect([picture.headers.get('content-type'), picture.body]).toEqual(['image/jpeg', JPEG]);
  const { workspace_bytes } = await succeed(owner.get(`${workspace}/storage/`));
  expect(workspace_bytes).toBeGreaterThan(file.original_size + query.length);

  const renamed = await succeed(editor.patch(address, { name: 'Flat top' }));
  expect(renamed).toMatchObject({ name: 'Flat top', query, layout, has_thumbnail: true });
  const updated = await succeed(editor.patch(address, { query: `files=${file.id}&time=1` }));
  expect(updated).toMatchObject({ name: 'Flat top', layout, has_thumbnail: false });
  expect(await succeed(owner.get(address))).toEqual(updated);
  await succeed(editor.delete(address));
  expect(await succeed(owner.get(views))).toEqual([]);
});

test('nobody else sees or changes a personal view, not even a key of its own user', async () => {
  const { owner, editor, viewer, keys, workspace, views, personal, body } = await setUp();
  await succeed(owner.patch(workspace, { access: 'READONLY' }));
  const shared = await succeed(owner.post(views, body()));
  const own = await succeed(viewer.post(personal, body()));
  expect(await succeed(viewer.get(views))).toEqual(expect.arrayContaining([own, shared]));
  const viewerKey = server.client({ 'x-api-key': keys.viewerKey });
  for (const other of [owner, editor, viewerKey, server.client()]) {
    expect(await succeed(other.get(views))).toEqual([shared]);
    for (const path of ['', 'thumbnail/'])
      expect((await other.get(`${views}${own.id}/${path}`)).status).toBe(404);
  }
  for (const [account, path] of [
    [owner, `${views}${own.id}/`],
    [owner, `${personal}${own.id}/`],
    [viewer, `${personal}${shared.id}/`],
  ] as const) {
    expect((await account.patch(path, { name: 'Taken' })).status).toBe(404);
    expect((await account.delete(path)).status).toBe(404);
  }
});

test('personal views end with a membership or an account, and shared ones with the workspace', async () => {
  const { owner, editor, viewer, workspace, views, personal, body } = await setUp();
  for (const member of [owner, editor, viewer]) await succeed(member.post(personal, body()));
  await succeed(editor.post(views, body()));
  await succeed(owner.delete(`${workspace}/collaborators/${viewer.user.id}/`));
  const user = db.selectFrom('users').selectAll().where('id', '=', editor.user.id);
  await removeAccount(db, await user.executeTakeFirstOrThrow());
  const left = (await rowsOf(owner)).map(({ user_id }) => user_id);
  expect(new Set(left)).toEqual(new Set([null, owner.user.id]));
  await succeed(owner.delete(`${workspace}/`));
  expect(await rowsOf(owner)).toEqual([]);
});

test('a view names its deleted files and graphs, and shows their picture no more', async () => {
  const { owner, file, workspace, views, body } = await setUp();
  const { mapping } = await succeed(owner.get(`${workspace}/files/${file.id}/graphs/IP/map/`));
  const graph = await succeed(
    owner.post(`${workspace}/graphs/`, { name: 'Probe', type: '0D', file_id: file.id, mapping }),
  );
  const view = await succeed(owner.post(views, body({ layout: { cards: ['IP', graph.id] } })));
  await succeed(owner.delete(`${workspace}/graphs/${graph.id}/`));
  await succeed(owner.delete(`${workspace}/files/${file.id}/`));
  expect(await succeed(owner.patch(`${views}${view.id}/`, { name: 'Old' }))).toMatchObject({
    files: [{ id: file.id, name: 'a.h5', deleted: true }],
    custom_graphs: [{ id: graph.id, name: 'Probe', deleted: true }],
    has_thumbnail: false,
  });
  expect((await owner.get(`${views}${view.id}/thumbnail/`)).status).toBe(404);
});

test('a bad view is refused with the field at fault, and so is one too many', async () => {
  const { owner, file, views, personal, body } = await setUp();
  const foreign = await (await server.register()).upload(SHOT);
  await succeed(owner.post(views, body({ name: 'Taken' })));
  for (const [attr, change] of [
    ['name', { name: '  ' }],
    ['name', { name: 'Taken ' }],
    ['query', { query: 'time=1' }],
    ['query', { query: 'files=%00' }],
    ['query', { query: `files=${file.id},${foreign.id}` }],
    ['query', { query: `files=${file.id}&x=${'1'.repeat(MAX_VIEW_QUERY_LENGTH)}` }],
    ['layout.columns', { layout: { cards: [], columns: 5 } }],
    ['layout', { layout: { cards: ['a', 'b', 'c', 'd'].map((key) => key.repeat(11_000)) } }],
    ['thumbnail', { thumbnail: btoa('<svg/>') }],
  ] as const) {
    const { status, body: refusal } = await owner.post(views, body(change));
    expect([status, refusal.errors[0].attr]).toEqual([400, attr]);
  }

  const [row] = await rowsOf(owner);
  for (const [path, user_id] of [
    [views, null],
    [personal, owner.user.id],
  ] as const) {
    const copies = Array.from({ length: MAX_VIEWS - (user_id ? 1 : 2) }, (_, i) => ({
      ...row,
      user_id,
      id: `${user_id} ${i}`,
    }));
    await db.insertInto('saved_views').values(copies).execute();
    await succeed(owner.post(path, body()));
    const refused = await owner.post(path, body({ name: 'Further' }));
    expect(refused.body.errors[0].detail).toContain(`at most ${MAX_VIEWS}`);
  }
});

test('shots follow each other by device and number, and then by name', async () => {
  const account = await server.register();
  const ordered = [
    ['z.h5', 'DIII-D', '99'],
    ['a.h5', 'DIII-D', '100'],
    ['run 9.h5', 'DIII-D'],
    ['run 10.h5', 'DIII-D'],
    ['b.h5', 'TCV', '5'],
  ];
  const ids: string[] = [];
  for (const index of [3, 0, 4, 2, 1]) {
    const [name, device_name, shot_number = ''] = ordered[index];
    ids[index] = (await account.upload(SHOT, name, { device_name, shot_number })).id;
  }
  const around = async (id: string, query = '') => {
    const found = await succeed(
      account.get(`${account.workspace}/files/${id}/neighbours/${query}`),
    );
    return [found.previous?.id, found.next?.id];
  };
  for (const [i, id] of ids.entries()) expect(await around(id)).toEqual([ids[i - 1], ids[i + 1]]);
  expect(await around(ids[2], `?skip=${ids[1]},${ids[3]}`)).toEqual([ids[0], ids[4]]);
});
