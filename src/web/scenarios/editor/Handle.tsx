import { useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { Edit } from '../document/scenarioDocument.ts';
import classes from './editor.module.css';
import { useCanEdit, useDocument, useEdit } from './editorContext.ts';

const ARROWS: Partial<Record<string, [right: number, up: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** A press that moves less than this many pixels is a click. */
const MIN_DRAG = 3;
const SHIFT_FACTOR = 10;

interface Props {
  label: string;
  value: number;
  valueText: string;
  /** Gives the edit for a drag by so many pixels, to the right and down. */
  onDrag: (right: number, down: number) => Edit;
  /** Gives the edit for so many presses of the arrow keys. */
  onNudge: (right: number, up: number) => Edit;
  onRemove?: Edit;
  children: ReactNode;
}

interface Drag {
  x: number;
  y: number;
  editFor: Props['onDrag'];
  /** The last edit of this drag that was not refused. */
  edit?: Edit;
}

/** A mark in a chart that edits the scenario. One drag is one step of undo, and Escape takes it back. */
export function Handle({
  label,
  value,
  valueText,
  onDrag,
  onNudge,
  onRemove,
  children,
}: Props): ReactNode {
  const document = useDocument();
  const edit = useEdit();
  const drag = useRef<Drag>(undefined);
  if (!useCanEdit()) return <g className={classes.mark}>{children}</g>;

  function begin(event: PointerEvent<SVGGElement>): void {
    if (event.button !== 0) return;
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX, y: event.clientY, editFor: onDrag };
  }

  function follow({ clientX, clientY }: PointerEvent): void {
    if (!drag.current) return;
    const right = clientX - drag.current.x;
    const down = clientY - drag.current.y;
    if (!drag.current.edit && Math.hypot(right, down) < MIN_DRAG) return;
    const wanted = drag.current.editFor(right, down);
    if (document.refusal(wanted)) return;
    drag.current.edit = wanted;
    document.preview(wanted);
  }

  function end(keeps: boolean): void {
    if (keeps && drag.current?.edit) edit(drag.current.edit);
    drag.current = undefined;
    document.preview();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const presses = event.shiftKey ? SHIFT_FACTOR : 1;
    if (event.key === 'Escape') end(false);
    else if (drag.current) return;
    else if (arrow) document.edit(onNudge(presses * arrow[0], presses * arrow[1]));
    else if (onRemove && ['Delete', 'Backspace'].includes(event.key)) edit(onRemove);
    else return;
    event.preventDefault();
  }

  return (
    <g
      className={classes.mark}
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuenow={value}
      aria-valuetext={valueText}
      onPointerDown={begin}
      onPointerMove={follow}
      onPointerUp={() => end(true)}
      onLostPointerCapture={() => end(false)}
      onDoubleClick={(event) => event.stopPropagation()}
      onKeyDown={onKeyDown}
    >
      <title>{`${label}: ${valueText}`}</title>
      {children}
    </g>
  );
}

/** The usual mark of a handle, with a wider area around it that takes the pointer. */
export function Dot({ x, y }: { x: number; y: number }): ReactNode {
  return (
    <>
      <circle className={classes.reach} cx={x} cy={y} r={11} />
      <circle className={classes.dot} cx={x} cy={y} r={4.5} />
    </>
  );
}
