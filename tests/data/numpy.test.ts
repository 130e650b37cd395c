import { expect, test } from 'vitest';
import { npyBytes, npyVector, npzBytes } from '../support/numpy.ts';
import { expectDamageHandled, openBytes, savedBytes, valuesOf } from '../support/openBytes.ts';
import { sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();

const codesOf = (text: string) => Uint32Array.from(text, (letter) => letter.codePointAt(0));

/** Each of the two records has a byte, three bytes of padding, two big-endian shorts and a text. */
const TABLE = npyBytes(
  `[('n', '|u1'), ('', '|V3'), (('Title', "it's ψ"), '>i2', (2,)), ('inner', [('name', '|S2')])]`,
  '(2,)',
  Uint8Array.of(1, 9, 9, 9, 0, 2, 255, 253, 97, 0, 4, 9, 9, 9, 0, 5, 1, 0, 98, 99),
  { version: 3 },
);

const ARRAYS = {
  fortran: npyBytes("'<i4'", '(2L, 3L)', Int32Array.of(1, 4, 2, 5, 3, 6), { fortran: true }),
  big: npyBytes("'>f4'", '(1,)', Buffer.from(Float32Array.of(1.5).buffer).swap32(), { version: 2 }),
  half: npyBytes("'<f2'", '()', Uint16Array.of(0xc100)),
  flags: npyBytes("'|b1'", '(2,)', Uint8Array.of(1, 0)),
  names: npyBytes("'<U2'", '(2,)', codesOf('ψ𝛽a\0')),
  dates: npyBytes("'<M8[ms]'", '(2,)', BigInt64Array.of(1500n, -(2n ** 63n))),
  delays: npyBytes("'<m8[10us]'", '(1,)', BigInt64Array.of(3n)),
  months: npyBytes("'<M8[M]'", '(1,)', BigInt64Array.of(3n)),
  table: TABLE,
  pickled: npyBytes("'|O'", '()', Buffer.from('cos\nsystem\n')),
  phasor: npyBytes("'<c8'", '(1,)', Float32Array.of(1, 2)),
  short: npyBytes("'<f8'", '(1000000000000,)', Float64Array.of(1)),
  'edge/ne [1/m3]': npyVector([7]),
};

test.each([false, true])('every kind of array is read or explained (deflated: %s)', (deflated) => {
  const file = openBytes(npzBytes(ARRAYS, deflated));
  expect(file.source('/fortran').shape).toEqual([2, 3]);
  expect(valuesOf(file, '/fortran')).toEqual([1, 2, 3, 4, 5, 6]);
  expect([file.number('/big'), file.number('/half')]).toEqual([1.5, -2.5]);
  expect(valuesOf(file, '/flags')).toEqual([1, 0]);
  expect(file.container.texts('/names')).toEqual(['ψ𝛽', 'a']);
  expect(valuesOf(file, '/dates')).toEqual([1500, NaN]);
  expect(file.source('/dates').unit().text).toBe('ms since 1970-01-01');
  expect(file.source('/delays').unit().text).toBe('10 µs');
  expect(file.source('/months').problem).toMatch(/weeks to picoseconds/);
  expect(valuesOf(file, '/table/n')).toEqual([1, 4]);
  expect(valuesOf(file, "/table/it's ψ")).toEqual([2, -3, 5, 256]);
  expect(file.container.texts('/table/inner/name')).toEqual(['a', 'bc']);
  expect(file.source('/pickled').problem).toMatch(/pickled.*never loaded/);
  expect(file.source('/phasor').problem).toMatch(/complex/);
  expect(file.source('/short').problem).toMatch(/cut short/);
  expect(file.source('/edge/ne [1∕m3]').unit().text).toBe('1/m3');
});

test('an archive maps itself, with its times in their own unit', async () => {
  const time = npyBytes("'<m8[ms]'", '(3,)', BigInt64Array.of(0n, 100n, 200n));
  const file = await workspace.upload(
    savedBytes(npzBytes({ time, ip_MA: npyVector([1, 2, 3]) }, true)),
  );
  expect((await file.json('IP')).data).toEqual({ x: [0, 0.1, 0.2], y: [1e6, 2e6, 3e6] });
});

test('keys that clash as paths all stay', () => {
  const file = openBytes(
    npzBytes({
      a: npyVector([1]),
      'a/b': npyVector([2]),
      'c/d': npyVector([3]),
      c: npyVector([4]),
    }),
  );
  expect(['/a', '/a∕b', '/c/d', '/c.npy'].map((path) => file.number(path))).toEqual([1, 2, 3, 4]);
});

test('a lone array is one dataset, and a lone table has its fields at the root', () => {
  expect(valuesOf(openBytes(npyVector([1, 2])), '/data')).toEqual([1, 2]);
  expect(valuesOf(openBytes(TABLE), '/n')).toEqual([1, 4]);
  expect(() => openBytes(npyVector([1, 2]).subarray(0, -1))).toThrow(/truncated/);
  expect(() => openBytes(ARRAYS.pickled)).toThrow(/pickled/);
});

test('a deflated array that fails its checksum gives no numbers', () => {
  const bytes = npzBytes({ a: npyVector([1]) }, true);
  const checksumInDirectory = bytes.indexOf('PK\x01\x02') + 16;
  bytes[checksumInDirectory] ^= 1;
  expect(() => openBytes(bytes).number('/a')).toThrow(/damaged/);
});

test.each([
  ['a table', TABLE],
  ['a stored archive', npzBytes(ARRAYS)],
  ['a deflated archive', npzBytes(ARRAYS, true)],
])('damage to %s gives a message', (_name, bytes) => expectDamageHandled(bytes));
