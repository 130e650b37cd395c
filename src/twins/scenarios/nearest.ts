/** Looks for the nearest scenario that can be met, by lowering its current. */
import { keysOf, pointWith } from '../../model/scenario/quantities.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';

/** The search goes down to this share of the current, in so many halvings. */
const SEARCH = { least: 0.3, halvings: 4 };

/** The density keeps its share of the Greenwald limit. */
export const withCurrentScaled = (scenario: Scenario, share: number): Scenario => ({
  ...scenario,
  points: scenario.points.map((point) =>
    (['ip', 'ne_avg'] as const).reduce(
      (scaled, name) => pointWith(scaled, name, point[name] && toDigits(share * point[name], 12)),
      point,
    ),
  ),
});

/** After each design, yields the largest share of its current at which the scenario has been met, if any. */
export async function* searchNearestShare(
  scenario: Scenario,
  isMet: (scenario: Scenario) => boolean | Promise<boolean>,
): AsyncGenerator<number | undefined> {
  let met: number | undefined;
  let unmet = 1;
  for (let halving = 0; halving < SEARCH.halvings; halving++) {
    const share = toDigits(((met ?? SEARCH.least) + unmet) / 2, 2);
    if (await isMet(withCurrentScaled(scenario, share))) met = share;
    else unmet = share;
    yield met;
  }
}

export function adviceFor(scenario: Scenario, share: number | undefined): string {
  const peak = Math.max(...keysOf(scenario, 'ip').map(([, ip]) => Math.abs(ip)));
  return share
    ? `It can be met with a peak current of ${toDigits((share * peak) / 1e6, 3)} MA, if the current and the density are multiplied by ${share} throughout.`
    : 'A lower current alone does not meet it. Try other shapes, or other lengths of the ramps and the flat top.';
}
