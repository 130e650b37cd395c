/** The simulator thread's side. It holds one run at a time. */
import { readFileSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import type { MessagePort } from 'node:worker_threads';
import type { StepOutput } from '../../model/api/simulations.ts';
import type { Snapshot } from '../../physics/run/outputs.ts';
import { InputError } from '../../physics/errors.ts';
import { ActiveRun } from './activeRun.ts';
import { InvalidInput, type SimulatorCalls, type SimulatorMessage } from './protocol.ts';

const PROGRESS_EVERY_MS = 500;

/** @param rho Given where the profiles are wanted. */
function outParams(snapshot: Snapshot, rho?: Float64Array): StepOutput['out_params'] {
  const profiles = rho && Object.entries({ rho, ...snapshot.profiles });
  return {
    ...snapshot.scalars,
    growth_rate: snapshot.growthRate,
    boundary: snapshot.boundary,
    x_points: snapshot.xPoints,
    coil_currents: Array.from(snapshot.coilCurrents),
    coil_voltages: Array.from(snapshot.coilVoltages),
    loops: Array.from(snapshot.loops),
    probes: Array.from(snapshot.probes),
    profiles:
      profiles && Object.fromEntries(profiles.map(([name, values]) => [name, Array.from(values)])),
  };
}

function describe(error: unknown): SimulatorMessage {
  if (error instanceof InvalidInput) return { issues: error.issues };
  if (error instanceof InputError)
    return { issues: [{ path: error.field, message: error.message }] };
  return { crash: error instanceof Error ? (error.stack ?? error.message) : String(error) };
}

/** Someone waits for each request, and nobody for one step of a queued run. */
function yieldToRequests(): void {
  // Only Linux gives a thread a priority of its own. Elsewhere this would lower the whole server's.
  if (process.platform === 'linux') setPriority(Math.min(19, getPriority(process.pid) + 5));
}

/** @param stop The server raises it to end a batch run between two steps. */
export function serveRuns(port: MessagePort, stop: Int32Array): void {
  const send = (message: SimulatorMessage): void => port.postMessage(message);
  let active: ActiveRun;
  let reportedAt = 0;
  let pendingReport: NodeJS.Timeout | undefined;

  function report(): void {
    [reportedAt, pendingReport] = [performance.now(), undefined];
    send({ progress: { completed: active.completed, warnings: active.warnings } });
  }

  const calls: SimulatorCalls = {
    start({ inputPath, ...spec }) {
      const inputText = inputPath ? readFileSync(inputPath, 'utf8') : spec.inputText;
      active = new ActiveRun({ ...spec, inputText });
      return active.warnings;
    },
    step({ raw, profiles }) {
      const known = active.warnings;
      const result = active.step(raw);
      const output: StepOutput = {
        ok: result.ok,
        step: result.step,
        time: result.time,
        reason: result.ok ? undefined : result.reason,
        warnings: active.warnings.filter((warning) => !known.includes(warning)),
        out_params: result.ok
          ? outParams(result.snapshot, profiles ? active.run.rho : undefined)
          : {},
      };
      pendingReport ??= setTimeout(report, PROGRESS_EVERY_MS);
      return { json: JSON.stringify(output), solverMs: active.solverMs, isOver: active.run.isOver };
    },
    runThrough() {
      yieldToRequests();
      const steps = active.steps();
      while (Atomics.load(stop, 0) === 0 && !steps.next().done) {
        if (performance.now() - reportedAt >= PROGRESS_EVERY_MS) report();
      }
    },
    finish(interruption) {
      clearTimeout(pendingReport);
      pendingReport = undefined;
      return active.finish(interruption);
    },
  };

  port.on('message', ([name, argument]: [keyof SimulatorCalls, never]) => {
    try {
      send({ value: calls[name](argument) });
    } catch (error) {
      send(describe(error));
    }
    if (name === 'step') active.record();
  });
}
