import { CircuitStep } from '../conductors/circuits.ts';
import { TWO_PI } from '../constants.ts';
import { Evolution } from '../equilibrium/evolution.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import { addScaled, total } from '../numerics/vectors.ts';
import { carriedOver, currentProfileOf, frozenFluxChange } from '../transport/coupling.ts';
import { geometryOf } from '../transport/geometry.ts';
import { volumeAverage } from '../transport/profiles.ts';
import { type Imposed, transportStep, withImposed } from '../transport/transportStep.ts';
import { imposedCurrent, transportDrive, vacuumF } from './drives.ts';
import { Feedback } from './feedback.ts';
import type { Plasma } from './restingPlasma.ts';
import { blend, type Controls } from './schedule.ts';
import type { Setting } from './setting.ts';
import { operatingPoint, type VerticalStability } from './verticalStability.ts';

/** Backward Euler overstates a growth rate γ by about γ dt/2, so a free plasma takes steps below this. */
const MOST_GROWTH = 0.125;
/** How often a step that fails is halved. */
const MOST_HALVINGS = 5;
const MOST_SUBSTEPS = 1024;
/** A plasma with less than this share of its starting cross-section counts as lost. */
const LEAST_AREA = 0.15;
/** The share of the flux debt that one step makes good. */
const REPAYMENT = 0.3;

/** A plasma that moves through time: transport on the old surfaces, then the new equilibrium. */
export class Discharge {
  plasma: Plasma;
  private readonly setting: Setting;
  private readonly start: Plasma;
  private readonly stability: VerticalStability;
  private readonly evolution: Evolution;
  private readonly feedback: Feedback;
  /** By the share of a time step that they span, which is a power of two. */
  private readonly circuitSteps = new Map<number, CircuitStep>();
  /** The volume average that `density_mode` 1 keeps [m⁻³]. */
  private readonly startDensity: number;
  /**
   * The plasma's circuit equation holds at fixed points in space, and Ohm's law on the moving
   * surfaces. What separates the two [Wb] is measured after each step and made good in the next ones.
   */
  private fluxDebt = 0;

  constructor(
    setting: Setting,
    start: Plasma & { coilsHold: boolean },
    stability: VerticalStability,
  ) {
    this.setting = setting;
    this.plasma = this.start = start;
    this.stability = stability;
    this.evolution = new Evolution(setting.solver, start.equilibrium);
    this.feedback = new Feedback(
      setting,
      start.equilibrium,
      start.coilsHold ? start.equilibrium.efforts : undefined,
    );
    this.startDensity = volumeAverage(start.geometry, start.profiles.ne);
    this.tune();
  }

  /** One time step, in as many parts as it needs. @throws PlasmaFailure */
  advance(held: Controls, controls: Controls, holdsCurrent: boolean): void {
    const { input } = this.setting;
    const { ip, topology } = this.plasma.equilibrium;
    // What is imposed for the first time moves there from where the plasma is.
    const from = {
      ip_evolution: ip / 1e6,
      bt_evolution: input.b_tor,
      r_evolution: topology.axis.r,
      z_evolution: topology.axis.z,
      ...held,
    };
    const to = { ...controls };
    for (const field of ['ip_evolution', 'bt_evolution'] as const) {
      from[field] = Math.abs(from[field]);
      if (to[field] !== undefined) to[field] = Math.abs(to[field]);
    }
    if (holdsCurrent) to.ip_evolution ??= Math.abs(input.ip) / 1e6;
    // A voltage acts for the whole of its step.
    if (input.control_mode === 1) from.signals = to.signals;

    let halvings = 0;
    for (let done = 0, count = 0; done < 1; count++) {
      if (count === MOST_SUBSTEPS)
        throw new PlasmaFailure(
          `time_step is too long for the vertical instability, even in ${count} parts`,
        );
      let share = this.longestShare(to) / 2 ** halvings;
      while (done % share !== 0) share /= 2;
      const failure = orFailure(() => this.substep(blend(from, to, done + share), share));
      if (failure) {
        if (++halvings > MOST_HALVINGS) throw failure;
        continue;
      }
      done += share;
      if (total(this.plasma.geometry.area) < LEAST_AREA * total(this.start.geometry.area)) {
        throw new PlasmaFailure(
          `its cross-section has shrunk below ${100 * LEAST_AREA} % of the starting one`,
        );
      }
      if (this.stability.follow(this.plasma)) this.tune();
    }
  }

  /** Old gains serve better than none, should the plasma be too far gone to linearise. */
  private tune(): void {
    orFailure(() =>
      this.feedback.tune(
        operatingPoint(this.setting, this.plasma),
        this.stability.growthRate ?? 0,
        this.plasma.geometry.minorRadius,
      ),
    );
  }

  private longestShare(controls: Controls): number {
    const { setting } = this;
    if (!this.feedback.isTuned)
      throw new PlasmaFailure(
        'the feedback has no gains, as the equilibrium gives no steady response to the control coils',
      );
    if (
      [...setting.controlCoils, ...setting.artificialHolds(controls)].some(
        ({ direction }) => direction === 'z',
      )
    )
      return 1;
    const { growthRate = 0 } = this.stability;
    if (growthRate === Infinity)
      throw new PlasmaFailure(
        'it is vertically unstable, and no conductor is near enough to slow it',
      );
    return (
      2 ** -Math.max(Math.ceil(Math.log2((growthRate * setting.input.time_step) / MOST_GROWTH)), 0)
    );
  }

  /** Adds the profiles and the average that the modes keep to those that the step imposes. */
  private withModes(imposed: Imposed): Imposed {
    const { kinetics_mode: mode, density_mode } = this.setting.input;
    const { te, ti, ne } = this.start.profiles;
    const modes = { ...imposed };
    if (mode === 0 || mode === 2) Object.assign(modes, { te, ti });
    if (mode === 0 || mode === 1) modes.ne = ne;
    if (density_mode === 1 && !modes.ne) modes.meanDensity ??= this.startDensity;
    return modes;
  }

  /** Changes nothing if it fails. */
  private substep(controls: Controls, share: number): undefined {
    const { setting, feedback, plasma } = this;
    const { model, input } = setting;
    if (!this.circuitSteps.has(share)) {
      this.circuitSteps.set(
        share,
        new CircuitStep(model.circuits, setting.driven, share * input.time_step),
      );
    }
    const step = this.circuitSteps.get(share)!;
    const before = plasma.equilibrium;
    const drive = transportDrive(controls);
    drive.imposed = this.withModes(drive.imposed);
    const ip = imposedCurrent(controls);
    const { profiles, balance } = transportStep(
      plasma.geometry,
      plasma.profiles,
      drive,
      ip ?? before.ip,
      step.dt,
    );

    const supplied = setting.steadyCurrents(controls.signals!);
    addScaled(supplied, 1, feedback.offsets());
    const { resistance } = model.circuits;
    const equilibrium = this.evolution.solveNext(currentProfileOf(plasma.geometry, profiles), {
      step,
      supplied,
      voltages: resistance.map((ohms, k) => (input.control_mode === 1 ? ohms * supplied[k] : 0)),
      ip: ip ?? {
        resistance: () => balance.ohmic.resistance,
        drive: balance.ohmic.drive - (REPAYMENT * this.fluxDebt) / step.dt,
      },
      holds: [...feedback.holds(step, before, controls), ...setting.artificialHolds(controls)],
    });
    const geometry = geometryOf(
      model.domain,
      equilibrium,
      vacuumF(input, controls),
      setting.radial,
    );

    this.evolution.accept(equilibrium, step.dt);
    feedback.accept(before, equilibrium, controls, step.dt);
    const carried = withImposed(
      geometry,
      carriedOver(profiles, plasma.geometry, geometry),
      drive.imposed,
    );
    const voltage = balance.ohmic.resistance * equilibrium.ip - balance.ohmic.drive;
    const shortfall =
      TWO_PI * frozenFluxChange(carried, plasma.geometry, geometry) + voltage * step.dt;
    this.fluxDebt = ip === undefined ? this.fluxDebt + shortfall : 0;
    this.plasma = { equilibrium, geometry, profiles: carried, balance };
  }
}
