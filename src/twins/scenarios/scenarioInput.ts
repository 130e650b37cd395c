/** Writes what a scenario asks for as the fields and the steps of a simulation's input. */
import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import { contains, distanceToOutline, type Polygon } from '../../geometry/polygon.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import type { SimulationInput, SimulationStep } from '../../model/simulation/schema.ts';
import { ELEMENTARY_CHARGE, MU0 } from '../../physics/constants.ts';
import { formingShape } from '../../physics/design/dShape.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { gapAlong } from '../../physics/surfaces/wallClearance.ts';
import { INPUT_UNITS } from '../../simulator/controlsOf.ts';
import { WRITTEN_DIGITS } from '../presets/presetInput.ts';
import type { Asked } from './waveforms.ts';

/** The ohmic plasma at the start has this poloidal beta, and its axis at least this many times the edge's temperature. */
const START = { betaP: 0.15, peaking: 5 };
/** A heater's peak ρ, half-width and degree, unless the twin's flat top has that heater. */
const DEPOSITION = { ech1: [0.2, 0.3, 2], inj1: [0.3, 0.4, 2] };

export const written = (value: number): number => toDigits(value, WRITTEN_DIGITS) + 0;

/** The side of the limiter to which a shape is nearer, which is −1 for the inner one. */
export function nearerSide(limiter: Polygon, { R, Z, a }: PlasmaShape): 1 | -1 {
  const [inner, outer] = [R - a, R + a].map((r) => distanceToOutline(limiter, [r, Z]));
  return inner <= outer ? -1 : 1;
}

/**
 * Without an X-point, only the limiter can bound a plasma. Such a shape is therefore moved to one
 * side of the limiter, and leaves it as its X-point forms.
 */
export function onLimiter(limiter: Polygon, shape: PlasmaShape, side: 1 | -1): PlasmaShape {
  const roundness = 1 - Math.max(shape.upperXPointSeverity, shape.lowerXPointSeverity);
  // A point that reaches past the other side must not hold the shape there, or the target would jump.
  const leading = formingShape(shape).boundary.filter(
    ([r, z]) => side * (r - shape.R) > 0 || contains(limiter, r, z),
  );
  const gap = Math.min(...leading.map((point) => gapAlong(limiter, point, [side, 0])));
  return { ...shape, R: shape.R + side * Math.min(2 * roundness, 1) * gap };
}

/** The step has everything but the coils' signals and the axis. */
export function targetStep(
  flatTop: SimulationInput,
  step: number,
  asked: Asked,
  sign: number,
): SimulationStep {
  const { shape } = asked;
  const heater = (name: keyof typeof DEPOSITION, power: number): number[] => [
    written(power / INPUT_UNITS.megawatt),
    ...(flatTop.steps![0][name]?.slice(1) ?? DEPOSITION[name]),
  ];
  return {
    step,
    ip_target: written((sign * asked.ip) / INPUT_UNITS.megaampere),
    r_target: written(shape.R),
    z_target: written(shape.Z),
    a_target: written(shape.a),
    kappa_target: written(shape.upperElongation),
    delta_upper_target: written(shape.upperTriangularity),
    delta_lower_target: written(shape.lowerTriangularity),
    x_upper_target: written(shape.upperXPointSeverity),
    x_lower_target: written(shape.lowerXPointSeverity),
    ...Object.fromEntries(
      Object.entries(asked.strikes).flatMap(([leg, [r, z]]) => [
        [`strike_${leg}_r_target`, written(r)],
        [`strike_${leg}_z_target`, written(z)],
      ]),
    ),
    ne_avg: written(asked.density / INPUT_UNITS.density),
    ech1: heater('ech1', asked.electronPower),
    inj1: heater('inj1', asked.ionPower),
  };
}

/** The references are in cm, and a step's own position takes their place. */
export const axisFields = (
  r: number,
  z: number,
): Pick<SimulationInput, 'r_mag' | 'z_mag' | 'r_control_ref' | 'z_control_ref'> => ({
  r_mag: written(r),
  z_mag: written(z),
  r_control_ref: written(100 * r),
  z_control_ref: written(100 * z),
});

/**
 * The fields for a scenario's start, on top of those of the twin's flat top, which names the control
 * coils and the edge's temperature.
 */
export function startingFields(
  flatTop: SimulationInput,
  { b_tor }: Scenario,
  { ip, density, shape }: Asked,
  sign: number,
): SimulationInput {
  const area = Math.PI * shape.a ** 2 * shape.upperElongation;
  const pressure = (START.betaP * MU0 * ip ** 2) / (8 * Math.PI * area);
  // A parabolic temperature averages half its peak, in electrons and ions alike.
  const temperature = toDigits(
    Math.max(pressure / (ELEMENTARY_CHARGE * density), START.peaking * flatTop.t_e_bndry),
    2,
  );
  return {
    ...flatTop,
    ip: written(sign * ip),
    b_tor,
    ...axisFields(shape.R, shape.Z),
    t_e_axis: temperature,
    t_i_axis: toDigits(0.8 * temperature, 2),
    alpha_p: 1,
    alpha_ff: 1,
    beta_p: START.betaP,
    beta_ff: 1 - START.betaP,
    ip_fixed_steps: 0,
    virtual_stability_key: 0,
  };
}
