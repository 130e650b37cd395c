import type { Frame, StepResult } from '../../model/simulation/output.ts';
import type { SimulationInput, SimulationStep } from '../../model/simulation/schema.ts';
import { InputError, orFailure, PlasmaFailure } from '../errors.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import { byRows } from '../grid/grid.ts';
import { Discharge } from './discharge.ts';
import { frameOf } from './frame.ts';
import { lostPlasma, noEquilibrium } from './reasons.ts';
import { type Plasma, restingPlasma } from './restingPlasma.ts';
import { type Controls, stepReader, updated } from './schedule.ts';
import { Setting } from './setting.ts';
import { VerticalStability } from './verticalStability.ts';

/**
 * One simulation, taken a step at a time by a batch (see `scheduledSteps`) or an outside controller.
 * Its input and steps are as `readInput` and `readStep` give them.
 */
export class Run {
  /** The normalised toroidal-flux radius of the profiles' points. */
  readonly rho: Float64Array;
  private readonly setting: Setting;
  private readonly stability: VerticalStability;
  private readonly read: (step: SimulationStep) => Controls;
  private readonly notes = new Map<string, string>();
  private controls: Controls = {};
  private next = 0;
  private isLost = false;
  private start?: Plasma;
  /** Of the last step that was `ok`. */
  private plasma?: Plasma;
  private discharge?: Discharge;

  /** @throws InputError where the input does not suit the machine */
  constructor(model: MachineModel, input: SimulationInput) {
    this.setting = new Setting(model, input);
    this.stability = new VerticalStability(this.setting);
    this.rho = this.setting.radial.rho;
    this.read = stepReader(this.rho);
  }

  /** What the run has noticed so far, each thing once. */
  get warnings(): string[] {
    return [...this.notes.values()];
  }

  /** Whether the last step has been taken, or the plasma is lost. */
  get isOver(): boolean {
    return this.isLost || this.next >= this.setting.input.steps_num;
  }

  /**
   * Step 0 finds the starting equilibrium. A value that a later step leaves out keeps its last one.
   *
   * @throws InputError for a step out of order or after the end, and is then as it was
   */
  step(given: SimulationStep): StepResult {
    const { steps_num, time_step } = this.setting.input;
    const { step } = given;
    if (this.isLost)
      throw new InputError('step', `cannot be taken: the run ended at step ${this.next - 1}`);
    if (step >= steps_num)
      throw new InputError('step', `must be below steps_num, which is ${steps_num}`);
    if (step !== this.next) throw new InputError('step', `must be ${this.next}, the next one`);
    if (step === 0 && !given.signals) throw new InputError('signals', 'are required at step 0');

    this.next++;
    const time = step * time_step;
    const controls = updated(this.controls, this.read(given));
    const misplaced = this.setting.misplacedAxis(controls);
    this.isLost = misplaced !== undefined;
    if (misplaced) return { step, time, ok: false, reason: misplaced };
    const frame = orFailure(() => this.solve(step, controls));
    if (!(frame instanceof PlasmaFailure)) return { step, time, ok: true, frame };
    this.isLost = true;
    const reason = this.discharge
      ? lostPlasma(this.setting, frame, this.start!, this.discharge.plasma)
      : noEquilibrium(this.setting, frame);
    return { step, time, ok: false, reason };
  }

  /** ψ [Wb/rad] of the last step that was `ok`, as [z][r] on the model's grid. */
  fluxMap(): Float64Array {
    if (!this.plasma) throw new Error('The run has no equilibrium yet.');
    const { solver, model, input } = this.setting;
    return byRows(model.grid, solver.fluxMap(this.plasma.equilibrium), Math.sign(input.ip));
  }

  private solve(step: number, controls: Controls): Frame {
    const { setting, discharge, stability } = this;
    const { input } = setting;
    const before = this.plasma?.equilibrium;
    discharge?.advance(this.controls, controls, step <= (input.ip_fixed_steps ?? 0));
    const plasma = discharge?.plasma ?? this.rest(controls);
    const frame = frameOf(setting, plasma, {
      toroidalField: controls.bt_evolution ?? input.b_tor,
      growthRate: stability.growthRate,
      before: discharge && before,
    });
    this.plasma = plasma;
    this.controls = controls;
    this.noteLimits(step, frame);
    return frame;
  }

  private rest(controls: Controls): Plasma {
    const { setting, stability } = this;
    const plasma = restingPlasma(setting, controls, this.plasma?.equilibrium);
    stability.follow(plasma);
    if (setting.input.time_step === 0) return plasma;
    if (plasma.coilsHold) {
      this.note(
        'start',
        'The signals of step 0 hold no plasma near r_mag and z_mag, so the control coils start with a correction.',
      );
    }
    this.start = plasma;
    this.discharge = new Discharge(setting, plasma, stability);
    return plasma;
  }

  private noteLimits(step: number, { coilCurrents, coilVoltages, scalars }: Frame): void {
    const { model, input, controlCoils } = this.setting;
    model.machine.circuits.forEach(({ name, maxCurrent = Infinity, maxVoltage = Infinity }, k) => {
      if (Math.abs(coilCurrents[k]) > 1.001 * maxCurrent) {
        this.note(
          `current ${k}`,
          `${name} first exceeds its limit of ${maxCurrent} A at step ${step}.`,
        );
      }
      if (input.control_mode === 1 && Math.abs(coilVoltages[k]) > 1.001 * maxVoltage) {
        this.note(
          `voltage ${k}`,
          `${name} first exceeds its limit of ${maxVoltage} V at step ${step}.`,
        );
      }
    });
    if (scalars.q95 < 2) {
      this.note(
        'q95',
        `q95 first falls below 2 at step ${step}. A real plasma would disrupt; the model has no kink modes.`,
      );
    }
    if (this.discharge && controlCoils.length > 0 && this.stability.growthRate === Infinity) {
      this.note(
        'wall',
        'No conductor slows the vertical instability, so only an ideal feedback, as here, could hold this plasma.',
      );
    }
  }

  private note(key: string, message: string): void {
    if (!this.notes.has(key)) this.notes.set(key, message);
  }
}
