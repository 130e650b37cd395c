import { TWO_PI } from '../constants.ts';
import { zeros } from '../numerics/zeros.ts';
import { onFaces } from './radialGrid.ts';
import type { TransportGeometry } from './transportGeometry.ts';
import { Tridiagonal } from './tridiagonal.ts';

/** On each cell face, the current beyond `limit` [A] is pushed outwards within `time` [s]. */
export interface Reconnection {
  limit: Float64Array;
  time: number;
}

export interface OhmsLaw {
  /** The parallel resistivity of each cell [Ω m]. */
  resistivity: Float64Array;
  /** The bootstrap and driven current through each cell, ⟨J·B⟩ ΔV/(2πF) [A]. */
  nonInductive: Float64Array;
  reconnection?: Reconnection;
}

/**
 * Parallel Ohm's law for the loop voltage of cell k, with I the enclosed current on its faces:
 *
 *   V = (2πη/∫dA/R) (F Δ(I/F) − I_ni) = outer · I[k + 1] − inner · I[k] − driven
 */
function cellLaws(geometry: TransportGeometry, { resistivity, nonInductive }: OhmsLaw) {
  const { f, areaOverR } = geometry;
  const fOnFaces = onFaces(geometry, f);
  const inner = zeros(f.length);
  const outer = zeros(f.length);
  const driven = zeros(f.length);
  for (let k = 0; k < f.length; k++) {
    const resistance = (TWO_PI * resistivity[k]) / areaOverR[k];
    inner[k] = (resistance * f[k]) / fOnFaces[k];
    outer[k] = (resistance * f[k]) / fOnFaces[k + 1];
    driven[k] = resistance * nonInductive[k];
  }
  return { inner, outer, driven };
}

/** The faces that reconnect are sought again at most this many times in a step. */
const MAX_PASSES = 8;

/**
 * One implicit step of Faraday's law on each face, with Ip [A] at the edge:
 *
 *   L dI/dt = V_outside − V_inside − L max(I − I_limit, 0)/τ
 */
export function diffuseCurrent(
  geometry: TransportGeometry,
  law: OhmsLaw,
  enclosed: Float64Array,
  ip: number,
  dt: number,
): Float64Array {
  const { inner, outer, driven } = cellLaws(geometry, law);
  const { reconnection } = law;
  const cells = inner.length;
  let guess = enclosed;
  for (let pass = 1; ; pass++) {
    const system = new Tridiagonal(zeros(cells + 1), zeros(cells + 1));
    for (let k = 1; k < cells; k++) {
      const inductance = geometry.inductance[k - 1];
      system.diagonal[k] = inductance / dt;
      system.rhs[k] = (inductance * enclosed[k]) / dt;
      if (reconnection && guess[k] > reconnection.limit[k]) {
        system.diagonal[k] += inductance / reconnection.time;
        system.rhs[k] += (inductance * reconnection.limit[k]) / reconnection.time;
      }
    }
    for (let k = 0; k < cells; k++) system.addFlow(k, inner[k], outer[k], driven[k]);
    system.fix(0, 0);
    system.fix(cells, ip);
    const next = system.solve();
    if (!reconnection || pass === MAX_PASSES) return next;
    if (reconnection.limit.every((limit, k) => next[k] > limit === guess[k] > limit)) return next;
    guess = next;
  }
}

export interface Dissipation {
  /** The loop voltage of each cell [V], and the ohmic power into it [W]. */
  voltage: Float64Array;
  power: Float64Array;
  /** The plasma as one loop, whose voltage is resistance [Ω] · Ip − drive [V]. */
  resistance: number;
  drive: number;
}

/** Reconnection on a face adds its voltage to every cell inside, and so heats the core. */
export function dissipation(
  geometry: TransportGeometry,
  law: OhmsLaw,
  enclosed: Float64Array,
): Dissipation {
  const { inner, outer, driven } = cellLaws(geometry, law);
  const { reconnection } = law;
  const ip = enclosed[inner.length];
  const voltage = zeros(inner.length);
  const power = zeros(inner.length);
  let reconnecting = 0;
  let resistance = 0;
  let drive = 0;
  for (let k = inner.length - 1; k >= 0; k--) {
    const current = enclosed[k + 1] - enclosed[k];
    const resistive = outer[k] * enclosed[k + 1] - inner[k] * enclosed[k] + reconnecting;
    voltage[k] = resistive - driven[k];
    power[k] = current * voltage[k];
    resistance += (current * resistive) / (ip * ip);
    drive += (current * driven[k]) / ip;
    if (reconnection && k > 0) {
      const excess = Math.max(enclosed[k] - reconnection.limit[k], 0);
      reconnecting += (geometry.inductance[k - 1] * excess) / reconnection.time;
    }
  }
  return { voltage, power, resistance, drive };
}
