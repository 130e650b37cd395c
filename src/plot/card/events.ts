import { firstOfEachKind, FLAG_LABELS } from '../../model/simulation/flags.ts';
import { seriesColour } from '../colours.ts';
import type { Quantity, SceneEvent } from '../scene.ts';
import type { CardSpec } from './request.ts';

/** The flags of a card's files, on its time axis. That of a static run counts steps, and not seconds. */
export const eventsOf = ({ files, scheme }: CardSpec, { unit }: Quantity): SceneEvent[] =>
  files.flatMap(({ flags = [], shift, position }) =>
    firstOfEachKind(flags).map(({ kind, step, time }) => ({
      x: (unit === 's' ? time : step) + shift,
      label: FLAG_LABELS[kind],
      colour: seriesColour(position, scheme),
    })),
  );
