import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DataError } from '../../src/data/errors.ts';
import { allSources, describeSource } from '../../src/data/sources/listing.ts';
import { readAll } from '../../src/data/sources/sourceArray.ts';
import { opened, textFile } from './inProcess.ts';
import { detailOf, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const table = (content: string | Uint8Array) => opened(textFile(content));
const column = (content: string, path: string) => [...readAll(table(content).file.source(path))];

function refusal(content: string | Uint8Array) {
  try {
    table(content);
  } catch (error) {
    if (error instanceof DataError) return error;
    throw error;
  }
  throw new Error('The file was opened.');
}

const ROWS = '0,100\n500,250.5\n1000,400\n';
const SPACED = ROWS.replaceAll(',', ' ');

test.each([
  ['square brackets', `time [ms],Ip [kA]\n${ROWS}`],
  ['round brackets', `Time (ms),Plasma current (kA)\n${ROWS}`],
  ['slashes', `t / ms,Ip/kA\n${ROWS}`],
  ['"in" and a comma', `time in ms,"Ip, kA"\n${ROWS}`],
  ['suffixes', `time_ms,ip_kA\n${ROWS}`],
  ['a row of units', `time,Ip\n[ms],[kA]\n${ROWS}`],
  ['units and remarks', `time,Ip\nms,kA\nsince breakdown,Rogowski coil\n${ROWS}`],
  ['a header of two lines', `"time\n[ms]","Ip\n[kA]"\n${ROWS}`],
  ['notes above', `Shot,4101\nGain,2\nRun,7\nDate,2024-05-01\n\nt [ms],Ip [kA]\n${ROWS}`],
  ['a delimiter line', 'sep=;\nt [ms];Ip [kA]\n0;100\n500;250,5\n1000;400'],
  ['a comment below the header', `t [ms],Ip [kA]\n# ramp up\n${ROWS}`],
  ['a commented header', `# shot 4101\n# t (ms)  Ip (kA)\n# ------\n${SPACED}`],
  ['commas in the header only', `# t [ms], Ip [kA]\n${SPACED}`],
  ['commented units', `% columns: time Ip\n% units: ms kA\n${SPACED}`],
  ['units in remarks', `# time in ms, Ip: plasma current [kA]\ntime,Ip\n${ROWS}`],
  ['a remark below the header', `# t[ms] Ip[kA]\n# raw data\n${SPACED}`],
  ['a legend', `# Column 1: time [ms]\n# Column 2: Ip [kA]\n${SPACED}`],
  ['names with spaces', `Time [ms]   Plasma current [kA]\n${SPACED}`],
  ['aligning tabs', 't[ms]\tIp[kA]\n0\t\t100\n500\t\t250.5\n1000\t400\n'],
  ['a count of rows', `3\n# t[ms] Ip[kA]\n${SPACED}`],
  ['a printed index', '   t_ms  ip_kA\n0     0  100.0\n1   500  250.5\n2  1000  400.0\n'],
  ["R's row names", '"t_ms","ip_kA"\n"1",0,100\n"2",500,250.5\n"3",1000,400\n'],
  ['Markdown', '| t [ms] | Ip [kA] |\n|---|---|\n| 0 | 100 |\n| 500 | 250.5 |\n| 1000 | 400 |'],
  ['units in the cells', 't,Ip\n0 ms,100 kA\n500 ms,250.5 kA\n1000 ms,400 kA\n'],
  ['a column of text', 'phase,t [ms],Ip [kA]\nramp up,0,100\n"a, b",500,250.5\n,1000,400\n'],
  ['a temperature', 't [ms],T,Ip [kA]\n0,300,100\n500,310,250.5\n1000,320,400\n'],
  ['a footer', `t [ms],Ip [kA]\n${ROWS}\nTotal,750.5\nEnd of data\n`],
  ['a repeated header', 't [ms],Ip [kA]\n0,100\n500,250.5\nt [ms],Ip [kA]\n1000,400\n'],
  ['remarks among rows', '# t[ms] Ip[kA]\n0 100\n# beam on\n500 250.5 # sawteeth\n1000 400\n'],
  ['Fortran', 't Ip\n0.0D+00 1.0D+05\n5.0d-01 2.505D5\n1. 4.0E+005\n'],
  ['grouped digits', 't;Ip\n0;100 000,0\n0,5;250.500,0\n1;400 000\n'.replaceAll(' ', '\u00a0')],
  ['times of day', 'time,Ip [kA]\n00:00:00,100\n00:00:00.5,250.5\n00:00:01,400\n'],
  [
    'a date and seconds',
    'timestamp,t [ms],Ip [kA]\n2024-05-01T12:00:03Z,0,100\n2024-05-01T12:00:03.5Z,500,250.5\n2024-05-01T12:00:04Z,1000,400\n',
  ],
])('a table with %s', (_, content) => {
  expect(table(content).traces('IP')).toMatchObject([{ x: [0, 0.5, 1], y: [1e5, 250_500, 4e5] }]);
});

test('gaps, signs and rare notations', () => {
  const cells = ['−1.5', '', 'NaN', '#N/A', '-inf', '*****', '1.2345-100', '+.5', 'TRUE', '0.5'];
  const content = `i,x\n${cells.map((cell, i) => `${i},${cell}`).join('\n')}`;
  expect(column(content, '/x')).toEqual([-1.5, NaN, NaN, NaN, NaN, NaN, 1.2345e-100, 0.5, 1, 0.5]);
});

test('timestamps are counted from the first, across time zones, and keep their nanoseconds', () => {
  const stamps = ['12:00:00.000000001+02:00', '10:00:00.000000002Z', '05:00:01-05'];
  const file = table(`time,ip\n${stamps.map((stamp) => `2024-05-01 ${stamp},1e6`).join('\n')}`);
  expect(file.traces('IP')[0].x).toEqual([1e-9, 2e-9, 1]);
  expect(file.axes('IP').x.label).toBe('Time since 2024-05-01T10:00:00Z');
});

test.each([
  'time,ip,time,vloop',
  'time,ip,time.1,vloop',
  't_ip,ip,t_vl,vloop',
  't1 [s],ip,t2 [s],vloop',
])('each signal of %s has its own time', (header) => {
  const file = table(`${header}\n0,1e5,0.1,3\n1,2e5,0.2,2\n2,3e5,,\n`);
  expect(file.traces('IP')).toMatchObject([{ x: [0, 1, 2], y: [1e5, 2e5, 3e5] }]);
  expect(file.traces('VLOOP')).toMatchObject([{ x: [0.1, 0.2], y: [3, 2] }]);
});

test('times may follow their signals', () => {
  const file = table('ip,time,vloop,time\n1e5,0,3,0.1\n2e5,1,2,0.2\n');
  expect([file.traces('IP')[0].x, file.traces('VLOOP')[0].x]).toEqual([
    [0, 1],
    [0.1, 0.2],
  ]);
});

test.each([
  ['two columns of one name', 'time,ip,ip\n0,1e5,2e5\n1,2e5,3e5\n'],
  ['a title with as many words as columns', '# Ip vs time\n1e5 0 0\n2e5 1 1\n3e5 2 2\n'],
  ['arbitrary units', 'time [s],Ip [a.u.]\n0,1e5\n1,2e5\n'],
  ['no header', '0 1e5\n1 2e5\n'],
  ['dates in an unknown order', 'time,ip\n01/02/2024,1e5\n01/03/2024,2e5\n'],
])('%s: the columns are read, and no graph is claimed', (_, content) => {
  const { graphs, file } = table(content);
  expect(graphs).toEqual([]);
  expect(allSources(file).length).toBeGreaterThan(1);
});

test('numbered channels are one graph', () => {
  const file = table('t,probe1 [mT],probe2 [mT],probe10 [T]\n0,1,2,0.3\n1,4,5,0.6\n');
  expect(file.traces('PROBES')).toMatchObject([
    { name: 'probe1', y: [0.001, 0.004] },
    { name: 'probe2', y: [0.002, 0.005] },
    { name: 'probe10', y: [0.3, 0.6] },
  ]);
});

test('blocks headed "# name | unit" are one table', () => {
  const file = table('# rho | -\n 1 0.0\n 2 0.5\n 3 1.0\n# Te | keV\n 1 3.0\n 2 2.0\n 3 0.1\n');
  expect(file.frames('TE')).toMatchObject([[{ x: [0, 0.5, 1], y: [3000, 2000, 100] }]]);
});

test('a commented header begins a second table even where the times go on', () => {
  const file = table('# t ip\n0 1e5\n1 2e5\n2 3e5\n# time vloop\n3 1.5\n4 2.5\n');
  expect(file.traces('IP')).toMatchObject([{ x: [0, 1, 2] }]);
  expect(file.traces('VLOOP')).toMatchObject([{ x: [3, 4], y: [1.5, 2.5] }]);
});

test('a second header begins a second table', () => {
  const file = table(
    '# rho Te\n0 3000\n.5 2000\n1 100\n\n# rho ne\n0 3e19\n1 1e19\n\ntime ip vloop\n0 1e5 1\n1 2e5 2\n',
  );
  expect(file.frames('TE')).toMatchObject([[{ x: [0, 0.5, 1], y: [3000, 2000, 100] }]]);
  expect(file.frames('NE')).toMatchObject([[{ x: [0, 1], y: [3e19, 1e19] }]]);
  expect(file.traces('IP')).toMatchObject([{ x: [0, 1], y: [1e5, 2e5] }]);
});

test.each([
  ['t,ip\n0,"1,234"\n1,"2,345"\n', /Line 2 has "1,234".*decimals or thousands/],
  ['t\tip\n0.5\t900\n1.5\t1,234\n', /Line 3 has "1,234".*decimals or thousands/],
  ['t;ip\n0;900\n1;1.100\n', /Line 3 has "1.100".*decimals or thousands/],
  ['t;ip\n0;0.5\n1;1.234\n2;1.234,5\n', /Line 4 has "1.234,5".*another decimal mark/],
  ['t,ip\n0,1,234\n1,2,345\n', /Line 1 has 2 names, but the rows below it have 3/],
  ['t,ip\n0,1\n1,2\n2,1,234\n3,4\n', /Line 4 has 3 cells/],
  ['t,ip,q\n0,1\n1,2,3\n2,3,4\n3,4,5\n', /Line 2 has 2 cells/],
  ['t,ip,q\n0,1,2\n1,2,3\n2,3', /Line 4 has 2 cells/],
  ['t,ip\n0,1\n1,2\n\n2,oops\n3,4\n', /Line 5 has "oops" in the column "ip"/],
  ['t,ip\n0,0x10\n1,2\n2,3\n3,4\n', /Line 2 has "0x10"/],
  ['t,ip\n0,1\n1,2\nerror,error\n3,4\n', /Line 4 has the text "error,error"/],
  ['t,ip\n0,1\n1,2\n2,3\nabout 3,4\n', /Line 5 has the text/],
  ['t,ip\n0,1 kA\n1,2 MA\n', /Line 3 has "2 MA".*another unit/],
  ['t,ip [A]\n0,1 kA\n1,2 kA\n', /Line 2 gives "ip" in kA, but the header says A/],
  ['t [s],ip [A]\nms,kA\n0,1\n1,2\n', /Line 2 gives t the unit ms/],
  ['t rho Te\nms keV\n0 0 1\n1 1 2\n', /Line 2 has 2 units/],
  ['t,ip\n0,1\n1,2\n2,3\n3,"4\n', /Line 5 opens a quote/],
  ['ip\n1,5\n2,5\n', /Line 2 may hold either two columns or one/],
])('%j is ambiguous', (content, message) => {
  expect(refusal(content)).toMatchObject({
    code: 'ambiguous_file',
    message: expect.stringMatching(message),
  });
});

const UNICODE_TABLE = 'time [µs],ip\n0,1\n1,2\n2,3\n3,4\n';
test.each<[string, string | Uint8Array, RegExp]>([
  ['Latin-1', Buffer.from(UNICODE_TABLE, 'latin1'), /not UTF-8/],
  ['UTF-16', Buffer.from(`\ufeff${UNICODE_TABLE}`, 'utf16le'), /not UTF-8/],
  ['prose', 'In 1997, JET made 16 MW.\nIn 2021, it made 59 MJ, and stopped in 2023.\n', /no rows/],
  ['a report', `${'The current rose as it was meant to.\n'.repeat(12)}t,ip\n${ROWS}`, /no rows/],
  ['coloured text', `\x1b[32mtime,ip\n${ROWS.repeat(9)}`, /control characters/],
  ['a header alone', 'time,ip\n', /no rows/],
  ['Python', 'import numpy as np\nx = [\n1, 2,\n3, 4,\n5, 6,\n]\n', /source code/],
  ['JSON', '[\n[1, 2, 3],\n[4, 5, 6],\n[7, 8, 9]\n]', /JSON/],
  ['HTML', '<!DOCTYPE html>\n<pre>\n1 2\n3 4\n5 6\n</pre>', /web page/],
  ['PDF', '%PDF-1.4\n1 0\n2 0\n3 0\n', /PDF/],
  ['a picture', Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1'), /picture/],
])('%s is refused as what it is', (_, content, message) => {
  expect(refusal(content)).toMatchObject({
    code: 'unsupported_file_type',
    message: expect.stringMatching(message),
  });
});

test.each([
  ['columns', `${'1,'.repeat(5000)}1\n`.repeat(3), /4,096 columns/],
  ['a line', `t,x\n0,1\n1,2\n2,3\n3,${'9'.repeat(300_000)}\n`, /256 KiB in one line/],
])('the limit on %s is kept', (_, content, message) => {
  expect(refusal(content)).toMatchObject({
    code: 'too_large',
    message: expect.stringMatching(message),
  });
});

const dialects = fc.record({
  delimiter: fc.constantFrom(',', ', ', ';', '\t', ' ', '   ', '|'),
  hasDecimalComma: fc.boolean(),
  isQuoted: fc.boolean(),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  units: fc.constantFrom('[]', '()', 'row'),
  exponent: fc.constantFrom('', 'e', 'E', 'D'),
  gap: fc.constantFrom('', 'NaN', 'n/a', '#N/A'),
  title: fc.constantFrom('', 'Shot 4101 overview', '# 3 signals', 'Exported 2024-05-01'),
  footer: fc.constantFrom('', 'End of data', '# done'),
  isHeaderCommented: fc.boolean(),
  hasBom: fc.boolean(),
  hasTrailingDelimiter: fc.boolean(),
  hasBlankRows: fc.boolean(),
});
type Dialect = typeof dialects extends fc.Arbitrary<infer Value> ? Value : never;
const NAMES = ['time', 'Ip', 'Vloop'];
const UNITS = ['ms', 'kA', 'V'];

function written(rows: number[][], dialect: Dialect): string {
  const { delimiter, exponent, units } = dialect;
  const isSpaced = /^ +$/.test(delimiter);
  const hasComma = dialect.hasDecimalComma && (dialect.isQuoted || !delimiter.includes(','));
  function number(value: number): string {
    if (Number.isNaN(value)) return dialect.gap || (isSpaced ? 'nan' : '');
    const text = exponent ? value.toExponential().replace('e', exponent) : String(value);
    return hasComma ? text.replace('.', ',') : text;
  }
  const line = (cells: string[]) =>
    cells.map((cell) => (dialect.isQuoted ? `"${cell}"` : cell)).join(delimiter) +
    (dialect.hasTrailingDelimiter ? delimiter : '');
  const header =
    units === 'row'
      ? [NAMES, UNITS]
      : [NAMES.map((name, i) => `${name} ${units[0]}${UNITS[i]}${units[1]}`)];
  const lines = [
    dialect.title,
    ...header.map((cells) => (dialect.isHeaderCommented ? '# ' : '') + line(cells)),
    ...rows.flatMap((row) => [line(row.map(number)), ...(dialect.hasBlankRows ? [''] : [])]),
    dialect.footer,
  ];
  return (dialect.hasBom ? '\ufeff' : '') + lines.join(dialect.lineEnd);
}

const value = fc.oneof(
  { weight: 6, arbitrary: fc.integer({ min: -1e7, max: 1e7 }).map((n) => n / 1000) },
  { weight: 1, arbitrary: fc.constant(NaN) },
);
const tables = fc
  .array(fc.tuple(value, value), { minLength: 2, maxLength: 12 })
  .map((rows) => [[0.25, 1.5, -2], ...rows.map((row, i) => [i + 1.5, ...row])]);

test('a table reads back the same in any dialect', () => {
  const property = fc.property(tables, dialects, (rows, dialect) => {
    const { file } = table(written(rows, dialect));
    NAMES.forEach((name, i) => {
      const source = file.source(`/${name}`);
      expect(source.unit()?.text).toBe(UNITS[i]);
      expect([...readAll(source)]).toEqual(rows.map((row) => row[i]));
    });
  });
  fc.assert(property, {
    seed: Number(process.env.SEED ?? 5),
    numRuns: Number(process.env.ROUNDS ?? 200),
  });
});

test('a damaged table is read or refused with a cause', () => {
  const insertion = fc.constantFrom(
    ...',;\t "#\n\r|[(.-e1x\0µ'.split(''),
    '',
    '\n# a | b\n',
    '\nt,x\n',
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(8), insertion), { maxLength: 6 });
  const property = fc.property(
    tables,
    dialects,
    edits,
    fc.nat(2000),
    (rows, dialect, changes, length) => {
      let text = written(rows, dialect);
      for (const [place, removed, inserted] of changes) {
        const at = place % (text.length + 1);
        text = text.slice(0, at) + inserted + text.slice(at + removed);
      }
      try {
        const { file } = table(text.slice(0, length));
        for (const path of allSources(file)) {
          const { problem, shape } = describeSource(file, path);
          if (!problem) expect(readAll(file.source(path))).toHaveLength(shape[0]);
        }
      } catch (error) {
        if (!(error instanceof DataError)) throw error;
      }
    },
  );
  fc.assert(property, {
    seed: Number(process.env.SEED ?? 5),
    numRuns: Number(process.env.ROUNDS ?? 200),
  });
});

test('a table too large for memory is served through the server, exactly', async () => {
  const rows = Array.from({ length: 150_000 }, (_, i) => `${i / 1000},${1e6 + i},${i % 7}`);
  const file = await workspace.upload(textFile(`t [s],Ip [A],Vloop [V]\r\n${rows.join('\r\n')}`));
  const { data } = await file.json('IP');
  expect(data.y).toHaveLength(rows.length);
  expect(data.y.every((y, i) => y === 1e6 + i && data.x[i] === i / 1000)).toBe(true);

  const faulty = textFile(`t,ip,v\r\n${rows.with(140_000, '140,?!,0').join('\r\n')}`);
  const answer = await workspace.account.tryUpload(faulty);
  expect(answer.status).toBe(400);
  expect(detailOf(answer)).toContain('Line 140002 has "?!"');
});
