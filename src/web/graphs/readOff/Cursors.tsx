import { clamp } from '@mantine/hooks';
import { useEffect, useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { pixelMapper } from '../../../plot/axis/scale.ts';
import { changeCard } from '../view/store.ts';
import { CURSOR_NAMES, moveCursor, placeAt, useCursors } from './cursorPlaces.ts';
import { usePlotArea, type CursorArea } from './plotAreas.ts';
import classes from './readOff.module.css';

/** How far each key moves a cursor, and how many times farther with Shift [px]. */
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};
const SHIFT_FACTOR = 10;

interface CursorProps {
  name: string;
  place: number;
  area: CursorArea;
  onMove: (place: number) => void;
}

function Cursor({ name, place, area: { x: scale, rect }, onMove }: CursorProps): ReactNode {
  const drag = useRef<{ offset: number; from: number }>(undefined);
  const [min, max] = scale.range;
  // A cursor that is out of view waits at the edge, from where it can be brought back.
  const beyond = place < min ? 'before' : place > max ? 'after' : undefined;
  const pixel = pixelMapper(scale)(clamp(place, min, max));

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { offset: event.clientX - pixel, from: place };
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && drag.current) {
      onMove(drag.current.from);
      drag.current = undefined;
    }
    const step = KEY_STEPS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onMove(placeAt(scale, pixel + step * (event.shiftKey ? SHIFT_FACTOR : 1)));
  }

  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={`Cursor ${name}`}
      aria-valuenow={place}
      aria-valuemin={Math.min(min, place)}
      aria-valuemax={Math.max(max, place)}
      className={classes.cursor}
      data-name={name}
      data-beyond={beyond}
      style={{ left: Math.round(pixel), top: rect.y, height: rect.height }}
      onPointerDown={onPointerDown}
      onPointerMove={({ clientX }) =>
        drag.current && onMove(placeAt(scale, clientX - drag.current.offset))
      }
      onLostPointerCapture={() => (drag.current = undefined)}
      onKeyDown={onKeyDown}
    >
      <span className={classes.flag}>
        {beyond === 'before' && '‹ '}
        {name}
        {beyond === 'after' && ' ›'}
      </span>
    </div>
  );
}

export default function Cursors({ cardId }: { cardId: string }): ReactNode {
  const area = usePlotArea(cardId);
  const cursors = useCursors(cardId);
  useEffect(() => {
    if (cursors || !area) return;
    const at = (share: number): number => placeAt(area.x, area.rect.x + share * area.rect.width);
    changeCard(cardId, { cursors: [at(0.25), at(0.75)] });
  }, [cardId, cursors, area]);
  return (
    area &&
    cursors?.map((place, index) => (
      <Cursor
        key={CURSOR_NAMES[index]}
        name={CURSOR_NAMES[index]}
        place={place}
        area={area}
        onMove={(moved) => moveCursor(cardId, index, moved)}
      />
    ))
  );
}
