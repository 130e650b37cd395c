import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readInput, readStep } from '../../src/model/simulation/compiled.ts';
import { ignoredFields } from '../../src/model/simulation/enabling.ts';
import { FIELD_GROUPS, INPUT_FIELDS } from '../../src/model/simulation/fields.ts';
import { inputSchema, stepSchema } from '../../src/model/simulation/schema.ts';
import { STEP_FIELDS } from '../../src/model/simulation/stepFields.ts';
import { preset, signals, variedInput } from './runs.ts';

const read = (...changes) => readInput(variedInput(...changes), { coilCount: 17 });
const issuesOf = (...changes) =>
  read(...changes).issues.map(({ path, message }) => `${path} - ${message}`);

test('the schema, the field notes and the editor’s groups name the same fields', () => {
  const fields = Object.keys(INPUT_FIELDS).toSorted();
  expect(FIELD_GROUPS.flatMap((group) => group.fields).toSorted()).toEqual(fields);
  expect(
    Object.keys(inputSchema.properties)
      .filter((key) => key !== 'steps')
      .toSorted(),
  ).toEqual(fields);
  expect(Object.keys(stepSchema.properties).toSorted()).toEqual(
    Object.keys(STEP_FIELDS).toSorted(),
  );
});

test.each([
  [[{ steps_num: 30_001 }], 'steps_num - steps_num must be at most 30000'],
  [[{ steps_num: 1.5 }], 'steps_num - steps_num must be an integer'],
  [[{ boundary_size: 15 }], 'boundary_size - boundary_size must be at least 16'],
  [[{ profile_size: 65 }], 'profile_size - profile_size must be at most 64'],
  [[{ time_step: -1 }], 'time_step - time_step must be at least 0'],
  [[{ ip: '1e6' }], 'ip - ip must be a number'],
  [[{ ip: null }], 'ip - ip is required'],
  [[{ b_tor: 0 }], 'b_tor - b_tor must not be zero'],
  [[{ kinetics_mode: 5 }], 'kinetics_mode - kinetics_mode must be one of 0, 1, 2, 3, 4'],
  [
    [{ z_control_coils: [1, 2, 3] }],
    'z_control_coils - z_control_coils must have at most 2 values',
  ],
  [
    [{ z_control_coils: [0] }],
    'z_control_coils.0 - Each value of z_control_coils must be at least 1',
  ],
  [
    [{ z_control_coils: [18] }],
    'z_control_coils - z_control_coils names coil 18, but the coils count from 1 to 17',
  ],
  [
    [{ z_control_coils: [] }],
    'z_control_coils - z_control_coils or z_coefficients must name a coil that is not passive',
  ],
  [[{ alpha_ff: null }], 'alpha_ff - alpha_ff must be a number'],
  [[{ param_mode: 1, beta_ff: null }], 'beta_ff - beta_ff must be a number'],
  [[{ param_mode: 6, beta_p: null }], 'beta_p - beta_p must be a number'],
  [[{ r_control_ref: null }], 'r_control_ref - r_control_ref must be provided'],
  [
    [{ param_mode: 6, rho_initial: [0, 1], plasma_pressure_derivative: [1, 0] }],
    'rho_initial - rho_initial, plasma_pressure_derivative, and plasma_current_derivative must be of the same length',
  ],
  [
    [{ vertical_stability_mode: 5, r_control_coils: [], r_coefficients: [1] }],
    'r_coefficients - r_coefficients length must be 17 (coils count)',
  ],
  [[{ steps: [] }], 'steps - At least one step (number 0) and one signals array are required'],
  [[{}, { signals: [1] }], 'steps.0.signals - signals length must be 17 (coils count)'],
  [[{}, { ech1: [1, 0.2, 0.1] }], 'steps.0.ech1 - ech1 must have exactly 4 numbers'],
  [
    [{}, { inj2: [1, 0.2, 0, 2] }],
    'steps.0.inj2 - inj2 needs a peak from 0 to 1, and a half-width and a degree above 0',
  ],
  [[{}, { ne_avg: 3e19 }], 'steps.0.ne_avg - ne_avg must be at most 10000'],
  [
    [{}, { nz_profile: [0, 0], zeff_profile: [1, 1] }],
    'steps.0.nz_profile - Provide only one: nz_profile or zeff_profile',
  ],
  [
    [{ external_profiles_size: 3 }, { zeff_profile: [1, 1] }],
    'steps.0.zeff_profile - zeff_profile length must be 3 (external_profiles_size)',
  ],
  [
    [{}, { external_profile_norm_coords: [0, 1] }, { step: 4, zeff_profile: [1, 1, 1] }],
    'steps.1.zeff_profile - zeff_profile length must be 2 (external_profile_norm_coords)',
  ],
  [[{}, {}, { step: 0.5 }], 'steps.1.step - Must be a valid integer number'],
  [[{}, {}, { step: 0 }], 'steps.1.step - Step number must be unique'],
])('%j gives one issue', (changes, issue) => expect(issuesOf(...changes)).toEqual([issue]));

describe('a field that the solver ignores', () => {
  const switches = fc.record({
    param_mode: fc.constantFrom(1, 2, 6),
    kinetics_mode: fc.constantFrom(0, 1, 2, 3, 4),
    control_mode: fc.constantFrom(0, 1, 2),
    vertical_stability_mode: fc.constantFrom(1, 2, 3, 4, 5, 6),
    virtual_stability_key: fc.constantFrom(0, 1),
    time_step: fc.constantFrom(0, 1e-3),
  });

  test('never blocks a run, and never reaches the solver', () => {
    const property = fc.property(switches, (fields) => {
      const spoiled = Object.fromEntries(
        [...ignoredFields(variedInput(fields))].map((field) => [field, 'nonsense']),
      );
      const reading = read({ ...fields, ...spoiled });
      expect(reading.issues).toEqual([]);
      expect(reading.value).toEqual(read(fields).value);
    });
    fc.assert(property, { seed: 6 });
  });

  test.each([
    [{ param_mode: 2 }, 'beta_ff', 'beta_p'],
    [{ param_mode: 6, plasma_pressure_derivative: [1] }, 'alpha_p', 'rho_initial'],
    [{ control_mode: 1 }, 'passive_coils', 'z_control_coils'],
    [{ vertical_stability_mode: 6 }, 'r_control_ref', 'z_control_ref'],
    [{ z_control_coils: [] }, 'r_coefficients', 'z_coefficients'],
    [{ virtual_stability_key: 1 }, 'z_control_coils', 'z_mag'],
    [{ kinetics_mode: 1 }, 'density_mode', 'zeff_axis'],
  ])('with %j is %s but not %s', (fields, off, on) => {
    const ignored = ignoredFields({ ...preset, ...fields });
    expect([ignored.has(off), ignored.has(on)]).toEqual([true, false]);
  });
});

test('comments, nulls, blocks and MATLAB’s lone values read as the plain form does', () => {
  const plain = read({ z_control_coils: [14] }, { ech1: [1, 0, 0.2, 2] });
  const step = {
    step: 0,
    signals,
    signals_comment: 'At',
    heating: { ech1: [1, 0, 0.2, 2], ech2: null },
    average_parameters: null,
  };
  expect(read({ z_control_coils: 14, general_comment: 'Mine', steps: step })).toEqual(plain);
  expect(plain.warnings).toEqual([]);
});

test('unknown keys, ignored step data and other units each get one warning', () => {
  const step = { te_profile: [1, 1], ip_evolution: 1.5e6, n0_bndry: 1e-5, ech11: [1, 0, 1, 1] };
  const { warnings, value } = read({ b_torr: 2, constructor: 1 }, step, { step: 3, ...step });
  expect(
    warnings.map(
      (warning) => warning.match(/b_torr|constructor|te_profile|ech11|ip_evolution|n0_bndry/)[0],
    ),
  ).toEqual(['b_torr', 'constructor', 'te_profile', 'ech11', 'ip_evolution', 'n0_bndry']);
  expect(value.steps[1]).toEqual({ step: 3, ip_evolution: 1.5, n0_bndry: expect.closeTo(10, 9) });
});

test('a stepped run needs no steps in its input, but signals in its step 0', () => {
  const { value: input } = readInput({ ...preset, steps: undefined }, { stepped: true });
  expect(readStep({ step: 0, signals: null }, { input }).issues).toMatchObject([
    { path: 'signals' },
  ]);
  expect(readStep({ step: 4, signals: null, ne_avg: 3 }, { input }).value).toEqual({
    step: 4,
    ne_avg: 3,
  });
});

test('any JSON in any field gives issues or an input, never an exception', () => {
  const field = fc.constantFrom('steps', ...Object.keys(INPUT_FIELDS));
  const property = fc.property(
    field,
    fc.constantFrom(...Object.keys(STEP_FIELDS)),
    fc.jsonValue({ maxDepth: 2 }),
    (key, stepKey, json) => {
      for (const { value, issues } of [
        readInput(json),
        read({ [key]: json }),
        read({}, { [stepKey]: json }),
        readStep(json, { input: preset }),
      ]) {
        expect(value === undefined).toBe(issues.length > 0);
      }
    },
  );
  const hostile = { toString: 1, valueOf: 1 };
  fc.assert(property, {
    seed: 6,
    numRuns: 300,
    examples: [
      ['grid_coef', 'step', hostile],
      ['z_control_coils', 'ech1', [hostile, hostile]],
      ['ip', 'external_profile_norm_coords', [hostile, hostile]],
    ],
  });
});
