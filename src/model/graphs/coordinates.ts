/** The coordinates that a profile can be drawn against. A mapping names its own in `label`. */
import { API_NAMES } from './apiNames.ts';
import { findTemplate } from './catalogue.ts';
import { isProfile, kindOf } from './kinds.ts';
import type { MappingItem } from './mapping.ts';

export interface RadialCoordinate {
  label: string;
  /** The symbol as plain text, for a title or a menu. */
  symbol: string;
  name: string;
  isLength?: boolean;
}

export const RADIAL_COORDINATES = {
  rho_tor: { label: '$\\rho_{tor}$', symbol: 'ρ_tor', name: 'Root of normalised toroidal flux' },
  rho_pol: { label: '$\\rho_{pol}$', symbol: 'ρ_pol', name: 'Root of normalised poloidal flux' },
  psi_n: { label: '$\\psi_N$', symbol: 'ψN', name: 'Normalised poloidal flux' },
  r_over_a: { label: '$r/a$', symbol: 'r/a', name: 'Normalised minor radius' },
  radius: { label: '$r$', symbol: 'r', name: 'Minor radius', isLength: true },
  r: { label: '$R$', symbol: 'R', name: 'Major radius', isLength: true },
  z: { label: '$Z$', symbol: 'Z', name: 'Height', isLength: true },
  r_sep: {
    label: '$R - R_{sep}$',
    symbol: 'R − R_sep',
    name: 'Distance from the separatrix',
    isLength: true,
  },
  rho: { label: '$\\rho$', symbol: 'ρ', name: 'A normalised radius of unknown kind' },
} satisfies Record<string, RadialCoordinate>;

export const coordinateLabelled = (label: string | undefined): RadialCoordinate | undefined =>
  Object.values(RADIAL_COORDINATES).find((coordinate) => coordinate.label === label);

/** Returns the label of a profile's coordinate, and undefined for any other graph. */
export function coordinateOf(graphId: string, items: MappingItem[]): string | undefined {
  const graph = findTemplate(graphId);
  if (!graph || !isProfile(kindOf(graph))) return undefined;
  return items.find(({ variable }) => variable === API_NAMES.radial)?.label;
}
