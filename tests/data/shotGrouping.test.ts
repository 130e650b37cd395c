import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planEntries, separated } from '../../src/data/shots/entries.ts';
import {
  gFile,
  gFiles,
  inFolder,
  pulseFiles,
  UNKNOWN_FILE,
  zarrFiles,
  zipOf,
  type Files,
} from '../support/shots.ts';

function plan(files: Files | [string, Uint8Array][]) {
  const dropped = Array.isArray(files) ? files : Object.entries(files);
  return planEntries(
    dropped.map(([path, content]) => ({ path, content, size: content.length })),
    (content) => ({
      size: content.length,
      read: (at, length) => content.subarray(at, at + length),
    }),
  );
}

const entriesOf = (files: Parameters<typeof plan>[0]) =>
  plan(files).entries.map(({ name, kind, files }) => `${name}: ${kind} of ${files.length}`);

const PULSE = pulseFiles();
const OTHER_PULSE = pulseFiles({ label: 'shot=8;run=1;' });
const P_FILE = Buffer.from('2 psinorm te(KeV) dte/dpsiN\n0 1 0\n1 0.1 0\n');
const untitled = Buffer.from(
  gFile(1, 100)
    .toString()
    .replace(/^.{48}/, 'SOLVER'.padEnd(48)),
);

test.each<[string, Parameters<typeof plan>[0], string[]]>([
  ['loose files of a pulse', PULSE, ['pulse_7.zip: pulse of 3']],
  [
    'two runs of a shot',
    { ...inFolder('db/7/1', PULSE), ...inFolder('db/7/2', PULSE) },
    ['7_1.zip: pulse of 3', '7_2.zip: pulse of 3'],
  ],
  [
    'files of two pulses in one folder',
    { 'a.h5': PULSE['magnetics.h5'], 'b.h5': OTHER_PULSE['core_profiles.h5'] },
    ['a.h5: file of 1', 'b.h5: file of 1'],
  ],
  [
    'one name picked twice',
    [
      ['a.h5', PULSE['magnetics.h5']],
      ['a.h5', PULSE['magnetics.h5']],
    ],
    ['a.h5: file of 1', 'a.h5: file of 1'],
  ],
  [
    'a pulse whose path was spelled in two ways',
    {
      ...pulseFiles({ label: './run' }),
      'magnetics.h5': pulseFiles({ label: '/a/run' })['magnetics.h5'],
    },
    ['pulse.zip: pulse of 3'],
  ],
  ['a store without an extension', inFolder('x/out', zarrFiles()), ['out.zip: zarr of 13']],
  [
    'some groups of a store',
    { ...inFolder('1.zarr/a', zarrFiles()), ...inFolder('1.zarr/b', zarrFiles()) },
    ['1.zarr.zip: zarr of 26'],
  ],
  [
    'g-files of three shots',
    { ...gFiles(1, [100, 200]), ...gFiles(2, [100, 200]), ...gFiles(3, [100]) },
    ['g1.zip: series of 2', 'g2.zip: series of 2', 'g3.00100: file of 1'],
  ],
  [
    'g-files whose titles name the shot',
    { early: gFile(5, 1), late: gFile(5, 2) },
    ['g5.zip: series of 2'],
  ],
  [
    'two reconstructions in one folder',
    { ...gFiles(1, [100, 200]), 'g1.00100_kinetic': gFile(1, 100) },
    ['g1.zip: series of 2', 'g1.00100_kinetic: file of 1'],
  ],
  [
    'two reconstructions in two folders',
    { ...inFolder('x/efit01', gFiles(1, [1, 2])), ...inFolder('x/efit02', gFiles(1, [1, 2])) },
    ['efit01_g1.zip: series of 2', 'efit02_g1.zip: series of 2'],
  ],
  [
    'g-files that name no shot',
    inFolder('scan', { eq_1: untitled, eq_2: untitled, design: untitled }),
    ['scan.zip: series of 2', 'design: file of 1'],
  ],
  [
    'P-files beside g-files',
    { ...gFiles(1, [100]), 'p1.00100': P_FILE, 'p2.00100': P_FILE, 'p2.00200': P_FILE },
    ['g1.zip: series of 2', 'p2.zip: series of 2'],
  ],
  [
    'a zip of two shots',
    { 'all.zip': zipOf({ ...inFolder('a', PULSE), ...gFiles(1, [1, 2]) }, { deflated: true }) },
    ['a.zip: pulse of 3', 'g1.zip: series of 2'],
  ],
  [
    'zips that are one file, or cannot be read',
    {
      'a.npz': zipOf({ 'x.npy': UNKNOWN_FILE, 'y.npy': UNKNOWN_FILE }),
      'b.xlsx': zipOf({ '[Content_Types].xml': UNKNOWN_FILE, 'xl/workbook.xml': UNKNOWN_FILE }),
      'c.zip': zipOf(PULSE).subarray(0, 5000),
    },
    ['a.npz: file of 1', 'b.xlsx: file of 1', 'c.zip: file of 1'],
  ],
])('the entries of %s', (_, files, entries) => {
  expect(entriesOf(files)).toEqual(entries);
});

test('a zip of one shot is sent as it is, or else as its files without master.h5', () => {
  const zip = zipOf({ ...PULSE, README: P_FILE, '__MACOSX/._master.h5': UNKNOWN_FILE });
  const [entry, ...others] = plan({ 'shot.zip': zip }).entries;
  expect([entry.name, entry.zip?.content, others]).toEqual(['shot.zip', zip, []]);
  expect(separated(entry).map(({ name }) => name)).toEqual(['core_profiles.h5', 'magnetics.h5']);
});

test('a note in a folder is left out, and one that is dropped by itself is not', () => {
  const notes = { 'notes.txt': UNKNOWN_FILE, '.DS_Store': UNKNOWN_FILE };
  const { entries, leftOut } = plan({ ...notes, ...inFolder('a', { ...notes, ...PULSE }) });
  expect(entries.map(({ name }) => name)).toEqual(['notes.txt', 'a.zip']);
  expect(leftOut).toEqual(['a/notes.txt']);
});

test('every file is in one entry or is reported as left out, in whatever order they come', () => {
  const all = Object.entries({
    ...inFolder('a', { ...PULSE, ...gFiles(1, [1, 2, 3]), 'p1.00001': P_FILE, README: P_FILE }),
    ...inFolder('a/s', zarrFiles(1)),
    ...inFolder('b', { ...OTHER_PULSE, ...gFiles(2, [1, 2]), x: gFile(2, 1), y: UNKNOWN_FILE }),
  });
  const property = fc.property(fc.shuffledSubarray(all), (files) => {
    const { entries, leftOut } = plan(files);
    const placed = [...entries.flatMap((entry) => entry.files.map(({ path }) => path)), ...leftOut];
    expect(placed.sort()).toEqual(files.map(([path]) => path).sort());
  });
  fc.assert(property, { seed: 1 });
});
