/** Bodies that are costly to parse or to check, sent to a server with a cap on its memory. */
import { setTimeout } from 'node:timers/promises';
import { afterAll, afterEach, expect, test } from 'vitest';
import { faultOf, sendText, startCappedServer } from '../support/cappedServer.ts';
import { dischargeFile } from '../support/hdf5.ts';
import { notebookOf } from '../support/notebooks.ts';
import { register, succeed } from '../support/serverClient.ts';
import { hasEnded, openSteppedRun, presetPayload } from '../support/simulations.ts';

const MIB = 2 ** 20;
const server = await startCappedServer({ SEPARATRIX_SIMULATION_THREADS: '2' }, { capGiB: 3 });
afterAll(() => server.stop());
const account = await register(server.url);
const neighbour = await register(server.url);
const shot = await neighbour.upload(dischargeFile({ frames: 2 }));
const notebooks = `${account.workspace}/notebooks/`;
const simulations = `${account.workspace}/simulations/`;
const payload = await presetPayload(account, { steps_num: 2 });

const neighboursGraph = () =>
  succeed(neighbour.get(`${neighbour.workspace}/files/${shot.id}/graphs/IP/`));
afterEach(neighboursGraph);

/** The JSON of `value`, with `text` in place of the string "HERE". */
const withText = (value: object, text: string) =>
  JSON.stringify(value).replace('"HERE"', () => text);
const repeated = (item: string, count: number) => `[${`${item},`.repeat(count - 1)}${item}]`;
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
const notebookWith = (content: object, text: string) =>
  withText({ name: 'n', content: { ...notebookOf(), ...content } }, text);
const printing = {
  cells: [{ cell_type: 'code', source: '', outputs: [{ output_type: 'stream', text: 'HERE' }] }],
};
const runWith = (input: object, text: string) =>
  withText({ ...payload, input: { ...payload.input, ...input } }, text);

test.each([
  [
    '31.9 MiB of zeros as text',
    () => notebookWith(printing, repeated('0', 16_700_000)),
    '413 too_large',
    '16,000,000 values',
  ],
  [
    '4 million zeros as text',
    () => notebookWith(printing, repeated('0', 4e6)),
    '400 invalid',
    'Text must be string',
  ],
  [
    'a million empty cells',
    () => notebookWith({ cells: 'HERE' }, repeated('{}', 1e6)),
    '400 required',
    'Cell type is required',
  ],
  [
    '10 million empty cells',
    () => notebookWith({ cells: 'HERE' }, repeated('{}', 1e7)),
    '413 too_large',
    'arrays and objects',
  ],
  [
    '10 million empty lines',
    () => notebookWith(printing, repeated('""', 1e7)),
    '413 too_large',
    'strings and keys',
  ],
  [
    'more than 32 MiB',
    () => notebookWith(printing, `"${'x'.repeat(32 * MIB)}"`),
    '413 too_large',
    '32 MB',
  ],
  [
    'a large text that is cut short',
    () => notebookWith(printing, `"${'x'.repeat(2 * MIB)}`),
    '400 parse_error',
    'not valid JSON',
  ],
])('a notebook with %s is refused with one reason', async (_name, make, fault, reason) => {
  const answer = await sendText(account, 'POST', notebooks, make());
  expect(faultOf(answer)).toBe(fault);
  expect(answer.body.errors).toEqual([
    expect.objectContaining({ detail: expect.stringContaining(reason) }),
  ]);
});

test('an input with millions of faults is refused, and a small one lists all of its own', async () => {
  const steps = { steps: [{ step: 0, signals: 'HERE' }] };
  const large = await sendText(account, 'POST', simulations, runWith(steps, repeated('true', 5e6)));
  expect([large.status, large.body.errors[0].attr]).toEqual([400, 'input.steps.0.signals']);

  const input = { ...payload.input, ip: 'much', center: -1 };
  const { errors } = (await account.post(simulations, { ...payload, input })).body;
  expect(errors.map(({ attr }) => attr)).toEqual(
    expect.arrayContaining(['input.ip', 'input.center']),
  );
});

test('a large notebook comes back as it was sent, with or without a stated length', async () => {
  const content = notebookOf(...Array.from({ length: 30_000 }, (_, i) => `ψ = "[{${i}\\"`));
  const text = `\uFEFF${JSON.stringify({ name: 'large', content, unknown: [{}] })}`;
  expect(text.length).toBeGreaterThan(2 * MIB);
  for (const body of [text, new Blob([text]).stream()]) {
    const { id } = (await sendText(account, 'POST', notebooks, body)).body;
    const stored = await succeed(account.get(`${notebooks}${id}/`));
    expect(JSON.stringify(stored.content) === JSON.stringify(content)).toBe(true);
  }
});

test('deep JSON is refused on every route, and a stepped run goes on after it', async () => {
  const run = await openSteppedRun(account, payload);
  const deep = nested(100_000);
  const answers = [
    await sendText(account, 'POST', notebooks, notebookWith({ metadata: { a: 'HERE' } }, deep)),
    await sendText(account, 'POST', simulations, runWith({ ip_comment: 'HERE' }, deep)),
    await sendText(
      account,
      'POST',
      `${account.workspace}/twins/`,
      `{"name":"t","replica":{"a":${deep}}}`,
    ),
    await sendText(account, 'POST', `${simulations}step/${run.id}/`, `{"step":0,"a":${deep}}`),
  ];
  expect(answers.map(faultOf)).toEqual(Array(4).fill('400 too_deep'));
  expect((await succeed(run.step(payload.input.steps[0]))).output.ok).toBe(true);
  await run.abort();

  const deepest = notebookWith({ metadata: { a: 'HERE' } }, nested(197));
  expect((await sendText(account, 'POST', notebooks, deepest)).status).toBe(201);
});

test('a stepped run keeps no large input', async () => {
  const comment = 'x'.repeat(2 * MIB);
  const input = { ...payload.input, steps: [{ step: 0, step_comment: comment }] };
  const run = await openSteppedRun(account, { ...payload, input });
  expect((await succeed(account.get(`${simulations}${run.id}/`))).input.steps).toBeUndefined();
  await run.abort();
  const padded = { ...payload, input: { ...payload.input, ip_comment: comment } };
  expect((await account.post(`${simulations}init/`, padded)).body.errors[0].detail).toContain(
    '1 MiB',
  );
});

test('of twelve inputs of 120 MiB at once, two are taken and the rest are told to wait', async () => {
  const body = new Blob([runWith({ ip_comment: 'HERE' }, repeated('0.123456789012345678', 6e6))]);
  expect(body.size).toBeGreaterThan(120 * MIB);
  const answers = Array.from({ length: 12 }, () => sendText(account, 'POST', simulations, body));
  await Promise.race(answers);
  await neighboursGraph();
  const answered = await Promise.all(answers);
  expect(answered.map(faultOf).toSorted()).toEqual([
    ...Array(2).fill('201 undefined'),
    ...Array(10).fill('429 throttled'),
  ]);

  // There are two threads, but two such runs would not fit in memory together.
  async function statuses() {
    const { results } = await succeed(account.get(simulations));
    expect(results.filter(({ status }) => status.name === 'running').length).toBeLessThan(2);
    return results;
  }
  while (!(await statuses()).every(hasEnded)) await setTimeout(100);
  expect((await statuses()).map(({ status }) => status.name)).toEqual(['done', 'done']);
});
