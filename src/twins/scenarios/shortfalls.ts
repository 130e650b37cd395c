/** Says what a design cannot meet, when, and which limit binds. */
import { FLAT_TOP } from '../../model/scenario/flatTop.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { fluxBudget, type SliceMargins } from '../../physics/pulse/margins.ts';
import { isPast, type Margin } from '../../physics/run/operatingLimits.ts';
import type { ScenarioDesign } from './designScenario.ts';

/** The boundary may miss its target by the first share of the minor radius, or by the second while the current ramps. */
export const MAX_SHAPE_ERROR = { flatTop: 0.03, ramp: 0.1 };
const MAX_MISSING_FLUX = 0.03;
/** If more than this share of the flux is missing, no one rating is to blame. */
const NO_TRANSFORMER = 0.9;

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

export function lacksTransformer({ pulse }: ScenarioDesign): boolean {
  if (pulse.failure) return false;
  const { needed, missing } = fluxBudget(pulse);
  return missing > NO_TRANSFORMER * needed;
}

function fluxShortfall(design: ScenarioDesign): string | undefined {
  const { needed, missing, missingShare, worstSlice } = fluxBudget(design.pulse);
  if (missingShare <= MAX_MISSING_FLUX) return undefined;
  const later = design.margins.slice(worstSlice);
  const cause = lacksTransformer(design)
    ? 'The coils give next to none of it. Without a transformer, or at this speed, no current can be driven.'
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
  const { pulse, asked, margins } = design;
  if (!pulse.failure) return undefined;
  const cause = bindingRatings(design, margins.slice(-1));
  return `At ${seconds(asked[margins.length].time)} there is no equilibrium: ${pulse.failure}.${cause ? ` ${cause}` : ''}`;
}

/** A design that meets its scenario has none. */
export const shortfallsOf = (design: ScenarioDesign): string[] =>
  (design.margins.length > 0
    ? [freeOfLimiter, shapeShortfall, fluxShortfall, disruption, earlyEnd]
    : [earlyEnd]
  )
    .map((check) => check(design))
    .filter((shortfall) => shortfall !== undefined);
