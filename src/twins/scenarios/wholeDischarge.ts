/** Writes a scenario with a ramp-up, the forming of its X-points, a flat top and a ramp-down. */
import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import { xPointsNamed } from '../../model/scenario/boundaryShape.ts';
import { type Scenario, SCENARIO_SCHEMA, type ScenarioPoint } from '../../model/scenario/schema.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { greenwaldDensity } from '../../physics/run/operatingLimits.ts';
import { onLimiter } from './scenarioInput.ts';

export interface Outline {
  /** The lengths of the ramp-up and of the flat top [s]. The ramp-down is as long as the ramp-up. */
  ramp: number;
  flatTop: number;
  /** The flat top's current [A], field [T], shape, and any heating of the electrons [W]. */
  ip: number;
  toroidalField: number;
  shape: PlasmaShape;
  heating?: number;
  /** The share of the current at both ends, where the transformer's stray field would spoil a weaker plasma. */
  ends?: number;
}

/** A pulse starts and ends with this share of the minor radius, and at most this elongation. */
const SMALL = { radius: 0.85, kappa: 1.2 };
/** The shares of the full current at the start and the end. A ramp-down peaks the current, which a lower end cannot hold. */
const CURRENT = { start: 0.25, end: 0.35 };
/** The X-points have formed at this share of the ramp. */
const FORMED = 0.7;
const GREENWALD_FRACTION = 0.3;
/** The heating comes on, and goes off, over this share of the flat top. */
const HEATING_RAMP = 0.15;

const rounded = (value: number): number => toDigits(value, 4) + 0;

export function scenarioShapeOf(shape: PlasmaShape): ScenarioPoint['shape'] {
  const hasUpper = shape.upperXPointSeverity > 0;
  const hasLower = shape.lowerXPointSeverity > 0;
  return {
    r: rounded(shape.R),
    z: rounded(shape.Z),
    a: rounded(shape.a),
    kappa: rounded(shape.upperElongation),
    delta_upper: rounded(shape.upperTriangularity),
    delta_lower: rounded(shape.lowerTriangularity),
    x_points: xPointsNamed(hasUpper, hasLower),
  };
}

export function wholeDischarge(twin: string, limiter: Polygon, outline: Outline): Scenario {
  const { ramp, flatTop, ip, toroidalField, shape, heating, ends } = outline;
  const kappa = Math.min(shape.upperElongation, SMALL.kappa);
  const a = SMALL.radius * shape.a;
  const small = onLimiter(
    limiter,
    {
      R: shape.R - (shape.a - a),
      Z: shape.Z,
      a,
      upperElongation: kappa,
      lowerElongation: kappa,
      upperTriangularity: 0,
      lowerTriangularity: 0,
      upperXPointSeverity: 0,
      lowerXPointSeverity: 0,
    },
    -1,
  );
  const plasma = (share: number): Partial<ScenarioPoint> => ({
    ip: rounded(share * ip),
    ne_avg: toDigits(GREENWALD_FRACTION * greenwaldDensity(share * ip, shape.a), 2),
  });
  const full = { shape: scenarioShapeOf(onLimiter(limiter, shape, -1)) };
  const end = ramp + flatTop;
  const heated = heating ? { p_electrons: heating } : undefined;
  const unheated = heated && { p_electrons: 0 };
  const points: ScenarioPoint[] = [
    { time: 0, ...plasma(ends ?? CURRENT.start), shape: scenarioShapeOf(small) },
    { time: FORMED * ramp, ...full },
    { time: ramp, ...plasma(1), ...unheated },
    ...(heated
      ? [
          { time: ramp + HEATING_RAMP * flatTop, ...heated },
          { time: end - HEATING_RAMP * flatTop, ...heated },
        ]
      : []),
    { time: end, ...plasma(1), ...unheated, ...full },
    { time: end + ramp, ...plasma(ends ?? CURRENT.end), shape: scenarioShapeOf(small) },
  ];
  return {
    schema: SCENARIO_SCHEMA,
    twin,
    b_tor: toroidalField,
    points: points.map((point) => ({ ...point, time: rounded(point.time) })),
  };
}
