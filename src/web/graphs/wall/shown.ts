import type { CardSpec } from '../../../plot/card/request.ts';
import type { SpecReader } from '../view/useCardSpec.ts';

let shown: { specs: SpecReader[]; columns: number } | undefined;

export function setShownPanels(panels: typeof shown): void {
  shown = panels;
}

/**
 * Returns what the wall shows at this instant, row by row, or undefined if it is not open. A spec's
 * `panel.title` names it, and one with `namesTime` stays at its own time while the others play.
 * `withCommonRanges` gives their scenes the ranges that they have on the screen.
 */
export function wallPanels(): { specs: CardSpec[]; columns: number } | undefined {
  return shown && { specs: shown.specs.map((read) => read()), columns: shown.columns };
}
