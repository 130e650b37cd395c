import { afterAll, expect, onTestFinished, test } from 'vitest';
import { notebookOf } from '../support/notebooks.ts';
import { startTestServer, succeed } from '../support/server.ts';
import { newScene } from '../support/serverPermissions.ts';

const server = await startTestServer();
afterAll(() => server.close());
const people = await Promise.all([1, 2, 3].map(() => server.register()));

test('a workspace that is handed over has one owner, and its former one can leave', async () => {
  const { owner, editor, viewer } = await newScene(server, people);
  const invite = await owner.invite('EDITOR');
  const handTo = ({ user }) =>
    owner.post(`${owner.workspace}/owner/`, { collaborator_id: user.id });
  const outsider = await server.register();
  expect([(await handTo(outsider)).status, (await handTo(owner)).status]).toEqual([404, 400]);

  const answers = await Promise.all([viewer, editor].map(handTo));
  expect(answers.map(({ status }) => status)).toEqual(expect.arrayContaining([200, 403]));
  const successor = answers[0].status === 200 ? viewer : editor;
  const { role, collaborators } = await succeed(owner.get(owner.workspace));
  expect(role).toBe('EDITOR');
  expect(collaborators.map((member) => member.role === 'OWNER' && member.id)).toEqual([
    successor.user.id,
    false,
    false,
  ]);
  expect((await outsider.post(`/workspaces/collaborators/verify/?token=${invite}`)).status).toBe(
    404,
  );
  await succeed(owner.delete(`${owner.workspace}/collaborators/leave/`));
  await succeed(successor.delete(owner.workspace));
});

test('a workspace is not handed to someone whose quota it would exceed', async () => {
  const small = await startTestServer({ SEPARATRIX_QUOTA_BYTES: '1000' });
  onTestFinished(() => small.close());
  const [owner, guest] = await Promise.all([small.register(), small.register()]);
  await owner.admit(guest, 'VIEWER');
  const notebook = { name: 'a', content: notebookOf('#'.repeat(500)) };
  for (const account of [owner, guest])
    await succeed(account.post(`${account.workspace}/notebooks/`, notebook));
  const { body } = await owner.post(`${owner.workspace}/owner/`, {
    collaborator_id: guest.user.id,
  });
  expect(body.errors[0].code).toBe('quota_exceeded');
});

test('members learn why they lost a workspace, until they dismiss it or come back', async () => {
  const [owner, guest] = await Promise.all([server.register(), server.register()]);
  const lost = () => succeed(guest.get('/me/lost_workspaces/'));
  const notice = { id: owner.workspaceId, name: 'Test User workspace' };
  await owner.admit(guest, 'VIEWER');
  await succeed(owner.delete(`${owner.workspace}/collaborators/${guest.user.id}/`));
  expect(await lost()).toEqual([{ ...notice, reason: 'removed' }]);
  await owner.admit(guest, 'VIEWER');
  expect(await lost()).toEqual([]);
  await succeed(owner.delete(owner.workspace));
  expect(await lost()).toEqual([{ ...notice, reason: 'deleted' }]);
  expect(await succeed(owner.get('/me/lost_workspaces/'))).toEqual([]);
  await succeed(guest.delete(`/me/lost_workspaces/${notice.id}/`));
  expect(await lost()).toEqual([]);
});
