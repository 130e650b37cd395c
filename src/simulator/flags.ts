/** Says which limits a step has reached. */
import type { Flag } from '../model/simulation/flags.ts';
import type { Circuit } from '../physics/machine/machine.ts';
import { currentRange, type Saturation } from '../physics/machine/ratings.ts';
import { toDigits } from '../physics/numerics/rounding.ts';
import type { RunContext } from '../physics/run/context.ts';
import { isPast, type Margin, marginsOf } from '../physics/run/operatingLimits.ts';
import type { Snapshot } from '../physics/run/outputs.ts';

export type Moment = Pick<Flag, 'step' | 'time'>;

/** A current or a voltage counts as beyond its rating from this factor on. */
const RATING_MARGIN = 1.001;

const LIMITS = {
  density: { kind: 'density', name: 'the Greenwald density limit', figure: 'n/n_G' },
  beta: { kind: 'beta', name: 'the no-wall beta limit', figure: 'β_N' },
  q95: { kind: 'q', name: 'the q limit', figure: 'q95' },
  qStar: { kind: 'q', name: 'the q limit', figure: 'q*' },
} as const;

/** The steps of a static run have no time. */
const when = ({ configuration }: RunContext, { step, time }: Moment): string =>
  configuration.timing.kind === 'static'
    ? `at step ${step}`
    : `at ${toDigits(time, 6)} s (step ${step})`;

const standing = ({ kind, value, limit }: Margin): string =>
  `${LIMITS[kind].figure} is ${value.toFixed(2)}, and the limit is ${toDigits(limit, 3)}`;

function ratingOf(circuit: Circuit, { quantity, side }: Saturation): string {
  const rating =
    quantity === 'current'
      ? `${currentRange(circuit)[side > 0 ? 'max' : 'min']} A`
      : `${side * circuit.maxVoltage!} V`;
  const isEstimated = circuit.ratingBasis?.[quantity] === 'estimated';
  return `its ${isEstimated ? 'estimated ' : ''}${quantity} rating of ${rating}`;
}

export function saturationFlags(
  context: RunContext,
  moment: Moment,
  saturations: Saturation[],
): Flag[] {
  return saturations.map((saturation) => {
    const circuit = context.model.machine.circuits[saturation.circuit];
    const message = `The supply of ${circuit.name} saturates at ${ratingOf(circuit, saturation)}, first ${when(context, moment)}.`;
    return { kind: saturation.quantity, circuit: circuit.name, ...moment, message };
  });
}

/** Flags the circuits that are beyond a rating, as they can be if they are shorted or the limits are off. */
export function* ratingFlags(
  context: RunContext,
  moment: Moment,
  snapshot: Snapshot,
): Generator<Flag> {
  for (const [k, circuit] of context.model.machine.circuits.entries()) {
    const { min, max } = currentRange(circuit, RATING_MARGIN);
    const values = { current: snapshot.coilCurrents[k], voltage: snapshot.coilVoltages[k] };
    // A unipolar supply that rests at zero may be a rounding error beyond it.
    const rounding = 1e-6 * (circuit.maxCurrent ?? 0);
    const isBeyond = {
      current: values.current < min - rounding || values.current > max + rounding,
      voltage: Math.abs(values.voltage) > RATING_MARGIN * (circuit.maxVoltage ?? Infinity),
    };
    for (const quantity of ['current', 'voltage'] as const) {
      if (!isBeyond[quantity]) continue;
      const rating = ratingOf(circuit, {
        circuit: k,
        quantity,
        side: values[quantity] > 0 ? 1 : -1,
      });
      const message = `${circuit.name} exceeds ${rating}, first ${when(context, moment)}.`;
      yield { kind: quantity, circuit: circuit.name, ...moment, message };
    }
  }
}

/** Flags each limit that the plasma is past and, last, the disruption if it is well past one. */
export function* plasmaFlags(
  context: RunContext,
  moment: Moment,
  { scalars }: Snapshot,
): Generator<Flag> {
  const { referenceRadius, hasLimits, timing } = context.configuration;
  const margins = marginsOf(scalars, referenceRadius).filter((margin) => isPast(margin, 'limit'));
  for (const margin of margins) {
    const { kind, name } = LIMITS[margin.kind];
    const message = `The plasma crosses ${name} ${when(context, moment)}: ${standing(margin)}.`;
    yield { kind, ...moment, message };
  }
  const fatal = margins.find((margin) => isPast(margin, 'disruption'));
  if (!fatal || !hasLimits || timing.kind === 'static') return;
  const message = `The plasma disrupts ${when(context, moment)}, well past ${LIMITS[fatal.kind].name}: ${standing(fatal)}.`;
  yield { kind: 'disruption', ...moment, message };
}
