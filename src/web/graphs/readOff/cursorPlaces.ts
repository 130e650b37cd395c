import { toValue, type Scale } from '../../../plot/axis/scale.ts';
import { changeCard, useView } from '../view/store.ts';

export const CURSOR_NAMES = ['A', 'B'];
const MAX_DECIMALS = 100;

/** The place at a pixel, with no more digits than tell pixels apart, so that it is shown as it is used. */
export function placeAt(scale: Scale, pixel: number): number {
  if (pixel <= scale.pixels[0]) return scale.range[0];
  if (pixel >= scale.pixels[1]) return scale.range[1];
  const value = toValue(scale, pixel);
  const power = Math.floor(Math.log10(toValue(scale, pixel + 1) - value));
  if (power >= 0) return Math.round(value / 10 ** power) * 10 ** power;
  return Number(value.toFixed(Math.min(-power, MAX_DECIMALS)));
}

export const useCursors = (cardId: string): [number, number] | undefined =>
  useView((state) => state.cards[cardId]?.cursors);

export function moveCursor(cardId: string, index: number, place: number): void {
  const [a, b] = useView.getState().cards[cardId]?.cursors ?? [place, place];
  changeCard(cardId, { cursors: index === 0 ? [place, b] : [a, place] });
}
