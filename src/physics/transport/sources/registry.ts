import { bremsstrahlung } from './bremsstrahlung.ts';
import { auxiliaryHeating } from './heaters.ts';
import { neutrals } from './neutrals.ts';

/** Every source of the transport equations. A run's outputs and graphs follow from this list. */
export const SOURCES = [auxiliaryHeating, bremsstrahlung, neutrals] as const;

export type SourceName = (typeof SOURCES)[number]['name'];
