import {
  useEffect,
  useMemo,
  useRef,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { formatNumber, formatUnit } from '../../../plot/axis/quantity.ts';
import { indexAtOrAbove } from '../../../plot/search.ts';
import { readNumber } from '../../components/fields/readNumber.ts';
import classes from './card.module.css';

interface PointSliderProps {
  label: string;
  /** The values that the slider can take, in ascending order. */
  points: Float64Array;
  unit: string;
  /**
   * Calls `show` with the index now and whenever it changes, so that play moves the slider without
   * a render.
   */
  follow: (show: (index: number) => void) => (() => void) | void;
  onPick: (index: number) => void;
  /** This run of the points is marked on the track. */
  marked?: Float64Array;
}

/** A dialog leaves Escape to an element with this attribute. */
const KEEPS_ESCAPE = 'data-mantine-stop-propagation';

function markStyle(points: Float64Array, marked: Float64Array): CSSProperties {
  const first = indexAtOrAbove(points, marked[0]);
  const share = (index: number): number => index / (points.length - 1);
  return {
    '--marked-from': share(first),
    '--marked-to': share(first + marked.length - 1),
  } as CSSProperties;
}

function showFault(field: HTMLInputElement, fault: string): void {
  field.setCustomValidity(fault);
  field.title = fault;
}

/**
 * A slider over given points, with a field to type a value in. The field behaves as a `NumberField`
 * does, but play changes its text without a render.
 */
export function PointSlider({
  label,
  points,
  unit,
  follow,
  onPick,
  marked,
}: PointSliderProps): ReactNode {
  const sliderRef = useRef<HTMLInputElement>(null);
  const fieldRef = useRef<HTMLInputElement>(null);
  const isTyping = useRef(false);
  const step = useMemo(
    () =>
      points.reduce(
        (least, point, i) => Math.min(least, point - points[i - 1] || Infinity),
        Infinity,
      ),
    [points],
  );
  const width = Math.max(7, formatNumber(points[points.length - 1], step).length);

  useEffect(() => {
    let shown = -1;
    return follow((index) => {
      if (index === shown) return;
      shown = index;
      const text = formatNumber(points[index], step);
      sliderRef.current!.value = String(index);
      sliderRef.current!.ariaValueText = `${text} ${unit}`;
      const field = fieldRef.current!;
      if (isTyping.current && document.activeElement === field) return;
      if (isTyping.current) showFault(field, '');
      isTyping.current = false;
      field.value = text;
    });
  }, [follow, points, step, unit]);

  function showPoint(field: HTMLInputElement, index: number): void {
    isTyping.current = false;
    field.removeAttribute(KEEPS_ESCAPE);
    showFault(field, '');
    field.value = formatNumber(points[index], step);
  }

  function commit(field: HTMLInputElement): void {
    if (!isTyping.current) return;
    const typed = readNumber(field.value, {});
    if ('fault' in typed) return showFault(field, typed.fault);
    // A point that was stored a hair below its round value is still the one that is meant.
    const index = indexAtOrAbove(points, typed.value, Math.min(step / 1000, 1));
    showPoint(field, index);
    onPick(index);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const field = event.currentTarget;
    if (event.key === 'Escape') showPoint(field, sliderRef.current!.valueAsNumber);
    if (event.key !== 'Enter') return;
    commit(field);
    field.reportValidity();
  }

  return (
    <>
      <input
        ref={sliderRef}
        className={classes.slider}
        style={marked && markStyle(points, marked)}
        type="range"
        aria-label={label}
        min={0}
        max={points.length - 1}
        onInput={(event) => onPick(event.currentTarget.valueAsNumber)}
      />
      <input
        ref={fieldRef}
        className={classes.value}
        style={{ width: `${width}ch` }}
        inputMode="decimal"
        aria-label={`${label} value`}
        onInput={(event) => {
          isTyping.current = true;
          event.currentTarget.setAttribute(KEEPS_ESCAPE, 'true');
          showFault(event.currentTarget, '');
        }}
        onKeyDown={onKeyDown}
        onBlur={(event) => commit(event.currentTarget)}
      />
      <span>{formatUnit(unit)}</span>
    </>
  );
}
