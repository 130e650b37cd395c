/** Writes a design as plain data, for the API, the page and the command line. */
import type { Design, Margins } from '../../model/api/scenarios.ts';
import { TWO_PI } from '../../physics/constants.ts';
import { fluxBudget, growthRates } from '../../physics/pulse/margins.ts';
import type { ScenarioDesign } from './designScenario.ts';
import { allowedShapeError, allowedStrikeError, LIMIT_NAMES, shortfallsOf } from './shortfalls.ts';

function limitsOf({ margins }: ScenarioDesign): Margins['limits'] {
  const kinds = new Map(
    margins.flatMap(({ limits }) => limits).map((limit) => [limit.kind, limit]),
  );
  return [...kinds].map(([kind, { limit, disruption }]) => {
    const course = margins.map(({ limits }) => limits.find((one) => one.kind === kind));
    return {
      name: LIMIT_NAMES[kind],
      is_lower_bound: disruption < limit,
      values: course.map((one) => one?.value ?? null),
      limits: course.map((one) => one?.limit ?? null),
    };
  });
}

function marginsOf(design: ScenarioDesign): Margins {
  const { context, pulse, margins, asked } = design;
  const { slices } = pulse;
  return {
    time: slices.map(({ time }) => time),
    shape_error: margins.map(({ shapeError }) => shapeError),
    shape_error_limit: margins.map((_, t) => allowedShapeError(design, t)),
    strike_error: margins.map(({ strikes }) => {
      const worst = Math.max(...strikes.map(({ error }) => error));
      return Number.isFinite(worst) ? worst : null;
    }),
    strike_error_limit: margins.map((_, t) => allowedStrikeError(design, t)),
    limiter_shift: slices.map(({ shape }, t) => Math.abs(shape.R - asked[t].shape.R)),
    circuits: context.model.machine.circuits.map(({ name, maxCurrent, maxVoltage }, k) => ({
      name,
      max_current: maxCurrent ?? null,
      max_voltage: maxVoltage ?? null,
      currents: slices.map(({ currents }) => currents[k]),
      voltages: slices.map(({ voltages }) => voltages[k]),
    })),
    limits: limitsOf(design),
    flux: {
      swing: slices.map(({ drivingFlux }) => 0 - TWO_PI * drivingFlux),
      resistive: slices.map(({ consumedFlux }) => consumedFlux),
      missing: fluxBudget(pulse).missing,
    },
    growth_rates: growthRates(context, pulse).map(({ time, rate }) => ({
      time,
      rate: rate === Infinity ? null : rate,
    })),
  };
}

export const reportOf = (design: ScenarioDesign): Design => ({
  shortfalls: shortfallsOf(design),
  ...(design.margins.length > 0 && { margins: marginsOf(design), input: design.input }),
});
