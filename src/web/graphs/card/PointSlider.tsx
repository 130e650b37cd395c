import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { formatNumber, formatUnit } from '../../../plot/axis/quantity.ts';
import { indexAtOrAbove } from '../../../plot/search.ts';
import classes from './card.module.css';

interface PointSliderProps {
  label: string;
  /** Ascending. */
  points: Float64Array;
  unit: string;
  /** Calls `show` with the index now, and whenever it changes; play then moves the slider without a render. */
  follow: (show: (index: number) => void) => (() => void) | void;
  onPick: (index: number) => void;
}

/** A slider over given points, with a field to type a value in. */
export function PointSlider({ label, points, unit, follow, onPick }: PointSliderProps): ReactNode {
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
      if (!isTyping.current) fieldRef.current!.value = text;
    });
  }, [follow, points, step, unit]);

  function commit(field: HTMLInputElement, leaving: boolean): void {
    if (!isTyping.current) return;
    const typed = Number(field.value.replace('−', '-').trim() || NaN);
    if (Number.isNaN(typed) && !leaving) {
      field.setCustomValidity('Type a number with a decimal point, such as 0.25.');
      field.reportValidity();
      return;
    }
    // A point that was stored a hair below its round value is still the one that is meant.
    const index = Number.isNaN(typed)
      ? Number(sliderRef.current!.value)
      : indexAtOrAbove(points, typed, Math.min(step / 1000, 1));
    isTyping.current = false;
    field.setCustomValidity('');
    field.value = formatNumber(points[index], step);
    onPick(index);
  }

  return (
    <>
      <input
        ref={sliderRef}
        className={classes.slider}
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
          event.currentTarget.setCustomValidity('');
        }}
        onKeyDown={(event) => event.key === 'Enter' && commit(event.currentTarget, false)}
        onBlur={(event) => commit(event.currentTarget, true)}
      />
      <span>{formatUnit(unit)}</span>
    </>
  );
}
