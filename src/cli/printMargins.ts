import type { Margins } from '../model/api/scenarios.ts';
import { toDigits } from '../physics/numerics/rounding.ts';
import { peakIndex, worstIndex } from '../twins/scenarios/extremes.ts';
import { seconds } from '../twins/scenarios/shortfalls.ts';
import { printTable } from './printTable.ts';

type Row = (string | number)[];

const percent = (share: number): string => `${toDigits(100 * share, 2)} %`;

function circuitRows({ circuits, time }: Margins): Row[] {
  function peak(values: number[], rating: number | null): Row {
    const t = peakIndex(values);
    const share = rating ? percent(Math.abs(values[t]) / rating) : 'unrated';
    return [Number(values[t].toFixed(1)), share, seconds(time[t])];
  }
  return circuits.map(({ name, currents, voltages, max_current, max_voltage }) => [
    name,
    ...peak(currents, max_current),
    ...peak(voltages, max_voltage),
  ]);
}

function strikeRows({ time, strike_error }: Margins): Row[] {
  const t = peakIndex(strike_error.map((error) => error ?? 0));
  const worst = strike_error[t];
  return worst === null
    ? []
    : [['Strike-point error over minor radius', percent(worst), '', seconds(time[t])]];
}

function plasmaRows(margins: Margins): Row[] {
  const { time, shape_error, limiter_shift, limits, growth_rates } = margins;
  const shape = peakIndex(shape_error);
  const shift = peakIndex(limiter_shift);
  const fastest = growth_rates.at(peakIndex(growth_rates.map(({ rate }) => rate ?? Infinity)));
  const rate =
    fastest?.rate === null ? 'no wall slows it' : `${toDigits(fastest?.rate ?? 0, 2)} /s`;
  return [
    ['Shape error over minor radius', percent(shape_error[shape]), '', seconds(time[shape])],
    ...strikeRows(margins),
    ['Shift on to the limiter', `${limiter_shift[shift].toFixed(3)} m`, '', seconds(time[shift])],
    ...limits.map((limit) => {
      const t = worstIndex(limit);
      return [
        limit.name,
        toDigits(limit.values[t]!, 3),
        toDigits(limit.limits[t]!, 3),
        seconds(time[t]),
      ];
    }),
    ...(fastest ? [['Vertical growth rate', rate, '', seconds(fastest.time)]] : []),
  ];
}

export function printMargins(margins: Margins): void {
  printTable(
    ['Circuit', 'Peak A', 'Of rating', 'At', 'Peak V', 'Of rating', 'At'],
    circuitRows(margins),
  );
  console.log();
  printTable(['Plasma', 'Worst', 'Limit', 'At'], plasmaRows(margins));
  const { swing, resistive } = margins.flux;
  console.log(
    `\nThe flux on the boundary falls by ${toDigits(Math.max(...swing), 3)} Wb at most. Resistance takes ${toDigits(resistive.at(-1)!, 3)} Wb in all.`,
  );
}
