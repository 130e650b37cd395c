import { expect, test } from 'vitest';
import { matlabBytes, type MatlabValue } from '../support/matlab5.ts';
import { expectDamageHandled, openBytes, savedBytes, valuesOf } from '../support/openBytes.ts';
import { fixture, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();

const FORMS = [false, true].flatMap((bigEndian) =>
  [false, true].map((compressed) => ({ bigEndian, compressed })),
);

const VARIABLES: Record<string, MatlabValue> = {
  matrix: { data: [1, 2, 3, 4, 5, 6], size: [2, 3] },
  narrow: { data: [255, 7], size: [1, 2], storage: 'uint8' },
  counts: { data: [-3], size: [1, 1], className: 'int16', storage: 'int16' },
  names: { rows: ['PF1', 'ψ2 '] },
  labels: { cell: ['a', '', 'bcd'] },
  shot: { structs: [{ nothing: null, ip: { structs: [{ data: [1, 2], units: 'kA' }] } }] },
  slices: {
    structs: [
      { t: [0], te: [3, 2] },
      { t: [1], te: [5, 4, 1] },
    ],
  },
  phasor: { data: [1], size: [1, 1], isComplex: true },
  links: { data: [1], size: [1, 1], className: 'sparse' },
  rows: { objectOfClass: 'table' },
  last: [9],
};

test.each(FORMS)('every kind of variable is read or explained: %o', (form) => {
  const file = openBytes(matlabBytes(VARIABLES, form));
  expect(file.source('/matrix').shape).toEqual([3, 2]);
  expect(valuesOf(file, '/matrix')).toEqual([1, 2, 3, 4, 5, 6]);
  expect([file.source('/narrow').type, valuesOf(file, '/narrow')]).toEqual(['float64', [255, 7]]);
  expect([file.source('/counts').type, file.number('/counts')]).toEqual(['int16', -3]);
  expect(file.container.texts('/names')).toEqual(['PF1', 'ψ2']);
  expect(file.container.texts('/labels')).toEqual(['a', '', 'bcd']);
  expect(file.source('/shot/nothing').problem).toBe('it is empty');
  expect(file.source('/shot/ip/data').unit()).toEqual({ text: 'kA' });
  expect(valuesOf(file, '/slices/t')).toEqual([0, 1]);
  expect(valuesOf(file, '/slices/te')).toEqual([3, 2, NaN, 5, 4, 1]);
  expect(file.source('/phasor').problem).toMatch(/complex/);
  expect(file.source('/links').problem).toMatch(/sparse/);
  expect(file.source('/rows').problem).toMatch(/object of class table/);
  expect(file.number('/last')).toBe(9);
});

test('the same variables give the same graph as they do in version 7.3', async () => {
  const column = (data: number[]) => ({ data, size: [data.length, 1] });
  const variables = {
    te: { cell: [0, 1, 2, 3, 4].map((i) => column([3 + i, 2, 1])) },
    te_units: 'keV',
    time: column([0, 0.25, 0.5, 0.75, 1]),
    rho: [0, 0.5, 1],
  };
  const old = await workspace.upload(savedBytes(matlabBytes(variables, { compressed: true })));
  const recent = await workspace.upload(fixture('cells.mat'));
  expect((await old.json('TE')).data).toEqual((await recent.json('TE')).data);
  expect((await old.mapping('TE')).mapping).toEqual((await recent.mapping('TE')).mapping);
});

test('a variable that is larger than the cache is read forwards and backwards', () => {
  const data = new Float64Array(2.5e6).map((_, i) => i);
  const bytes = matlabBytes({ a: { data, size: [1000, 2500] } }, { compressed: true });
  const source = openBytes(bytes).source('/a');
  for (const row of [2499, 0, 1, 2200, 300]) {
    expect(source.read({ start: [row, 0], count: [1, 1000] })).toEqual(
      data.slice(row * 1000, (row + 1) * 1000),
    );
  }
});

test('a compressed variable that fails its checksum gives no numbers, and the others stay usable', () => {
  const bytes = matlabBytes({ good: [1], bad: [2] }, { compressed: true });
  bytes[bytes.length - 1] ^= 1;
  const file = openBytes(bytes);
  expect(file.number('/good')).toBe(1);
  expect(() => file.number('/bad')).toThrow(/compressed data is damaged/);
});

test('a cell of too many members and a struct nested too deep are listed with the cause', () => {
  let deep: MatlabValue = [1];
  for (let level = 0; level < 100; level++) deep = { structs: [{ a: deep }] };
  const many = { cell: Array.from({ length: 30_000 }, () => null) };
  const file = openBytes(matlabBytes({ many, deep, last: [9] }));
  expect(file.source('/many').problem).toMatch(/30,000 members are too many/);
  expect(file.source(file.container.paths().findLast((path) => path.length > 100)).problem).toMatch(
    /nested/,
  );
  expect(file.number('/last')).toBe(9);
});

test.each([false, true])(
  'a file that is cut short is called truncated (compressed: %s)',
  (compressed) => {
    const bytes = matlabBytes({ a: [1, 2, 3] }, { compressed });
    for (const length of [20, 130, bytes.length - 1]) {
      expect(() => openBytes(bytes.subarray(0, length))).toThrow(/truncated/);
    }
  },
);

test('version 4 is named', () => {
  const header = Buffer.from(Int32Array.of(0, 1, 1, 0, 3).buffer);
  const bytes = Buffer.concat([header, Buffer.from('ip\0'), Buffer.alloc(8)]);
  expect(() => openBytes(bytes)).toThrow(/MATLAB v4.*-v7/);
});

test.each([false, true])('damage gives a message (compressed: %s)', (compressed) => {
  expectDamageHandled(matlabBytes(VARIABLES, { compressed }));
});
