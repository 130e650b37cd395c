import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isGeqdsk } from '../../src/data/efit/geqdskHeader.ts';
import { sizesIn } from '../../src/data/efit/geqdskTitle.ts';
import { NumberReader } from '../../src/data/efit/numberReader.ts';
import { equilibrium, geqdskText, scientific, type Dialect } from '../support/efitText.ts';
import { graphsOfText, textFile } from './efitSupport.ts';
import { expectClose, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const given = equilibrium();
const text = geqdskText();

function expectEquilibrium(graphs: ReturnType<typeof graphsOfText>, hasOutlines = true) {
  const close = (actual: unknown, expected: unknown) => expectClose(actual, expected, 1e-8);
  const { r, z, values } = graphs.frame('MEP');
  close(r, given.r);
  close(z, given.z);
  close(values, given.psi);
  close(['PSI_AXIS', 'PSI_BOUNDARY'].map(graphs.value), given.levels);
  close(
    ['R_AXIS', 'Z_AXIS', 'Q0', 'Q95', 'BT', 'RBT'].map(graphs.value),
    [1.7, 0.1, 1, 3.85, 2, 3.4],
  );
  close(graphs.value('IP'), 8e5);
  const profiles = { Q: 'q', PRESSURE: 'pres', F: 'fpol', PPRIME: 'pprime', FFPRIME: 'ffprim' };
  for (const [key, name] of Object.entries(profiles)) {
    close(graphs.line(key).x, given.psiN);
    close(graphs.line(key).y, given[name]);
  }
  const outlines = { MCE: [given.axis], PBP: given.boundary, TCL: given.limiter };
  for (const [key, points] of Object.entries(outlines)) {
    expect(graphs.keys.includes(key)).toBe(hasOutlines || key === 'MCE');
    if (!graphs.keys.includes(key)) continue;
    const { x, y } = graphs.line(key);
    close(
      [...x].map((radius, i) => [radius, y[i]]),
      points,
    );
  }
}

function swap(header: number[], one: number, another: number) {
  header.splice(another, 1, ...header.splice(one, 1, header[another]));
}

const DIALECTS: Record<string, Dialect> = {
  'the columns of EFIT': {},
  'sizes out of their columns': { firstLine: (nw, nh) => `design case 3 ${nw} ${nh}` },
  'nothing but the sizes': { firstLine: (nw, nh) => `${nw} ${nh}` },
  'a title that touches the sizes': { firstLine: (nw, nh) => `${'x'.repeat(51)}3  ${nw}  ${nh}` },
  'a fourth integer': { firstLine: (nw, nh) => `CHEASE 20230721 3 ${nw} ${nh} 11` },
  'words after the sizes': { firstLine: (nw, nh) => `run 7 0 ${nw} ${nh} by hand` },
  'a comment before the title': { firstLine: (nw, nh) => `\n# ψ of my case\n 0 ${nw} ${nh}` },
  'no first line': { firstLine: () => '' },
  'plus signs': { write: (value) => scientific(value, { letter: 'e' }).replace(' ', '+') },
  'D exponents': { write: (value) => scientific(value, { letter: 'D' }) },
  'exponents without a letter': {
    write: (value) => scientific(value, { letter: '', exponentDigits: 3 }),
  },
  'positive numbers that touch': { write: (value) => scientific(value).trim() },
  'three digits in exponents that touch': {
    write: (value) => scientific(value, { exponentDigits: 3 }).trim(),
  },
  'no zero before the point': {
    write: (value) => scientific(value * 10).replace(/(\d)\./, '.$1'),
  },
  'wide fields': { write: (value) => scientific(value, { digits: 17 }).padStart(26), perLine: 3 },
  'free format': { write: (value) => `${value}\t`, perLine: 7, counts: (a, b) => `${a} ${b}` },
  'a number on each line': { write: String, perLine: 1, counts: (a, b) => `${a}\n${b}` },
  commas: { write: (value) => `${value}, `, counts: (a, b) => `${a}, ${b}` },
  'lines that are filled with zeros': {
    pad: (values) => [...values, 0, 0, 0, 0].slice(0, 5 * Math.ceil(values.length / 5)),
  },
  'zeroed repeats': { edit: (header) => header.fill(0, 11) },
  'zeroed first levels': { edit: (header) => header.fill(0, 7, 9) },
  'a zeroed first axis': { edit: (header) => header.fill(0, 5, 7) },
  'swapped first levels': { edit: (header) => swap(header, 7, 8) },
  'swapped repeats': { edit: (header) => swap(header, 11, 17) },
  'X-points in the unused slots': { edit: (header) => header.splice(18, 2, 1.4, -1.1) },
  namelists: { tail: ['    0 0.170000000E+01    0', ' &OUT1', ' ISHOT = 4101,', ' /', '   KIM'] },
};

test.each(Object.entries(DIALECTS))('a G-EQDSK with %s is read', (_, dialect) => {
  expectEquilibrium(graphsOfText(geqdskText(given, dialect)));
});

test.each([
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['CR', text.replaceAll('\n', '\r')],
  ['a byte order mark', `\ufeff${text}`],
  ['no last line end', text.trimEnd()],
  [
    'outlines that are padded',
    geqdskText({ ...given, boundary: [...given.boundary, [0, 0], [0, 0]] }),
  ],
])('a G-EQDSK that was saved with %s is read', (_, saved) => {
  expectEquilibrium(graphsOfText(saved));
});

test.each([
  ['ends after q', geqdskText(given, { endsAfterQ: true })],
  ['has a namelist after q', geqdskText(given, { endsAfterQ: true, tail: [' &OUT1 /'] })],
  ['counts no points', geqdskText({ ...given, boundary: [], limiter: [] }).trimEnd()],
  ['has one point of each', geqdskText({ ...given, boundary: [[0, 0]], limiter: [[1, 1]] })],
  [
    'has swapped levels too',
    geqdskText(given, { endsAfterQ: true, edit: (header) => swap(header, 7, 8) }),
  ],
])('a G-EQDSK that %s has no outlines', (_, saved) => {
  expectEquilibrium(graphsOfText(saved), false);
});

test('NaN, infinity and asterisks are gaps that move no other value', () => {
  const marks = { 101: '*'.repeat(16), 102: 'NaN'.padStart(16), 103: '-Infinity'.padStart(16) };
  const q = given.q.with(1, 101).with(2, 101).with(3, 102).with(16, 103);
  const write = (value: number) => marks[value] ?? scientific(value);
  const graphs = graphsOfText(geqdskText({ ...given, q }, { write }));
  expect([...graphs.line('Q').y]).toEqual(q.map((value) => (value > 100 ? NaN : value)));
  expect(graphs.keys).toContain('TCL');
  expect(graphs.keys).not.toContain('Q95');
});

test('zeros that stand for a missing profile give no graph', () => {
  const zeros = given.q.map(() => 0);
  const { keys } = graphsOfText(geqdskText({ ...given, q: zeros, pprime: zeros, ffprim: zeros }));
  expect(keys.filter((key) => /^Q|PRIME|PRESSURE/.test(key))).toEqual(['PRESSURE']);
});

test('p′ and FF′ are served per Wb/rad, whatever they and the flux were divided by', () => {
  const whole = equilibrium({ cocos: 11 });
  for (const flux of [given, whole]) {
    for (const { pprime, ffprim } of [given, whole]) {
      expectEquilibrium(graphsOfText(geqdskText({ ...flux, pprime, ffprim })));
    }
  }
  const pprime = given.pprime.map((value) => value * 4e-7 * Math.PI);
  expect(graphsOfText(geqdskText({ ...given, pprime })).keys).not.toContain('PPRIME');
});

test.each([
  ['  EFITD    09/07/90      # 66832 ,2384ms', 2.384],
  ['  EFITD    09/07/90      # 66832  -100ms', -0.1],
  ['  EFITD    09/07/90      # 66832     0ms', 0],
  ['  EFITD    09/07/90      # 66832  ****ms', 12.5],
  ['EFIT++ 03/10/2019 #29880 0.2500s', 0.25],
  ['TRXPL 27May2021 t~ 2.50000', 2.5],
  ['LIUQE #61400 t=0.4000', 0.4],
  ['shot 7 time = 12.5 ms', 0.0125],
  ['t=1.5E+00 s', 1.5],
  ['FREEGS     29/12/2026        # 0  0ms', undefined],
  ['  SCENE 20200623      : 115623.1   RUN: 5s', undefined],
  ['case t=2100', undefined],
])('the title "%s" gives the time %s', (title, time) => {
  const graphs = graphsOfText(geqdskText(given, { title, tail: [' &OUT1', ' ITIME = 12500 /'] }));
  expect(graphs.times('MEP')?.[0]).toBe(time);
});

test('sizes of four digits may touch', () => {
  expect(sizesIn(`${'EFIT'.padEnd(48)}   0 5131025`)[0]).toEqual({ nw: 513, nh: 1025 });
});

test('a number is read exactly as the language reads it', () => {
  const property = fc.property(fc.double({ noNaN: true }), fc.nat(20), (value, digits) => {
    const written = value.toExponential(digits);
    const expected = Number.isFinite(Number(written)) ? Number(written) + 0 : NaN;
    expect(new NumberReader(written).next()).toBe(expected);
  });
  fc.assert(property, { seed: 18, numRuns: 2000 });
});

const lines = text.split('\n');

test.each([
  ['ends in its header', lines.slice(0, 3).join('\n'), /cut short.*the header/],
  ['ends in its second line', text.slice(0, 100), /cut short.*the header/],
  ['has a word in its header', text.replace(/8\.0+E\+05/, '?'), /line 4 has "\?.*the header/],
  ['ends in its map', text.slice(0, 4000), /cut short.*flux map of 17 × 19/],
  ['ends in its last number', text.slice(0, -5), /cut short.*limiter/],
  ['lacks a line', lines.toSpliced(40, 1).join('\n'), /damaged.*grid of 17 × 19/],
  ['has a word in it', lines.with(40, ' oops').join('\n'), /line 41 has "oops".*flux map/],
  ['states too small a grid', text.replace('  17  19', '  17  17'), /grid of 17 × 17/],
  ['states a huge grid', text.replace('  17  19', ' 9999 9999'), /the limit is 2,097,152/],
  ['is followed by another', text + text, /several G-EQDSKs/],
  ['has a Latin-1 title', Buffer.from(text.replace('EFITD', 'Ampère'), 'latin1'), /not UTF-8/],
  ['is too large', text + ' '.repeat(2 ** 25), /at most 32 MiB/],
])('a G-EQDSK that %s is refused with the cause', (_, saved, message) => {
  expect(() => graphsOfText(saved)).toThrow(message);
});

test('a table of numbers is not taken for a G-EQDSK', () => {
  const tables = fc.record({
    title: fc.constantFrom('', '# shot 4101 17 19', '0 1 2 3 4 5', 't ip a b c', 'run 3 65 65'),
    width: fc.integer({ min: 2, max: 8 }),
    separator: fc.constantFrom(' ', '  ', ',', '\t'),
    values: fc.array(fc.integer({ min: -30, max: 300 }), { minLength: 64, maxLength: 64 }),
  });
  const property = fc.property(tables, ({ title, width, separator, values }) => {
    const rows = Array.from({ length: 8 }, (_, row) => [
      (row + 1) / 10,
      ...values.slice(row * 8, row * 8 + width - 1).map((value) => value / 7),
    ]);
    const body = rows.map((row) => row.map((value) => scientific(value)).join(separator));
    expect(isGeqdsk([title, ...body].join('\n'))).toBe(false);
  });
  fc.assert(property, { seed: 18, numRuns: 3000 });
});

test('an uploaded G-EQDSK is served with its time, its convention and an assumed flux', async () => {
  const title = 'COCOS=11 #4101 450ms';
  const file = await workspace.upload(textFile(geqdskText(equilibrium({ cocos: 11 }), { title })));
  expect(file.convention).toMatchObject({ cocos: [11], stated_cocos: 11 });
  expect((await file.json('IP')).data).toEqual({ x: [0.45], y: [8e5] });
  const map = await file.json('MEP');
  expectClose(map.data.y, given.psi, 1e-8);
  expect(map.assumed_units).toEqual(['y']);
});
