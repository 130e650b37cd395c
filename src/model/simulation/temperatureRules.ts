/** Catches temperatures that were given in keV. */
import type { DraftInput } from './enabling.ts';
import type { Findings } from './findings.ts';

/**
 * Below this many eV for each ampere of plasma current, even a poloidal beta of 0.1 takes more than
 * ten times the Greenwald density, whatever the plasma's size.
 */
const MIN_TEMPERATURE_PER_AMPERE = 1e-5;
/** Below this temperature [eV] hydrogen is a gas. */
const MIN_IONISED_TEMPERATURE = 1;

/**
 * Refuses a starting profile that is too cold for its current. With the operating limits off, a cold
 * plasma may be meant, and only one whose edge could not be ionised is refused.
 *
 * @param path The place of `field` in the input.
 */
export function checkTemperature(
  input: DraftInput,
  { field, path, peak, edge }: { field: string; path: string; peak: number; edge: number },
  findings: Findings,
): void {
  const current = typeof input.ip === 'number' ? Math.abs(input.ip) : 0;
  const least = Math.max(MIN_TEMPERATURE_PER_AMPERE * current, MIN_IONISED_TEMPERATURE);
  if (!(peak > 0 && peak < least)) return;
  if (input.operating_limits === 0 && edge >= MIN_IONISED_TEMPERATURE) return;
  findings.refuse(
    path,
    `${field} is in eV, and a temperature of ${peak} eV is too low for this plasma current. If it is in keV, multiply the temperatures by 1000`,
  );
}
