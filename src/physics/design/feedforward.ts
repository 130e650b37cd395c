/** The coil currents that drive the plasma current by induction. */
import type { Point } from '../../geometry/polygon.ts';
import { MU0, TWO_PI } from '../constants.ts';
import { BoundedLeastSquares } from '../inverse/boundedLeastSquares.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import { dot, tabulate } from '../numerics/vectors.ts';
import type { Snapshot } from '../run/outputs.ts';
import { type DischargeDesign, runDesign } from './dischargeDesign.ts';

const STEPS_PER_KEY = 10;
/** Each key corrects this share of the plasma current's error. */
const CORRECTION = 0.6;

interface Transformer {
  /** The mean flux on the boundary per ampere of each circuit [Wb/A]. */
  linkage: Float64Array;
  /** The currents that add 1 Wb evenly to the whole boundary, and so keep its shape [A]. */
  swing: Float64Array;
}

function transformerFor(
  { machine, field, domain }: MachineModel,
  boundary: Point[],
  idle: readonly string[],
): Transformer {
  const { circuits } = machine;
  // The fit is in ampere-turns, so that it weighs circuits with many and with few turns alike.
  const rows = boundary.map(([r, z]) => {
    const response = field.response(domain.sampler.stencil(r, z, 'value'));
    return tabulate(circuits.length, (k) => (TWO_PI * response[k]) / circuits[k].referenceTurns);
  });
  const damping = circuits.map(() => 2e-3 * MU0 * boundary[0][0]);
  const limits = circuits.map(({ name }) => (idle.includes(name) ? 0 : Infinity));
  const even = new BoundedLeastSquares(rows, damping, limits)
    .solve(tabulate(rows.length, () => 1))
    .map((ampereTurns, k) => ampereTurns / circuits[k].referenceTurns);
  const linkage = tabulate(
    circuits.length,
    (k) => (circuits[k].referenceTurns * rows.reduce((sum, row) => sum + row[k], 0)) / rows.length,
  );
  return { linkage, swing: even.map((current) => current / dot(linkage, even)) };
}

/** L = μ₀R (ln(8R/a) − 2 + lᵢ/2) [H], where a is the radius of a circle with the plasma's area. */
const plasmaInductance = ({ r_geo, area, li }: Snapshot['scalars']): number =>
  MU0 * r_geo * (Math.log((8 * r_geo) / Math.sqrt(area / Math.PI)) - 2 + li / 2);

export interface FeedforwardOptions {
  /** The names of the circuits that take no part. */
  idle?: readonly string[];
  /** The last plasma current over the first. The ramp between them is linear. */
  currentRatio?: number;
}

/**
 * Runs a design while swinging the transformer's flux to keep Ip on its ramp. It returns the design
 * with the coil currents that repeat that run, and the run's snapshots.
 *
 * @throws PlasmaFailure
 */
export function designFeedforward(
  model: MachineModel,
  start: DischargeDesign,
  { idle = [], currentRatio = 1 }: FeedforwardOptions,
): { design: DischargeDesign; snapshots: Snapshot[] } {
  const [firstKey] = start.coilCurrents;
  const design = { ...start, coilCurrents: [firstKey] };
  const run = runDesign(model, design);
  const snapshots = [run.next().value!];
  const { linkage, swing } = transformerFor(model, snapshots[0].boundary, idle);
  const last = design.stepCount - 1;
  const scaleAt = (step: number): number => 1 + ((currentRatio - 1) * step) / last;
  const plannedAt = (step: number): number => Math.abs(design.plasmaCurrent) * scaleAt(step);
  const startFlux = dot(linkage, firstKey.value);
  let flux = startFlux;
  for (let from = 0; from < last; from += STEPS_PER_KEY) {
    const to = Math.min(from + STEPS_PER_KEY, last);
    const { scalars } = snapshots[from];
    const rise =
      plannedAt(to) - plannedAt(from) + CORRECTION * (plannedAt(from) - Math.abs(scalars.ip));
    const resistiveFlux = Math.sign(scalars.ip) * scalars.v_loop * (to - from) * design.timeStep;
    flux -= plasmaInductance(scalars) * rise + resistiveFlux;
    // The shaping currents scale with the plasma current, and the swing supplies the rest of the flux.
    const extraFlux = flux - scaleAt(to) * startFlux;
    const value = firstKey.value.map((current, k) => scaleAt(to) * current + swing[k] * extraFlux);
    design.coilCurrents.push({ step: to, value });
    while (snapshots.length <= to) snapshots.push(run.next().value!);
  }
  return { design, snapshots };
}
