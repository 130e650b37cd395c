import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Reader } from '../../src/server/readers/reader.ts';
import { dischargeFile, scratchPath } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import {
  gFiles,
  inFolder,
  pulseFiles,
  scratchFile,
  UNKNOWN_FILE,
  zarrFiles,
  zipOf,
} from '../support/shots.ts';
import { expectSoundOrRefused, withArchive } from './archives.ts';
import { fixture, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const upload = (bytes: Uint8Array) => workspace.upload(scratchFile('shot.zip', bytes));

const PULSE = pulseFiles();
const DISCHARGE = readFileSync(dischargeFile({ frames: 3, nr: 9, nz: 9 }));
const STRAYS = {
  'README.txt': Buffer.from('1 2\n3 4\n'),
  '.DS_Store': UNKNOWN_FILE,
  '__MACOSX/x/._magnetics.h5': UNKNOWN_FILE,
  'x/core.dump': UNKNOWN_FILE,
};

describe.each([false, true])('a zip (deflated: %s)', (deflated) => {
  const zipped = (files) => zipOf({ ...STRAYS, ...inFolder('x/y', files) }, { deflated });

  test('of a pulse has the graphs of all its files, and downloads as it came', async () => {
    const bytes = zipped(PULSE);
    const file = await upload(bytes);
    expect((await file.json('IP')).data).toEqual({ x: [0, 0.1, 0.2], y: [1e5, 2e5, 3e5] });
    expect((await file.json('TE')).data.y).toEqual([[900, 700, 400, 50]]);
    expect(bytes.equals(await succeed(workspace.account.get(`${file.path}/download/`)))).toBe(true);
  });

  test('of g-files plays through their times', async () => {
    const file = await upload(zipped(gFiles(7, [1000, 900, 80])));
    expect((await file.json('IP')).data).toEqual({ x: [0.08, 0.9, 1], y: [8e4, 9e5, 1e6] });
    expect((await file.arrays('MEP')).frameCount).toBe(3);
  });

  test('of one file has the graphs of that file', async () => {
    const files = [await upload(zipped({ 'shot.h5': DISCHARGE })), await upload(DISCHARGE)];
    expect(files[0].graphs).toEqual(files[1].graphs);
    expect((await files[0].json('MEP')).data).toEqual((await files[1].json('MEP')).data);
  });

  test('cannot make the server follow a link to another file', () => {
    withArchive(zipped({ a: readFileSync(fixture('pointers.h5')) }), (file) => {
      expect(file.entry('/ip')).toMatchObject({ reason: expect.stringContaining('external link') });
      expect(() => file.array('/kappa').read({ start: [0], count: [5] })).toThrow(
        'external storage',
      );
    });
  });

  test('with a damaged byte is refused or stays sound', () => {
    const zips = [zarrFiles(), gFiles(7, [1, 2])].map((files) => zipOf(files, { deflated }));
    const property = fc.property(fc.constantFrom(...zips), fc.nat(), fc.nat(255), (zip, at, byte) =>
      expectSoundOrRefused(zip.with(at % zip.length, byte)),
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test.each([
  ['a zip that is cut short', zipOf(PULSE).subarray(0, 9000), 'incomplete_file', /truncated/],
  ['an empty zip', zipOf({}), 'unsupported_file_type', /is empty/],
  [
    'two pulses',
    zipOf({ ...inFolder('1', PULSE), ...inFolder('2', PULSE) }),
    'ambiguous_file',
    /1\/core_profiles.h5 and 2 more \(IMAS pulse\), 2\/core_profiles.h5/,
  ],
  [
    'one IDS twice',
    zipOf({ ...PULSE, 'copy.h5': PULSE['magnetics.h5'] }),
    'ambiguous_file',
    /Two of the files hold the IDS "magnetics"/,
  ],
  [
    'a pulse with a truncated file',
    zipOf({ ...PULSE, 'magnetics.h5': PULSE['magnetics.h5'].subarray(0, 5000) }),
    'incomplete_file',
    /^magnetics.h5: The file is incomplete/,
  ],
  [
    'unrelated files',
    zipOf({ 'a.h5': DISCHARGE, 'b.h5': DISCHARGE }),
    'ambiguous_file',
    /not one shot: a.h5, b.h5. Upload each by itself/,
  ],
  [
    'a workbook',
    zipOf({ '[Content_Types].xml': UNKNOWN_FILE, 'xl/workbook.xml': UNKNOWN_FILE }),
    'unsupported_file_type',
    /Excel workbook \(xlsx\)\. Save its table as CSV/,
  ],
  ['a zip in a zip', zipOf({ 'a.zip': zipOf(PULSE) }), 'unsupported_file_type', /Unpack it first/],
  [
    'a store without its hidden files',
    zipOf({ 'a.zarr/ip/0': UNKNOWN_FILE }),
    'incomplete_file',
    /with its hidden files/,
  ],
])('the refusal of %s names the cause', async (_, bytes, code, detail) => {
  const { status, body } = await workspace.account.tryUpload(bytes, 'shot.zip');
  expect([status, body.errors]).toMatchObject([
    400,
    [{ code, detail: expect.stringMatching(detail) }],
  ]);
});

const DESCRIPTORS = '/proc/self/fd';

test.runIf(existsSync(DESCRIPTORS))(
  'what was unpacked is freed when its file is closed, and when its thread is killed',
  async () => {
    const scratch = dirname(scratchPath('unused'));
    const held = () =>
      readdirSync(DESCRIPTORS).filter((descriptor) => {
        const path = `${DESCRIPTORS}/${descriptor}`;
        return existsSync(path) && readlinkSync(path).startsWith(scratch);
      });
    const localPath = scratchFile('shot.zip', zipOf(PULSE, { deflated: true }));
    const reader = new Reader(scratch);
    for (const end of [() => reader.call('closeFile', localPath), () => reader.terminate()]) {
      await reader.run({ localPath, name: 'sources', input: { offset: 0, limit: 1 } });
      expect([held().length, readdirSync(scratch)]).toEqual([1, []]);
      await end();
      expect(held()).toEqual([]);
    }
  },
);
