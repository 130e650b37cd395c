import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attempt, DataError } from '../../src/data/errors.ts';
import { mapAutomatically } from '../../src/data/mapping/automatic.ts';
import type { OpenFile } from '../../src/data/sources/openFile.ts';
import { readAll, sizeOf } from '../../src/data/sources/sourceArray.ts';
import {
  aeqdskText,
  equilibrium,
  gacodeText,
  geqdskText,
  inputProfilesText,
  peqdskText,
} from '../support/efitText.ts';
import { graphsOfText, openText } from './efitSupport.ts';
import { expectClose } from './support.ts';

function expectValues(graphs: ReturnType<typeof graphsOfText>, values: Record<string, number>) {
  for (const [key, value] of Object.entries(values)) {
    expect(graphs.value(key) / value, key).toBeCloseTo(1, 9);
  }
}

test.each([
  ['three and one chords', {}],
  ['five and two chords', { chords: [5, 2] }],
  ['no radial chord', { chords: [2, 0] }],
  ['the form before 1997', { isOld: true }],
])('an A-EQDSK with %s is served in SI units', (_, slice) => {
  const graphs = graphsOfText(aeqdskText([slice]));
  expectValues(graphs, { IP: 8e5, BT: -2, RBT: -3.4, Q0: 1.1, Q95: 3.8, LI: 0.9, W: 4e5 });
  expectValues(graphs, { BETA_T: 0.015, BETA_P: 0.6, BETA_N: (1.5 * 0.5 * 2.125) / 0.8 });
  expectValues(graphs, { R_GEO: 1.6, A_MINOR: 0.5, KAPPA: 1.6, DELTA: 0.4, DIVERTED: 1 });
  expectValues(graphs, { R_AXIS: 1.72, Z_AXIS: 0.05, R_CENTROID: 1.68, Z_CENTROID: 0.04 });
  expectValues(graphs, { VOLUME: 13, PLASMA_AREA: 1.2, PSI_AXIS: 0.3, PSI_BOUNDARY: 0.02 });
  expectValues(graphs, { TAU_E: 0.12, VLOOP: 0.8, NE_AVG: 3e19 });
  expect([graphs.line('XP1PE').x[0], graphs.line('XP1PE').y[0]]).toEqual([1.4, -1.1]);
  expect(graphs.traces('NE_AVG').map(({ x }) => x[0])).toEqual([0.45]);
  expect(graphs.keys.filter((key) => /XP2PE|DIAMAGNETIC/.test(key))).toEqual([]);
  expect(graphs.keys.includes('P_NBI') && graphs.value('P_NBI')).toBe(!slice.isOld && 2.5e6);
});

const SLICES = [
  { time: 100.5, ip: 1e5 },
  { time: 200, flags: [0, 0] },
  { time: 300, flags: [1, 9] },
  { time: 12_500, ip: 4e5 },
];

test.each([
  ['share a header', aeqdskText(SLICES)],
  ['were joined end to end', SLICES.map((slice) => aeqdskText([slice])).join('')],
])('slices of an A-EQDSK that %s make a trace, with gaps where EFIT failed', (_, text) => {
  const [{ x, y }] = graphsOfText(text).traces('IP');
  expect([...x]).toEqual([0.1005, 0.2, 0.3, 12.5]);
  expect([...y]).toEqual([1e5, NaN, NaN, 4e5]);
});

test('a failed fit, and a volume that is not in cm³, are only suggested', () => {
  const failed = graphsOfText(aeqdskText([{ flags: [0, 4] }]));
  expect(failed.keys).toEqual([]);
  expect(failed.file.proposalsFor('IP')[0].doubt).toMatch(/flagged an error/);
  expect(graphsOfText(aeqdskText([{ volume: 13 }])).keys).not.toContain('VOLUME');
});

const P_FILE = peqdskText([
  ['ne(10^20/m^3)', 0.5],
  ['te(KeV)', 3, 9],
  ['ni()', 0.4],
  ['ti(eV)', 2000],
  ['ptot(KPa)', 0],
  ['kpol(km/s/T)', 1],
]);

test.each([
  ['as it is written', P_FILE],
  ['without derivatives', P_FILE.replaceAll(/ +-\S+$/gm, '')],
])('each profile of a P-file, %s, has its own grid and unit', (_, text) => {
  const graphs = graphsOfText(text);
  const onAxis = graphs.keys.map((key) => [key, graphs.line(key).y[0]]);
  expect(Object.fromEntries(onAxis)).toEqual({ NE: 5e19, TE: 3000, NI: 4e19, TI: 2000 });
  expect([graphs.line('TE').x[1], graphs.line('NE').x[1]]).toEqual([0.125, 0.25]);
  expect(Object.values(graphs.axes('TE')).map(({ label }) => label)).toContain('$\\psi_N$');
  expect(graphs.times('TE')).toBeUndefined();
  expect([...readAll(graphs.file.source('/peqdsk/ion_A'))]).toEqual([12, 2]);
});

test.each([
  ['input.gacode', gacodeText(), ['D', 'C']],
  ['input.gacode without units', gacodeText().replaceAll(/ \|.*/g, ''), ['D', 'C']],
  ['input.profiles', inputProfilesText(), ['D']],
])('%s keeps its signs, and its fast ions have no temperature', (_, text, ions) => {
  const graphs = graphsOfText(text);
  expectValues(graphs, { IP: -8e5, BT: 2, RBT: 3.4, Q0: -1, Q95: -3.8, TE_AXIS: 3000 });
  expectClose(graphs.line('TE').y, [3000, 1500, 80]);
  expectClose(graphs.line('NE').y, [5e19, 4e19, 1e19]);
  expectClose(graphs.line('PSI_PROFILE').y, [0, -0.1, -0.2]);
  expect(graphs.frame('TI').series.map(({ name }) => name)).toEqual(ions);
  expect(Object.values(graphs.axes('TE')).map(({ label }) => label)).toContain('$\\rho_{tor}$');
  expect(graphs.file.layout.statedCocos!(graphs.file)).toBe(2);
});

test('input.gacode has a time, a density for each ion, and no graph of zeros', () => {
  const graphs = graphsOfText(gacodeText());
  expect([...graphs.times('NI')]).toEqual([0.45]);
  const densities = graphs.frame('NI').series.map(({ name, y }) => [name, y[0]]);
  expect(Object.fromEntries(densities)).toEqual({ D: 4e19, C: 1e18, 'D (fast)': 4e18 });
  expectValues(graphs, { A_MINOR: 0.5 });
  expect(graphs.keys).not.toContain('J_BS');
});

const withoutLine = (text: string, line: number) => text.split('\n').toSpliced(line, 1).join('\n');

test.each([
  [aeqdskText().slice(0, 900), /cut short/],
  [aeqdskText().replace('SNB   3', 'SNB   2'), /damaged/],
  [withoutLine(aeqdskText(), 5), /damaged/],
  [aeqdskText([{ chords: [5, 2] }]).replace('SNB   5', 'SNB   3'), /counts of the signals/],
  [aeqdskText([{}, {}]), /Two slices of this file are both at 0.45 s/],
  [P_FILE.slice(0, 300), /cut short.*profile te/],
  [withoutLine(P_FILE, 3), /line 6 has "psinorm.*profile ne/],
  [P_FILE + peqdskText([['te(KeV)', 1]]), /two profiles of te/],
  [gacodeText().slice(0, -4), /cut short.*values of te/],
  [withoutLine(gacodeText(), -3), /lacks some values of te/],
  [withoutLine(inputProfilesText(), -3), /lacks some values of Ti_1/],
])('a damaged file is refused with the cause, case %#', (text, message) => {
  expect(() => openText(text)).toThrow(message);
});

const SEEDED = { seed: Number(process.env.SEED ?? 18), numRuns: Number(process.env.ROUNDS ?? 100) };
const SOUND = {
  'G-EQDSK': geqdskText(equilibrium({ nodes: 9 })),
  'A-EQDSK': aeqdskText([{}, { time: 500 }]),
  'P-file': P_FILE,
  'input.gacode': gacodeText(),
  'input.profiles': inputProfilesText(),
};
const PIECES = [
  '',
  '',
  '\n',
  ' ',
  '#',
  '-',
  '.',
  'E',
  '0',
  '999999999',
  '1e999',
  '****',
  'NaN',
  '|',
];

test.each(Object.entries(SOUND))('a mutated %s is refused, or else is sound', (_, sound) => {
  const position = fc.oneof(fc.nat(200), fc.nat(sound.length));
  const edit = fc.tuple(position, fc.constantFrom(0, 1, 5, 80, 1e5), fc.constantFrom(...PIECES));
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
    const text = edits.reduce(
      (before, [at, removed, piece]) => before.slice(0, at) + piece + before.slice(at + removed),
      sound,
    );
    const file = attempt(() => openText(text));
    if (file instanceof DataError) return;
    for (const source of file.container.paths().flatMap((path) => file.usable(path) ?? [])) {
      expect(readAll(source).length).toBe(sizeOf(source));
    }
    mapAutomatically(file);
  });
  fc.assert(property, SEEDED);
});

function valuesByPath(file: OpenFile) {
  const sources = file.container.paths().flatMap((path) => file.usable(path) ?? []);
  return new Map(sources.map((source) => [source.path, readAll(source)]));
}

test.each(Object.entries(SOUND))('%s, cut short, never gives another value', (_, sound) => {
  const whole = openText(sound);
  const expected = valuesByPath(whole);
  const lengths = fc.oneof(
    fc.nat(sound.length),
    fc.nat(40).map((cut) => sound.length - cut),
  );
  const property = fc.property(lengths, (length) => {
    const file = attempt(() => openText(sound.slice(0, length)));
    if (file instanceof DataError || file.layout !== whole.layout) return;
    for (const [path, values] of valuesByPath(file)) {
      // Nothing shows that a P-file's last slope or ion mass lacks digits, and no graph has them.
      if (/dpsiN|ion_/.test(path)) continue;
      const wrong = values.findIndex(
        (value, i) => !Number.isNaN(value) && value !== expected.get(path)![i],
      );
      expect(wrong, path).toBe(-1);
    }
  });
  fc.assert(property, SEEDED);
});
