import { type EvolutiveAnswer, solveEvolutive } from './evolutiveCase.ts';
import { readCase } from './readCase.ts';
import { solveStatic, type StaticAnswer } from './staticCase.ts';
import { Stopwatch, type Timing } from './stopwatch.ts';
import { solveTransport, type TransportAnswer } from './transport/transportCase.ts';
import { solveVacuum, type VacuumAnswer } from './vacuumCase.ts';

export type CaseAnswer = (StaticAnswer | EvolutiveAnswer | VacuumAnswer | TransportAnswer) & {
  timing: Timing;
};

/**
 * Solves a reference problem, from its `schema` and `inputs` alone.
 *
 * @param now the clock for `timing` [ms]
 * @throws InputError for a faulty case, and PlasmaFailure for one that has no solution
 */
export function solveCase(json: unknown, now: () => number): CaseAnswer {
  const { schema, inputs } = readCase(json);
  const stopwatch = new Stopwatch(now);
  const timed = <Answer>(answer: Answer) => ({ ...answer, timing: stopwatch.read() });
  switch (schema) {
    case 'static-equilibrium/1':
      return timed(solveStatic(inputs, stopwatch));
    case 'evolutive-equilibrium/1':
      return timed(solveEvolutive(inputs, stopwatch));
    case 'vacuum-circuits/1':
      return timed(solveVacuum(inputs, stopwatch));
    case 'transport/1':
      return timed(solveTransport(inputs, stopwatch));
  }
}
