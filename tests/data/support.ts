import { join } from 'node:path';
import { decode } from 'cbor-x';
import { afterAll, beforeAll, expect } from 'vitest';
import type { DataFile } from '../../src/model/api/files.ts';
import { hdf5File, type Tree } from '../support/hdf5.ts';
import { startTestServer, succeed, type Account, type TestServer } from '../support/server.ts';

/** Returns an uploaded file with the calls that concern it. */
export function fileCalls(account: Account, file: DataFile) {
  const path = `${account.workspace}/files/${file.id}`;
  const graph = (key: string) => `${path}/graphs/${key}`;
  return {
    ...file,
    path,
    graph,
    json: (key: string, query = '') => succeed(account.get(`${graph(key)}/?${query}`)),
    arrays: async (key: string, query = '') =>
      decode(await succeed(account.get(`${graph(key)}/arrays/?${query}`))),
    mapping: (key: string) => succeed(account.get(`${graph(key)}/map/`)),
    map: (key: string, items: object[]) => account.post(`${graph(key)}/map/`, items),
  };
}
export type Uploaded = ReturnType<typeof fileCalls>;

/** Starts one server and one account for a whole file of tests. */
export function sharedWorkspace(env: Record<string, string> = {}) {
  const workspace = {
    server: undefined as unknown as TestServer,
    account: undefined as unknown as Account,
    upload: async (content: string | Tree) =>
      fileCalls(
        workspace.account,
        await workspace.account.upload(typeof content === 'string' ? content : hdf5File(content)),
      ),
  };
  beforeAll(async () => {
    workspace.server = await startTestServer(env);
    workspace.account = await workspace.server.register();
  });
  afterAll(() => workspace.server.close());
  return workspace;
}

/** Expects nested arrays to agree within `tolerance` times their largest value. */
export function expectClose(actual: unknown, expected: unknown, tolerance = 1e-12) {
  const flat = (value: unknown) =>
    [ArrayBuffer.isView(value) ? [...(value as Float64Array)] : value].flat(9) as (number | null)[];
  const got = flat(actual);
  const wanted = flat(expected);
  expect(got.length).toBe(wanted.length);
  const scale = wanted.reduce<number>((most, value) => Math.max(most, Math.abs(value ?? 0)), 0);
  const wrong = wanted.findIndex((value, i) =>
    value === null || got[i] === null
      ? value !== got[i]
      : !(Math.abs(got[i] - value) <= tolerance * scale),
  );
  if (wrong >= 0) expect(got[wrong], `value ${wrong}`).toBe(wanted[wrong]);
}

export const detailOf = (answer: { body: { errors: { detail: string }[] } }) =>
  answer.body.errors[0].detail;

export const fixture = (name: string) => join(import.meta.dirname, 'fixtures', name);

/** Splits a served curve at its gaps. */
export function pieces(curve: (number | null)[][]): number[][][] {
  const all: number[][][] = [[]];
  for (const [r, z] of curve) {
    if (r === null || z === null) all.push([]);
    else all.at(-1)!.push([r, z]);
  }
  return all;
}
