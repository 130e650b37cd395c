import { IMPURITY_NAMES } from '../../physics/transport/impurities.ts';
import { type Composition, DEUTERIUM_WITH_CARBON } from '../../physics/transport/ions.ts';

/** The ions that an input asks for. A share that is not a positive number counts as 0. */
export function compositionOf(input: Readonly<Record<string, unknown>>): Composition {
  const shareOf = (field: string): number =>
    typeof input[field] === 'number' ? Math.max(input[field], 0) : 0;
  const H = shareOf('hydrogen_fraction');
  const T = shareOf('tritium_fraction');
  const fuel = { H, D: Math.max(1 - H - T, 0), T };
  const given = IMPURITY_NAMES.flatMap((name) => {
    const share = shareOf(`impurity_${name.toLowerCase()}`);
    return share > 0 ? { name, share } : [];
  });
  if (given.length === 0) return { ...DEUTERIUM_WITH_CARBON, fuel };
  const sum = given.reduce((all, { share }) => all + share, 0);
  const impurities = given.map(({ name, share }) => ({ name, share: share / sum }));
  return { fuel, impurities, radiates: true, fluid: 'all' };
}
