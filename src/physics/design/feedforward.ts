/** The coil currents that drive the plasma current by induction. */
import { MU0 } from '../constants.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import type { Snapshot } from '../run/outputs.ts';
import { type DischargeDesign, runDesign } from './dischargeDesign.ts';
import { atRest, type DesignOptions } from './startingDesign.ts';
import { Transformer } from './transformer.ts';

const STEPS_PER_KEY = 10;
/** Each key corrects this share of the plasma current's error. */
const CORRECTION = 0.6;
/** The transformer has run out of flux if it misses more than this share of its swing. */
const MAX_MISSING_FLUX = 0.02;

/** L = μ₀R (ln(8R/a) − 2 + lᵢ/2) [H], where a is the radius of a circle with the plasma's area. */
export const plasmaInductance = ({ r_geo, area, li }: Snapshot['scalars']): number =>
  MU0 * r_geo * (Math.log((8 * r_geo) / Math.sqrt(area / Math.PI)) - 2 + li / 2);

type Options = Pick<DesignOptions, 'idle'>;

interface Feedforward {
  /** The design with the coil currents that repeat the run. */
  design: DischargeDesign;
  snapshots: Snapshot[];
}

/** Runs a design while swinging the transformer's flux. It also gives the flux [Wb] that the ratings denied. */
function swingFlux(
  model: MachineModel,
  start: DischargeDesign,
  { idle = [] }: Options,
): Feedforward & { transformer: Transformer; missingFlux: number } {
  const [firstKey] = start.coilCurrents;
  const design = { ...start, coilCurrents: [firstKey] };
  const run = runDesign(model, design);
  const snapshots = [run.next().value!];
  const transformer = new Transformer(model, snapshots[0].boundary, idle);
  const last = design.stepCount - 1;
  let flux = transformer.fluxOf(firstKey.value);
  for (let from = 0; from < last; from += STEPS_PER_KEY) {
    const to = Math.min(from + STEPS_PER_KEY, last);
    const { scalars } = snapshots[from];
    const rise = CORRECTION * (Math.abs(design.plasmaCurrent) - Math.abs(scalars.ip));
    const resistiveFlux = Math.sign(scalars.ip) * scalars.v_loop * (to - from) * design.timeStep;
    flux -= plasmaInductance(scalars) * rise + resistiveFlux;
    const value = transformer.swungTo(flux, firstKey.value);
    design.coilCurrents.push({ step: to, value });
    while (snapshots.length <= to) snapshots.push(run.next().value!);
  }
  const missingFlux = transformer.fluxOf(design.coilCurrents.at(-1)!.value) - flux;
  return { design, snapshots, transformer, missingFlux };
}

/**
 * Finds the coil currents that keep Ip at its value. If the transformer would run out of flux, it
 * starts charged the other way.
 *
 * @throws PlasmaFailure
 */
export function designFeedforward(
  model: MachineModel,
  start: DischargeDesign,
  options: Options,
): Feedforward {
  const { transformer, missingFlux, ...uncharged } = swingFlux(model, start, options);
  const [first] = start.coilCurrents;
  const startFlux = transformer.fluxOf(first.value);
  const swing = startFlux - transformer.fluxOf(uncharged.design.coilCurrents.at(-1)!.value);
  if (missingFlux <= MAX_MISSING_FLUX * Math.abs(swing)) return uncharged;
  // The swing then lies evenly about the currents that the shape needs, as far as that is enough.
  const charge = Math.max((missingFlux + swing) / 2, missingFlux);
  const value = transformer.swungTo(startFlux + charge, first.value);
  const charged = atRest(model, { ...start, coilCurrents: [{ step: 0, value }] });
  return swingFlux(model, charged, options);
}
