/** The rules of a transport case that its schema cannot state. */
import { InputError } from '../../errors.ts';
import { ionsOf } from '../../transport/ions.ts';
import { checkLength, checkRising } from '../listRules.ts';
import { compositionAt } from './caseDrive.ts';
import type { TransportInputs, Waveform } from './transportSchema.ts';
import { tablesIn, valueAt } from './waveforms.ts';

/** Steps times cells may be at most this, which takes about half a minute. */
const MAX_WORK = 5e6;

function checkSpan(field: string, radii: number[]): void {
  checkRising(field, radii);
  if (radii[0] !== 0 || Math.abs(radii.at(-1)! - 1) > 1e-9)
    throw new InputError(`inputs.${field}`, 'must run from 0 to 1');
}

function checkGeometry({ geometry, sources }: TransportInputs): void {
  const { rho, R_in, R_out } = geometry;
  checkSpan('geometry.rho', rho);
  for (const [name, values] of Object.entries(geometry))
    if (Array.isArray(values)) checkLength(`geometry.${name}`, values, rho.length, 'rho');
  for (const name of ['dV_drho', 'current_metric'] as const) {
    const zero = geometry[name].indexOf(0, 1);
    if (zero > 0) throw new InputError(`inputs.geometry.${name}[${zero}]`, 'must be above 0');
  }
  const narrowing = rho.findIndex((_, k) =>
    k === 0 ? R_out[0] < R_in[0] : R_out[k] - R_in[k] <= R_out[k - 1] - R_in[k - 1],
  );
  if (narrowing >= 0)
    throw new InputError(
      `inputs.geometry.R_out[${narrowing}]`,
      'and R_in must make a surface that is wider than the one before it',
    );
  sources.forEach(({ shape }, k) => checkLength(`sources[${k}].shape`, shape, rho.length, 'rho'));
}

function checkGrid({ grid: { cells, faces }, initial }: TransportInputs): void {
  checkLength('grid.faces', faces, cells.length + 1, 'side of a cell');
  checkSpan('grid.faces', faces);
  const astray = cells.findIndex((cell, k) => cell <= faces[k] || cell >= faces[k + 1] - 1e-5);
  if (astray >= 0)
    throw new InputError(`inputs.grid.cells[${astray}]`, 'must lie between its faces');
  for (const name of ['Te', 'Ti', 'ne', 'psi'] as const)
    checkLength(`initial.${name}`, initial[name], cells.length, 'cell');
  checkLength('initial.enclosed_current', initial.enclosed_current, faces.length, 'face');
}

/** The rules between values that may change in time. */
function checkMoment(inputs: TransportInputs, time: number): void {
  const { composition, transport, initial } = inputs;
  for (const name of ['main_ions', 'impurities'] as const) {
    const shares: Waveform[] = Object.values(composition[name]);
    const sum = shares.reduce((all: number, share) => all + valueAt(share, time), 0);
    if (Math.abs(sum - 1) > 1e-3)
      throw new InputError(`inputs.composition.${name}`, `must sum to 1, but sum to ${sum}`);
  }
  for (const name of ['chi', 'D'] as const) {
    if (valueAt(transport[`${name}_min`], time) > valueAt(transport[`${name}_max`], time))
      throw new InputError(`inputs.transport.${name}_min`, `must not exceed ${name}_max`);
  }
  const te = Float64Array.of(Math.max(...initial.Te));
  const [charge] = ionsOf(compositionAt(inputs, time), { te, ne: te, zeff: te }).charge;
  if (valueAt(composition.Zeff, time) >= charge)
    throw new InputError(
      'inputs.composition.Zeff',
      `must be below the impurities' charge of ${charge.toPrecision(3)}, or there are no main ions`,
    );
}

function checkTimes({ time, grid }: TransportInputs): void {
  checkRising('time.output_times', time.output_times);
  if (time.output_times.some((moment) => moment > time.end))
    throw new InputError('inputs.time.output_times', 'must not lie beyond end');
  const steps = time.reference_dt ? time.end / time.reference_dt : time.reference_times?.length;
  if (steps && steps * grid.cells.length > MAX_WORK)
    throw new InputError(
      'inputs.time',
      `asks for ${Math.ceil(steps)} steps; the limit on this grid is ${Math.floor(MAX_WORK / grid.cells.length)}`,
    );
}

/** @throws InputError that names the first faulty field */
export function checkTransport(inputs: TransportInputs): void {
  checkGeometry(inputs);
  checkGrid(inputs);
  checkTimes(inputs);
  for (const [name, part] of Object.entries(inputs)) {
    for (const { path, table } of tablesIn(part, name)) {
      checkLength(`${path}.value`, table.value, table.time.length, 'time');
      checkRising(`${path}.time`, table.time);
    }
  }
  const { composition, transport } = inputs;
  const knots = [...tablesIn({ composition, transport }, '')].flatMap(({ table }) => table.time);
  for (const time of new Set([0, ...knots])) checkMoment(inputs, time);
}
