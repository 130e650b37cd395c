/** Spoils one value at a time in a valid call of every route. SEED and ROUNDS widen the search. */
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { startTestServer, succeed } from '../support/server.ts';
import { startMailServer } from '../support/serverMail.ts';
import { newScene, signInAgain, type Call, type Rows } from '../support/serverPermissions.ts';

const rows: Rows = Object.assign(
  {},
  ...Object.values(import.meta.glob('../server/permissions/*.ts', { eager: true, import: 'rows' })),
);
const options = {
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.ROUNDS ?? 12),
  endOnFailure: true,
};

// The server runs in this file's own process, and the two together may use 3 GiB.
if (process.platform === 'linux')
  execFileSync('prlimit', [`--pid=${process.pid}`, `--data=${3 * 2 ** 30}:`]);
const mail = await startMailServer();
const server = await startTestServer({
  SMTP_URL: mail.url,
  SEPARATRIX_STEPPED_RUNS: '2',
  SEPARATRIX_SIMULATION_THREADS: '1',
});
afterAll(() => server.close().then(mail.close));
const { paths } = await succeed(server.client().get('/openapi.json'));
const people = await Promise.all([1, 2, 3].map(() => server.register()));
let scene = await newScene(server, people);

const awkward = fc.oneof(
  fc.constantFrom<unknown>(
    undefined,
    null,
    '',
    ' ',
    '\0',
    'a\0b',
    '\ud800',
    '%',
    'constructor',
    '__proto__',
    'x'.repeat(5000),
  ),
  fc.constantFrom<unknown>(
    0,
    -1,
    0.5,
    2 ** 31,
    2 ** 53,
    1e308,
    -1e308,
    5e-324,
    true,
    [],
    [[]],
    [null],
    {},
  ),
  fc.jsonValue({ maxDepth: 3 }),
);

/** Replaces one nested value. Each number of the path chooses a key, until no deeper value is left. */
function spoil(value: unknown, [choice, ...rest]: number[], replacement: unknown): unknown {
  const keys = value && typeof value === 'object' ? Object.keys(value) : [];
  if (choice === undefined || keys.length === 0) return replacement;
  const key = keys[choice % keys.length];
  const copy = structuredClone(value) as object;
  return Object.assign(copy, { [key]: spoil(copy[key], rest, replacement) });
}

const asText = (value: unknown) =>
  Buffer.from(typeof value === 'string' ? value : (JSON.stringify(value) ?? '')).toString();

test.each(Object.keys(rows))('%s answers bad input with a clear refusal', async (name) => {
  const [method, path] = name.split(' ');
  const { prepare = (): Call => ({}), spoilsScene } = rows[name];
  const { parameters = [], requestBody } = paths[`/api${path}`][method.toLowerCase()];
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  const fields = Object.keys(requestBody?.content['application/json']?.schema.properties ?? {});
  const blank = (names: string[]) => Object.fromEntries(names.map((field) => [field, undefined]));
  const call = await prepare(scene);
  const client = await signInAgain(server, scene.owner);
  const isPlain = call.body?.constructor === Object;
  const valid = {
    params: { workspace_id: scene.owner.workspaceId, ...call.params },
    query: { ...blank(inQuery.map((parameter) => parameter.name)), ...call.query },
    body: isPlain
      ? { ...blank(fields), ...(call.body as object) }
      : call.body instanceof FormData
        ? {}
        : call.body,
  };
  const parts = [
    ...(path.includes('{') ? ['params'] : []),
    ...(inQuery.length > 0 ? ['query', 'query'] : []),
    ...(method === 'GET' ? [] : ['body', 'body', 'body']),
  ];
  const part = fc.constantFrom('query', ...parts);
  const turns = fc.array(fc.nat(), { maxLength: 7 });

  await fc.assert(
    fc.asyncProperty(part, turns, awkward, async (where, way, value) => {
      const { params, query, body } = {
        ...valid,
        [where]: spoil(valid[where], where === 'body' ? way : [way[0] ?? 0], value),
      } as typeof valid;
      const filled = path.replaceAll(/{(\w+)}/g, (_, key) =>
        encodeURIComponent(asText(params[key])),
      );
      const search = Object.entries(query ?? {})
        .slice(0, 20)
        .map(([key, text]) => [key, asText(text)]);
      const answer = await client.send(
        method,
        `${filled}?${new URLSearchParams(search)}`,
        method === 'GET' ? undefined : body,
      );
      expect(answer.status, JSON.stringify(answer.body).slice(0, 200)).toBeLessThan(500);
      if (answer.status >= 400) expect(answer.body.errors[0].detail).toMatch(/\w/);
    }),
    options,
  );
  for (const run of server.services.runs.active) await run.stop('Cancelled.');
  if (spoilsScene) scene = await newScene(server, people);
});
