import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { openEfitSeries } from '../../src/data/efit/series.ts';
import { aeqdskText, efitTitle, equilibrium, geqdskText, peqdskText } from '../support/efitText.ts';
import { graphsOfSeries } from './efitSupport.ts';
import { expectClose } from './support.ts';

const gFile = (title: string, ip = 8e5) => geqdskText(equilibrium({ ip }), { title });
const at = (milliseconds: number, ip?: number) => gFile(efitTitle(4101, milliseconds), ip);
const currentOf = (graphs: ReturnType<typeof graphsOfSeries>) => {
  const [{ x, y }] = graphs.traces('IP');
  return [[...x], [...y]];
};

test.each([
  [
    'their titles',
    { a: at(1000, 3e5), b: at(900, 2e5), 'g4101.00007': at(80, 1e5) },
    [0.08, 0.9, 1],
  ],
  [
    'their names',
    {
      'efit/g004101.02100_500': gFile('none', 3e5),
      'efit/g004101.02100': gFile('none', 2e5),
      'efit/g004101.950.txt': gFile('none', 1e5),
    },
    [0.95, 2.1, 2.1005],
  ],
  [
    'their titles and the microseconds of their names',
    { 'g4101.00005_250': at(5, 1e5), 'g4101.00005_750': at(5, 2e5), 'g4101.00006': at(6, 3e5) },
    [0.00525, 0.00575, 0.006],
  ],
  [
    'their names, if all repeat one title',
    { 'g4101.00030': at(1, 3e5), 'g4101.00020': at(1, 2e5), 'g4101.00010': at(1, 1e5) },
    [0.01, 0.02, 0.03],
  ],
])('g-files are played by the times in %s', (_, files, times) => {
  const graphs = graphsOfSeries(files);
  expect(currentOf(graphs)).toEqual([times, [1e5, 2e5, 3e5]]);
  expect([...graphs.times('MEP')]).toEqual(times);
  expectClose(graphs.frame('MEP', 2).values, equilibrium({ ip: 3e5 }).psi, 1e-8);
  expect(graphs.times('TCL')).toBeUndefined();
});

test('g-files without times are steps in the natural order of their names', () => {
  const title = 'FREEGS     29/12/2026        # 0  0ms';
  const graphs = graphsOfSeries({ case10: gFile(title, 2e5), case9: gFile(title, 1e5) });
  expect(currentOf(graphs)).toEqual([
    [0, 1],
    [1e5, 2e5],
  ]);
  expect(graphs.axes('IP').x).toMatchObject({ unit: 'step', label: 'Equilibrium' });
});

test('each g-file keeps its own grid and outlines', () => {
  const coarse = equilibrium();
  const fine = equilibrium({ nodes: 33, r0: 1.8 });
  const all = [
    { ...coarse, boundary: coarse.boundary.filter((_, i) => i % 2 === 0) },
    { ...fine, limiter: fine.limiter.slice(1) },
    { ...coarse, boundary: [] },
  ];
  const graphs = graphsOfSeries(
    Object.fromEntries(all.map((each, i) => [i, geqdskText(each, { title: efitTitle(1, i) })])),
  );
  all.forEach((given, index) => {
    const { r, z, values } = graphs.frame('MEP', index);
    expectClose([...r, ...z, ...values], [given.r, given.z, given.psi], 1e-8);
    expectClose([...graphs.line('Q', index).x], given.psiN);
    expectClose(graphs.line('PPRIME', index).y, given.pprime, 1e-8);
    expectClose(
      graphs.line('PBP', index).y,
      given.boundary.map(([, height]) => height),
      1e-8,
    );
    expect([...graphs.line('TCL', index).x]).toEqual(given.limiter.map(([radius]) => radius));
  });
});

test('each file is read once, and again only when its map is first asked for', () => {
  const names = ['g4101.00100', 'g4101.00200', 'g4101.00300'];
  const reads: string[] = [];
  const read = (name: string) => {
    reads.push(name);
    return Buffer.from(gFile('none'));
  };
  const container = openEfitSeries(names.map((name) => ({ name, read: () => read(name) })));
  container.array('/geqdsk/qpsi').read({ start: [0, 0], count: [3, 17] });
  const maps = container.array('/geqdsk/psirz');
  const corner = () => maps.read({ start: [1, 18, 15], count: [1, 1, 2] });
  expectClose(corner(), equilibrium().psi.slice(-2), 1e-8);
  corner();
  expect(reads).toEqual([...names, 'g4101.00200']);
});

test('an open series does not keep the bytes of its files', async () => {
  const handedOut: WeakRef<Buffer>[] = [];
  function read() {
    const bytes = Buffer.from(gFile('none'));
    handedOut.push(new WeakRef(bytes));
    return bytes;
  }
  const container = openEfitSeries(['a', 'b', 'c'].map((name) => ({ name, read })));
  setFlagsFromString('--expose-gc');
  // A weak reference holds its target until the current job has ended.
  await setImmediate();
  runInNewContext('gc')();
  expect(handedOut.map((bytes) => bytes.deref())).toEqual([undefined, undefined, undefined]);
  expect(container.shape('/geqdsk/psirz')).toEqual([3, 19, 17]);
});

test.each([
  [{ a: at(1), b: gFile(efitTitle(4102, 2)) }, 'several shots, 4101 (a) and 4102 (b)'],
  [{ 'g1.00100': gFile('none'), 'g2.00200': gFile('none') }, 'several shots, 1 (g1.00100) and 2'],
  [{ a: at(1), b: at(2), c: at(2) }, 'b and c are both at 0.002 s'],
  [{ a: at(1), b: gFile('none') }, 'b gives no time, but a does'],
  [{ a: at(1), b: at(2).slice(0, 3000) }, 'b: The file is cut short'],
])('g-files that make no series are refused with the cause, case %#', (files, message) => {
  expect(() => graphsOfSeries(files)).toThrow(message);
});

const pFile = (te: number, points = 5) => peqdskText([['te(KeV)', te, points]]);
const gFiles = { 'g4101.00100': at(100), 'g4101.00200': at(200) };

test('A- and P-files join the g-files of their shot, each with its own times', () => {
  const graphs = graphsOfSeries({
    ...gFiles,
    'a4101.00100': aeqdskText([{ time: 100, ip: 5 }]),
    'a4101.00300': aeqdskText([{ time: 300, ip: 5 }]),
    'a9999.00200': aeqdskText([{ time: 200 }], 9999),
    'p4101.00150': pFile(2),
    'p4101.00250': pFile(3, 9).replace('KeV', 'keV'),
    'k4101.00100': ' &IN1 ISHOT = 4101 /',
  });
  expect(currentOf(graphs)).toEqual([
    [0.1, 0.2],
    [8e5, 8e5],
  ]);
  expect([...graphs.traces('LI')[0].x]).toEqual([0.1, 0.3]);
  expect([...graphs.times('TE')]).toEqual([0.15, 0.25]);
  expect([0, 1].map((index) => graphs.line('TE', index).y.at(-1))).toEqual([1000, 1500]);
});

test.each([
  [{ 'a4101.00100': aeqdskText().slice(0, 500) }, 'A-files: a4101.00100: The file is cut short'],
  [{ 'p7.00100': pFile(2) }, 'P-files: They are of another shot'],
  [{ 'p4101.00100': pFile(2), 'p4101.00200': pFile(2).replace('KeV', 'eV') }, 'different units'],
  [{ profiles: pFile(2) }, 'P-files: No times say'],
  [{ 'p4101.00100': pFile(2), 'p4101.00100_b': pFile(3) }, 'are both at 0.1 s'],
])('files that cannot join are left out with the cause, case %#', (others, reason) => {
  const graphs = graphsOfSeries({ ...gFiles, ...others });
  expect(graphs.keys.filter((key) => ['MEP', 'TE', 'LI'].includes(key))).toEqual(['MEP']);
  expect(graphs.file.container.texts('/left_out')).toEqual([expect.stringContaining(reason)]);
});

test('one P-file joins one g-file without a time', () => {
  expect(graphsOfSeries({ eqdsk: gFile('none'), profiles: pFile(2) }).line('TE').y[0]).toBe(2000);
});
