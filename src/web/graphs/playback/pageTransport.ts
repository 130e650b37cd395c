import { cardElementId } from '../locate.ts';
import { useView, type Links } from '../view/store.ts';
import { useTimelines } from '../view/timelines.ts';
import { canPlay, transportOf, type Transport } from './transport.ts';

let lastUsedId: string | undefined;

/** Notes that the user has turned to a card, so that the keys and the toolbar act on its frames. */
export function noteUse(cardId: string): void {
  if (canPlay(useTimelines.getState()[cardId])) lastUsedId = cardId;
}

/** The page's keys act on the card that was used last, or else on one that plays, or else on the first. */
export function pageTransport(links: Links): Transport | undefined {
  const timelines = useTimelines.getState();
  const onPage = [...document.querySelectorAll('section[id]')].map(({ id }) => id);
  const place = (cardId: string): number => onPage.indexOf(cardElementId(cardId));
  const inOrder = Object.keys(timelines).sort((a, b) => place(a) - place(b));
  const cardId = [lastUsedId, ...useView.getState().playing, ...inOrder].find(
    (id) => id && canPlay(timelines[id]),
  );
  return cardId === undefined ? undefined : transportOf(cardId, links);
}
