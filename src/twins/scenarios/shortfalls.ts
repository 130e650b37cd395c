/** Says what a design cannot meet, when, and which limit binds. */
import { FLAT_TOP } from '../../model/scenario/flatTop.ts';
import { type Leg, LEGS, placedStrikes } from '../../physics/design/strikeTargets.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { fluxBudget, type SliceMargins } from '../../physics/pulse/margins.ts';
import { isPast, type Margin } from '../../physics/run/operatingLimits.ts';
import type { ScenarioDesign } from './designScenario.ts';

/** The boundary may miss its target by the first share of the minor radius, or by the second while the current ramps. */
export const MAX_SHAPE_ERROR = { flatTop: 0.03, ramp: 0.1 };
/** A leg may meet the wall at a shallow angle, so its strike point may miss by more. */
const MAX_STRIKE_ERROR = { flatTop: 0.05, ramp: 0.2 };
const MAX_MISSING_FLUX = 0.03;
/** No transformer is at work if the first share of the flux is missing, or the second with no coil at its rated current. */
const NO_TRANSFORMER = { always: 0.9, belowRatings: 0.5 };

export const LIMIT_NAMES: Record<Margin['kind'], string> = {
  density: 'Greenwald fraction',
  beta: 'Normalised beta',
  q95: 'q95',
  qStar: 'q*',
};

export const seconds = (time: number): string => `${toDigits(time, 3)} s`;

function bindingRatings({ context }: ScenarioDesign, slices: SliceMargins[]): string | undefined {
  const { circuits } = context.model.machine;
  const parts = (['atCurrent', 'atVoltage'] as const).flatMap((key) => {
    const names = circuits
      .filter((_, k) => slices.some((slice) => slice[key].includes(k)))
      .map(({ name }) => name);
    const quantity = key === 'atCurrent' ? 'current' : 'voltage';
    return names.length > 0 ? `the ${quantity} rating of ${names.join(', ')}` : [];
  });
  return parts.length > 0 ? `It is held back by ${parts.join(', and by ')}.` : undefined;
}

const isFlatTop = ({ asked }: ScenarioDesign, slice: number): boolean =>
  asked.every(({ ip }) => asked[slice].ip >= FLAT_TOP * ip);

export const allowedShapeError = (design: ScenarioDesign, slice: number): number =>
  MAX_SHAPE_ERROR[isFlatTop(design, slice) ? 'flatTop' : 'ramp'];

export const allowedStrikeError = (design: ScenarioDesign, slice: number): number =>
  MAX_STRIKE_ERROR[isFlatTop(design, slice) ? 'flatTop' : 'ramp'];

function freeOfLimiter(design: ScenarioDesign): string | undefined {
  const shifted = design.pulse.slices.filter(({ shape }, t) => {
    const shift = shape.R - design.asked[t].shape.R;
    const isRound = shape.upperXPointSeverity === 0 && shape.lowerXPointSeverity === 0;
    return isRound && isFlatTop(design, t) && Math.abs(shift) > MAX_SHAPE_ERROR.flatTop * shape.a;
  });
  // The shape may still be growing in the ramp's last slices, so the radius is told at full current.
  const [fullest] = shifted.toSorted((first, second) => second.ip - first.ip);
  if (!fullest) return undefined;
  return `At ${seconds(fullest.time)} the shape has no X-point, so it must touch the limiter. It would at r = ${fullest.shape.R.toFixed(3)} m.`;
}

function shapeShortfall(design: ScenarioDesign): string | undefined {
  const { margins } = design;
  const missed = margins.filter(({ shapeError }, t) => shapeError > allowedShapeError(design, t));
  if (missed.length === 0) return undefined;
  const worst = Math.max(...missed.map(({ shapeError }) => shapeError));
  const cause =
    bindingRatings(design, missed) ??
    'No rating binds, so the coils cannot make that shape, or it does not fit in the limiter.';
  return `From ${seconds(missed[0].time)} the boundary misses its target, by up to ${toDigits(100 * worst, 2)} % of the minor radius. ${cause}`;
}

function strikeWithoutXPoint({ context, asked }: ScenarioDesign, leg: Leg): string | undefined {
  const placed = asked
    .flatMap(({ shape, strikes }) => placedStrikes(context.model.machine.limiter, shape, strikes))
    .filter((strike) => strike.leg === leg);
  if (placed.length === 0 || placed.some(({ severity }) => severity === 1)) return undefined;
  return `The ${leg} strike point is set, but the plasma never has the ${placed[0].half} X-point that it needs.`;
}

function strikeShortfall(design: ScenarioDesign, leg: Leg): string | undefined {
  const missed = design.margins.flatMap((slice, t) =>
    slice.strikes
      .filter((strike) => strike.leg === leg && strike.error > allowedStrikeError(design, t))
      .map((strike) => ({ ...strike, slice, minorRadius: design.asked[t].shape.a })),
  );
  if (missed.length === 0) return undefined;
  const { reached, error, slice, minorRadius, half } = missed.reduce((worst, one) =>
    one.error > worst.error ? one : worst,
  );
  const landing = reached
    ? `At ${seconds(slice.time)} it is ${toDigits(100 * error * minorRadius, 2)} cm away, at R = ${reached[0].toFixed(3)} m and Z = ${reached[1].toFixed(3)} m.`
    : `At ${seconds(slice.time)} the ${half} X-point is lost.`;
  const cause =
    bindingRatings(
      design,
      missed.map((one) => one.slice),
    ) ??
    'No rating binds, so the coils cannot bend the leg that far. Try moving the X-point with it.';
  return `From ${seconds(missed[0].slice.time)} the ${leg} strike point misses its target. ${landing} ${cause}`;
}

const STRIKE_CHECKS = LEGS.map(
  (leg) => (design: ScenarioDesign) =>
    strikeWithoutXPoint(design, leg) ?? strikeShortfall(design, leg),
);

export function lacksTransformer({ pulse, margins }: ScenarioDesign): boolean {
  if (pulse.failure) return false;
  const { needed, missing, missingShare } = fluxBudget(pulse);
  if (missingShare <= MAX_MISSING_FLUX) return false;
  const isAtRating = margins.some(({ atCurrent }) => atCurrent.length > 0);
  return missing > NO_TRANSFORMER[isAtRating ? 'always' : 'belowRatings'] * needed;
}

function fluxShortfall(design: ScenarioDesign): string | undefined {
  const { needed, missing, missingShare, worstSlice } = fluxBudget(design.pulse);
  if (missingShare <= MAX_MISSING_FLUX) return undefined;
  const later = design.margins.slice(worstSlice);
  const cause = lacksTransformer(design)
    ? 'The coils give little of it. Without a transformer, or at this speed, no current can be driven.'
    : (bindingRatings(design, later) ?? 'The coils cannot swing it and keep the shape.');
  return `From about ${seconds(later[0].time)} the current falls behind: ${toDigits(missing, 2)} Wb are missing of the ${toDigits(needed, 3)} Wb that the pulse needs. ${cause}`;
}

function disruption({ margins, context }: ScenarioDesign): string | undefined {
  if (!context.configuration.hasLimits) return undefined;
  for (const { time, limits } of margins) {
    const past = limits.find((limit) => isPast(limit, 'disruption'));
    if (past)
      return `At ${seconds(time)} the plasma disrupts. ${LIMIT_NAMES[past.kind]} is ${toDigits(past.value, 3)}, and its limit is ${toDigits(past.limit, 3)}.`;
  }
  return undefined;
}

function earlyEnd(design: ScenarioDesign): string | undefined {
  const { pulse, asked, margins, context } = design;
  if (!pulse.failure) return undefined;
  const { time, shape, strikes } = asked[margins.length];
  const hasStrike = placedStrikes(context.model.machine.limiter, shape, strikes).some(
    ({ severity }) => severity > 0,
  );
  return [
    `At ${seconds(time)} there is no equilibrium: ${pulse.failure}.`,
    bindingRatings(design, margins.slice(-1)),
    hasStrike && 'A strike point may be too far from where its leg would lie.',
  ]
    .filter(Boolean)
    .join(' ');
}

function checksOf(design: ScenarioDesign): ((design: ScenarioDesign) => string | undefined)[] {
  if (design.margins.length === 0) return [earlyEnd];
  // The plan has then spoilt the shape for the sake of flux, which says nothing of the shape itself.
  if (lacksTransformer(design)) return [fluxShortfall];
  return [freeOfLimiter, ...STRIKE_CHECKS, shapeShortfall, fluxShortfall, disruption, earlyEnd];
}

/** A design that meets its scenario has none. */
export const shortfallsOf = (design: ScenarioDesign): string[] =>
  checksOf(design)
    .map((check) => check(design))
    .filter((shortfall) => shortfall !== undefined);
