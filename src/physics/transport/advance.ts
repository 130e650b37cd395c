/** Takes the transport equations over any length of time, in substeps that control their error. */
import { PlasmaFailure } from '../errors.ts';
import { clamp } from '../numerics/vectors.ts';
import { zeros } from '../numerics/zeros.ts';
import type { Dissipation } from './currentDiffusion.ts';
import type { TransportDrive } from './drive.ts';
import type { Profiles } from './profiles.ts';
import type { TransportState } from './terms.ts';
import { type Balance, transportStep } from './transportStep.ts';

/** The error of one substep, as a share of each profile's peak. */
const TOLERANCE = 3e-4;
/** Coefficients lag by a substep, so a profile changes by about this share of its peak at most. */
const MAX_CHANGE = 0.02;
/** A substep is taken again if its error is this many times what was aimed for. */
const MAX_OVERSHOOT = 2;
/** A jump of an input stays a jump however short the substep, so this share of the time is enough. */
const MIN_SHARE = 1e-5;
/** From this many attempts on, the substeps only grow, which bounds the work. */
const MAX_ATTEMPTS = 5000;

const EVOLVING = ['te', 'ti', 'ne', 'enclosed'] as const;

/** What the last substep tells the next one. */
export interface Pace {
  /** Its length, and the one to try next [s]. */
  dt: number;
  next: number;
  /** How fast each evolving profile changed in it [1/s], as a share of the profile's peak. */
  rates: Float64Array[];
}

export interface Advanced {
  profiles: Profiles;
  /** The balance of the last substep. */
  balance: Balance;
  pace: Pace;
  /** The means over the whole time: the plasma as one loop, and the loop voltage of the first cell [V]. */
  loop: Pick<Dissipation, 'resistance' | 'drive'>;
  axisVoltage: number;
}

function relativeRates(before: Float64Array, after: Float64Array, dt: number): Float64Array {
  let peak = 0;
  for (let k = 0; k < after.length; k++) peak = Math.max(peak, after[k]);
  const rates = zeros(after.length);
  // The boundary follows the input, so it has no error of its own.
  for (let k = 0; k < after.length - 1; k++) rates[k] = (after[k] - before[k]) / (peak * dt);
  return rates;
}

/**
 * The error of a substep over what is allowed. That of backward Euler is y″ dt²/2, and y″ follows
 * from the rates of this substep and the last.
 */
function errorOf(rates: Float64Array[], dt: number, last: Pace | undefined): number {
  let fastest = 0;
  let bend = 0;
  for (let profile = 0; profile < rates.length; profile++) {
    const now = rates[profile];
    const then = last?.rates[profile];
    for (let k = 0; k < now.length; k++) {
      fastest = Math.max(fastest, Math.abs(now[k]));
      bend = Math.max(bend, Math.abs(now[k] - (then ? then[k] : 0)));
    }
  }
  const truncation = (bend * dt * dt) / (dt + (last?.dt ?? dt));
  return Math.max(truncation / TOLERANCE, ((fastest * dt) / MAX_CHANGE) ** 2);
}

/**
 * @param driveAt gives the drive at a fraction of the way through `duration` [s]
 * @throws PlasmaFailure if the profiles leave the range of numbers
 */
export function advanceTransport(
  start: TransportState & { pace?: Pace },
  driveAt: (fraction: number) => TransportDrive,
  duration: number,
): Advanced {
  const { geometry } = start;
  const loop = { resistance: 0, drive: 0 };
  let state: TransportState = { geometry, profiles: start.profiles, balance: start.balance };
  let { pace } = start;
  let wanted = pace?.next ?? duration;
  let shortest = MIN_SHARE * duration;
  let axisVoltage = 0;
  for (let done = 0, attempts = 1; ; attempts++) {
    if (attempts > MAX_ATTEMPTS) shortest *= 1.01;
    const parts = Math.ceil(((1 - done) * duration) / Math.max(wanted, shortest));
    const share = (1 - done) / parts;
    const dt = share * duration;
    const before = state.profiles;
    const { profiles, balance } = transportStep(state, driveAt(parts > 1 ? done + share : 1), dt);
    const rates = EVOLVING.map((name) => relativeRates(before[name], profiles[name], dt));
    const error = errorOf(rates, dt, pace);
    if (Number.isNaN(error))
      throw new PlasmaFailure('the profiles have left the range of the transport equations');
    const canShorten = wanted > shortest;
    wanted = dt * clamp(0.9 / Math.sqrt(error), 0.1, 3);
    if (error > MAX_OVERSHOOT && canShorten) continue;
    pace = { dt, next: wanted, rates };
    loop.resistance += share * balance.ohmic.resistance;
    loop.drive += share * balance.ohmic.drive;
    axisVoltage += share * balance.ohmic.voltage[0];
    if (parts === 1) return { profiles, balance, pace, loop, axisVoltage };
    state = { geometry, profiles, balance };
    done += share;
  }
}
