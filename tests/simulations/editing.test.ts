import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readInput } from '../../src/model/simulation/compiled.ts';
import {
  cellText,
  readCell,
  readColumn,
  readListCell,
} from '../../src/web/simulations/input/cellText.ts';
import { draftFrom, formatDraft, formatInput } from '../../src/web/simulations/input/draft.ts';
import { BLOCKS, columnsOf, heaterBlock } from '../../src/web/simulations/steps/blocks.ts';
import {
  newStepFault,
  rowsOf,
  withCells,
  withNewRow,
  withoutRows,
  withCellsCleared,
  withRowRenumbered,
} from '../../src/web/simulations/steps/stepEdits.ts';
import {
  withPastedCells,
  withPastedColumn,
  withPastedSteps,
} from '../../src/web/simulations/steps/pasting.ts';
import { scheduledSteps } from '../../src/simulator/schedule.ts';
import { presetsOf } from '../../src/twins/registry.ts';
import { choicesFor, settled } from '../../src/web/simulations/wizard/selection.ts';

const [SIGNALS, HEATING, AVERAGES] = BLOCKS;
const SEEDED = { seed: 7, numRuns: 200 };
const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);

describe('pasted columns', () => {
  test('any numbers read back, with any line ends or as a row', () => {
    fc.assert(
      fc.property(
        fc.array(finite, { minLength: 1 }),
        fc.constantFrom('\n', '\r\n', '\r', '\t'),
        fc.constantFrom('', '\r\n'),
        (values, separator, end) => {
          expect(readColumn(values.join(separator) + end)).toEqual(values);
          expect(readColumn(JSON.stringify(values))).toEqual(values);
          expect(readListCell(cellText(values))).toEqual(values);
        },
      ),
      SEEDED,
    );
    expect(readColumn(' 1.5E+03 \r\n−2\r\n')).toEqual([1500, -2]);
  });

  test.each([
    ['1,5\r\n2,5\r\n', /\[0: 1,5, 1: 2,5\] Decimal commas/],
    ['1,5', /Decimal commas/],
    ['1\n\n3', /\[1: \] A line is blank/],
    ['1\t2\n3\t4', /one column at a time/],
    [
      'Ip\n0x10\nInfinity\n1e999\n5 kA\n#N/A\n1',
      /\[0: Ip, 1: 0x10, 2: Infinity, 3: 1e999, 4: 5 kA, \.\.\.\]$/,
    ],
    [' \r\n', /^Pasted array is empty\.$/],
  ])('%j is refused with its cause', (text, message) =>
    expect(() => readColumn(text)).toThrow(message),
  );

  test('text that is no number stays text', () => {
    expect(['1,5', '', '1e-3'].map(readCell)).toEqual(['1,5', null, 0.001]);
    expect(readListCell('1,5; 2 x')).toEqual([1, 5, 2, 'x']);
  });
});

describe('step tables', () => {
  const steps = [
    { step: 0, signals: [0, 100], ech1: [1, 0.2, 0.3, 2] },
    { step: 5, signals: null, ne_avg: 3 },
    { step: 10, signals: [10, 200] },
  ];
  const columns = columnsOf(SIGNALS, {}, ['A', 'B']);
  const [first] = columns;
  const table = { steps, block: SIGNALS, columns, circuits: 2 };

  test('a value typed into a null row keeps the other coils where they were', () => {
    expect(withCells(steps, [1], first, [7], 2)[1]).toEqual({
      step: 5,
      signals: [7, 150],
      ne_avg: 3,
    });
    expect(withPastedColumn(table, first, '1\n2\n3').map(({ signals }) => signals)).toEqual([
      [1, 100],
      [2, 150],
      [3, 200],
    ]);
    expect(() => withPastedColumn(table, first, '1\n2')).toThrow(
      'Pasted array length (2) does not match the existing steps length (3) for signals',
    );
  });

  test('emptying a cell leaves the others of its row', () => {
    const [power] = columnsOf(heaterBlock('ech1'), {}, []);
    const emptied = withCells(steps, [0], power, [null], 2);
    expect(withCells(emptied, [0], power, [5], 2)[0].ech1).toEqual([5, 0.2, 0.3, 2]);
    expect(withCellsCleared(steps, [1, 2], [first], 2).map(({ signals }) => signals)).toEqual([
      [0, 100],
      null,
      [null, 200],
    ]);
  });

  test('a row or a block is pasted from its cell on, and whole steps into the Step column', () => {
    const signalsOf = (changed) => changed.map(({ step, signals }) => [step, signals]);
    expect(signalsOf(withPastedCells(table, 1, 0, '1\t2\r\n\t4\r\n'))).toEqual([
      [0, [0, 100]],
      [5, [1, 2]],
      [10, [null, 4]],
    ]);
    expect(signalsOf(withPastedSteps(table, '12\t5\t6\n0\t7\t8'))).toEqual([
      [0, [7, 8]],
      [5, null],
      [10, [10, 200]],
      [12, [5, 6]],
    ]);
    expect(() => withPastedCells(table, 0, 1, '1\t2')).toThrow(
      '2 columns of values, and the table has 1',
    );
    expect(() => withPastedCells(table, 2, 0, '1\t2\n3\t4')).toThrow('2 rows, and the table has 1');
    expect(() => withPastedSteps(table, 'Step\tA\n0\t1')).toThrow('without headings');
    expect(() => withPastedSteps(table, '0.5\t1')).toThrow('Row 1 must begin with a step number');
  });

  test('rows are added, moved and removed in one block alone', () => {
    expect(withNewRow(steps, SIGNALS, 2, false, 2)[1]).toEqual({ step: 2, signals: [2, 120] });
    expect(withNewRow(steps, SIGNALS, 20, true, 2)[3]).toEqual({ step: 20, signals: null });
    const heated = withNewRow(steps, heaterBlock('ech1'), 10, false, 2);
    expect(rowsOf(heated, HEATING)).toEqual([0, 2]);
    expect(heated[2]).toEqual({ step: 10, signals: [10, 200], ech1: [1, 0.2, 0.3, 2] });
    expect(withRowRenumbered(steps, AVERAGES, 1, 10).slice(1)).toEqual([
      { step: 5, signals: null },
      { step: 10, signals: [10, 200], ne_avg: 3 },
    ]);
    expect(withoutRows(steps, SIGNALS, ({ step }) => step > 0)).toEqual([
      steps[0],
      { step: 5, ne_avg: 3 },
    ]);
  });

  test.each([
    ['', 'Step number is required'],
    ['x', 'Step number must be a number'],
    ['-1', 'Step number must be positive'],
    ['30000', 'Step number must be less than 30000'],
    ['1.5', 'Step number must be an integer'],
    ['5', 'Step with this number already exists'],
    ['6', undefined],
  ])('a new step %j', (text, message) =>
    expect(newStepFault(text, (number) => number === 5)).toBe(message),
  );
});

describe('what the solver gets', () => {
  const [{ input: preset }] = presetsOf('isttok2024');
  const read = (steps) => readInput({ ...preset, steps_num: 12, kinetics_mode: 3, steps });
  const scheduleOf = (steps) => [...scheduledSteps(read(steps).value!)];

  test('an empty cell is interpolated between the steps that give that coil, and then held', () => {
    const schedule = scheduleOf([
      { step: 8, signals: [80, null] },
      { step: 0, signals: [0, 100] },
      { step: 2, signals: [null, 300] },
    ]);
    expect([1, 2, 5, 11].map((step) => schedule[step].signals)).toEqual([
      [10, 200],
      [20, 300],
      [50, 300],
      [80, 300],
    ]);
    expect(read([{ step: 0, signals: [1, null] }]).issues).toEqual([
      { path: 'steps.0.signals.1', message: expect.stringContaining('no earlier one') },
    ]);
  });

  test('adding a row to a heater never changes its heating', () => {
    const share = fc.integer({ min: 1, max: 9 }).map((tenths) => tenths / 10);
    const heater = fc.tuple(fc.constantFrom(0, 1, 4), share, share, fc.constant(2));
    const rows = fc.uniqueArray(
      fc.record({ step: fc.integer({ min: 1, max: 11 }), ech1: heater }),
      { selector: ({ step }) => step },
    );
    const heatingOf = (steps) => scheduleOf(steps).map(({ ech1 }) => (ech1?.[0] ? ech1 : []));
    fc.assert(
      fc.property(rows, fc.integer({ min: 0, max: 11 }), (given, number) => {
        fc.pre(given.every(({ step }) => step !== number));
        const { steps } = draftFrom({ steps: [{ step: 0, signals: [1] }, ...given] });
        expect(heatingOf(withNewRow(steps, heaterBlock('ech1'), number, false, 1))).toEqual(
          heatingOf(steps).map((values) => values.map((value) => expect.closeTo(value, 8))),
        );
      }),
      SEEDED,
    );
  });
});

test('nested steps are flattened and put in order, and any input survives the JSON editor', () => {
  const nested = [
    { step: 4, average_parameters: null },
    { step: 0, signals: [1], heating: { ech1: [1, 0, 1, 2] } },
  ];
  const { steps } = draftFrom({ input: { steps: nested } });
  expect(steps[0]).toEqual({ step: 0, signals: [1], ech1: [1, 0, 1, 2] });
  expect(steps[1]).toMatchObject({ step: 4, ip_evolution: null, ne_avg: null });
  expect(() => draftFrom([1])).toThrow('JSON object');
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.oneof(fc.jsonValue(), fc.array(finite))), (input) => {
      expect(JSON.parse(formatInput(input))).toEqual(JSON.parse(JSON.stringify(input)));
    }),
    SEEDED,
  );
});

describe('the JSON editor', () => {
  test('shows the blocks of a step: given, null or absent', () => {
    const nulls = Object.fromEntries(AVERAGES.fields.map((field) => [field, null]));
    const steps = [{ step: 0, signals: [1], ech1_comment: 'On', ech1: [1, 0, 1, 2], ...nulls }];
    expect(JSON.parse(formatDraft({ steps })).steps).toEqual([
      {
        step: 0,
        signals: [1],
        heating: { ech1_comment: 'On', ech1: [1, 0, 1, 2] },
        average_parameters: null,
      },
    ]);
  });

  test('gives back the flat steps that it was given', () => {
    const keys = [...BLOCKS.flatMap(({ fields }) => fields), 'ne_avg_comment', 'other'];
    const fields = fc.dictionary(fc.constantFrom(...keys), fc.option(finite, { freq: 2 }));
    const nulls = fc.subarray(BLOCKS).map((blocks) => blocks.flatMap((block) => block.fields));
    fc.assert(
      fc.property(fields, nulls, (given, nullFields) => {
        const step = {
          step: 0,
          ...Object.fromEntries(nullFields.map((key) => [key, null])),
          ...given,
        };
        expect(draftFrom(JSON.parse(formatDraft({ steps: [step] })))).toEqual({ steps: [step] });
      }),
      SEEDED,
    );
  });

  test('does not choose between a value in a block and one beside it', () => {
    const draft = draftFrom({ steps: [{ step: 0, ne_avg: 1, average_parameters: { ne_avg: 2 } }] });
    expect(readInput(JSON.parse(formatDraft(draft))).issues).toContainEqual({
      path: 'steps',
      message: expect.stringContaining('ne_avg is given twice'),
    });
  });
});

test('choices are sorted, lone ones are picked, and one that no longer fits is cleared', () => {
  const entry = (name) => ({ id: name, name });
  const suite = (twin, type, simulator) => ({
    digital_twin: entry(twin),
    simulation_type: entry(type),
    simulator: entry(simulator),
  });
  const suites = [
    suite('[Coming Soon] A', 'run', 'x'),
    suite('C', 'run', 'y'),
    suite('C', 'static', 'x'),
    suite('B', 'run', 'x'),
  ];
  expect(choicesFor(suites, {}, 'digital_twin').map(({ name }) => name)).toEqual([
    'B',
    'C',
    '[Coming Soon] A',
  ]);
  expect(settled(suites, { digital_twin: 'B', simulation_type: 'static', simulator: 'y' })).toEqual(
    { digital_twin: 'B', simulation_type: 'run', simulator: 'x' },
  );
  expect(settled(suites, { digital_twin: 'C' }).simulation_type).toBeUndefined();
});
