import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { storedIds } from '../support/clusterSettings.ts';
import { oneMonthAfter } from '../../src/server/collaborators/invites.ts';
import { hdf5File } from '../support/hdf5.ts';
import {
  startTestServer,
  succeed,
  uploadForm,
  type Account,
  type Client,
} from '../support/server.ts';
import { createKey } from '../support/serverPermissions.ts';

const server = await startTestServer();
afterAll(() => server.close());
afterEach(() => vi.useRealTimers());

let owner: Account;
let guest: Account;
beforeEach(async () => {
  [owner, guest] = await Promise.all([server.register(), server.register()]);
});

const tiny = hdf5File({ value: [1] });
const accept = (client: Client, token: string) =>
  client.post(`/workspaces/collaborators/verify/?token=${token}`);
const read = async (client: Client) => (await client.get(`${owner.workspace}/files/`)).status;
const write = async (client: Client) =>
  (await client.post(`${owner.workspace}/files/`, await uploadForm(tiny))).status;
const guestPath = () => `${owner.workspace}/collaborators/${guest.user.id}/`;
const withKey = ({ key }: { key: string }) => server.client({ 'x-api-key': key });

describe('a workspace', () => {
  test('needs a name that its owner has not used, and trims it', async () => {
    const create = (client: Client, name: string) =>
      client.post('/workspaces/', { name, description: ' ' });
    expect((await create(owner, ' ')).body.errors[0].detail).toBe('Name is required');
    const made = await succeed(create(owner, ' Caf\u00e9 '));
    expect(made).toMatchObject({ name: 'Caf\u00e9', description: null });
    for (const clash of [
      create(owner, 'Cafe\u0301'),
      owner.patch(owner.workspace, { name: made.name }),
    ]) {
      expect((await clash).body.errors[0].detail).toBe(
        'Workspace name must be unique to your account',
      );
    }
    expect((await owner.patch(`/workspaces/${made.id}`, { name: made.name })).status).toBe(200);
    expect((await create(guest, made.name)).status).toBe(201);
  });

  test('shows visitors and keys no e-mail address and no collaborator', async () => {
    await owner.admit(guest, 'VIEWER');
    await succeed(owner.patch(owner.workspace, { access: 'READONLY' }));
    for (const client of [
      server.client(),
      await server.register(),
      withKey(await createKey(owner)),
    ]) {
      const seen = await succeed(client.get(owner.workspace));
      expect(seen.collaborators).toEqual([]);
      expect(JSON.stringify(seen)).not.toContain('@');
    }
    expect((await succeed(guest.get(owner.workspace))).owner.email).toBe(owner.user.email);
  });

  test('takes its files, keys and invites with it when deleted', async () => {
    await Promise.all([owner.upload(tiny), guest.upload(tiny)]);
    const key = await createKey(owner);
    const token = await owner.invite('EDITOR');
    await succeed(owner.delete(owner.workspace));
    expect(await storedIds(server.dataDir, guest.workspaceId)).toHaveLength(1);
    expect(await storedIds(server.dataDir, owner.workspaceId)).toEqual([]);
    expect([await read(withKey(key)), (await accept(guest, token)).status]).toEqual([403, 404]);
  });

  test('keeps its owner', async () => {
    const self = `${owner.workspace}/collaborators/${owner.user.id}/`;
    expect((await owner.patch(self, { role: 'VIEWER' })).status).toBe(400);
    expect((await owner.delete(self)).status).toBe(400);
    await owner.admit(guest, 'EDITOR');
    expect((await owner.patch(guestPath(), { role: 'OWNER' })).status).toBe(400);
    expect(
      (await owner.post(`${owner.workspace}/collaborators/invitees/`, { role: 'OWNER' })).status,
    ).toBe(400);
  });
});

describe('an invite', () => {
  test('admits exactly one of several people who accept it at once', async () => {
    const rivals = [guest, await server.register(), await server.register()];
    for (let round = 0; round < 5; round++) {
      const token = await owner.invite('EDITOR');
      const answers = await Promise.all(rivals.map((rival) => accept(rival, token)));
      expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([
        200, 404, 404,
      ]);
      const winner = rivals[answers.findIndex(({ status }) => status === 200)];
      const members = await succeed(owner.get(`${owner.workspace}/collaborators/`));
      expect(members.map(({ id }) => id)).toEqual([owner.user.id, winner.user.id]);
      await succeed(winner.delete(`${owner.workspace}/collaborators/leave/`));
    }
  });

  test('may be repeated by its user, but does not bring them back once removed', async () => {
    const token = await owner.invite('VIEWER');
    const joined = { workspace: owner.workspaceId, role: 'VIEWER' };
    expect([await succeed(accept(guest, token)), await succeed(accept(guest, token))]).toEqual([
      joined,
      joined,
    ]);
    await succeed(owner.delete(guestPath()));
    expect((await accept(guest, token)).status).toBe(404);
  });

  test('is not used up by a look, or by a member who tries it', async () => {
    const token = await owner.invite('VIEWER');
    const offer = await succeed(
      server.client().get(`/workspaces/collaborators/invite/?token=${token}`),
    );
    expect(offer).toMatchObject({ role: 'VIEWER', workspace: { id: owner.workspaceId } });
    expect((await succeed(accept(owner, token))).role).toBe('OWNER');
    expect((await accept(guest, token)).status).toBe(200);
  });

  test('expires after a month, and when revoked', async () => {
    vi.setSystemTime(Date.now() - 32 * 86_400_000);
    const old = await owner.invite('VIEWER');
    vi.useRealTimers();
    expect((await accept(guest, old)).status).toBe(404);

    const invites = `${owner.workspace}/collaborators/invitees/`;
    const token = await owner.invite('VIEWER');
    const [open, ...others] = await succeed(owner.get(invites));
    expect([open.token, others]).toEqual([undefined, []]);
    await succeed(owner.delete(`${invites}${open.id}/`));
    expect((await accept(guest, token)).status).toBe(404);
  });

  test.each([
    ['2027-01-31', '2027-02-28'],
    ['2028-01-31', '2028-02-29'],
    ['2026-12-15', '2027-01-15'],
  ])('made on %s lasts until %s', (from, until) => {
    expect(oneMonthAfter(new Date(from))).toEqual(new Date(until));
  });
});

describe('takes effect on the next request:', () => {
  test('a change of role, for the person and for their key', async () => {
    await owner.admit(guest, 'EDITOR');
    const key = withKey(await createKey(guest, owner.workspace));
    expect([await write(guest), await write(key)]).toEqual([201, 201]);
    await succeed(owner.patch(guestPath(), { role: 'VIEWER' }));
    expect([await write(guest), await write(key), await read(key)]).toEqual([403, 403, 200]);
  });

  test('a removal, whose keys stay dead after a new invite', async () => {
    await owner.admit(guest, 'EDITOR');
    const key = withKey(await createKey(guest, owner.workspace));
    await succeed(owner.delete(guestPath()));
    expect([await read(guest), await read(key)]).toEqual([404, 403]);
    await owner.admit(guest, 'EDITOR');
    expect([await read(guest), await read(key)]).toEqual([200, 403]);
  });

  test('making a workspace private', async () => {
    await succeed(owner.patch(owner.workspace, { access: 'READONLY' }));
    expect([await read(guest), await read(server.client())]).toEqual([200, 200]);
    await succeed(owner.patch(owner.workspace, { access: 'PRIVATE' }));
    expect([await read(guest), await read(server.client())]).toEqual([404, 403]);
  });

  test('deleting a key, whose secret was never listed', async () => {
    const key = await createKey(owner);
    const listed = await succeed(owner.get(`${owner.workspace}/api-keys`));
    expect(listed).toEqual([{ ...key, key: undefined }]);
    expect(await read(withKey(key))).toBe(200);
    await succeed(owner.delete(`${owner.workspace}/api-keys/${key.id}`));
    expect(await read(withKey(key))).toBe(403);
  });
});

test('a key lists one workspace, and a cookie beside it adds nothing to its reach', async () => {
  const other = await succeed(owner.post('/workspaces/', { name: 'Other' }));
  const both = server.client({ ...owner.headers, 'x-api-key': (await createKey(owner)).key });
  expect((await succeed(both.get('/workspaces/'))).map(({ id }) => id)).toEqual([
    owner.workspaceId,
  ]);
  expect((await both.get(`/workspaces/${other.id}/`)).status).toBe(404);
});
