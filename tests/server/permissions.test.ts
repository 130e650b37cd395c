import { afterAll, expect, test } from 'vitest';
import { startTestServer, succeed } from '../support/server.ts';
import { startMailServer } from '../support/serverMail.ts';
import {
  EVERYONE,
  newScene,
  signInAgain,
  VISITORS,
  type Actor,
  type Call,
  type Rows,
  type Scene,
} from '../support/serverPermissions.ts';

const rows: Rows = Object.assign(
  {},
  ...Object.values(import.meta.glob('./permissions/*.ts', { eager: true, import: 'rows' })),
);

const mail = await startMailServer();
const server = await startTestServer({ SMTP_URL: mail.url });
afterAll(() => server.close().then(mail.close));

const { paths } = await succeed(server.client().get('/openapi.json'));
const operations = Object.entries<object>(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, definition]) => ({
    method: method.toUpperCase(),
    path: path.replace('/api', ''),
    rowName: `${method.toUpperCase()} ${(definition['x-alias-of'] ?? path).replace('/api', '')}`,
  })),
);
type Operation = (typeof operations)[number];

const people = await Promise.all(Array.from({ length: 5 }, () => server.register()));
const [owner, editor, viewer, outsider, stranger] = people;

/** The second workspace has the same owner, so only the ids tell the two apart. */
async function newStage() {
  return {
    scene: await newScene(server, [owner, editor, viewer]),
    other: await newScene(server, [owner, outsider, stranger]),
  };
}
let stage = await newStage();

/** Each call gets a sign-in of its own, because the call may end it. */
async function credentials(actor: Actor): Promise<Record<string, string>> {
  const { scene, other } = stage;
  const person = { owner, editor, viewer, outsider, visitor: outsider }[actor];
  if (person) return (await signInAgain(server, person)).headers;
  return {
    anonymous: {},
    anonymousVisitor: {},
    key: { 'x-api-key': scene.keys.key },
    viewerKey: { 'x-api-key': scene.keys.viewerKey },
    foreignKey: { 'x-api-key': other.keys.key },
    visitingKey: { 'x-api-key': other.keys.key },
  }[actor];
}

function send(
  { method, path }: Operation,
  scene: Scene,
  call: Call,
  headers: Record<string, string>,
) {
  const params = { workspace_id: scene.owner.workspaceId, ...call.params };
  const filled = path.replaceAll(/{(\w+)}/g, (_, name) => {
    expect(params, `the row prepares ${name}`).toHaveProperty(name);
    return encodeURIComponent(params[name]);
  });
  // A shorter spelling of a path takes the rest of its parameters in the query.
  const rest = Object.entries(call.params ?? {}).filter(([name]) => !path.includes(`{${name}}`));
  const address = `${filled}?${new URLSearchParams([...rest, ...Object.entries(call.query ?? {})])}`;
  return server.client(headers).send(method, address, call.body, call.headers);
}

async function setPublic({ owner: account }: Scene, isPublic: boolean) {
  await succeed(account.patch(account.workspace, { access: isPublic ? 'READONLY' : 'PRIVATE' }));
}

/** A private workspace looks to a known caller like one that does not exist. */
function refusalFor(actor: Actor, { path }: Operation) {
  if (actor === 'anonymous' || actor === 'anonymousVisitor') return '403 not_authenticated';
  const hidden =
    path.includes('{workspace_id}') && (actor === 'outsider' || actor === 'foreignKey');
  return hidden ? '404 not_found' : '403 permission_denied';
}

test('every route of the OpenAPI document has a row, and every row a route', () => {
  const documented = new Set(operations.map(({ rowName }) => rowName));
  expect(Object.keys(rows).toSorted()).toEqual([...documented].toSorted());
});

const tabled = operations.filter(({ rowName }) => rowName in rows);

test.each(tabled)('$method $path admits only those it should', async (operation) => {
  const { allow, prepare = (): Call => ({}), spoilsScene } = rows[operation.rowName];
  const outcomes = {};
  const expected = {};
  let call: Call | undefined;
  for (const actor of EVERYONE) {
    const { scene } = stage;
    call ??= await prepare(scene, actor);
    await setPublic(
      scene,
      VISITORS.some((visitor) => visitor === actor),
    );
    const { status, body } = await send(operation, scene, call, await credentials(actor));
    outcomes[actor] = status < 300 ? 'allowed' : `${status} ${body.errors[0].code}`;
    expected[actor] = allow.includes(actor) ? 'allowed' : refusalFor(actor, operation);
    if (status >= 300) continue;
    if (operation.method !== 'GET') call = undefined;
    if (spoilsScene) stage = await newStage();
  }
  expect(outcomes).toEqual(expected);
});

/** The places where a call names an id: its path, and `…_id` fields of its query and body. */
function idsIn(call: Call): [part: string, name: string][] {
  return ['params', 'query', 'body'].flatMap((part) =>
    Object.keys(call[part] ?? {})
      .filter((name) => part === 'params' || name.endsWith('_id'))
      .map((name): [string, string] => [part, name]),
  );
}

test.each(
  tabled.filter(({ path, rowName }) => path.includes('{workspace_id}') && rows[rowName].prepare),
)('$method $path takes no id from another workspace', async (operation) => {
  const { prepare } = rows[operation.rowName];
  const own = await prepare!(stage.scene);
  const foreign = await prepare!(stage.other);
  const differing = idsIn(own).filter(([part, name]) => own[part][name] !== foreign[part][name]);
  const namesAnId = /{workspace_id}.*{/.test(operation.path) && !rows[operation.rowName].sharedIds;
  expect(differing.length, 'ids that belong to the workspace').toBeGreaterThanOrEqual(+namesAnId);
  for (const [part, name] of differing) {
    const mixed = { ...own, [part]: { ...own[part], [name]: foreign[part][name] } };
    const { status } = await send(operation, stage.scene, mixed, await credentials('owner'));
    expect(part === 'params' ? [404] : [400, 404], name).toContain(status);
  }
});

test('a change asked for by a page of another origin is refused on every route', async () => {
  const headers = { ...(await credentials('owner')), origin: server.url.replace(/\d+$/, '1') };
  for (const { method, path } of operations.filter((operation) => operation.method !== 'GET')) {
    const address = path.replace('{workspace_id}', stage.scene.owner.workspaceId);
    const { status, body } = await server.client(headers).send(method, address);
    expect([path, status, body.errors[0].code]).toEqual([path, 403, 'bad_origin']);
  }
});
