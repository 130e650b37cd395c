/** Whole discharges of the built-in twins, from which a scenario can start. */
import { xPointsNamed } from '../../model/scenario/boundaryShape.ts';
import { type Scenario, SCENARIO_SCHEMA, type ScenarioPoint } from '../../model/scenario/schema.ts';
import { evenShape, type PlasmaShape } from '../../geometry/plasmaShape.ts';
import { InputError } from '../../physics/errors.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { greenwaldDensity } from '../../physics/run/operatingLimits.ts';
import { RECIPES } from '../presets/recipes.ts';
import { findTwin } from '../twins.ts';
import { onLimiter } from './scenarioInput.ts';

interface Outline {
  /** The lengths of the ramp-up and of the flat top [s]. The ramp-down is as long as the ramp-up. */
  ramp: number;
  flatTop: number;
  /** These take the place of the first preset's current [A] and shape, which a whole pulse could not have. */
  ip?: number;
  shape?: PlasmaShape;
  /** The share of the current at both ends, where the transformer's stray field would spoil a weaker plasma. */
  ends?: number;
}

const OUTLINES: Record<string, Outline> = {
  d3d2024: { ramp: 1, flatTop: 2 },
  isttok2024: { ramp: 0.001, flatTop: 0.0006, ends: 0.4 },
  nsfntt2024: { ramp: 0.3, flatTop: 0.4 },
  smart2024: {
    ramp: 0.02,
    flatTop: 0.02,
    ip: 1.5e5,
    shape: evenShape({ R: 0.42, Z: 0, a: 0.25 }, 1.4, 0.15),
  },
  maritime2024: { ramp: 6, flatTop: 8 },
  sunist2: { ramp: 0.03, flatTop: 0.02 },
  dtt: { ramp: 5, flatTop: 10 },
  hl3: { ramp: 1, flatTop: 2 },
  mastu: { ramp: 0.05, flatTop: 0.05, ip: 3e5 },
  iter: { ramp: 60, flatTop: 60 },
  sparc: { ramp: 6, flatTop: 8 },
  tcv: { ramp: 0.4, flatTop: 0.8 },
};

export const TEMPLATE_TWINS = Object.keys(OUTLINES);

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

function shapeOf(shape: PlasmaShape): ScenarioPoint['shape'] {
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

/** @throws InputError for a twin that has none */
export function templateOf(key: string): Scenario {
  if (!Object.hasOwn(OUTLINES, key))
    throw new InputError('A template', `exists only for ${TEMPLATE_TWINS.join(', ')}`);
  const { machine } = findTwin(key)!;
  const { target, options } = RECIPES[key];
  const { ramp, flatTop, ip = target.ip, shape = RECIPES[key].shape, ends } = OUTLINES[key];
  const kappa = Math.min(shape.upperElongation, SMALL.kappa);
  const a = SMALL.radius * shape.a;
  const small = onLimiter(
    machine.limiter,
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
  const full = { shape: shapeOf(onLimiter(machine.limiter, shape, -1)) };
  const end = ramp + flatTop;
  const heated = options.heating ? { p_electrons: options.heating } : undefined;
  const unheated = heated && { p_electrons: 0 };
  const points: ScenarioPoint[] = [
    { time: 0, ...plasma(ends ?? CURRENT.start), shape: shapeOf(small) },
    { time: FORMED * ramp, ...full },
    { time: ramp, ...plasma(1), ...unheated },
    ...(heated
      ? [
          { time: ramp + HEATING_RAMP * flatTop, ...heated },
          { time: end - HEATING_RAMP * flatTop, ...heated },
        ]
      : []),
    { time: end, ...plasma(1), ...unheated, ...full },
    { time: end + ramp, ...plasma(ends ?? CURRENT.end), shape: shapeOf(small) },
  ];
  return {
    schema: SCENARIO_SCHEMA,
    twin: key,
    b_tor: target.toroidalField,
    points: points.map((point) => ({ ...point, time: rounded(point.time) })),
  };
}
