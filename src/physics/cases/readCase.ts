import { Ajv, type ErrorObject } from 'ajv';
import { contains } from '../../geometry/polygon.ts';
import { InputError } from '../errors.ts';
import {
  type Case,
  inputSchemas,
  profileSchemas,
  type StaticInputs,
  type VacuumInputs,
} from './caseSchema.ts';
import { checkLength, checkRising } from './listRules.ts';
import { checkTransport } from './transport/checkTransport.ts';
import { modelSchemas, sourceSchemas } from './transport/transportSchema.ts';

const envelope = {
  type: 'object',
  required: ['schema', 'inputs'],
  properties: { schema: { enum: Object.keys(inputSchemas) } },
};

/** This limit keeps the table of each conductor's flux on each node below 400 MB. */
const MAX_TABLE_ENTRIES = 5e7;
const MAX_FILAMENTS = 20_000;

function describe(
  { instancePath, keyword, params, message, data }: ErrorObject,
  root: string,
): InputError {
  const steps = `${root}${instancePath}${keyword === 'required' ? `/${params.missingProperty}` : ''}`;
  const field =
    steps
      .replace(/\/(\d+)/g, '[$1]')
      .replaceAll('/', '.')
      .replace(/^\./, '') || 'the case';
  if (keyword === 'required') return new InputError(field, 'is missing');
  const rule = keyword === 'enum' ? `must be one of ${params.allowedValues.join(', ')}` : message;
  const found =
    typeof data === 'object' && data !== null
      ? ''
      : `, but is ${typeof data === 'string' ? JSON.stringify(data.slice(0, 40)) : JSON.stringify(data)}`;
  return new InputError(field, `${rule}${found}`);
}

function checkEquilibrium({
  grid,
  limiter,
  ip,
  r_bt,
  profile,
  axis_hint,
  ...loops
}: StaticInputs): void {
  if (grid.r_max <= grid.r_min) throw new InputError('inputs.grid.r_max', 'must exceed r_min');
  if (grid.z_max <= grid.z_min) throw new InputError('inputs.grid.z_max', 'must exceed z_min');
  if (ip === 0) throw new InputError('inputs.ip', 'must not be zero');
  if (r_bt === 0) throw new InputError('inputs.r_bt', 'must not be zero');
  const outside = limiter.findIndex(
    ([r, z]) => r < grid.r_min || r > grid.r_max || z < grid.z_min || z > grid.z_max,
  );
  if (outside >= 0) throw new InputError(`inputs.limiter[${outside}]`, 'lies outside the grid');
  if (!contains(limiter, ...axis_hint))
    throw new InputError('inputs.axis_hint', 'lies outside the limiter');
  if (
    (loops.circuits.length + (loops.passives?.length ?? 0)) * grid.nr * grid.nz >
    MAX_TABLE_ENTRIES
  ) {
    throw new InputError('inputs.grid', 'is too fine for so many conductors');
  }
  if (profile.kind !== 'table') return;
  checkLength('profile.pprime', profile.pprime, profile.psi_n.length, 'psi_n');
  checkLength('profile.ffprime', profile.ffprime, profile.psi_n.length, 'psi_n');
  checkRising('profile.psi_n', profile.psi_n);
}

function checkConductors(
  { circuits, passives = [] }: StaticInputs | VacuumInputs,
  inductive: boolean,
): void {
  let count = 0;
  for (const [group, loops] of Object.entries({ circuits, passives })) {
    loops.forEach(({ filaments }, k) => {
      count += filaments.length;
      const thin = filaments.findIndex(([, , dr, dz]) => dr + dz === 0);
      if (inductive && thin >= 0) {
        throw new InputError(
          `inputs.${group}[${k}].filaments[${thin}]`,
          'needs a size for its self-inductance',
        );
      }
    });
  }
  if (count > MAX_FILAMENTS) {
    throw new InputError(
      'inputs.circuits',
      `and passives have ${count} filaments; the limit is ${MAX_FILAMENTS}`,
    );
  }
}

/** @throws InputError that names the first faulty field */
export function readCase(json: unknown): Case {
  const ajv = new Ajv({ verbose: true, strictTuples: false, validateSchema: false, meta: false });
  const check = (schema: object, value: unknown, root: string): void => {
    if (!ajv.validate(schema, value)) throw describe(ajv.errors![0], root);
  };
  check(envelope, json, '');
  const problem = json as Case;
  const { schema, inputs } = problem;
  check(inputSchemas[schema], inputs, 'inputs');
  if (schema === 'transport/1') {
    check(modelSchemas[inputs.transport.model], inputs.transport, 'inputs/transport');
    inputs.sources.forEach((one, k) => check(sourceSchemas[one.kind], one, `inputs/sources/${k}`));
    checkTransport(inputs);
    return problem;
  }
  checkConductors(inputs, schema !== 'static-equilibrium/1');
  if (schema === 'vacuum-circuits/1') {
    checkLength('step_voltages', inputs.step_voltages, inputs.circuits.length, 'circuit');
    return problem;
  }
  check(profileSchemas[inputs.profile.kind], inputs.profile, 'inputs/profile');
  checkEquilibrium(inputs);
  if (schema === 'evolutive-equilibrium/1') {
    const { voltages, p_axis, circuits, profile } = inputs;
    voltages.forEach((row, k) => checkLength(`voltages[${k}]`, row, circuits.length, 'circuit'));
    if (p_axis) checkLength('p_axis', p_axis, voltages.length, 'step');
    else if (profile.kind === 'paxis_ip') throw new InputError('inputs.p_axis', 'is missing');
  }
  return problem;
}
