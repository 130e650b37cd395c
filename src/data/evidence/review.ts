/** Holds a mapping against physics and the rest of its file, since a name alone is weak evidence. */
import { isCustom } from '../../model/graphs/catalogue.ts';
import { attempt, DataError } from '../errors.ts';
import type { Claim, Objection } from './claim.ts';
import { elementNames } from './elements.ts';
import { FLUX_CHECKS } from './flux.ts';
import { plausibleValues } from './ranges.ts';

export function objectionTo(claim: Claim): Objection | undefined {
  if (isCustom(claim.graph) || claim.file.layout.isOwn) return undefined;
  for (const check of [elementNames, plausibleValues, FLUX_CHECKS[claim.graph.key]]) {
    // Damage is reported by the card that meets it, and says nothing against the mapping.
    const objection = attempt(() => check?.(claim));
    if (objection && !(objection instanceof DataError)) return objection;
  }
  return undefined;
}
