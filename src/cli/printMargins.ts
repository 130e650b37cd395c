import { toDigits } from '../physics/numerics/rounding.ts';
import { fluxBudget, growthRates } from '../physics/pulse/margins.ts';
import type { Margin } from '../physics/run/operatingLimits.ts';
import type { ScenarioDesign } from '../twins/scenarios/designScenario.ts';
import { LIMIT_NAMES, seconds } from '../twins/scenarios/shortfalls.ts';
import { printTable } from './printTable.ts';

const percent = (share: number): string => `${toDigits(100 * share, 2)} %`;

const worstOf = <Item>(items: Item[], badness: (item: Item) => number): Item =>
  items.reduce((worst, item) => (badness(item) > badness(worst) ? item : worst));

/** How far a figure has gone towards its limit. Those of q are lower bounds. */
const useOf = ({ value, limit, disruption }: Margin): number =>
  disruption > limit ? value / limit : limit / value;

function circuitRows({ context, pulse: { slices } }: ScenarioDesign): (string | number)[][] {
  return context.model.machine.circuits.map(({ name, maxCurrent, maxVoltage }, k) => {
    const peak = (quantity: 'currents' | 'voltages', rating?: number): (string | number)[] => {
      const slice = worstOf(slices, (one) => Math.abs(one[quantity][k]));
      const value = slice[quantity][k];
      const share = rating ? percent(Math.abs(value) / rating) : 'unrated';
      return [Number(value.toFixed(1)), share, seconds(slice.time)];
    };
    return [name, ...peak('currents', maxCurrent), ...peak('voltages', maxVoltage)];
  });
}

function plasmaRows({ context, pulse, margins, asked }: ScenarioDesign): (string | number)[][] {
  const shape = worstOf(margins, ({ shapeError }) => shapeError);
  const moves = pulse.slices.map(({ time, shape: { R } }, t) => ({
    time,
    metres: Math.abs(R - asked[t].shape.R),
  }));
  const move = worstOf(moves, ({ metres }) => metres);
  const limits = margins.flatMap(({ time, limits: all }) =>
    all.map((limit) => ({ ...limit, time })),
  );
  const rates = growthRates(context, pulse);
  return [
    ['Shape error over minor radius', percent(shape.shapeError), '', seconds(shape.time)],
    ['Shift on to the limiter', `${move.metres.toFixed(3)} m`, '', seconds(move.time)],
    ...[...new Set(limits.map(({ kind }) => kind))].map((kind) => {
      const { value, limit, time } = worstOf(
        limits.filter((one) => one.kind === kind),
        useOf,
      );
      return [LIMIT_NAMES[kind], toDigits(value, 3), toDigits(limit, 3), seconds(time)];
    }),
    ...(rates.length > 0 ? [worstOf(rates, ({ rate }) => rate)] : []).map(({ rate, time }) => [
      'Vertical growth rate',
      rate === Infinity ? 'no wall slows it' : `${toDigits(rate, 2)} /s`,
      '',
      seconds(time),
    ]),
  ];
}

export function printMargins(design: ScenarioDesign): void {
  printTable(
    ['Circuit', 'Peak A', 'Of rating', 'At', 'Peak V', 'Of rating', 'At'],
    circuitRows(design),
  );
  console.log();
  printTable(['Plasma', 'Worst', 'Limit', 'At'], plasmaRows(design));
  const { needed, resistive } = fluxBudget(design.pulse);
  console.log(
    `\nThe flux on the boundary falls by ${toDigits(needed, 3)} Wb at most. Resistance takes ${toDigits(resistive, 3)} Wb in all.`,
  );
}
