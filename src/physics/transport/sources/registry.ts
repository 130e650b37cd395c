import { bremsstrahlung } from './bremsstrahlung.ts';
import { cyclotronRadiation } from './cyclotron.ts';
import { alphaHeating } from './fusion.ts';
import { auxiliaryHeating } from './heaters.ts';
import { impurityRadiation } from './impurityRadiation.ts';
import { neutrals } from './neutrals.ts';

/**
 * Every source of a run's transport equations. Its outputs and graphs follow from this list. Users'
 * cards are stored by position, so a new source goes last.
 */
export const SOURCES = [
  auxiliaryHeating,
  neutrals,
  alphaHeating,
  bremsstrahlung,
  impurityRadiation,
  cyclotronRadiation,
] as const;

export type SourceName = (typeof SOURCES)[number]['name'];
