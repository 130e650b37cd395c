import type { ReactNode } from 'react';
import type { Interval } from '../../../model/graphs/arrays.ts';
import {
  isWaveform,
  type Key,
  keysOf,
  QUANTITIES,
  type Quantity,
  throughKeys,
  waveformOf,
} from '../../../model/scenario/quantities.ts';
import type { Scenario } from '../../../model/scenario/schema.ts';
import { toDigits } from '../../../physics/numerics/rounding.ts';
import { linePath, type Scales } from '../../charts/Grid.tsx';
import { fromShown, shownNumber, shownUnit, toShown, withUnit } from '../../charts/shownUnits.ts';
import { moveKey, removeKey, setValue } from '../document/edits.ts';
import type { Edit } from '../document/scenarioDocument.ts';
import classes from './editor.module.css';
import { useCanEdit, useDocumentState, useEdit } from './editorContext.ts';
import { Dot, Handle } from './Handle.tsx';
import { type Cursor, roundedOn, stepOf, timeAtPixel, TimeChart } from './TimeChart.tsx';

const HEIGHT = 80;
/** An axis leaves this much room for dragging beyond the present values. */
const HEADROOM = 0.3;
/** An axis of heating reaches at least this power for each ampere of the plasma [W/A]. */
const USUAL_HEATING = 2;
/** A drag must go this many pixels up or down before it changes the value. */
const MIN_RISE = 3;

const shownKeys = (scenario: Scenario, name: Quantity): Key[] =>
  keysOf(scenario, name).map(([time, value]) => [
    time,
    toShown(QUANTITIES[name], name === 'ip' ? Math.abs(value) : value),
  ]);

const peakOf = (scenario: Scenario, name: Quantity): number =>
  Math.max(0, ...shownKeys(scenario, name).map(([, value]) => value));

function domainOf(scenario: Scenario, name: Quantity): Interval {
  if (isWaveform(name)) {
    const least = QUANTITIES[name].unit === 'W' ? USUAL_HEATING * peakOf(scenario, 'ip') : 0;
    return [0, (1 + HEADROOM) * Math.max(peakOf(scenario, name), least)];
  }
  const values = [
    waveformOf(scenario, name)(0),
    ...keysOf(scenario, name).map(([, value]) => value),
  ];
  const room = HEADROOM * (QUANTITIES[name].unit === 'm' ? peakOf(scenario, 'a') / 2 : 1);
  return [Math.min(...values) - room, Math.max(...values) + room];
}

interface KeysProps {
  name: Quantity;
  keys: Key[];
  /** Whether the value is held from each key to the next. A drag does not change this. */
  holds: boolean[];
  scales: Scales;
  stops: number[];
}

function Keys({ name, keys, holds, scales: { x, y }, stops }: KeysProps): ReactNode {
  const measure = QUANTITIES[name];
  const draggedValue = (value: number, down: number): number =>
    Math.abs(down) < MIN_RISE ? value : roundedOn(y, y.invert(y(value) + down));
  const nudged = (value: number, step: number, presses: number): number =>
    toDigits(value + presses * step, 12);
  const valueText = (value: number): string => `${shownNumber(value)} ${shownUnit(measure)}`.trim();

  function hold([from, value]: Key, [to]: Key): ReactNode {
    const set = (shown: number): Edit => setValue([from, to], name, fromShown(measure, shown));
    return (
      <Handle
        key={from}
        label={`${measure.label} from ${shownNumber(from)} to ${shownNumber(to)} s`}
        value={value}
        valueText={valueText(value)}
        onDrag={(_, down) => set(draggedValue(value, down))}
        onNudge={(_, up) => set(nudged(value, stepOf(y), up))}
      >
        <rect
          className={classes.hold}
          x={x(from)}
          y={y(value) - 7}
          width={x(to) - x(from)}
          height={14}
          rx={4}
        />
      </Handle>
    );
  }

  function key([time, value]: Key, k: number): ReactNode {
    const earlier = keys[k - 1]?.[0] ?? -Infinity;
    const later = keys[k + 1]?.[0] ?? Infinity;
    /** A key cannot pass its neighbours or leave the pulse, and stops just short of them. */
    function move(wanted: number, shown: number): Edit {
      const first = Math.max(0, nudged(earlier, stepOf(x), 1));
      const last = Math.min(x.domain()[1], nudged(later, stepOf(x), -1));
      const isFree = wanted > earlier && wanted < later && wanted >= 0 && wanted <= x.domain()[1];
      const to = isFree ? wanted : wanted < time ? Math.min(first, time) : Math.max(last, time);
      return moveKey(name, time, to, fromShown(measure, shown));
    }
    return (
      <Handle
        key={k}
        label={`${measure.label} at ${shownNumber(time)} s`}
        value={value}
        valueText={valueText(value)}
        onDrag={(right, down) =>
          move(
            Math.abs(right) < 2 * MIN_RISE ? time : timeAtPixel(x, stops, x(time) + right),
            draggedValue(value, down),
          )
        }
        onNudge={(right, up) =>
          move(right ? nudged(time, stepOf(x), right) : time, nudged(value, stepOf(y), up))
        }
        onRemove={removeKey(name, time)}
      >
        <Dot x={x(time)} y={y(value)} />
      </Handle>
    );
  }

  return (
    <>
      {keys.slice(1).map((next, k) => holds[k] && hold(keys[k], next))}
      {keys.map(key)}
    </>
  );
}

interface Props {
  name: Quantity;
  title?: ReactNode;
  cursor: Cursor;
  hasAxis?: boolean;
}

/** One waveform of the timeline. Its axis stays as it is during a drag. */
export function Lane({ name, title, cursor, hasAxis }: Props): ReactNode {
  const content = useDocumentState((state) => state.content);
  const keys = shownKeys(useDocumentState((state) => state.preview) ?? content, name);
  const edit = useEdit();
  const canEdit = useCanEdit();
  const measure = QUANTITIES[name];
  const at = throughKeys(keys);
  const holds = keysOf(content, name).map(([, value], k, all) => value === all[k + 1]?.[1]);
  const line: Key[] = [[0, at(0)], ...keys, [cursor.duration, at(cursor.duration)]];
  return (
    <TimeChart
      {...{ cursor, hasAxis }}
      title={title ?? withUnit(measure)}
      label={measure.label}
      readout={shownNumber(at(cursor.time))}
      domain={domainOf(content, name)}
      height={HEIGHT}
      onDoubleClick={(time) =>
        canEdit && edit(setValue([time], name, fromShown(measure, toDigits(at(time), 4))))
      }
    >
      {(scales) => (
        <>
          <path className={classes.line} d={linePath(scales, line)} />
          <Keys {...{ name, keys, holds, scales }} stops={cursor.stops} />
        </>
      )}
    </TimeChart>
  );
}
