/** Writes the text files of EFIT and GACODE, in the dialects of their many writers. */
import { ellipticPlasma } from './ellipticPlasma.ts';
import { linspace } from './hdf5Discharge.ts';

/** Writes a number as Fortran's `e16.9` does, or with another letter and count of digits. */
export function scientific(value: number, { digits = 9, letter = 'E', exponentDigits = 2 } = {}) {
  const [mantissa, exponent] = value.toExponential(digits).split('e');
  const power = exponent[0] + exponent.slice(1).padStart(exponentDigits, '0');
  return `${value < 0 ? '' : ' '}${mantissa}${letter}${power}`;
}

const inColumns = (width: number, ...values: number[]) =>
  values.map((value) => String(value).padStart(width)).join('');

function block(values: number[], write = (value: number) => scientific(value), perLine = 5) {
  return Array.from({ length: Math.ceil(values.length / perLine) }, (_, line) =>
    values
      .slice(line * perLine, (line + 1) * perLine)
      .map((value) => write(value))
      .join(''),
  );
}

/** Returns the contents of a G-EQDSK. Its map is off the midplane, so that no mirror image equals it. */
export function equilibrium(options: Parameters<typeof ellipticPlasma>[0] = {}) {
  const { tree } = ellipticPlasma({ nodes: 17, ...options });
  const of = (name: string) => tree[name].data;
  const up = (heights: number[]) => heights.map((z) => z + 0.1);
  const psiN = linspace(0, 1, of('r').length);
  const span = of('psi_boundary') - of('psi_axis');
  const edge = of('bt') * of('axis_r');
  return {
    r: of('r'),
    z: up(of('z')),
    psi: of('psi'),
    axis: [of('axis_r'), 0.1],
    levels: [of('psi_axis'), of('psi_boundary')],
    ip: of('ip'),
    bt: of('bt'),
    psiN,
    fpol: psiN.map((x) => Math.sqrt(edge ** 2 + 0.4 * (1 - x))),
    pres: psiN.map((x) => 4e4 * (1 - x) ** 2),
    ffprim: psiN.map(() => -0.2 / span),
    pprime: psiN.map((x) => (-8e4 * (1 - x)) / span),
    q: psiN.map((x) => 1 + 3 * x),
    boundary: up(of('boundary_z')).map((z, i) => [of('boundary_r')[i], z]),
    limiter: [
      [1, -1],
      [2.4, -1],
      [2.4, 1.2],
      [1, 1.2],
    ],
  };
}
export type Equilibrium = ReturnType<typeof equilibrium>;

export interface Dialect {
  title?: string;
  /** Returns the whole first line. */
  firstLine?: (nw: number, nh: number) => string;
  write?: (value: number) => string;
  perLine?: number;
  /** Changes the 20 numbers of the header. */
  edit?: (header: number[]) => void;
  /** Changes each array before it is written. */
  pad?: (values: number[]) => number[];
  counts?: (boundary: number, limiter: number) => string;
  endsAfterQ?: boolean;
  tail?: string[];
}

export const efitTitle = (shot: number, milliseconds: number | string) =>
  `  EFITD    04/19/2018    #${inColumns(6, shot)}  ${milliseconds}ms`;

export function geqdskText(given: Equilibrium = equilibrium(), dialect: Dialect = {}): string {
  const { r, z, axis, levels, boundary, limiter } = given;
  const {
    title = efitTitle(4101, 450),
    firstLine = (nw, nh) => title.padEnd(48) + inColumns(4, 3, nw, nh),
    counts = (...lengths) => inColumns(5, ...lengths),
    pad = (values) => values,
  } = dialect;
  const header = [
    [r.at(-1) - r[0], z.at(-1)! - z[0], axis[0], r[0], (z[0] + z.at(-1)!) / 2],
    [...axis, ...levels, given.bt],
    [given.ip, levels[0], 0, axis[0], 0],
    [axis[1], 0, levels[1], 0, 0],
  ].flat();
  dialect.edit?.(header);
  const lines = (...arrays: number[][]) =>
    arrays.flatMap((values) => block(pad(values), dialect.write, dialect.perLine));
  const outlines = [
    counts(boundary.length, limiter.length),
    ...lines(boundary.flat(), limiter.flat()),
  ];
  return [
    firstLine(r.length, z.length),
    ...lines(header, given.fpol, given.pres, given.ffprim, given.pprime, given.psi, given.q),
    ...(dialect.endsAfterQ ? [] : outlines),
    ...(dialect.tail ?? []),
    '',
  ].join('\n');
}

const A_SLICE = { time: 450, ip: 8e5, flags: [1, 0], chords: [3, 1], volume: 1.3e7, isOld: false };

/** Returns one slice of an A-EQDSK, from its line of flags on. What no graph shows is 7. */
export function aeqdskSlice(options: Partial<typeof A_SLICE> = {}): string[] {
  const { time, ip, flags, chords, volume, isOld } = { ...A_SLICE, ...options };
  const lines = (values: number[]) => block(values, undefined, 4).map((line) => ` ${line}`);
  const filled = (length: number, values: Record<number, number>) =>
    lines(Array.from({ length }, (_, index) => values[index] ?? 7));
  const moment = time < 1e4 ? time.toFixed(3).padStart(8) : '********';
  const [vertical, radial] = chords;
  return [
    `*${moment}${inColumns(14, ...flags)} SNB${inColumns(4, ...chords)} CLC${isOld ? '' : '    40   41'}`,
    ...lines([7, 170, -2, 1.01 * ip, ip, 160, 7, 50, 1.6, 0.3, 0.5, volume]),
    ...lines([168, 4, 7, 1.5, 0.6, 0.9, 7, 7, 7, 7, 3.8, 7]),
    ...filled(vertical, {}),
    ...lines(Array.from({ length: vertical }, (_, chord) => (chord === 1 ? 3e13 : 0))),
    ...filled(radial, {}),
    ...lines(Array.from({ length: radial }, () => -0.999e-3)),
    ...filled(20, { 9: 0.02, 10: 1.2e4, 11: 4e5, 14: 1.1 }),
    ...lines([140, -110, -999, -999]),
    ...filled(20, { 8: 172, 9: 5, 10: 0.3, 11: 120, 15: 0, 16: 0.8 }),
    ...(isOld
      ? filled(9, {})
      : [` ${inColumns(5, 3, 6, 2, 1)}`, ...[9, 2, 1].flatMap((count) => filled(count, {}))]),
    ...filled(12, { 0: 2.5e6 }),
  ];
}

export function aeqdskText(slices: Partial<typeof A_SLICE>[] = [{}], shot = 4101): string {
  return [
    ' 24-Oct-10 01/21/2000',
    ` ${shot}${inColumns(16, slices.length)}`,
    ...block(slices.map(({ time = A_SLICE.time }) => time)),
    ...slices.flatMap((slice) => aeqdskSlice(slice)),
    '',
  ].join('\n');
}

/** Each profile falls linearly from its value on axis to half of that. */
export function peqdskText(profiles: [heading: string, onAxis: number, points?: number][]): string {
  const sections = profiles.flatMap(([heading, onAxis, points = 5]) => [
    `${points} psinorm ${heading} d${heading.split('(')[0]}/dpsiN`,
    ...linspace(0, 1, points).map((x) =>
      [x, onAxis * (1 - x / 2), -onAxis / 2].map((value) => `   ${value.toFixed(6)}`).join(''),
    ),
  ]);
  return [...sections, '2 N Z A of ION SPECIES', ' 6.0 6.0 12.0', ' 1.0 1.0 2.0', ''].join('\n');
}

const RHO = [0, 0.5, 1];

export function gacodeText(): string {
  const profile = (heading: string, ...columns: number[][]) => [
    `# ${heading}`,
    ...RHO.map(
      (_, row) =>
        inColumns(3, row + 1) + columns.map((values) => ` ${scientific(values[row])}`).join(''),
    ),
  ];
  return [
    '#  *original : made up\n#\n# nexp\n3\n# nion\n3\n# shot\n4101\n# time\n450',
    '# name\nD C D\n# type\n[therm] [therm] [fast]\n# z\n 1.0E+00 6.0E+00 1.0E+00',
    '# rcentr | m\n 1.7E+00\n# bcentr | T\n 2.0E+00\n# current | MA\n-8.0E-01',
    ...profile('rho | -', RHO),
    ...profile('rmin | m', [0, 0.26, 0.5]),
    ...profile('polflux | Wb/radian', [0, -0.1, -0.2]),
    ...profile('q | -', [-1, -2, -4]),
    ...profile('ne | 10^19/m^3', [5, 4, 1]),
    ...profile('ni | 10^19/m^3', [4, 3, 0.7], [0.1, 0.1, 0.05], [0.4, 0.4, 0]),
    ...profile('ti | keV', [2, 1, 0.1], [2.1, 1.1, 0.2], [20, 15, 9]),
    ...profile('jbs | MA/m^2', [0, 0, 0]),
    ...profile('te | keV', [3, 1.5, 0.08]),
    '',
  ].join('\n');
}

export function inputProfilesText(): string {
  const columns = (heading: string, ...values: number[][]) => [
    `#\n#${heading}`,
    ...RHO.map((_, row) => values.map((column) => `${scientific(column[row])}  `).join('')),
  ];
  return [
    '#   IONS :  Name  Z  Mass\n#     D   1   2 [therm]\n#     D   1   2 [fast]',
    'N_ION=2\nN_EXP=3\nBT_EXP=2.0\nIP_EXP=-0.8\nRVBV=3.4',
    ...columns('rho(-)  polflux(Wb/rad) q(-)', RHO, [0, -0.1, -0.2], [-1, -2, -4]),
    ...columns('ne(10^19/m^3)  [null]  Te(keV)', [5, 4, 1], [0, 0, 0], [3, 1.5, 0.08]),
    ...columns('Ti_1(keV)  Ti_2(keV)  Ti_3(keV', [2, 1, 0.1], [20, 15, 9], [0, 0, 0]),
    '',
  ].join('\n');
}
