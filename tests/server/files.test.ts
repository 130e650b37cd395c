import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import contentDisposition from 'content-disposition';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { scratchFiles, storedIds } from '../support/clusterSettings.ts';
import { dischargeFile, hdf5File } from '../support/hdf5.ts';
import { startTestServer, succeed, uploadForm, type Account } from '../support/server.ts';

const LIMIT = 2_000_000;
const server = await startTestServer({ SEPARATRIX_MAX_UPLOAD_BYTES: String(LIMIT) });
afterAll(() => server.close());

let account: Account;
beforeEach(async () => {
  account = await server.register();
});

const shot = await readFile(dischargeFile());
const tiny = await readFile(hdf5File({ value: [1] }));
const scratch = () => scratchFiles(server.dataDir);
const stored = () => storedIds(server.dataDir, account.workspaceId);
const list = (query = '') => succeed(account.get(`${account.workspace}/files/?${query}`));

async function expectNothingLeft() {
  await expect.poll(scratch).toEqual([]);
  expect(await stored()).toEqual([]);
  expect(await list()).toEqual({ count: 0, results: [] });
}

/** Begins an upload with no stated length, and leaves the sending of its body to the test. */
async function beginUpload(content: Uint8Array) {
  const form = new Response(await uploadForm(content));
  const call = request(`${server.url}/api${account.workspace}/files/`, {
    method: 'POST',
    headers: { ...account.headers, 'content-type': form.headers.get('content-type')! },
  });
  const status = new Promise((resolve) => {
    call.on('response', (response) => resolve(response.resume().statusCode)).on('error', resolve);
  });
  return { call, status, bytes: Buffer.from(await form.arrayBuffer()) };
}

describe('an upload', () => {
  test('is answered once it is mapped, with its fields', async () => {
    const file = await account.upload(shot, 'Shot.HDF5', {
      shot_number: ' 0042 ',
      description: '',
    });
    expect(file).toMatchObject({
      original_file: 'Shot.HDF5',
      original_size: shot.length,
      file_source: 'uploaded',
      device_name: 'default',
      shot_number: '0042',
      description: null,
      graphs: expect.arrayContaining(['IP', 'TE', 'MEP']),
    });
    expect(await list()).toEqual({ count: 1, results: [file] });
    expect(await scratch()).toEqual([]);
  });

  test.each([
    ['cut in half', shot.subarray(0, shot.length / 2), 'a.h5', /truncated/],
    ['one byte short', shot.subarray(0, -1), 'a.h5', /truncated/],
    ['of only a signature', shot.subarray(0, 8), 'a.h5', /truncated/],
    ['of text', Buffer.from('Notes on the shot\n'), 'a.h5', /no rows of numbers/],
    ['of nothing', Buffer.alloc(0), 'a.h5', /empty/],
    ['of NetCDF-3, cut short', Buffer.from('CDF\x01\0\0\0\0'), 'a.nc', /truncated/],
  ])('%s is refused with its cause, and leaves nothing', async (_name, bytes, name, cause) => {
    const { status, body } = await account.tryUpload(bytes, name);
    expect([status, body.errors[0].attr]).toEqual([400, 'original_file']);
    expect(body.errors[0].detail).toMatch(cause);
    await expectNothingLeft();
  });

  test('needs one file and a device name', async () => {
    const [two, none, unnamed] = await Promise.all([1, 2, 3].map(() => uploadForm(tiny)));
    two.append('original_file', new Blob([tiny]), 'second.h5');
    none.delete('original_file');
    unnamed.delete('device_name');
    const faults = [];
    for (const form of [two, none, unnamed]) {
      faults.push((await account.post(`${account.workspace}/files/`, form)).body.errors[0].attr);
    }
    expect(faults).toEqual(['original_file', 'original_file', 'device_name']);
    await expectNothingLeft();
  });

  test('that is aborted midway leaves nothing', async () => {
    const { call, bytes } = await beginUpload(shot);
    call.write(bytes.subarray(0, bytes.length / 2));
    await expect.poll(scratch).toHaveLength(1);
    call.destroy();
    await expectNothingLeft();
  });

  test('whose form breaks off after the whole file is refused', async () => {
    const { call, status, bytes } = await beginUpload(shot);
    call.end(bytes.subarray(0, -20));
    expect(await status).toBe(400);
    await expectNothingLeft();
  });

  test('past the limit is refused while it is still being sent', async () => {
    const padded = (size: number) => Buffer.concat([tiny], size);
    const { call, status, bytes } = await beginUpload(padded(2 * LIMIT));
    call.write(bytes.subarray(0, LIMIT + 100_000));
    expect(await status).toBe(413);
    call.destroy();
    const { body } = await account.tryUpload(padded(LIMIT + 1));
    expect(body.errors[0].detail).toContain('limit of 1.91 MB');
    await expectNothingLeft();
    expect((await account.upload(padded(LIMIT))).original_size).toBe(LIMIT);
  });

  test('into a workspace that is deleted meanwhile leaves nothing', async () => {
    const { call, status, bytes } = await beginUpload(shot);
    call.write(bytes.subarray(0, 1000));
    await expect.poll(scratch).toHaveLength(1);
    await succeed(account.delete(account.workspace));
    call.end(bytes.subarray(1000));
    expect(await status).toBe(404);
    expect([await scratch(), await stored()]).toEqual([[], []]);
  });
});

test('the list comes in pages of ten, newest first, and searches every field as plain text', async () => {
  for (let index = 0; index < 10; index++) await account.upload(tiny, `run${index}.h5`);
  await account.upload(tiny, 'a_b.h5', {
    session_leader: 'ΩMEGA Группа',
    description: '50% power',
  });
  const names = async (query: string) =>
    (await list(query)).results.map((file) => file.original_file);
  const found = (search: string) => names(String(new URLSearchParams({ search })));

  expect((await list()).count).toBe(11);
  expect((await names('')).slice(0, 2)).toEqual(['a_b.h5', 'run9.h5']);
  expect([await names('page=2'), await names('page=3')]).toEqual([['run0.h5'], []]);
  for (const search of ['группа ωmega', '%', '_']) expect(await found(search)).toEqual(['a_b.h5']);
  expect(await found("power' or 1=1 --")).toEqual([]);
  expect((await account.get(`${account.workspace}/files/?page_size=1001`)).status).toBe(400);
});

describe('a download', () => {
  const download = (id: string, headers?: Record<string, string>) =>
    account.get(`${account.workspace}/files/${id}/download/`, headers);

  test('gives the whole file, or the range that is asked for', async () => {
    const { id } = await account.upload(shot);
    const size = shot.length;
    expect((await download(id)).body.equals(shot)).toBe(true);
    const ranges: [string, number, number][] = [
      ['0-7', 0, 7],
      ['1000-', 1000, size - 1],
      ['-16', size - 16, size - 1],
      [`-${2 * size}`, 0, size - 1],
      [`10-${2 * size}`, 10, size - 1],
    ];
    for (const [range, start, end] of ranges) {
      const { status, headers, body } = await download(id, { range: `bytes=${range}` });
      expect([status, headers.get('content-range')]).toEqual([
        206,
        `bytes ${start}-${end}/${size}`,
      ]);
      expect(body.equals(shot.subarray(start, end + 1))).toBe(true);
    }
    const beyond = await download(id, { range: `bytes=${size}-` });
    expect([beyond.status, beyond.headers.get('content-range')]).toEqual([416, `bytes */${size}`]);
    expect((await download(id, { range: 'bytes=0-7', 'if-range': '"other"' })).status).toBe(200);
    const head = await account.send('HEAD', `${account.workspace}/files/${id}/download/`);
    expect(head.headers.get('content-length')).toBe(String(size));
  });

  test.each([
    '<img src=x onerror=alert(1)>.h5',
    'say "hi"; filename=other.exe.h5',
    "o'clock 100% (2).h5",
    'разряд 放电 🔥.h5',
    'Größe.h5',
  ])('keeps the name %s', async (name) => {
    const file = await account.upload(tiny, name);
    const { headers } = await download(file.id);
    const header = headers.get('content-disposition')!;
    expect(file.original_name).toBe(name);
    expect(header).toMatch(/^[ -~]+$/);
    expect(contentDisposition.parse(header)).toEqual({
      type: 'attachment',
      parameters: { filename: name },
    });
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  });

  test('ends when the file is deleted, along with its content', async () => {
    const { id } = await account.upload(shot, '../../outside.h5');
    expect(await stored()).toEqual([id]);
    await succeed(account.delete(`${account.workspace}/files/${id}/`));
    expect((await download(id)).status).toBe(404);
    await expectNothingLeft();
  });
});
